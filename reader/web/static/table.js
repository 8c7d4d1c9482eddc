// The table view, for a tablet or a TV. With `?game=N` it shows a saved game.

import { tiles } from "./board.js";
import { worthChart } from "./chart.js";
import { byId, h, render, toast } from "./dom.js";
import * as faces from "./game.js";
import { historyIn } from "./history.js";
import { badge } from "./icons.js";
import { ask, follow, pageAt, request } from "./link.js";
import { editionPanel, showStatus } from "./shell.js";

const saved = new URLSearchParams(location.search).get("game");
const showHistory = historyIn(byId("history"), 25);
const showEdition = editionPanel("table", draw);
const complain = (error) => toast(error.message);
let game;
let chart = {};

function show(state, setup) {
  game = faces.wording(state, setup);
  const moment = `${state.game}/${state.seq}`;
  if ((saved || state.phase === "over") && chart.moment !== moment) {
    const wanted = (chart = { moment });
    ask(`games/${state.game}/worth`).then(
      (worth) => draw((wanted.worth = worth)),
      () => (wanted.moment = null),
    );
  }
  showHistory(state);
  draw();
}

function draw() {
  const { state, setup } = game;
  const over = state.phase === "over";
  const charted = (over || saved) && chart.worth && worthChart(chart.worth, game);
  document.body.classList.toggle("boardless", !setup.board.length);
  document.body.style.setProperty("--side", setup.board.length / 4 + 1);
  document.body.style.setProperty("--players", Object.keys(state.players).length);
  render(byId("title"), state.title, saved && h("span", { class: "tag" }, `Game ${state.game}`));
  render(byId("tiles"), tiles(game));
  render(byId("tools"), tools());
  render(byId("players"), playersCard());
  render(byId("unit"), !over && !saved && faces.displayFace(game));
  render(byId("live"), !over && live());
  render(byId("chart"), charted && faces.card("Worth over time", charted));
  showEdition(game, { past: Boolean(saved) });
}

function playersCard() {
  const { state } = game;
  if (!Object.keys(state.players).length) {
    return h(
      "section",
      { class: "card welcome", "data-key": "empty" },
      h("div", { class: "parade" }, [1, 2, 3, 4].map(badge)),
      h("h2", {}, "Who is playing?"),
      h("p", {}, "Tap your bank card on the unit."),
    );
  }
  const title = { lobby: "Who is playing", playing: "Balances" }[state.phase];
  return h(
    "section",
    { class: "card" },
    title
      ? h("h2", {}, title)
      : h("h2", { class: "verdict" }, faces.verdict(game), h("small", {}, " Worth at the end")),
    faces.standings(game),
    state.phase === "playing" &&
      state.notes.length > 0 &&
      h("p", { class: "muted notes" }, state.notes.join(" ")),
  );
}

function live() {
  const { state } = game;
  const debt = faces.debtLine(game);
  if (state.auction) return h("section", { class: "card urgent" }, faces.auctionFace(game));
  return debt && h("p", { class: "card urgent note" }, debt);
}

function tools() {
  return [
    saved
      ? h("a", { class: "button", href: pageAt("/table") }, "Back to the live game")
      : h("a", { class: "button", href: pageAt("/") }, "Phone view"),
    h("button", { onclick: () => listGames().catch(complain) }, "Past games"),
    game.state.game && h("button", { onclick: () => download().catch(complain) }, "Download CSV"),
  ];
}

// A plain link could not carry the key, other than in its address.
async function download() {
  const id = game.state.game;
  const text = await (await request(`games/${id}/csv`)).blob();
  // The mark tells a spreadsheet that names are in UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  h("a", { href, download: `tapbank-game-${id}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function listGames(skip = 0, before = []) {
  const { games, next } = await ask(`games?skip=${skip}`);
  const all = [...before, ...games];
  const more = () => listGames(next, all).catch(complain);
  const sheet = byId("sheet");
  render(
    sheet,
    h(
      "form",
      { method: "dialog" },
      h("h2", { id: "sheet-title" }, "Past games"),
      h("ul", { class: "games" }, all.map(gameLink)),
      !all.length && !next && h("p", { class: "muted" }, "No game has been played yet."),
      h(
        "div",
        { class: "pair" },
        next && h("button", { type: "button", onclick: more }, "Older games"),
        h("button", { type: "button", onclick: () => sheet.close() }, "Close"),
      ),
    ),
  );
  if (!sheet.open) sheet.showModal();
}

function gameLink({ game: id, title, phase, time, players, winners }) {
  const won = faces.inWords(winners.map((player) => players[player])) || "Nobody";
  const day = new Date(time * 1000);
  const when = day.getTime() > 0 && day.toLocaleDateString(undefined, { dateStyle: "medium" });
  return h(
    "li",
    {},
    h(
      "a",
      { class: "button", href: pageAt("/table", { game: id }) },
      h(
        "span",
        { class: "who" },
        h("b", {}, `Game ${id}: ${phase === "over" ? `${won} won` : "not finished"}`),
        h("small", {}, faces.joined([title, when, Object.values(players).join(", ")])),
      ),
      winners.map(badge),
    ),
  );
}

let opening = false;

async function showSaved(present) {
  if (opening) return;
  opening = true;
  try {
    const { state, setup } = await ask(`games/${encodeURIComponent(saved)}`);
    show(state, setup);
  } catch (error) {
    opening = Boolean(error.status);
    render(byId("title"), present.title);
    render(byId("tools"), h("a", { class: "button", href: pageAt("/table") }, "Back to the live game"));
    render(byId("players"), h("p", { class: "card note" }, error.message));
  }
}

follow({ show: saved ? showSaved : show, status: showStatus });
