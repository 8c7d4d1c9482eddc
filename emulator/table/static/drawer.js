// The drawer: faults to try, the wire's bytes, and the game as a scenario.

import { byId, h, setText, toast } from "./dom.js";
import { ask, send, table } from "./link.js";

const REFRESH_MS = 500;

export function showDrawer() {
  const { plugged, on } = table.view;
  setText(byId("plug").firstChild, plugged ? "Unplug the reader" : "Plug the reader in");
  setText(byId("power").firstChild, on ? "Cut the power" : "Restore the power");
}

/** The log follows its end, unless somebody is reading further up or selecting. */
function fillLog(log, rows) {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
  const selection = getSelection();
  if (!atEnd || (!selection.isCollapsed && log.contains(selection.anchorNode))) return;
  log.replaceChildren(...rows);
  log.scrollTop = log.scrollHeight;
}

function exchangeRow({ command, sent, answered, times }) {
  return h(
    "p",
    {},
    h("b", {}, command, times > 1 && h("small", {}, ` \u00d7${times}`)),
    h("span", { class: "sent" }, `\u2192 ${sent}`),
    h("span", { class: "answered" }, `\u2190 ${answered}`),
  );
}

async function followWires() {
  const wanted = !byId("drawer-inside").hidden && document.body.dataset.status === "live";
  const response = wanted && !document.hidden && (await ask("wire"));
  const log = response && (await response.json().catch(() => null));
  if (log) {
    fillLog(byId("wire"), log.exchanges.map(exchangeRow));
    fillLog(byId("output"), log.output.map((line) => h("p", {}, line)));
    const count = log.display_bytes.toLocaleString("en");
    setText(byId("display-bytes"), `I\u00b2C has carried ${count} bytes of pixels.`);
  }
  setTimeout(followWires, REFRESH_MS);
}

async function save() {
  byId("save").disabled = true;
  const response = await ask("scenario");
  byId("save").disabled = false;
  if (!response) return;
  const href = URL.createObjectURL(await response.blob());
  const download = `${table.deck.edition}-game.txt`;
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Saved. Replay it with: tapbank-emulator play ${download}`);
}

export function fitDrawer() {
  byId("handle").onclick = () => {
    const opening = byId("drawer-inside").hidden;
    byId("drawer-inside").hidden = !opening;
    byId("handle").setAttribute("aria-expanded", opening);
    document.documentElement.classList.toggle("drawer-open", opening);
  };
  byId("plug").onclick = () => send("plug", { on: !table.view.plugged });
  byId("power").onclick = () => send("power", { on: !table.view.on });
  byId("stranger").onclick = () => send("stranger");
  byId("save").onclick = save;
  followWires();
}
