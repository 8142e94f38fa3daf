// The side panel of Explore and Words, with its search box. Python says what is in it: see report/panels/parts.py.
function createPanel(placeholder) {
  let drawnFrom, subject, session;
  const node = el("div", { class: "panel", role: "region", "aria-label": "Details", tabindex: 0 });
  const requests = createRequests((isBusy) => node.setAttribute("aria-busy", String(isBusy)));
  const { send } = requests;
  const search = el("input", { type: "search", placeholder, "aria-label": "Look up any word, or a document's number", maxlength: 200 });
  const form = el("form", { role: "search", onsubmit: (event) => (event.preventDefault(), send({ kind: "search", text: search.value })) }, search);
  const open = ({ kind, name = "", within = null, page = 0 }) => send({ kind: "open", subject: { kind, name, within, page } });
  const close = () => send({ kind: "open", subject: null });

  function drawPanel({ panel, canGoBack, canClose = true }) {
    const back = button("←", () => send({ kind: "back" }), { class: "plain", "aria-label": "Back", title: "Back" });
    const shut = button("✕", close, { class: "plain close", "aria-label": "Close the panel", title: "Close (Esc)" });
    return [
      el("header", {}, el("h2", { dir: "auto" }, panel.title), canGoBack && back, canClose && shut),
      el("p", { role: "status" }, panel.lead),
      el("p", { class: "warning", hidden: !panel.warning }, panel.warning),
      el("div", { class: "actions" }, drawActions(panel.actions, send)),
      ...panel.sections.map((section) => drawSection(section, send)),
    ];
  }

  // `drawWelcome` gives what stands there while Python sends no panel.
  function show(data, drawWelcome) {
    if (data.session !== session) [search.value, session] = ["", data.session]; // another corpus
    const source = JSON.stringify([data.panel ?? data.about, data.canGoBack, data.canClose]);
    if (source === drawnFrom) return;
    const hadFocus = node.matches(":focus-within");
    const next = JSON.stringify([data.panel?.title, data.panel?.lead]);
    const unfolded = next === subject ? [...node.querySelectorAll("details")].map((fold) => fold.open) : [];
    redraw(node, data.panel ? drawPanel(data) : drawWelcome());
    node.querySelectorAll("details").forEach((fold, place) => (fold.open = unfolded[place] ?? false));
    if (next !== subject) node.scrollTop = 0;
    if (next !== subject && hadFocus) node.focus({ preventScroll: true });
    [drawnFrom, subject] = [source, next];
  }

  return { node, form, requests, send, open, close, show };
}

// An action with no request is done already.
function drawActions(actions, send) {
  return actions.map(({ label, request, effect }) =>
    el("span", { class: "action" }, button(label, () => send(request), { disabled: !request.kind }), el("span", { class: "muted" }, effect)));
}

function drawSection({ title, text, items, formulas, keywords, lines, passages, actions, note, links, folded, is_series: isSeries }, send) {
  const content = [
    text && el("p", {}, text),
    items.length > 0 && drawItems(items, isSeries),
    ...formulas.map(([name, formula]) => el("p", { class: "formula" }, el("b", {}, name), " ", formula)),
    keywords.length > 0 && el("table", { class: "keywords" }, keywords.map(drawKeyword)),
    lines.length > 0 && el("div", { class: "lines" }, lines.map(drawLine)),
    ...passages.map(drawPassage),
    actions.length > 0 && el("div", { class: "actions" }, drawActions(actions, send)),
    note && el("p", { class: "muted" }, note),
  ].filter(Boolean);
  if (folded) return el("details", {}, el("summary", {}, title), content);
  const more = links.map(({ label, opens }) => link(opens, { class: "link" }, label));
  return el("section", {}, el("div", { class: "heading" }, title ? el("h3", {}, title) : null, more), content);
}

function drawItems(items, isSeries) {
  if (isSeries) return drawSeries(items);
  const hasBars = items.some((item) => item.share !== null);
  return el("div", { class: hasBars ? "bars" : "chips" }, items.map(hasBars ? drawBar : drawChip));
}

function drawKeyword({ term, shares, sureness, warning, opens }) {
  return el("tr", {},
    el("th", { scope: "row" }, link(opens, { class: "link", dir: "auto" }, term), warning ? el("small", {}, ` ${WARNING} ${warning}`) : null),
    el("td", {}, shares),
    el("td", { class: "muted" }, sureness));
}

// The word stays in the middle, and the text on each side is cut where the room ends.
function drawLine({ number, before, word, after, opens }) {
  return link(opens, { class: "line", dir: "auto", title: `Open document ${number}` },
    el("span", { class: "number" }, number), " ",
    el("span", { class: "before" }, el("span", {}, before)), el("mark", { class: "pick" }, word), el("span", { class: "after" }, after));
}

const WARNING = "⚠";

function link(subject, attributes, ...children) {
  return subject ? opener(subject, { tabindex: 0, ...attributes }, ...children) : el("span", attributes, ...children);
}

function drawChip({ label, detail, opens, strong }) {
  return link(opens, { class: classes({ chip: true, strong }) }, label, detail ? el("b", {}, ` ${detail}`) : null);
}

function drawBar({ label, detail, opens, share, strong }) {
  return el("div", { class: classes({ strong }) }, link(opens, { class: "link", title: label }, label), bar(share), el("span", {}, detail));
}

function drawPassage({ heading, pieces, opens, keeps_lines: keepsLines }) {
  const words = pieces.map(([text, light]) => (light ? el("mark", { class: light }, text) : text));
  return el("p", { class: classes({ passage: true, whole: keepsLines }), dir: keepsLines && "auto" }, heading ? [link(opens, { class: "link" }, heading), " "] : null, words);
}
