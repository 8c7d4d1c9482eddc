// A player's phone.

import { byId, h, render, toast } from "./dom.js";
import * as faces from "./game.js";
import { historyIn } from "./history.js";
import { badge, icon } from "./icons.js";
import { follow, pageAt } from "./link.js";
import { movesFor } from "./moves.js";
import { refreshSheet } from "./sheet.js";
import { editionPanel, showStatus } from "./shell.js";

const { card } = faces;
let game;
let change = null;
const moves = movesFor(() => game, draw);
const showHistory = historyIn(byId("history"), 5);
const showEdition = editionPanel("phone", draw);

function show(state, setup) {
  const [before, seat] = [game?.state, state.you.seat];
  const gain = state.players[seat]?.cash - before?.players[seat]?.cash;
  if (before?.you.seat !== seat || before.phase !== "playing") change = null;
  else if (gain) change = { gain, seq: state.seq };
  const called = (state.auction && !before?.auction) || (awaited(state) && !awaited(before));
  if (seat && called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  game = faces.wording(state, setup);
  showHistory(state);
  draw();
  if (seat && before?.you.seat === seat && before.game === state.game) tell(before, state);
}

/** What would otherwise pass unseen: cash that is scrolled away, and a request that just ends. */
function tell(before, state) {
  const { seat } = state.you;
  const [asked, { money }] = [before.request, game];
  if (state.seq !== before.seq) {
    if (change?.seq !== state.seq || byId("cash").getBoundingClientRect().top >= 0) return;
    const sign = change.gain > 0 ? "+" : "";
    toast(`${sign}${money(change.gain)}. You now have ${money(state.players[seat].cash)}.`);
  } else if (asked?.asker === seat && asked.number !== state.request?.number && !asked.card) {
    // Not for a lost card, which may count and still leave no entry.
    toast(
      asked.waiting.length
        ? "The offer is off. Nothing has changed."
        : "It got no OK on the unit, so it did not count.",
    );
  }
}

const awaited = (state) => state?.request?.waiting.includes(state.you.seat);

function draw() {
  const { state } = game;
  const { seat } = state.you;
  const { act, command, preview } = moves;
  const module = showEdition(game, { act, command, preview, seat, busy: moves.busy });
  const actions = state.you.actions.filter((action) => !module?.handles?.(action, state));
  const beside = (action) => !action.urgent && state.properties[action.property]?.owner === seat;
  const urgent = actions.filter((action) => action.urgent);
  const others = actions.filter((action) => !action.urgent && !beside(action));
  const over = state.phase === "over";

  document.title = faces.joined([seat && game.name(seat), "Tapbank"]);
  render(byId("title"), state.title);
  render(byId("top"), seat ? wallet(seat) : over ? result() : welcome());
  render(byId("unit"), !over && !state.you.asking && faces.displayFace(game));
  const calm = !byId("urgent").querySelector(".urgent");
  render(byId("urgent"), urgentCard(urgent));
  if (calm && byId("urgent").querySelector(".urgent")) scrollTo(0, 0);
  // The deeds grow into a long list, so the moves of every turn stand above them.
  const groups = grouped(others, "Moves");
  const trading = ([title]) => title === "Trade";
  render(byId("actions"), groups.filter((group) => !trading(group)).map(actionCard));
  render(byId("deeds"), seat && state.phase === "playing" && deeds(seat, actions.filter(beside)));
  render(byId("trades"), groups.filter(trading).map(actionCard));
  render(byId("players"), Object.keys(state.players).length > 0 && playersCard());
  render(byId("more"), seat && more());
  render(byId("dock"), state.request ? requestCard() : state.auction && auctionCard());
  document.body.style.setProperty("--dock", `${byId("dock").offsetHeight}px`);
  refreshSheet();
}

function wallet(seat) {
  const { state, money } = game;
  const me = state.players[seat];
  const lobby = state.phase === "lobby";
  const notes = [faces.worthNote(me, money), faces.plight(state, me)];
  return h(
    "section",
    { class: `wallet p${seat}`, "aria-label": "Your money" },
    icon(seat),
    h("h2", {}, badge(seat), me.name),
    h("p", { id: "cash", class: "cash", "aria-live": "polite" }, lobby ? "You're in" : money(me.cash)),
    h(
      "p",
      { class: "under" },
      h("span", {}, lobby ? "When all are in, press OK on the unit." : faces.joined(notes)),
      change?.seq === state.seq &&
        h("b", { class: "gain", "data-key": change.seq }, change.gain > 0 && "+", money(change.gain)),
    ),
  );
}

function welcome() {
  const { asking } = game.state.you;
  const button = (label, method, kind) =>
    h("button", { class: kind, onclick: () => moves.seat(method) }, label);
  if (asking) {
    return h(
      "section",
      { class: "card welcome", "data-key": "asking" },
      h("div", { class: "beacon" }, icon("tap")),
      h("h2", {}, "Tap your bank card"),
      h("p", { role: "status" }, "The unit shows ", h("b", {}, `Phone ${asking}`), ". That is you."),
      button("Cancel", "DELETE"),
    );
  }
  return h(
    "section",
    { class: "card welcome" },
    h("div", { class: "parade" }, [1, 2, 3, 4].map(badge)),
    h("h2", {}, "Play from this phone"),
    h("p", {}, "See your money, bid and trade. The unit will ask for your bank card."),
    button("Take a seat", "POST", "primary"),
    h("a", { class: "button", href: pageAt("/table") }, "Just watch the table"),
  );
}

function result() {
  return h(
    "section",
    { class: "card welcome", "data-key": "result" },
    h("div", { class: "beacon still" }, icon("crown")),
    h("h2", {}, faces.verdict(game)),
    h("p", {}, "Press OK on the unit to play again."),
    h("a", { class: "button", href: pageAt("/table") }, "See how it went"),
  );
}

function grouped(actions, fallback) {
  const groups = new Map();
  for (const action of actions) {
    const title = action.group || fallback;
    groups.set(title, [...(groups.get(title) ?? []), action]);
  }
  return [...groups];
}

function actionButton(action) {
  const [, first, rest] = action.label.match(/^(.*?: )?(.*)$/s);
  return h(
    "button",
    { "aria-disabled": moves.busy, onclick: () => moves.busy || moves.act(action) },
    first ? [first.slice(0, -2), faces.unseen(": "), h("small", {}, rest)] : rest,
  );
}

const actionCard = ([title, actions]) =>
  card(title, h("div", { class: "buttons" }, actions.map(actionButton)));

function urgentCard(actions) {
  const { state, name, money } = game;
  const debt = (state.debts ?? [state.debt]).find((owing) => owing?.debtor === state.you.seat);
  if (!debt && !actions.length) {
    return state.debt && h("p", { class: "card note" }, faces.debtLine(game));
  }
  return h(
    "section",
    { class: "card urgent" },
    debt && h("h2", { class: "owed" }, `You owe ${name(debt.creditor)} ${money(debt.owed)}`),
    grouped(actions, "Your move").map(([title, group]) => [
      h("h2", {}, title),
      h("div", { class: "buttons tall" }, group.map(actionButton)),
    ]),
  );
}

function deeds(seat, actions) {
  const { state, setup } = game;
  const spaces = setup.board.filter((space) => space.property);
  if (!spaces.length || state.players[seat].out) return null;
  const mine = (space) => state.properties[space.property]?.owner === seat;
  const row = (space) => {
    const deed = state.properties[space.property];
    const set = spaces.filter((other) => other.group === space.group);
    const own = actions.filter((action) => action.property === space.property);
    return h(
      "li",
      { "data-key": space.property, style: { "--colour": space.colour || "var(--muted)" } },
      h(
        "span",
        { class: "who" },
        h("b", {}, deed.name),
        h("small", {}, `${space.group ?? ""} · ${set.filter(mine).length} of ${set.length}`),
      ),
      h(
        "span",
        { class: "rent" },
        deed.rent > 0 && h("span", {}, h("small", {}, "Rent "), h("b", {}, faces.rent(game, space, deed))),
        faces.level(space, deed),
      ),
      own.length > 0 && h("div", { class: "buttons small" }, own.map(actionButton)),
    );
  };
  const rows = spaces.filter(mine).map(row);
  const none = h("p", { class: "muted" }, "None yet. Land on one, and tap its card.");
  return card("Your properties", rows.length ? h("ul", { class: "deeds" }, rows) : none);
}

function playersCard() {
  const { phase, notes } = game.state;
  return card(
    phase === "over" ? "Ranking, by worth" : "At the table",
    faces.standings(game),
    phase === "playing" && notes.length > 0 && h("p", { class: "muted" }, notes.join(" ")),
  );
}

function more() {
  const button = (label, onclick) => h("button", { onclick }, label);
  const leave = () => confirm("Leave your seat? You stay in the game.") && moves.seat("DELETE");
  return card(
    "This phone",
    h(
      "div",
      { class: "buttons" },
      button("Change my name", moves.rename),
      button("Play a lost card", moves.lostCard),
      button("Leave this seat", leave),
    ),
  );
}

function auctionCard() {
  const { state, money } = game;
  const { auction, you } = state;
  const me = state.players[you.seat];
  const leading = auction.bidder === you.seat;
  const short = me?.cash < auction.next_price;
  let label = `Bid ${money(auction.next_price)}`;
  if (leading || short) label = leading ? "Your bid is the highest" : "Not enough cash";
  const bid = () => leading || short || moves.bid(auction.next_price);
  return h(
    "section",
    { class: "card", "data-key": "auction" },
    faces.auctionFace(game),
    me &&
      auction.seconds_left > 0 &&
      h(
        "div",
        { class: "pair" },
        h(
          "button",
          { id: "bid", class: "primary big", "aria-disabled": leading || short, onclick: bid },
          label,
          !leading && !short && h("small", {}, ` Leaves you ${money(me.cash - auction.next_price)}`),
        ),
        auction.free_bids &&
          h("button", { class: "narrow", disabled: leading, onclick: moves.bidFreely }, "Other bid"),
      ),
  );
}

function requestCard() {
  const { state, name, names } = game;
  const { request, you } = state;
  const own = you.seat && request.asker === you.seat;
  const button = (label, agree) =>
    h(
      "button",
      {
        class: agree && "primary",
        "aria-disabled": moves.busy,
        onclick: () => moves.answer(request, agree),
      },
      label,
    );
  const wait = request.waiting.length
    ? `Waiting for ${names(request.waiting)}.`
    : "Press OK on the unit to allow it.";
  return h(
    "section",
    { class: "card", "data-key": request.number, role: "alert" },
    h("h2", {}, own ? "You asked" : request.asker ? `${name(request.asker)} asks` : "An offer"),
    h(
      "ul",
      { class: "terms" },
      request.terms.map((term) => h("li", {}, term)),
    ),
    awaited(state)
      ? h("div", { class: "pair" }, button("No thanks", false), button("Accept", true))
      : [h("p", { class: "muted" }, wait), own && button("Take it back", false)],
  );
}

byId("watch").href = pageAt("/table");
follow({ show, status: showStatus });
