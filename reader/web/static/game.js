// What both pages draw from a state: sums, names, levels, standings and the auction.

import { h } from "./dom.js";
import { badge, icon } from "./icons.js";

const LADDER = 5;

/** Such as "Car, Boat and Plane". */
export const inWords = (names) =>
  names.length > 2 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names.join(" and ");

export function wording(state, setup) {
  const name = (player) => state.players[player]?.name ?? "the bank";
  return {
    state,
    setup,
    name,
    names: (players) => inWords(players.map(name)),
    money: (sum) => (sum < 0 ? "−" : "") + setup.currency.replace("{}", Math.abs(sum) * setup.scale),
  };
}

export const unseen = (text) => h("span", { class: "unseen" }, text);

export const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", {}, title), children);

/** Five rents are a ladder that one house climbs. Otherwise a level counts houses, then a hotel. */
export function level(space, deed) {
  if (deed.mortgaged) return h("span", { class: "tag" }, "Mortgaged");
  if (!deed.level) return null;
  const picture = (kind, label, marks) =>
    h("span", { class: kind, role: "img", "aria-label": label }, marks);
  if (space.rents?.length === LADDER) {
    const rungs = space.rents.map((_, index) =>
      index + 1 === deed.level
        ? h("b", {}, deed.level)
        : h("i", { class: index < deed.level && "passed" }),
    );
    return picture("ladder", `level ${deed.level}`, rungs);
  }
  if (deed.level >= LADDER) return picture("houses", "a hotel", [icon("hotel"), "Hotel"]);
  const houses = Array.from({ length: deed.level }, () => icon("house"));
  return picture("houses", deed.level > 1 ? `${deed.level} houses` : "1 house", houses);
}

export const rent = ({ money }, space, deed) =>
  money(deed.rent) + (space.kind === "utility" ? " × dice" : "");

export function verdict({ state, names }) {
  return `${names(state.winners) || "Nobody"} ${state.winners.length > 1 ? "win" : "wins"}!`;
}

export function debtLine({ state: { debt }, name, money }) {
  return debt && `${name(debt.debtor)} owes ${name(debt.creditor)} ${money(debt.owed)}.`;
}

export const plight = (state, player) =>
  player.out ? "Bankrupt" : player.jailed && `In ${state.jail ?? "jail"}`;

export const worthNote = ({ worth, cash }, money) => worth !== cash && `Worth ${money(worth)}`;

/** The balances; once the game is over, the ranking by worth. */
export function standings({ state, money }) {
  const over = state.phase === "over";
  const won = (player) => state.winners.includes(Number(player));
  const rows = Object.entries(state.players);
  const behind = ([a, one], [b, other]) =>
    won(b) - won(a) || !!one.out - !!other.out || other.worth - one.worth;
  if (over) rows.sort(behind);
  const row = ([number, player], _, all) => {
    const place = 1 + all.filter((other) => behind(other, [number, player]) < 0).length;
    const owned = Object.values(state.properties).filter(({ owner }) => owner === Number(number));
    const notes = [
      plight(state, player),
      won(number) && "Winner",
      state.phase === "playing" && worthNote(player, money),
      over && !player.out && player.worth !== player.cash && `Cash ${money(player.cash)}`,
      owned.length > 0 && `${owned.length} ${owned.length > 1 ? "properties" : "property"}`,
      state.phase === "lobby" && (state.seated?.includes(Number(number)) ? "With a phone" : "Is in"),
    ];
    return h(
      "li",
      { class: player.out && "out" },
      over && h("span", { class: "place" }, won(number) ? icon("crown") : !player.out && place),
      badge(number),
      h("span", { class: "who" }, h("b", {}, player.name), h("small", {}, joined(notes))),
      state.phase !== "lobby" && h("span", { class: "sum" }, money(player[over ? "worth" : "cash"])),
    );
  };
  return h(over ? "ol" : "ul", { class: "standings" }, rows.map(row));
}

export const joined = (parts) => parts.filter(Boolean).join(" · ");

export function auctionFace({ state: { auction, you }, name, money }) {
  const { price, bidder, seconds_left: left } = auction;
  let lead = price ? "Last bid: on the unit's keys" : "No bids yet";
  if (bidder) lead = bidder === you.seat ? "You lead" : `${name(bidder)} leads`;
  if (!left) lead = "Sold! The last bidder taps their bank card.";
  return h(
    "div",
    { class: "auction" },
    h("h2", {}, "Auction", left > 0 && h("span", { role: "timer" }, `${left} s`)),
    h("p", { class: "lot" }, auction.title, h("span", { class: "sum" }, money(price))),
    h("p", { class: "lead", "aria-live": "polite" }, bidder && badge(bidder), lead),
    h("div", { class: "clock" }, h("i", { style: { "--left": left / auction.seconds } })),
  );
}

/** What the unit's display says, for those who sit too far from it. */
export function displayFace({ state: { display, asleep } }) {
  display ??= { title: asleep ? "Asleep" : "Phones", lines: [] };
  return h(
    "section",
    { class: "display", "aria-label": "On the unit" },
    icon("tap"),
    h(
      "p",
      {},
      h("b", {}, joined([display.title, display.figure])),
      " ",
      display.alert || display.lines.map((line) => line.replace(/[^.!?:]$/, "$&.")).join(" "),
    ),
  );
}
