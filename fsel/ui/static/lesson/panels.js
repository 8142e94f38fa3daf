// What stands beside the matrix: the algorithm at work, or a close look at one term or document.
function drawProgress(story, board, frame) {
  if (!frame.selector) return null;
  const total = board.documents.length;
  const covered = total - frame.uncovered.length;
  const lines = (story.algorithms[frame.selector] ?? []).map((line, i) => el("li", { "aria-current": frame.lines?.includes(i) && "true" }, line));
  const chips = frame.selected.map((c, i) =>
    el("span", { class: classes({ chip: true, new: frame.new && i === frame.selected.length - 1 }) }, board.terms[c]));
  return el("aside", { "aria-label": "Progress" },
    lines.length > 0 && el("div", {}, el("h3", {}, frame.selector === "vr" ? "Variable Ranking" : "ALOFT: At Least One FeaTure"), el("ol", {}, lines)),
    el("div", {}, el("h3", {}, `Selected terms: ${chips.length}`), el("div", { class: "chips" }, chips)),
    el("div", {}, el("h3", {}, `Coverage: ${covered} of ${total} documents have a selected term`), bar(covered / total)));
}

function drawWelcome(canEdit) {
  return el("aside", { class: "welcome", "aria-label": "How to use the lesson" },
    el("h2", {}, "The same question, step by step"),
    el("p", {}, "The next chapters score the terms, and then try both rules on this matrix. Its last row holds the scores."),
    el("p", { class: "muted" }, "Click a score to see where it comes from.",
      canEdit && " Click a cell or a class to change it: the address bar always links to what you see."));
}

// A labelled input that sends its edit on Enter, or when it is left. Esc drops what was typed.
function field(label, id, value, send) {
  function commit({ target }) {
    if (isRedrawing || target.value === (target.sent ?? value)) return;
    target.sent = target.value; // or leaving after Enter would send it again
    send(target.value);
  }
  const oninput = ({ target }) => delete target.sent;
  const onkeydown = (event) => {
    if (event.key === "Enter") commit(event);
  };
  return el("label", {}, `${label} `, el("input", { value, "data-id": id, maxlength: 24, title: "Enter saves, and Esc cancels", onkeydown, oninput, onblur: commit }));
}

// `edit` is null where the matrix can't be changed, and `close` where the story itself shows the panel.
function drawTerm(story, board, column, edit, close) {
  const term = board.terms[column];
  const { fef, overClasses, formula, totals, terms } = board.worked;
  const parts = terms[column];
  const first = parts[0];
  const cell = (name) => el("td", {}, `${name} = ${first[name]}`);
  const counts = el("table", { class: "contingency" },
    el("tr", {}, el("th", { scope: "col" }, "Documents"), el("th", { scope: "col" }, `in ${first.label}`), el("th", { scope: "col" }, `not in ${first.label}`)),
    el("tr", {}, el("th", { scope: "row" }, `with ${term}`), cell("a"), cell("b")),
    el("tr", {}, el("th", { scope: "row" }, "without"), cell("c"), cell("d")));
  const attributes = { class: "inspector", "aria-label": `Term ${term}` };
  if (!close && board.label !== fef) return el("aside", attributes, counts); // no other formula is shown unasked
  return el("aside", attributes,
    close && el("div", { class: "row" },
      edit && field("Score", `score-${column}`, board.scores[column], (value) => edit({ kind: "score", column, value })),
      edit && field("Name", `name-${column}`, term, (value) => edit({ kind: "rename", column, value })),
      edit && button("Remove", () => (edit({ kind: "remove-term", column }), close()), { "aria-label": "Remove term" }),
      button("Close", close, { "data-id": "close" })),
    counts,
    el("p", { class: "formula" },
      board.label !== fef && `${board.label} is ${board.fef === "s" ? "set by hand" : "a plug-in"}, so it has no formula. For comparison, `,
      `${fef} ${overClasses === "sum" ? "adds up" : "takes the largest"}, over the classes, ${formula}`),
    parts.map((part) => el("p", { class: "formula" }, el("b", {}, `${part.label}: `), part.formula)),
    el("p", {}, el("b", {}, `${fef}(${term}) = ${totals[column]}`)),
    /[pN]/.test(formula) && el("p", { class: "muted" }, story.legend));
}

function drawDocument(board, row, edit, close) {
  const doc = board.documents[row];
  return el("aside", { class: "inspector", "aria-label": `Document D${row + 1}` },
    el("p", {}, el("b", {}, `D${row + 1} `), doc.text),
    el("div", { class: "row" },
      field("Class", `label-${row}`, doc.label, (value) => edit({ kind: "label", row, value })),
      button("Held out", () => edit({ kind: "hold-out", row }), { "aria-pressed": String(doc.held_out), "data-id": "held" }),
      button("Remove", () => (edit({ kind: "remove-document", row }), close()), { "aria-label": "Remove document" }),
      button("Close", close, { "data-id": "close" })),
    el("p", { class: "muted" }, "A held-out document has no say in the scores or the selection, like a test document."));
}
