// Builds elements, and brings a page up to date without disturbing focus or typed text.
// Strings only ever become text nodes, so a player's name is never markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  element.listeners = [];
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) {
      element[name] = value;
      element.listeners.push(name);
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value)) {
        element.style.setProperty(property, setting);
      }
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
  element.append(...flatten(children));
  return element;
}

function flatten(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

export const h = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const byId = (id) => document.getElementById(id);

/** Makes the container's children look like these. One with another `data-key` is built anew. */
export function render(container, ...children) {
  const wanted = flatten(children);
  const present = [...container.childNodes];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) container.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) {
      old.replaceWith(node);
    } else if (old instanceof Element) patch(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  for (const old of present.slice(wanted.length)) old.remove();
}

function patch(old, node) {
  for (const { name } of [...old.attributes]) {
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = node.style.cssText;
    else old.setAttribute(name, value);
  }
  for (const name of [...(old.listeners ?? []), ...node.listeners]) old[name] = node[name];
  old.listeners = node.listeners;
  render(old, ...node.childNodes);
}

let toastTimer;

export function toast(text) {
  render(byId("toast"), h("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => render(byId("toast")), 3000 + 50 * text.length);
}
