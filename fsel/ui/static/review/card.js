// A document whose label is in doubt. Python says what is in it: see report/review/cards.py.
function drawCard({ given, suggested, confidence, versions, reasons }) {
  const fact = (name, value) => el("span", {}, el("span", { class: "muted" }, `${name} `), el("b", { dir: "auto" }, value));
  return el("article", { class: "card" },
    el("p", { class: "labels" }, fact("Labelled", given), el("span", {}, fact("The model says", suggested), el("span", { class: "muted" }, ` ${confidence} sure`))),
    el("div", { class: "texts", tabindex: 0, role: "group", "aria-label": "The text" }, versions.map(drawVersion)),
    el("p", { class: "reasons" }, reasons.filter(([, , words]) => words.length).map(([light, name, words]) =>
      el("span", {}, el("span", { class: "muted" }, `For ${name}: `), words.flatMap((word) => [el("mark", { class: light }, word), " "])))));
}

function drawVersion({ heading, pieces }) {
  return el("div", {},
    el("p", { class: "muted" }, heading),
    el("p", { class: "text", dir: "auto" }, pieces.map(([text, light]) => (light ? el("mark", { class: light }, text) : text))));
}
