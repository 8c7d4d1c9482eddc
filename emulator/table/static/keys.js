// The four keys. Each finger, mouse button or keyboard key holds its own, so any of them chord.

import { send, table } from "./link.js";

const SHORTCUTS = { Enter: "ok", Escape: "cancel", ArrowUp: "up", ArrowDown: "down" };
const CONTROLS = "a, button, input, select, [tabindex]";
const buttons = [...document.querySelectorAll("[data-keys]")];
const keysOf = (button) => button.dataset.keys.split(" ");
const fingers = new Map();
const held = () => new Set([...fingers.values()].flat());

/** Puts a finger on these keys, or with none, takes it away. */
function move(finger, keys = []) {
  const before = held();
  if (keys.length) fingers.set(finger, keys);
  else fingers.delete(finger);
  const after = held();
  for (const key of new Set([...before, ...after])) {
    if (before.has(key) !== after.has(key)) send("key", { tab: table.tab, key, down: after.has(key) });
  }
  showKeys();
}

export function pressKeys(keys) {
  move("click", keys);
  move("click");
}

export function releaseKeys() {
  for (const finger of [...fingers.keys()]) move(finger);
}

export function showKeys() {
  const down = new Set([...held(), ...(table.view?.keys ?? [])]);
  for (const button of buttons) {
    button.classList.toggle("down", keysOf(button).every((key) => down.has(key)));
    button.classList.toggle("hinted", button.dataset.keys === table.hint?.key);
  }
}

function fitButton(button) {
  const latch = `latch ${button.dataset.keys}`;
  button.onpointerdown = (event) => {
    if (fingers.has(latch)) return move(latch);
    if (event.shiftKey || event.button === 2) return move(latch, keysOf(button));
    button.setPointerCapture(event.pointerId);
    return move(event.pointerId, keysOf(button));
  };
  button.oncontextmenu = (event) => event.preventDefault();
  // A screen reader clicks with no pointer.
  button.onclick = (event) => {
    if (event.detail === 0 && !event.pointerType) pressKeys(keysOf(button));
  };
}

/** A control that has the focus keeps the keys that work it. */
function keysFor({ key, target }) {
  if (target.dataset?.keys && (key === " " || key === "Enter")) return keysOf(target);
  if (key === "Enter" && target.matches?.(CONTROLS)) return [];
  if (target.matches?.("input, select, [tabindex]")) return [];
  return Object.hasOwn(SHORTCUTS, key) ? [SHORTCUTS[key]] : [];
}

export function fitKeys() {
  buttons.forEach(fitButton);
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => move(event.pointerId));
  }
  addEventListener("keydown", (event) => {
    const keys = event.ctrlKey || event.altKey || event.metaKey ? [] : keysFor(event);
    if (!keys.length) return;
    event.preventDefault();
    if (!event.repeat) move(event.code, keys);
  });
  addEventListener("keyup", (event) => {
    if (fingers.has(event.code)) event.preventDefault();
    move(event.code);
  });
  addEventListener("blur", releaseKeys);
  // After a click on a card, Enter must still mean OK, and not that card again.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest?.("button")) return;
    event.preventDefault();
    document.activeElement?.blur();
  });
  addEventListener("click", (event) => {
    if (event.detail) setTimeout(() => document.querySelector("a:focus, input:focus")?.blur());
  });
}
