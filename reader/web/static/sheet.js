// A form that slides up over the phone's page. What is typed stays while the game moves on.

import { byId, h, render } from "./dom.js";

const MOST_CHIPS = 8;
let open = null;

export function closeSheet() {
  byId("sheet").close();
}

/** `body(form)` draws the fields. `submit(form)` may throw; if it gives false, the sheet stays. */
export function openSheet({ title, button, body, submit, stands = () => true }) {
  open = { title, button, body, submit, stands, error: "", sending: false };
  byId("sheet").replaceChildren();
  drawSheet();
  drawSheet(); // Now there is a form to read the starting values from.
  if (!byId("sheet").open) byId("sheet").showModal();
  byId("sheet").querySelector("input[type=text]:not([data-later])")?.focus();
}

export function refreshSheet() {
  if (!byId("sheet").open) return;
  if (open.stands() || open.sending) drawSheet();
  else closeSheet();
}

function drawSheet() {
  const sheet = open;
  async function onsubmit(event) {
    event.preventDefault();
    if (sheet.sending) return;
    sheet.sending = true;
    try {
      if ((await sheet.submit(event.target)) !== false && open === sheet) closeSheet();
    } catch (error) {
      sheet.error = error.message;
    }
    sheet.sending = false;
    if (open === sheet) drawSheet();
  }
  function oninput() {
    sheet.error = "";
    drawSheet();
  }
  render(
    byId("sheet"),
    h(
      "form",
      { onsubmit, oninput, novalidate: true },
      h("h2", { id: "sheet-title" }, sheet.title),
      h("div", { class: "stack" }, sheet.body(byId("sheet").firstChild)),
      h("p", { class: "error", role: "alert" }, sheet.error),
      h(
        "div",
        { class: "pair" },
        h("button", { type: "button", onclick: closeSheet }, "Cancel"),
        h("button", { class: "primary" }, sheet.button),
      ),
    ),
  );
}

const typed = (form, field) =>
  form?.elements.namedItem(field.name)?.value.replace(/\s/g, "") ?? "";

/** One of an action's fields. An amount also shows the balance that paying it would leave. */
export function fieldView(field, form, { cash, money, scale, first }) {
  const { name, label, kind, options = [] } = field;
  const id = `field-${name}`;
  if (kind === "amount" || kind === "number") {
    const text = typed(form, field);
    const left = cash - (/^\d+$/.test(text) ? Math.floor(text / scale) : 0);
    const keypad = { type: "text", inputmode: "numeric", pattern: "[0-9]*", autocomplete: "off" };
    return h(
      "div",
      { "data-key": id },
      h("label", { for: id }, label),
      h("input", {
        ...keypad,
        id,
        name,
        maxlength: 12,
        placeholder: field.low ? `At least ${money(field.low)}` : 0,
        "data-later": !first,
      }),
      kind === "amount" &&
        h(
          "output",
          { for: id, class: left < 0 ? "error" : "muted" },
          left < 0 ? `That is ${money(-left)} more than you have.` : `Leaves you ${money(left)}.`,
        ),
    );
  }
  if (!options.length) return null;
  if (kind === "choice" && options.length > MOST_CHIPS) {
    const choices = options.map(([text, value]) => h("option", { value: mark(value) }, text));
    // Or the first would be sent unchosen. A first that stands for "none" may be.
    const blank = options[0][1] !== null && h("option", { value: "" }, "Choose…");
    const select = h("select", { id, name }, blank, choices);
    return h("div", { "data-key": id }, h("label", { for: id }, label), select);
  }
  const chip = ([text, value]) =>
    h(
      "label",
      { class: "chip", "data-key": mark(value) },
      h("input", {
        type: kind === "choice" ? "radio" : "checkbox",
        name,
        value: mark(value),
        checked: kind === "choice" && options.length === 1,
      }),
      text,
    );
  return h("fieldset", { "data-key": id }, h("legend", {}, label), options.map(chip));
}

const mark = (value) => JSON.stringify(value);

/** Sums are typed as they are shown, times `scale`. Throws an Error that says what to mend. */
export function fieldValue(field, form, scale) {
  const { name, label, kind, low = 0, high } = field;
  if (kind === "amount" || kind === "number") {
    const text = typed(form, field) || (low === 0 ? "0" : "");
    const number = /^-?\d+$/.test(text) ? text / scale : NaN;
    if (Number.isInteger(number) && number >= low && number <= (high ?? Infinity)) return number;
    const range = `from ${low * scale} ${high == null ? "up" : `to ${high * scale}`}`;
    throw new Error(`${label}: type a whole number ${range}${scale > 1 ? `, in ${scale}s` : ""}.`);
  }
  const chosen = new FormData(form).getAll(name).filter(Boolean).map((value) => JSON.parse(value));
  if (kind === "choices") return chosen;
  if (!chosen.length) throw new Error(`${label}: choose one.`);
  return chosen[0];
}
