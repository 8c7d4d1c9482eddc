// Heroes: the character sheet on a phone, and the battle on both pages.

export const stylesheet = true;

// Strokes on a grid of 24, as the pieces are.
const SIGNS = {
  hp: "M12 20.5 4 12.3A4.7 4.7 0 0 1 12 7a4.7 4.7 0 0 1 8 5.3z",
  mp: "m12 2 2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
  attack: "m9 15 9-12h3v3L9 15zM5.5 12.5l6 6M8.5 15.5 3.5 20.5",
  charm: "M4 4h16v12h-8l-5 4v-4H4zM8.5 9.5q3.5 4 7 0",
  guard: "m12 2 8 3v7q0 7-8 10-8-3-8-10V5zM12 2v20",
  minion: "M6 9 1.5 5 5 14q1 7 7 7t7-7l3.5-9L18 9q-6-7-12 0zm2.5 2.5 2 1m5-1-2 1M9 16.5h6",
};
// The places of a die's spots, on a grid of 3 by 3.
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_PIPS = 8;

/** What the panels draw themselves. A debt's buttons stay with the page's own. */
export function handles({ command, group, urgent }, state) {
  if (state.debt) return false;
  const drawn = ["shop", "cast", "sell-to-bank", "upgrade"].includes(command.do);
  return drawn || (urgent && Boolean(state.battle)) || group === "Adventure";
}

export function table(container, state, tools) {
  const draw = state.battle ? battle : roster;
  tools.render(container, state.phase === "playing" && draw(state, tools));
}

export function phone(container, state, tools) {
  if (state.phase !== "playing") return tools.render(container);
  const me = state.players[tools.seat];
  const actions = state.you.actions.filter((action) => handles(action, state));
  const of = (...kinds) => actions.filter((action) => kinds.includes(action.command.do));
  const asked = actions.filter((action) => action.urgent);
  const fight = state.battle && (state.battle.stage !== "over" || !asked.length);
  const calm = !container.querySelector(".urgent");
  tools.render(
    container,
    fight ? battle(state, tools, asked) : asked.length > 0 && upgrade(asked, tools),
    state.shopper === tools.seat && shop(state, of("shop"), tools),
    me && !me.out && sheet(state, me.hero, actions, tools),
    adventure(state, ["meet", "invade", "own-hotel", "sell-to-hero"].flatMap((kind) => of(kind)), tools),
    roster(state, tools, of("bribe")[0]),
  );
  if (calm) container.querySelector(".urgent")?.scrollIntoView({ block: "nearest" });
}

function sign(name, { svg, icon }) {
  if (!SIGNS[name]) return icon(name);
  const attributes = { class: `icon hr-${name}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: SIGNS[name] }));
}

function figure(name, label, value, tools) {
  const { h } = tools;
  return h("span", { class: "hr-figure" }, sign(name, tools), h("i", { class: "unseen" }, `${label} `), value);
}

function meter(kind, value, most, { h }) {
  const cells = Math.min(most, MOST_PIPS);
  const full = Math.ceil((value / most) * cells);
  const pips = Array.from({ length: cells }, (_, at) => h("i", { class: at < full && "hr-on" }));
  return h("span", { class: `hr-meter hr-${kind}`, "aria-hidden": true }, pips);
}

function button(action, tools, label = null, attributes = {}) {
  const { h } = tools;
  const click = { "aria-disabled": tools.busy, onclick: () => tools.busy || tools.act(action) };
  const [, first, aside] = action.label.match(/^(.*?)(?:(?: \(|: )(.*?)\)?)?$/s);
  return h("button", { ...click, ...attributes }, label ?? [first, aside && h("small", {}, ` ${aside}`)]);
}

const entry = (state, ware, name) => state.catalogue[ware].find((item) => item.name === name);

// The battle

function battle(state, tools, asked = []) {
  const { h, name } = tools;
  const fight = state.battle;
  const { stage, sides, winner } = fight;
  const parley = !fight.blow && stage !== "attack";
  const title = fight.property ? "Attack on" : parley ? "Meeting on" : "Battle on";
  return h(
    "section",
    { class: `card hr-battle${asked.length ? " urgent" : ""}`, "data-key": "battle" },
    h("h2", {}, `${title} ${fight.place}`),
    h("div", { class: "hr-field" }, sides.map((side) => army(fight, side, tools))),
    fight.blow && blow(state, tools),
    h(
      "p",
      { class: "hr-call", role: "status" },
      winner && h("b", {}, tools.icon("crown"), `${name(winner)} ${verb(fight)}. `),
      stage === "answer" && `The price is ${tools.money(fight.price)}. `,
      fight.spell && `${fight.spell} is cast. `,
      fight.question,
    ),
    asked.length > 0 &&
      h(
        "div",
        { class: "buttons" },
        asked.map((action, at) =>
          button(plain(action), tools, null, { class: !at && stage === "attack" && "primary" }),
        ),
      ),
  );
}

function verb({ property, winner, sides, blow: struck }) {
  if (!property) return struck ? "wins" : "stays";
  return winner === sides[0].player ? "takes the deed" : "keeps the deed";
}

// The page's number fields are for money, which a switch can scale.
function plain(action) {
  if (action.fields?.[0].name !== "dice") return action;
  return reworded(action, [{ ...action.fields[0], kind: "choice", options: count(2, 12) }]);
}

const count = (low, high) => Array.from({ length: high - low + 1 }, (_, at) => [`${low + at}`, low + at]);

function army(fight, { player, attack, xp, fighters }, tools) {
  const { h } = tools;
  const row = ({ kind, name, hp, max_hp: most, attack: own }) =>
    h(
      "li",
      { class: !hp && "hr-fallen" },
      kind === "hero" ? tools.icon(player) : sign(kind, tools),
      h("b", {}, kind === "hero" ? "Hero" : name),
      h("small", {}, hp > 0 && own > 0 && figure("attack", "Attack", own, tools)),
      h("p", {}, meter("hp", hp, most, tools), h("small", {}, hp ? `${hp}/${most} HP` : "fallen")),
    );
  return h(
    "div",
    { class: `hr-army p${player}${fight.turn === player ? " hr-turn" : ""}` },
    h(
      "h3",
      {},
      tools.badge(player),
      h("span", { class: "who" }, tools.name(player), h("small", {}, `Attack ${attack}`, xp > 0 && ` · ${xp} XP`)),
    ),
    h("ul", { class: fighters.length > 4 && "hr-crowd" }, fighters.map(row)),
  );
}

function blow({ battle: fight }, tools) {
  const { h } = tools;
  const { player, dice, faces, total, damage, spell } = fight.blow;
  const die = (face) =>
    h(
      "span",
      { class: "hr-die", role: "img", "aria-label": `Die ${face}` },
      SPOTS[face].map((at) => h("i", { style: { "grid-area": `${Math.floor(at / 3) + 1} / ${(at % 3) + 1}` } })),
    );
  return h(
    "div",
    { class: `hr-blow p${player}`, "data-key": JSON.stringify(fight.blow) },
    faces.length ? faces.map(die) : h("b", { class: "hr-die hr-typed" }, dice),
    h(
      "span",
      { class: "who" },
      h("b", {}, total > dice ? `${dice} + ${total - dice} = ${total}` : `${dice}`),
      h("small", {}, tools.name(player), spell && ` with ${spell}`),
    ),
    h("span", { class: "hr-damage" }, h("b", {}, damage), " damage"),
  );
}

// The character sheet

function upgrade(actions, tools) {
  const { h } = tools;
  const choice = (action) => button(action, tools, [sign(action.command.stat, tools), action.label]);
  return h(
    "section",
    { class: "card urgent", "data-key": "upgrade" },
    h("h2", {}, "Level up! Pick an upgrade"),
    h("div", { class: "buttons" }, actions.map(choice)),
  );
}

function shop(state, actions, tools) {
  const { h, money } = tools;
  const offer = (action) => {
    const { ware, number } = action.command;
    const { name, price, hp, attack, mp, text } = state.catalogue[`${ware}s`][number - 1];
    const about = ware === "minion" ? `${hp} HP, Attack ${attack}` : `${mp} MP. ${text}`;
    return button(action, tools, [`${name} for ${money(price)}`, h("small", {}, about)]);
  };
  return (
    actions.length > 0 &&
    h(
      "section",
      { class: "card", "data-key": "shop" },
      h("h2", {}, "The shop is open: buy one"),
      h("div", { class: "buttons" }, actions.map(offer)),
    )
  );
}

function sheet(state, hero, actions, tools) {
  const { h } = tools;
  const cost = state.catalogue.upgrade_xp;
  const stat = (name, label, value, most) =>
    h(
      "li",
      {},
      sign(name, tools),
      h("b", {}, value, most !== undefined && h("small", {}, `/${most}`)),
      h("small", {}, label),
    );
  const calm = actions.filter((action) => !action.urgent);
  const slot = (ware, at, name, about, gauge) => {
    const sale = calm.find(({ command }) => command.do === "sell-to-bank" && command.ware === ware && command.slot === at + 1);
    const sell = sale && button(sale, tools, sale.label.replace(`${name} `, ""), { "aria-label": sale.label });
    const who = h("span", { class: "who" }, h("b", {}, name), h("small", {}, about), gauge);
    return h("li", {}, sign(ware === "spell" ? "mp" : ware, tools), who, sell);
  };
  const minion = ({ name, hp }, at) => {
    const kind = entry(state, "minions", name);
    const about = `${hp}/${kind.hp} HP · Attack ${kind.attack}`;
    return slot("minion", at, name, about, meter("hp", hp, kind.hp, tools));
  };
  const spell = (name, at) => {
    const { mp, text } = entry(state, "spells", name);
    return slot("spell", at, name, `${mp} MP · ${text}`);
  };
  const casts = calm.filter((action) => action.command.do === "cast");
  const held = [...hero.minions.map(minion), ...hero.spells.map(spell)];
  return h(
    "section",
    { class: "card hr-sheet", "data-key": "sheet" },
    h("h2", {}, "Your hero"),
    h(
      "ul",
      { class: "hr-stats" },
      stat("hp", "HP", hero.hp, hero.max_hp),
      stat("mp", "MP", hero.mp, hero.max_mp),
      stat("attack", "Attack", hero.attack),
      stat("charm", "Charm", hero.charm),
    ),
    h("p", { class: "hr-progress" }, h("b", {}, `${hero.xp} of ${cost} XP`), meter("xp", hero.xp, cost, tools)),
    held.length
      ? h("ul", { class: "hr-held" }, held)
      : h("p", { class: "muted" }, `Pass ${tools.setup.board[0].name} to buy a minion or a spell.`),
    casts.length > 0 && h("div", { class: "buttons" }, casts.map((action) => button(action, tools))),
  );
}

// The page keeps an action's form up to date by its command, so a reworded one needs its own.
function reworded(action, fields, values = {}) {
  const blanks = Object.fromEntries(fields.map(({ name }) => [name, null]));
  return { ...action, command: { ...action.command, ...values, ...blanks }, fields };
}

function adventure(state, actions, tools) {
  const { h, name, seat, setup } = tools;
  const choice = (field, options) => ({ ...field, kind: "choice", options });
  const spaces = setup.board.map((space, at) => ({ ...space, at }));
  const owner = (space) => state.properties[space.property]?.owner;
  const named = (action) => {
    const { fields, command } = action;
    if (command.do === "invade") {
      const theirs = spaces.filter((space) => owner(space) && owner(space) !== seat);
      const options = theirs.map((space) => [`${space.name} (${name(owner(space))})`, space.property]);
      return reworded(action, [choice(fields[0], options)]);
    }
    if (command.do !== "meet") return action;
    const open = spaces.filter(({ kind }) => !kind.endsWith("jail"));
    const where = choice(fields[1], open.map((space) => [`${space.at}: ${space.name}`, space.at]));
    const metered = spaces.some((space) => space.kind === "utility" && owner(space));
    const roll = { name: "dice", label: "Your roll, if it is a utility" };
    const dice = metered ? [choice(roll, [["Not a utility", null], ...count(2, 12)])] : [];
    return reworded(action, [fields[0], where, ...dice]);
  };
  return (
    actions.length > 0 &&
    h(
      "section",
      { class: "card", "data-key": "adventure" },
      h("h2", {}, "Adventure"),
      h("div", { class: "buttons" }, actions.map((action) => button(named(action), tools))),
    )
  );
}

function roster(state, tools, bribe) {
  const { h, money } = tools;
  const offer = (other, slot, { name }) => {
    const { bribe: number } = entry(state, "minions", name);
    const step = money(state.catalogue.bribe_step);
    const gap = number - state.players[tools.seat].hero.charm;
    const fields = [
      { ...bribe.fields[2], label: `The die must reach ${gap}. Each ${step} that you spend adds 1.` },
      { name: "die", label: "The die", kind: "choice", options: [["The unit rolls", null], ...count(1, 6)] },
    ];
    return { ...reworded(bribe, fields, { other, slot }), label: `Bribe ${tools.name(other)}'s ${name}` };
  };
  const row = ([key, { hero, name }]) => {
    const player = Number(key);
    const minion = (held, at) => {
      const label = [sign("minion", tools), `${held.name} ${held.hp}`, h("i", { class: "unseen" }, " HP")];
      if (!bribe) return h("span", { class: "tag" }, label);
      const action = offer(player, at + 1, held);
      return button(action, tools, label, { "aria-label": `${action.label} ${held.hp} HP` });
    };
    const spell = (called) => h("span", { class: "tag" }, sign("mp", tools), called);
    return h(
      "li",
      {},
      tools.badge(player),
      h("b", {}, name),
      figure("hp", "HP", `${hero.hp}/${hero.max_hp}`, tools),
      figure("mp", "MP", hero.mp, tools),
      figure("attack", "Attack", hero.attack, tools),
      figure("charm", "Charm", hero.charm, tools),
      h("div", {}, hero.minions.map(minion), hero.spells.map(spell)),
    );
  };
  const rows = Object.entries(state.players).filter(([key, { out }]) => !out && Number(key) !== tools.seat);
  return h(
    "section",
    { class: "card", "data-key": "roster" },
    h("h2", {}, tools.seat ? "Other heroes" : "Heroes"),
    h("ul", { class: "hr-roster", tabindex: 0, "aria-label": "Heroes" }, rows.map(row)),
    bribe && h("p", { class: "muted" }, "To bribe a minion on the next space, touch it."),
  );
}
