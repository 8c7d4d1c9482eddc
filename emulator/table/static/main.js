// Joins the page's parts to the table's news.

import { fitBuzzer } from "./buzzer.js";
import { drawing } from "./cards.js";
import { fitDeck, flyToReader, layDeck, showCards } from "./deck.js";
import { byId, h, setText, toast } from "./dom.js";
import { fitDrawer, showDrawer } from "./drawer.js";
import { fitKeys, pressKeys, releaseKeys, showKeys } from "./keys.js";
import { connect, send, table } from "./link.js";
import { drawFrame } from "./oled.js";

const VERDICTS = { accepted: "\u2713 accepted", refused: "\u2715 refused" };
const play = fitBuzzer(byId("sound"));
let shownInput;

function showEdition() {
  const { editions, edition } = table.deck;
  const spoken = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
  byId("edition").replaceChildren(...editions.map((value) => h("option", { value }, spoken(value))));
  byId("edition").value = edition;
  for (const key of document.querySelectorAll(".key")) {
    key.firstChild.replaceChildren(drawing(`key-${key.dataset.keys}`));
  }
}

function showInput({ count, verb, name, verdict }) {
  const isNew = shownInput !== undefined && count > shownInput;
  shownInput = count;
  if (!isNew) return;
  if (verb === "tap") flyToReader(name);
  if (verb === "press") {
    const cap = document.querySelector(`[data-keys="${name}"] .cap`);
    cap.animate({ filter: ["brightness(1.5)", "none"] }, 250);
  }
  if (!verdict) return;
  byId("verdict").textContent = VERDICTS[verdict];
  byId("verdict").className = verdict;
  byId("verdict").animate({ opacity: [1, 1, 1, 0] }, 1500);
}

function showUnit() {
  const { on, plugged, words, phones } = table.view;
  byId("unit").classList.toggle("off", !on);
  byId("switch-on").hidden = on;
  byId("unplugged").hidden = plugged;
  byId("oled").setAttribute("aria-label", `The display: ${words || "dark"}`);
  setText(byId("words"), words);
  for (const link of document.querySelectorAll("[data-page]")) {
    if (phones) link.href = new URL(link.dataset.page + new URL(phones).hash, phones);
    else link.removeAttribute("href");
  }
  if (!on) releaseKeys();
}

function showHint() {
  const { hint, view } = table;
  setText(byId("hint-label"), view.bots ? "Bots" : "Next");
  setText(byId("hint-text"), hint.text);
  byId("follow").hidden = !(hint.card || hint.key);
  setText(byId("bots"), view.bots ? "Stop the bots" : "Let bots play on");
  byId("hurry").hidden = !view.bots;
  byId("hurry").setAttribute("aria-pressed", Boolean(view.bots?.hurried));
}

async function changeEdition({ target }) {
  const wasPlaying = table.view.phase === "playing";
  if (!target.matches(".by-keyboard")) target.blur();
  if (!(await send("edition", { name: target.value }))) target.value = table.deck.edition;
  else if (wasPlaying) toast("A new game. Resume, in the unit's menu, goes back to the last one.");
}

/** In a window of a phone's size, which can lie beside the table while an auction's clock runs. */
function openPhone(event) {
  const { href } = event.currentTarget;
  if (!href || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(href, "_blank", "noopener,popup,width=400,height=800");
}

for (const link of document.querySelectorAll("[data-page*=phone]")) link.onclick = openPhone;
fitKeys();
fitDeck();
fitDrawer();
byId("switch-on").onclick = () => send("power", { on: true });
byId("bots").onclick = () => send("bots", { on: !table.view.bots });
byId("hurry").onclick = () => send("bots", { on: true, hurried: !table.view.bots?.hurried });
byId("follow").onclick = () =>
  table.hint.card ? send("tap", { card: table.hint.card }) : pressKeys([table.hint.key]);
byId("edition").onchange = changeEdition;
byId("edition").onkeydown = ({ target }) => target.classList.add("by-keyboard");

connect((news) => {
  if (news.tab) {
    shownInput = undefined;
    releaseKeys();
  }
  if (news.tones) play(news.tones);
  if (news.frame) drawFrame(byId("oled"), news.frame);
  if (news.deck) {
    layDeck();
    showEdition();
  }
  if (news.deck || news.view || news.hint || news.marks) {
    showUnit();
    showHint();
    showKeys();
    showCards();
    showDrawer();
    showInput(table.view.last);
  }
});
