// Shows the label of what is typed, with its deciding words lit. What is typed is never taken for markup.
const MOST_LINES = 500;
const [typed, byLine, labels] = ["typed", "by-line", "labels"].map((id) => document.getElementById(id));

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function percent(share) {
  return share > 0.995 ? "over 99%" : share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`;
}

// A word has the push of its own term, and of the word pairs that it is in.
function litText(text, pushes) {
  const ofStem = new Map();
  for (const [stems, push] of pushes) for (const stem of stems.split(" ")) ofStem.set(stem, (ofStem.get(stem) ?? 0) + push);
  const pieces = segmenter ? [...segmenter.segment(text)].map(({ segment }) => segment) : text.split(/(\S*:\/\/\S*|[\p{L}\p{N}][\p{L}\p{M}\p{N}'’_+#]*|\p{Extended_Pictographic})/u);
  const weights = pieces.map((piece) => sum(stemsOf(piece).map((stem) => ofStem.get(stem) ?? 0)));
  const strongest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  return pieces.map((piece, place) => {
    if (!weights[place]) return piece;
    const mark = element("mark", weights[place] > 0 ? "for" : "against", piece);
    mark.style.setProperty("--strength", 0.15 + (0.4 * Math.abs(weights[place])) / strongest);
    return mark;
  });
}

function drawLabel(text) {
  const { label, confidence, runnerUp, runnerUpConfidence, pushes } = labelOf(text);
  const sentence = pushes.size
    ? [element("b", "", label), `, with a confidence of ${percent(confidence)}. The runner-up is ${runnerUp}, with ${percent(runnerUpConfidence)}.`]
    : ["This text has none of the model's terms, so ", element("b", "", label), " is only a guess."];
  const lit = Object.assign(element("p", "text"), { dir: "auto" });
  for (const piece of litText(text, pushes)) lit.append(piece);
  return element("article", "", element("p", "", ...sentence), lit);
}

function draw() {
  const texts = (byLine.checked ? typed.value.split("\n") : [typed.value]).filter((text) => text.trim());
  labels.replaceChildren(...texts.slice(0, MOST_LINES).map(drawLabel));
  if (texts.length > MOST_LINES) labels.append(element("p", "", `These are the first ${MOST_LINES} of ${texts.length} lines.`));
}

typed.oninput = byLine.onchange = draw;
draw();
