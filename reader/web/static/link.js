// The page's line to the unit: the table key, requests that are safe to resend, the live stream.

const SILENCE_MS = 25000;
const ATTEMPT_MS = 4000;
const ATTEMPTS = 5;

function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // With storage blocked, it lasts as long as the page.
  }
  return value;
}

// crypto.randomUUID needs https, which a unit on a home network does not have.
const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// `?phone=2` makes a tab a phone of its own, for trying the game on one computer.
const phone = new URLSearchParams(location.search).get("phone");
const slot = `phone${phone ?? ""}`;
const secret = recall(slot) ?? remember(slot, randomHex(16));
let key = recall("key") ?? "";
let restart = () => {};

/** The address of one of the pages, at which this tab is still the same phone. */
export function pageAt(path, query = {}) {
  const search = new URLSearchParams({ ...query, ...(phone && { phone }) }).toString();
  return search ? `${path}?${search}` : path;
}

function takeKeyFromAddress() {
  if (!/^#\w+$/.test(location.hash)) return;
  key = remember("key", location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  restart();
}

takeKeyFromAddress();
addEventListener("hashchange", takeKeyFromAddress);

/** The unit's answer, if it is a yes. Else throws an Error that has `reason` and `status`. */
export async function request(path, { method, body, signal } = {}) {
  const response = await fetch(`/api/${path}`, {
    method: method ?? (body ? "POST" : "GET"),
    headers: { Authorization: `Bearer ${key}`, "Tapbank-Phone": secret },
    body: body && JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error("The unit cannot be reached.");
  });
  if (response.ok) return response;
  const { reason, text } = await response.json();
  throw Object.assign(new Error(text), { reason, status: response.status });
}

export const ask = async (path, options) => (await request(path, options)).json();

/** Sends a move, and again under the same id while no answer comes. It counts once. */
export async function move(path, fields) {
  const body = { id: randomHex(8), ...fields };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), ATTEMPT_MS);
    try {
      return await ask(path, { body, signal: giveUp.signal });
    } catch (error) {
      if (error.status && error.status !== 503) throw error;
      await pause(300 * 2 ** attempt);
    } finally {
      clearTimeout(timer);
    }
  }
  throw new Error("No answer from the unit. See what has happened before you try again.");
}

export async function enterCode(code) {
  key = remember("key", (await ask("key", { body: { code } })).key);
  restart();
}

/** Calls `show(state, setup)` on each change, and `status` with "live", "away" or "locked". */
export function follow({ show, status }) {
  let current, setup, setupTag;

  async function listen(attempt) {
    const { signal } = attempt;
    let watchdog = setTimeout(() => attempt.abort(), 2 * ATTEMPT_MS);
    const reader = (await request("stream", { signal })).body.getReader();
    const decoder = new TextDecoder();
    for (let text = ""; ; ) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), SILENCE_MS);
      const { done, value } = await reader.read();
      if (done) return;
      const events = (text + decoder.decode(value, { stream: true })).split("\n\n");
      text = events.pop();
      const newest = events.filter((event) => event.startsWith("data: ")).pop();
      if (!newest) continue;
      const state = JSON.parse(newest.slice(6));
      if (state.setup !== setupTag) {
        setup = await ask("setup", { signal });
        setupTag = state.setup;
      }
      status("live");
      // Outside this function, or a fault in drawing would pass for a lost connection.
      if (setup.edition === state.edition) queueMicrotask(() => show(state, setup));
    }
  }

  async function connect() {
    current?.abort();
    const attempt = (current = new AbortController());
    if (!key) return status("locked");
    const error = await listen(attempt).catch((failure) => failure);
    attempt.abort();
    if (attempt !== current) return;
    if (error?.status === 401 || error?.status === 429) {
      key = "";
      return status("locked");
    }
    status("away");
    await pause(1000);
    if (attempt === current) connect();
  }

  restart = connect;
  // A phone that slept is not told that its connection has died.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}
