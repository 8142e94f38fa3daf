// The opening: a few messages whose words can be clicked, and their turning into a matrix.
// `onWord(row, column)` gives the action of a word, if it has one.
function drawMessages(story, board, frame, onWord) {
  const rows = board.documents.map((doc, r) => {
    const isEmpty = frame.final && frame.uncovered.includes(r);
    const pieces = story.messages[r].map((piece, i) => (i % 2 ? drawWord(board, frame, r, piece, onWord) : piece));
    return el("tr", { class: classes({ lit: r === frame.row, empty: isEmpty, "class-start": r > 0 && doc.label !== board.documents[r - 1].label }) },
      el("th", { scope: "row" }, doc.label),
      el("td", { class: "message" }, pieces),
      el("td", { class: "status" }, isEmpty ? "nothing left" : !frame.uncovered.includes(r) && "✓"));
  });
  return el("table", { class: classes({ messages: true, final: frame.final }), "aria-label": "Messages to a help desk, with their topics" }, el("tbody", {}, rows));
}

function drawWord(board, frame, row, word, onWord) {
  const column = board.terms.indexOf(word.toLowerCase());
  const isKept = frame.selected.includes(column);
  const attributes = { class: classes({ word: true, kept: isKept }), "data-word": `${row}-${column}` };
  const content = [word, !frame.choose && el("sup", { title: "Its score" }, board.scores[column])];
  const action = onWord(row, column);
  if (!action) return el("span", attributes, content);
  return button(content, action, { ...attributes, "aria-pressed": frame.choose && String(isKept) });
}

// The question's frame, with the words that the visitor has chosen.
function withChoice(board, frame, chosen) {
  const rows = board.documents.map((_, r) => r);
  const uncovered = rows.filter((r) => !chosen.some((c) => board.documents[r].cells[c] === "1"));
  return { ...frame, selected: chosen, uncovered, final: chosen.length > 0 };
}

// A second click takes a word back, and one word too many pushes out the first.
function toggled(chosen, column, most) {
  return chosen.includes(column) ? chosen.filter((c) => c !== column) : [...chosen, column].slice(-most);
}

function drawKeptWords(board, frame, matrixName, skip) {
  const total = board.documents.length;
  const covered = total - frame.uncovered.length;
  const title = { vr: "The top three", aloft: "ALOFT's words" }[frame.selector] ?? "Your three words";
  const slots = [0, 1, 2].map((i) => el("span", { class: classes({ chip: true, vacant: i >= frame.selected.length }) }, board.terms[frame.selected[i]] ?? "?"));
  return el("aside", { class: "kept-words", "aria-label": "The words kept" },
    el("div", {}, el("h3", {}, title), el("div", { class: "chips" }, slots)),
    el("div", {}, el("h3", {}, `${covered} of ${total} messages keep a word`), bar(covered / total)),
    frame.choose && el("p", { class: "outcome", "aria-live": "polite" }, outcomeOf(frame)),
    frame.choose && el("p", { class: "muted hint" }, "Step with Next, the arrow keys or a clicker. ", button(`Skip to ${matrixName}`, skip, { class: "link" })));
}

function outcomeOf({ selected, uncovered, choose }) {
  if (!selected.length) return "";
  if (!uncovered.length) return "Every message keeps a word. With 50,000 words you would need a rule, so step on.";
  const left = `${counted(uncovered.length, "message is", "messages are")} left with nothing.`;
  return selected.length < choose ? `${left} Choose ${choose - selected.length} more.` : `${left} The program can only guess at ${uncovered.length > 1 ? "them" : "it"}. Try other words, or step on.`;
}

// Runs `redrawStage`, and lets each word travel from where it stood to its new place.
function withWordsMoving(stage, redrawStage) {
  const places = () => new Map([...stage.querySelectorAll("[data-word]")].map((node) => [node.dataset.word, { node, box: node.getBoundingClientRect() }]));
  const before = places();
  const words = new Map([...before].map(([key, { node }]) => [key, node.matches(".word") && node.firstChild.data]));
  redrawStage();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const origin = stage.getBoundingClientRect();
  for (const [key, { node, box }] of places()) {
    if (!words.get(key)) continue;
    const at = ({ x, y, width, height }) => ({ left: `${x + width / 2 - origin.x}px`, top: `${y + height / 2 - origin.y}px` });
    const traveller = stage.appendChild(el("span", { class: "traveller", "aria-hidden": "true" }, words.get(key)));
    const path = [at(before.get(key).box), { ...at(box), opacity: 1, offset: 0.7 }, { ...at(box), opacity: 0 }];
    traveller.animate(path, { duration: 1600, easing: "ease-in-out" }).onfinish = () => traveller.remove();
    node.animate([{ color: "transparent" }, { color: "transparent", offset: 0.7 }, {}], 1600);
  }
}

// Or the words would travel on across the steps that follow.
function stopMoving(stage) {
  for (const animation of stage.getAnimations({ subtree: true })) animation.finish();
}
