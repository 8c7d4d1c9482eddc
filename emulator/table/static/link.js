// The connection to the table: news comes on a stream, and what hands do goes back in order.

import { byId, toast } from "./dom.js";

/** The newest of each part: tab, view, hint, deck, marks and frame. */
export const table = {};
let sending = Promise.resolve();

/** Each waits for the one before, so that quick clicks arrive as they were made. */
export function send(name, body = {}) {
  sending = sending.then(() => ask(name, { method: "POST", body: JSON.stringify(body) }));
  return sending;
}

/** The response; null if it was refused, with the reason shown. */
export async function ask(name, options) {
  try {
    const response = await fetch(`/api/${name}`, options);
    if (response.ok) return response;
    toast((await response.json()).text);
  } catch {
    toast("The table is not answering.");
  }
  return null;
}

export function connect(onNews) {
  const stream = new EventSource("/api/stream");
  const setLive = (live) => {
    document.body.dataset.status = live ? "live" : "lost";
    byId("lost").hidden = live;
  };
  stream.onmessage = (message) => {
    const news = JSON.parse(message.data);
    Object.assign(table, news);
    onNews(news);
    setLive(true);
  };
  stream.onerror = () => {
    setLive(false);
    if (stream.readyState === EventSource.CLOSED) setTimeout(connect, 1000, onNews);
  };
}
