// The deck on its mat, and the cards on the reader.

import { cardButton, faceOf, fullCard, refresh } from "./cards.js";
import { byId, h } from "./dom.js";
import { send, table } from "./link.js";

const HEADINGS = { bank: "Bank cards", property: "Properties", event: "Events", key: "Key cards" };
const LOUPE_DELAY_MS = 600;
const inDeck = () => [...byId("deck").querySelectorAll(".card")];
const deckCard = (name) => inDeck().find((card) => card.dataset.card === name);
const isResting = (name) => table.view.resting.includes(name);
let loupeTimer;

export function layDeck() {
  const piles = [];
  for (const face of table.deck.cards) {
    if (piles.at(-1)?.[0].kind === face.kind) piles.at(-1).push(face);
    else piles.push([face]);
  }
  const sections = piles.map((faces, at) => {
    const { kind } = faces[0];
    const again = piles.slice(0, at).some(([other]) => other.kind === kind);
    const heading = HEADINGS[kind] ?? `${kind[0].toUpperCase()}${kind.slice(1)} cards`;
    return h(
      "section",
      {},
      h("h3", {}, again ? `Spare ${heading.toLowerCase()}` : heading),
      h("div", { class: "pile" }, faces.map((face) => cardButton(face))),
    );
  });
  byId("deck").replaceChildren(...sections);
  byId("resting").replaceChildren();
  byId("deck-title").textContent = table.deck.title;
  const guide = table.deck.guide.map(([job, how]) => h("div", {}, h("dt", {}, job), h("dd", {}, how)));
  byId("guide").replaceChildren(...guide);
}

export function showCards() {
  for (const card of inDeck()) {
    refresh(card).classList.toggle("hinted", card.dataset.card === table.hint.card);
    card.classList.toggle("away", isResting(card.dataset.card));
  }
  const reader = byId("resting");
  const lying = [...reader.children].map((card) => card.dataset.card);
  if (`${lying}` !== `${table.view.resting}`) {
    reader.replaceChildren(...table.view.resting.map((name) => cardButton(faceOf(name), "Lift")));
  }
  for (const card of reader.children) refresh(card);
}

/** Shows a tap, whoever made it: the card goes to the reader and comes back. */
export function flyToReader(name) {
  const card = deckCard(name);
  if (!card || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = [card, byId("rest")].map((element) => element.getBoundingClientRect());
  const copy = cardButton(faceOf(name));
  copy.inert = true;
  copy.classList.add("flying");
  copy.removeAttribute("data-card");
  for (const side of ["left", "top", "width", "height"]) copy.style[side] = `${from[side]}px`;
  const x = to.x + (to.width - from.width) / 2 - from.x;
  const y = to.y + (to.height - from.height) / 2 - from.y;
  const there = { transform: `translate(${x}px, ${y}px) rotate(-5deg)`, easing: "ease-in" };
  const path = [
    { transform: "none", easing: "ease-out" },
    { ...there, offset: 0.2 },
    { ...there, offset: 0.7, opacity: 1 },
    { transform: "none", opacity: 0.3 },
  ];
  document.body.append(copy);
  copy.animate(path, 750).onfinish = () => copy.remove();
}

function hideLoupe() {
  clearTimeout(loupeTimer);
  byId("loupe").hidden = true;
}

function showLoupe(card) {
  const face = card.isConnected && faceOf(card.dataset.card);
  if (!face || !(face.rows.length || face.text)) return;
  const loupe = byId("loupe");
  loupe.replaceChildren(fullCard(face));
  loupe.hidden = false;
  const near = card.getBoundingClientRect();
  const fitsRight = near.right + loupe.offsetWidth + 24 < innerWidth;
  const left = fitsRight ? near.right + 10 : near.left - loupe.offsetWidth - 10;
  loupe.style.left = `${Math.max(left, 4)}px`;
  loupe.style.top = `${Math.max(Math.min(near.top, innerHeight - loupe.offsetHeight - 10), 4)}px`;
}

function lookAt(card) {
  hideLoupe();
  if (card) loupeTimer = setTimeout(showLoupe, LOUPE_DELAY_MS, card);
}

function use(event, rests) {
  const card = event.target.closest(".card")?.dataset.card;
  if (!card) return;
  event.preventDefault();
  hideLoupe();
  const chosen = rests ? "place" : document.querySelector("[name=click]:checked").value;
  send(isResting(card) ? "lift" : chosen, { card });
}

export function fitDeck() {
  for (const place of [byId("deck"), byId("resting")]) {
    place.onclick = (event) => use(event, event.shiftKey);
    place.oncontextmenu = (event) => use(event, true);
  }
  const deck = byId("deck");
  deck.onpointermove = (event) => {
    if (event.pointerType === "mouse") lookAt(event.target.closest(".card"));
  };
  deck.addEventListener("focusin", (event) => lookAt(event.target));
  deck.addEventListener("focusout", hideLoupe);
  deck.onpointerleave = hideLoupe;
  addEventListener("wheel", hideLoupe, { passive: true });
  addEventListener("keydown", hideLoupe);
}
