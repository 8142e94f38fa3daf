// A selection on real documents, step by step.
function mount({ parentElement: parent, data }) {
  if (!parent.trace) {
    const root = el("div", { class: "fsel trace" });
    parent.append(root);
    parent.trace = createTrace(root);
  }
  parent.trace.update(data);
}

function createTrace(root) {
  const MOST_CHIPS = 24;
  let data = null;
  const view = {
    index: 0,
    get count() { return data.steps.length; },
    isNew: (index) => data.steps[index].new,
    go(index) {
      view.index = Math.max(0, Math.min(view.count - 1, index));
      draw();
    },
  };
  const say = el("p", { class: "say", role: "status", "aria-live": "polite", "aria-atomic": "true" });
  const stage = el("div");
  const player = createPlayer(root, view);
  root.append(say, stage, player.node);

  function draw() {
    const step = data.steps[view.index];
    const documents = step.documents.map(({ heading, pieces }) =>
      el("div", {}, el("h3", {}, heading), el("p", {}, pieces.map((piece, i) => (i % 2 ? el("mark", {}, piece) : piece)))));
    const candidates = step.candidates.map(({ term, score, won }) =>
      el("li", { class: won && "won" }, el("span", {}, term), el("span", {}, score)));
    const latest = data.terms.slice(0, step.selected).slice(-MOST_CHIPS).reverse();
    say.textContent = step.sentence;
    stage.className = classes({ stage: true, "by-term": !data.byDocument });
    redraw(stage,
      el("div", { class: "documents" }, documents.length ? documents : el("p", { class: "muted" }, "No document changes at this step.")),
      data.byDocument && el("div", {}, el("h3", {}, "Its best terms, with scores"), el("ol", {}, candidates)),
      el("div", {},
        el("h3", {}, `${step.selected} selected, covering ${(Math.floor(step.coverage * 1000) / 10).toFixed(1)}% of the documents`),
        bar(step.coverage),
        el("div", { class: "chips" },
          latest.map((term, i) => el("span", { class: classes({ chip: true, new: step.new && i === 0 }) }, term)),
          step.selected > MOST_CHIPS && el("span", { class: "muted" }, `and ${step.selected - MOST_CHIPS} earlier`))));
    player.refresh();
  }

  return {
    update(next) {
      if (data?.id === next.id) return;
      data = next;
      root.style.setProperty("--own", data.colour);
      view.go(0);
    },
  };
}
