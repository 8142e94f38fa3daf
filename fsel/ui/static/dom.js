// Builds an element. Children are nodes or text, never markup, so a user's words stay literal.
function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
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

let isRedrawing = false; // a field that loses focus to a redraw has not been left by its user

// Replaces an element's children. Keyboard focus, and anything half typed, goes to the child with the same data-id.
function redraw(parent, ...children) {
  const before = parent.getRootNode().activeElement;
  const id = parent.contains(before) && before.matches(":focus-visible") && before.dataset.id;
  isRedrawing = true;
  parent.replaceChildren(...children.flat().filter(Boolean));
  isRedrawing = false;
  const after = id && parent.querySelector(`[data-id="${id}"]`);
  if (!after) return;
  after.focus({ preventScroll: true });
  if (after.matches("input")) {
    if (before.value !== before.defaultValue) after.value = before.value;
    after.setSelectionRange(before.selectionStart, before.selectionEnd);
  }
}
