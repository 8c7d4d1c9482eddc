// The card game: a hand laid out by touch on the phone, and the score sheet on the table view.
// The unit does all the scoring; the live score is its preview of the hand.

export const stylesheet = true;

const HOUSES = [1, 2, 3, 4];
const LOOSE = { go: "GO", mr: "Mr. Monopoly", chance: "Chance" };
const RETRY_MS = 1000;
const drafts = new WeakMap();

export function phone(container, state, tools) {
  if (!tools.seat || state.phase !== "playing" || !state.went_out) {
    drafts.delete(container);
    tools.render(container, lastRound(state, tools, tools.seat ? [tools.seat] : []));
    return;
  }
  const entered = state.players[tools.seat].hand;
  const round = `${state.round}/${state.went_out}`;
  let draft = drafts.get(container);
  if (draft?.round !== round || !draft.changed) {
    draft = { ...draft, round, hand: editable(entered), changed: false };
    drafts.set(container, draft);
  }
  draft.redraw = () => {
    tools.render(container, editor(draft, state, tools), hands(state, tools));
  };
  // Another player's hand may use up cards of the deck, so the score is asked for again.
  if (draft.seq !== state.seq) {
    draft.seq = state.seq;
    score(container, tools);
  }
  draft.score = () => score(container, tools);
  draft.redraw();
}

export function table(container, state, tools) {
  const players = Object.keys(state.players).map(Number);
  const sheet = state.phase !== "lobby" && scoreSheet(state, tools, players);
  if (state.went_out) tools.render(container, hands(state, tools), sheet);
  else tools.render(container, sheet, lastRound(state, tools, players));
}

function editable(hand) {
  const sets = (hand?.sets ?? []).map((held) => ({ hotel: false, tokens: 0, ...held, houses: [...(held.houses ?? [])] }));
  return { go: 0, mr: 0, chance: 0, ...hand, sets, wilds: [...(hand?.wilds ?? [])] };
}

function handCommand(draft, tools) {
  return { do: "hand", player: tools.seat, hand: draft.hand };
}

async function score(container, tools) {
  const asked = Symbol();
  let result;
  drafts.get(container).asked = asked;
  try {
    result = { terms: (await tools.preview(handCommand(drafts.get(container), tools))).terms };
  } catch (error) {
    result = { problem: error.message };
    const again = () => drafts.get(container)?.asked === asked && container.isConnected && score(container, tools);
    if (!error.status || error.status === 503) setTimeout(again, RETRY_MS);
  }
  const draft = drafts.get(container);
  if (draft?.asked === asked) {
    draft.result = result;
    draft.redraw();
  }
}

function editor(draft, state, tools) {
  const { h } = tools;
  const { hand } = draft;
  const out = state.went_out === tools.seat;
  const edit = (change) => () => {
    change();
    const held = (wild) => !wild.set || hand.sets.some(({ set }) => set === wild.set);
    hand.wilds = hand.wilds.filter(held).slice(0, out ? hand.chance : 0);
    draft.changed = true;
    draft.score();
    draft.redraw();
  };
  const parts = { ...tools, state, hand, edit };
  return h(
    "section",
    { class: "card cg-hand" },
    h("h2", {}, `Your hand, round ${state.round}`),
    h("p", { class: "muted" }, "Touch each complete set that you hold."),
    h("div", { class: "cg-sets" }, Object.keys(state.sets).map((key) => setTile(key, parts))),
    hand.sets.map((held) => holding(held, parts)),
    Object.entries(LOOSE).map(([card, label]) => counter(label, hand, card, state.deck[card], parts)),
    out && Array.from({ length: hand.chance }, (_, index) => index <= hand.wilds.length && wildChoice(index, parts)),
    liveScore(draft, state, tools),
  );
}

function fan(kind, count, { h }) {
  const cards = Array.from({ length: count }, () => h("i", {}));
  return h("span", { class: "cg-fan", style: { "--set": kind.colour }, "aria-hidden": "true" }, cards);
}

function setTile(key, parts) {
  const { h, hand, edit, state } = parts;
  const kind = state.sets[key];
  const held = hand.sets.some(({ set }) => set === key);
  const toggle = edit(() => {
    const fresh = { set: key, cards: kind.needed, houses: [], hotel: false, tokens: 0 };
    hand.sets = held ? hand.sets.filter(({ set }) => set !== key) : [...hand.sets, fresh];
  });
  return h("button", { "aria-pressed": String(held), onclick: toggle }, fan(kind, kind.needed, parts), kind.name);
}

function holding(held, parts) {
  const { h, icon, edit, state } = parts;
  const kind = state.sets[held.set];
  const house = (number) => {
    const on = held.houses.includes(number);
    const toggle = edit(() => {
      held.houses = HOUSES.filter((other) => (other === number ? !on : held.houses.includes(other)));
    });
    const attributes = { "aria-pressed": String(on), "aria-label": `House ${number}`, onclick: toggle };
    return h("button", attributes, icon("house"), String(number));
  };
  const hotel = h("button", { "aria-pressed": String(held.hotel), onclick: edit(() => (held.hotel = !held.hotel)) }, "Hotel");
  return h(
    "div",
    { class: "cg-holding", role: "group", "aria-label": kind.name, "data-key": held.set },
    h("h3", {}, fan(kind, held.cards, parts), kind.name),
    counter("Real cards", held, "cards", kind.needed + kind.values.length - 1, parts, 1),
    kind.buildings && h("div", { class: "cg-houses" }, HOUSES.map(house), hotel),
    counter("Tokens", held, "tokens", state.deck.tokens, parts),
  );
}

function counter(label, owner, key, most, { h, edit }, least = 0) {
  const step = (by, sign, word) => {
    const next = owner[key] + by;
    const attributes = { "aria-label": `${label}: ${word}`, disabled: next < least || next > most };
    return h("button", { ...attributes, onclick: edit(() => (owner[key] = next)) }, sign);
  };
  return h("div", { class: "cg-counter" }, h("span", {}, label), step(-1, "−", "fewer"), h("b", {}, String(owner[key])), step(1, "+", "more"));
}

function wildUses({ hand, state }) {
  const uses = hand.sets.flatMap(({ set, cards, houses, hotel }) => {
    const { name, needed, values, buildings } = state.sets[set];
    const gaps = HOUSES.filter((house) => buildings && !houses.includes(house));
    return [
      cards < needed + values.length - 1 && [`${name} card`, { card: "property", set }],
      ...gaps.map((house) => [`House ${house} on ${name}`, { card: "house", set, house }]),
      buildings && !hotel && [`Hotel on ${name}`, { card: "hotel", set }],
      [`Token on ${name}`, { card: "token", set }],
    ];
  });
  return [["Nothing", null], ...uses.filter(Boolean), [LOOSE.go, { card: "go" }], [LOOSE.mr, { card: "mr" }]];
}

function wildChoice(index, parts) {
  const { h, hand, edit } = parts;
  const uses = wildUses(parts);
  const identity = (wild) => wild && `${wild.card}/${wild.set ?? ""}/${wild.house ?? 1}`;
  const chosen = identity(hand.wilds[index] ?? null);
  const choose = (event) => {
    const wild = uses[event.target.selectedIndex][1];
    edit(() => hand.wilds.splice(index, 1, ...(wild ? [wild] : [])))();
  };
  const options = uses.map(([label, wild]) => h("option", { selected: identity(wild) === chosen }, label));
  const key = `${uses.map(([label]) => label)}/${chosen}`;
  return h("label", { class: "cg-wild" }, `Chance ${index + 1} stands for`, h("select", { onchange: choose, "data-key": key }, options));
}

function liveScore(draft, state, tools) {
  const { h } = tools;
  const { terms = [], problem } = draft.result ?? {};
  const lines = terms.map((term) => {
    const cut = term.lastIndexOf(": ");
    return [term.slice(0, cut), term.slice(cut + 2)];
  });
  const [, total] = lines.pop() ?? [];
  const isIn = state.players[tools.seat].hand && !draft.changed;
  const enter = async (event) => {
    const container = event.target.closest(".cg-hand").parentNode;
    const sent = JSON.stringify(draft.hand);
    if (await tools.command(handCommand(draft, tools))) {
      const now = drafts.get(container);
      if (now && JSON.stringify(now.hand) === sent) now.changed = false;
      now?.redraw();
    }
  };
  return [
    items(lines, tools),
    h(
      "div",
      { class: "cg-total" },
      h("p", { role: "status" }, problem ? h("span", { class: draft.changed && "error" }, problem) : ["Total ", h("b", {}, total ?? "…")]),
      h("button", { class: "primary", disabled: Boolean(problem || isIn), onclick: enter }, isIn ? "Hand is in" : "Enter hand"),
    ),
  ];
}

function items(lines, { h }) {
  const rows = lines.map(([label, amount]) => h("li", {}, h("span", {}, label), h("b", {}, amount)));
  return rows.length > 0 && h("ul", { class: "cg-items" }, rows);
}

function hands(state, tools) {
  const { h, money, name } = tools;
  const lines = Object.entries(state.players).map(([player, { score }]) => [
    name(Number(player)) + (Number(player) === state.went_out ? " (went out)" : ""),
    score === null ? "counting…" : money(score),
  ]);
  return h("section", { class: "card" }, h("h2", {}, `Hands of round ${state.round}`), items(lines, tools));
}

function lastRound(state, tools, players) {
  const { h, money, name, badge } = tools;
  const one = (player) => {
    const lines = state.players[player].last_round.map(([label, amount]) => [label, money(amount)]);
    return h("div", {}, h("h3", {}, badge(player), name(player)), items(lines, tools) || h("p", { class: "muted" }, "Nothing"));
  };
  const shown = state.round > 1 && players.length > 0;
  return shown && h("section", { class: "card" }, h("h2", {}, `Round ${state.round - 1}, item by item`), h("div", { class: "cg-last" }, players.map(one)));
}

function scoreSheet(state, { h, money, name, badge }, players) {
  const rounds = players.map((player) => state.players[player].rounds);
  const first = state.round - rounds[0].length;
  const row = (label, sums) => h("tr", {}, h("th", { scope: "row" }, label), sums.map((sum) => h("td", {}, money(sum))));
  const heading = (player) => h("th", { scope: "col", title: name(player) }, badge(player), h("span", { class: "unseen" }, name(player)));
  return h(
    "section",
    { class: "card cg-scores" },
    h("h2", {}, "Score sheet"),
    h(
      "table",
      { class: "cg-sheet" },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Round"), players.map(heading))),
      h("tbody", {}, rounds[0].map((_, index) => row(String(first + index), rounds.map((sums) => sums[index])))),
      h("tfoot", {}, row("Total", players.map((player) => state.players[player].cash))),
    ),
  );
}
