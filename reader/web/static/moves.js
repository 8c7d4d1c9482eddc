// What a seated phone sends: an edition's actions, bids, answers, its name and lost cards.

import { h, toast } from "./dom.js";
import { ask, move } from "./link.js";
import { fieldValue, fieldView, openSheet } from "./sheet.js";

// A list shifts when one of its buttons has worked, so a double tap would land on the next.
const SETTLE_MS = 350;

/** `now()` gives the game as it stands; `redraw` is called when `busy` changes. */
export function movesFor(now, redraw) {
  const moves = { busy: false };
  const me = () => now().state.players[now().state.you.seat];

  async function guarded(send) {
    if (moves.busy) return null;
    moves.busy = true;
    redraw();
    try {
      return await send();
    } catch (error) {
      toast(error.message);
      return null;
    } finally {
      setTimeout(() => {
        moves.busy = false;
        redraw();
      }, SETTLE_MS);
    }
  }

  /** Null if it came with a warning, and the player thought better of it. */
  async function run(command) {
    try {
      return await move("command", { command });
    } catch (error) {
      if (error.reason !== "confirm") throw error;
      if (!confirm(`${error.message}\n\nGo on?`)) return null;
      return move("command", { command, confirmed: true });
    }
  }

  function form({ title, button, fields, send, note, stands = () => true }) {
    const { state, setup, money } = now();
    const [{ seat }, { scale }] = [state.you, setup];
    openSheet({
      title,
      button,
      stands: () => now().state.you.seat === seat && stands(),
      body: (filled) => [
        note && h("p", { class: "note" }, note()),
        fields().map((field, index) =>
          fieldView(field, filled, { cash: me()?.cash, money, scale, first: !index }),
        ),
      ],
      async submit(filled) {
        const values = fields().map((field) => [field.name, fieldValue(field, filled, scale)]);
        return (await send(Object.fromEntries(values))) !== null;
      },
    });
  }

  moves.act = (action) => {
    if (!action.fields) return guarded(() => run(action.command));
    const identity = ({ command, fields }) => JSON.stringify([command, !fields]);
    const live = () => now().state.you.actions.find((a) => identity(a) === identity(action));
    const listed = Boolean(live());
    return form({
      title: action.label,
      button: "Send",
      fields: () => (live() ?? action).fields,
      stands: () => !listed || live(),
      send: (values) => run({ ...action.command, ...values }),
    });
  };

  moves.command = (command) =>
    run(command).catch((error) => {
      toast(error.message);
      return null;
    });

  moves.preview = (command) => ask("preview", { body: { command } });

  moves.bid = (price) => move("bid", { price }).catch((error) => toast(error.message));

  moves.bidFreely = () =>
    form({
      title: `Bid on ${now().state.auction.title}`,
      button: "Bid",
      note: () => {
        const { price, seconds_left: left = 0 } = now().state.auction ?? {};
        return `${price ? `Highest bid ${now().money(price)}` : "No bids yet"} · ${left} s left`;
      },
      fields: () => {
        const low = (now().state.auction?.price ?? 0) + 1;
        return [{ name: "price", label: "Your bid", kind: "amount", low }];
      },
      stands: () => now().state.auction?.seconds_left,
      send: (values) => move("bid", values),
    });

  moves.answer = (request, agree) =>
    guarded(() => move("answer", { request: request.number, agree }));

  moves.seat = (method) => ask("seat", { method }).catch((error) => toast(error.message));

  moves.rename = () => {
    const player = now().state.you.seat;
    const input = { id: "name", name: "called", type: "text", maxlength: 12, autocomplete: "off" };
    openSheet({
      title: "Your name",
      button: "Save",
      body: () => [
        h("label", { for: "name" }, "Name, up to 12 letters"),
        h("input", { ...input, placeholder: now().name(player) }),
      ],
      submit: (filled) => run({ do: "rename", player, name: filled.elements.called.value }),
    });
  };

  moves.lostCard = () => {
    const { state, setup } = now();
    const kinds = { bank: [[`bank-${state.you.seat}`, "My bank card"]] };
    for (const [name, title] of Object.entries(setup.cards)) {
      (kinds[name.split("-")[0]] ??= []).push([name, title]);
    }
    const option = ([value, title]) => h("option", { value }, title);
    const group = ([kind, cards]) =>
      h("optgroup", { label: kind[0].toUpperCase() + kind.slice(1) }, cards.map(option));
    openSheet({
      title: "Play a lost card",
      button: "Ask the unit",
      body: () => [
        h("p", { class: "muted" }, "The unit shows that you asked. It counts after OK there."),
        h("label", { for: "card" }, "Card"),
        h("select", { id: "card", name: "card" }, Object.entries(kinds).map(group)),
      ],
      submit: (filled) => move("card", { card: filled.elements.card.value }),
    });
  };

  return moves;
}
