// The lesson's matrix, as one frame lights it. `handle` has cell(row, column), term(column) and document(row), or is null.
function drawMatrix(board, frame, handle) {
  const selected = frame.selected ?? [];
  const actions = new Map(); // the table listens for all its buttons, which lets a redraw skip unchanged rows
  const onclick = (event) => actions.get(event.target.dataset.id)?.();
  function part(text, id, label, action) {
    if (!action) return el("span", {}, text);
    actions.set(id, action);
    return el("button", { "data-id": id, "aria-label": label, tabindex: id === "0-0" ? 0 : -1 }, text);
  }
  const columnFlags = (c) => ({ kept: selected.includes(c), lit: c === frame.column, dropped: frame.final && !selected.includes(c) });
  const winnerOf = (r) => (r === frame.row ? frame.winner : frame.picks?.[r]);
  const bottom = board.documents.length;
  const right = board.terms.length;

  const head = board.terms.map((term, c) =>
    el("th", { scope: "col", class: classes({ term: true, ...columnFlags(c) }), title: term },
      part(term, `n-${c}`, `Term ${term}`, handle?.term && (() => handle.term(c)))));

  const rows = board.documents.map((doc, r) => {
    const isLit = r === frame.row;
    const open = handle?.document && (() => handle.document(r));
    const cells = [...doc.cells].map((cell, c) =>
      el("td", { class: classes({ one: cell === "1", zero: cell === "0", ...columnFlags(c), candidate: isLit && frame.candidates?.includes(c), winner: c === winnerOf(r) }), "data-word": cell === "1" && `${r}-${c}` },
        part(cell, `${r}-${c}`, `${cell}: ${board.terms[c]} in D${r + 1}`, handle?.cell?.(r, c))));
    return documentRow(board, frame, r, isLit,
      el("th", { scope: "row", class: frame.rowsAreTexts && "message" }, part(frame.rowsAreTexts ? doc.text : `D${r + 1}`, `${r}-n`, `Document D${r + 1}`, open)),
      cells,
      el("td", {}, part(doc.label, `${r}-${right}`, `${doc.label}: class of D${r + 1}`, open)));
  });

  const scores = board.scores.map((score, c) =>
    el("td", { class: classes({ ...columnFlags(c), candidate: frame.selected && frame.candidates?.includes(c), winner: c === frame.winner }) },
      part(score, `${bottom}-${c}`, `${score}: score of ${board.terms[c]}`, handle?.term && (() => handle.term(c)))));

  return el("div", { class: "scroll", tabindex: handle ? null : 0 },
    el("table", { class: classes({ matrix: true, wide: !frame.rowsAreTexts && isWide(board.terms) }), "aria-label": "Documents by terms", onclick, onkeydown: moveInMatrix },
      el("thead", {}, el("tr", {}, blankHeading("Document"), head, el("th", { scope: "col" }, el("span", {}, "Class")), blankHeading("Status", "status"))),
      el("tbody", {}, rows,
        frame.chapter !== "question" && el("tr", { class: classes({ scores: true, lit: frame.scoreRow }) },
          el("th", { scope: "row" }, el("span", {}, board.label)), scores))));
}

// Then the terms are written upright.
function isWide(terms, mostLetters = 60) {
  return terms.reduce((letters, term) => letters + Math.max(5, term.length), 0) > mostLetters;
}

// One half of the paper's Table 2: the columns that a selector kept, in its order.
function drawSide(board, side, sides) {
  const names = { aloft: "ALOFT", vr: "Variable Ranking" };
  const rows = board.documents.map((doc, r) =>
    documentRow(board, { ...side, final: true }, r, false,
      el("th", { scope: "row" }, `D${r + 1}`),
      side.selected.map((c) => el("td", { class: doc.cells[c] === "1" ? "one kept" : "zero" }, doc.cells[c])),
      el("td", {}, el("span", {}, doc.label))));
  return el("div", { class: "scroll", "data-selector": side.selector, tabindex: 0 },
    el("table", { class: classes({ matrix: true, wide: sides.some(({ selected }) => isWide(selected.map((c) => board.terms[c]), 30)) }) },
      el("caption", {}, el("span", {}, names[side.selector])),
      el("thead", {}, el("tr", {}, blankHeading("Document"),
        side.selected.map((c) => el("th", { scope: "col", class: "term kept" }, el("span", {}, board.terms[c]))),
        el("th", { scope: "col" }, el("span", {}, "Class")), blankHeading("Status", "status"))),
      el("tbody", {}, rows)));
}

function documentRow(board, frame, r, isLit, ...cells) {
  const doc = board.documents[r];
  const isCovered = frame.uncovered && !frame.uncovered.includes(r);
  const isEmpty = frame.final && !isCovered;
  const guess = frame.guesses?.[r];
  const words = [doc.held_out && "held out", isEmpty && "empty"];
  if (guess !== undefined) words.unshift(guess === doc.label ? "✓ right" : `✗ said ${guess}`);
  else if (isCovered && !frame.final && !frame.picks) words.push("✓");
  const showsText = doc.text && frame.chapter === "rows";
  return el("tr", { class: classes({ lit: isLit, empty: isEmpty, "class-start": r > 0 && doc.label !== board.documents[r - 1].label }) },
    ...cells,
    el("td", { class: classes({ status: true, text: showsText }), title: showsText && doc.text }, showsText ? doc.text : words.filter(Boolean).join(", ")));
}

function blankHeading(name, kind) {
  return el("th", { scope: "col", class: kind }, el("i", { class: "unseen" }, name));
}

// The matrix is one stop for Tab, and the arrow keys move within it. Ids are "row-column", where n is the names.
function moveInMatrix(event) {
  const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (!move || !event.target.dataset.id) return;
  const next = event.target.dataset.id.split("-").map((at, axis) => (at === "n" ? -1 : +at) + move[axis]);
  event.preventDefault();
  event.currentTarget.querySelector(`[data-id="${next.map((at) => (at === -1 ? "n" : at)).join("-")}"]`)?.focus();
}
