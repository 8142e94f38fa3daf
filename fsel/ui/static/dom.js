// Builds an element. Children are nodes or text, never markup, so a user's words stay literal.
function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  const shown = children.flat().filter((child) => child !== false && child != null);
  node.append(...shown);
  node.isLive = node.nodeName === "INPUT" || HANDLERS.some((name) => attributes[name]) || shown.some((child) => child.isLive);
  return node;
}

// Streamlit calls a component's script with each new piece of data. Its element and its state are made only once.
function mountOnce(component, name, create) {
  const parent = component.parentElement;
  parent.fsel ??= create(parent.appendChild(el("div", { class: `fsel ${name}` })));
  parent.fsel.update(component);
}

// A phone. The styles have the same width.
function isNarrow(root) {
  return root.clientWidth <= 760;
}

function classes(flags) {
  return Object.keys(flags).filter((name) => flags[name]).join(" ");
}

function button(text, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, text);
}

function bar(share) {
  return el("div", { class: "bar" }, el("div", { style: `width: ${100 * share}%` }));
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text; // or a screen reader says it again
}

const HANDLERS = ["onclick", "onkeydown", "onblur"];
let isRedrawing = false; // a field that loses focus to a redraw has not been left by its user

// Makes an element's children like these, changing only what differs. Layout stays cheap that way, and focus and
// anything half typed stay where they are.
function redraw(parent, ...children) {
  isRedrawing = true;
  patchChildren(parent, children.flat().filter(Boolean));
  isRedrawing = false;
}

// Like `redraw`, for many children of which few change: one is built only if its item is not what it was drawn from.
function redrawEach(parent, items, draw) {
  const present = [...parent.children];
  items.forEach((item, i) => {
    const source = JSON.stringify(item);
    if (present[i]?.source === source) return;
    if (present[i]) patch(present[i], draw(item));
    else present[i] = parent.appendChild(draw(item));
    present[i].source = source;
  });
  for (const extra of present.slice(items.length)) extra.remove();
}

function patchChildren(parent, wanted) {
  const present = [...parent.childNodes];
  wanted.forEach((next, i) => (present[i] ? patch(present[i], next) : parent.append(next)));
  for (const extra of present.slice(wanted.length)) extra.remove();
}

function patch(node, next) {
  if (node.nodeName !== next.nodeName || node.dataset?.id !== next.dataset?.id) return node.replaceWith(next);
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== next.data) node.data = next.data;
    return;
  }
  if (!node.isLive && !next.isLive && node.isEqualNode(next)) return; // which can't see handlers, or what was typed
  node.isLive = next.isLive;
  for (const name of node.getAttributeNames()) if (!next.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of next.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  for (const name of HANDLERS) if (node[name] || next[name]) node[name] = next[name];
  if (node.nodeName === "INPUT" && !node.matches(":focus")) node.value = next.value;
  patchChildren(node, [...next.childNodes]);
}

// A button that opens a panel. A component listens for all of them at once.
function opener({ kind, name, within, page }, attributes, ...children) {
  return el("button", { type: "button", tabindex: -1, "data-kind": kind, "data-name": name, "data-within": within, "data-page": page, ...attributes }, ...children);
}

