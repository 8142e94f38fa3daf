// The side panel. Python says what is in it: see report/panels/parts.py.
function drawPanel(panel, send) {
  const close = button("✕", () => send({ kind: "open", subject: null }), { class: "close", "aria-label": "Close the panel", title: "Close (Esc)" });
  const actions = panel.actions.map(({ label, request, effect }) =>
    el("span", { class: "action" }, button(label, () => send(request)), el("span", { class: "muted" }, effect)));
  return [
    el("header", {}, el("h2", {}, panel.title), close),
    el("p", { role: "status" }, panel.lead),
    el("div", { class: "actions" }, actions),
    ...panel.sections.map(drawSection),
  ];
}

function drawWelcome(about) {
  return [
    el("h2", {}, "Click any word, class or count"),
    el("p", {}, "A term shows its classes, its score, the word in context, and what a ban or a pin would do."),
    el("dl", {}, about.flatMap(([name, meaning]) => [el("dt", {}, name), el("dd", {}, meaning)])),
  ];
}

function drawSection({ title, text, items, lines, passages, note, folded }) {
  const hasBars = items.some((item) => item.share !== null);
  const content = [
    text && el("p", {}, text),
    items.length > 0 && el("div", { class: hasBars ? "bars" : "chips" }, items.map(hasBars ? drawBar : drawChip)),
    ...lines.map(([name, formula]) => el("p", { class: "formula" }, el("b", {}, name), " ", formula)),
    ...passages.map(drawPassage),
    note && el("p", { class: "muted" }, note),
  ].filter(Boolean);
  if (folded) return el("details", {}, el("summary", {}, title), content);
  return el("section", {}, title ? el("h3", {}, title) : null, content);
}

function link(subject, attributes, ...children) {
  return subject ? opener(subject, { tabindex: 0, ...attributes }, ...children) : el("span", attributes, ...children);
}

function drawChip({ label, detail, opens, strong }) {
  return link(opens, { class: classes({ chip: true, strong }) }, label, detail ? el("b", {}, ` ${detail}`) : null);
}

function drawBar({ label, detail, opens, share, strong }) {
  return el("div", { class: classes({ strong }) }, link(opens, { class: "link", title: label }, label), bar(share), el("span", {}, detail));
}

function drawPassage({ heading, pieces, opens }) {
  const words = pieces.map(([text, light]) => (light ? el("mark", { class: light }, text) : text));
  return el("p", { class: "passage" }, heading ? [link(opens, { class: "link" }, heading), " "] : null, words);
}
