// The pick map with all around it. The slider and Play redraw it here; the rest are requests to Python.
function mount(component) {
  mountOnce(component, "pick-map", createPickMap);
}

// The id stands for the map, which is long.
const fingerprint = (data) => JSON.stringify({ ...data, map: null });

function createPickMap(root) {
  const REST_MILLISECONDS = 300; // a moving slider or player tells Python nothing until it rests this long
  let data, map, n, points, sizes, drawnFrom;
  let resting = null;
  let lit = []; // words
  let replay = null;
  let afterLoading = null; // what to do once the replay's story has come

  const answer = el("p", { class: "answer", role: "status", "aria-atomic": "true" });
  const figures = el("p", { class: "figures" });
  const legend = el("div", { class: "legend" });
  const rows = el("div", { class: "rows", role: "group", "aria-label": "The pick map. Arrow keys move between its tiles.", onkeydown: moveInRows });
  rows.addEventListener("focusin", (event) => event.target !== rows && makeTabStop(rows, event.target));
  const note = el("p", { class: "muted note" });
  const slider = createSlider(resize);
  const play = button("▶ Play", () => startReplay(() => player.play()), { class: "primary", title: "Watch the selection being made. Page Down steps through it." });
  const controls = el("div", { class: "row controls" }, play, slider.node);
  const playing = el("div", { class: "row playing", hidden: true });
  const steps = {
    index: 0,
    get count() { return replay.count; },
    isNew: (step) => replay.isNew(step),
    pace: () => replay.pace(steps.index),
    rest: () => afterRest(() => replay && open(replay.subject(steps.index))),
    go(step) {
      steps.index = Math.max(0, Math.min(replay.count - 1, step));
      drawMap();
    },
  };
  const player = createPlayer(playing, steps);
  playing.append(player.node, button("Done", endReplay, { title: "Esc" }));
  const side = createPanel("Look up a word, bag* or a document number");
  const { node: panel, send, requests } = side;
  const ranksLegend = el("div", { class: "legend" });
  const ranks = el("div", { class: "ranks", onclick: openNearest, onmousemove: nameNearest });
  const stage = el("div", { class: "stage" },
    el("div", { class: "main" }, legend, rows, note, controls, playing),
    el("div", { class: "aside" }, ranksLegend, ranks, side.form, panel));
  root.append(answer, figures, stage);

  function afterRest(action) {
    clearTimeout(resting);
    resting = setTimeout(() => ((resting = null), action()), REST_MILLISECONDS);
  }

  function open(subject) {
    side.open(subject);
    if (subject.kind !== "word") return;
    lit = [subject.name];
    setTimeout(drawMap); // while Python makes the panel
  }

  function resize(next) {
    n = next;
    drawMap();
    afterRest(() => send({ kind: "size", n: n === usualSize() ? null : n }));
  }

  // Where VR's n is when nobody has set it. If VR is the selector, only ALOFT as its rival tells that.
  function usualSize() {
    if (map.rival.name === "vr") return map.own.size;
    return map.rival.name === "aloft" ? map.rival.size : null;
  }

  function openNearest(event) {
    const point = !event.target.dataset.kind && nearestPoint(points, ranks, event);
    if (point) open({ kind: "word", name: point.word });
  }

  function nameNearest(event) {
    ranks.title = event.target.dataset.name ?? nearestPoint(points, ranks, event)?.word ?? "";
  }

  function startReplay(then) {
    afterLoading = then;
    send({ kind: "replay", wanted: true });
  }

  function showReplay(next) {
    const hadFocus = (next ? controls : playing).matches(":focus-within");
    player.stop();
    replay = next;
    steps.index = 0;
    root.classList.toggle("replaying", Boolean(next));
    [controls.hidden, playing.hidden] = [Boolean(next), !next];
    if (hadFocus) (next ? player.node.querySelector(".primary") : play).focus({ preventScroll: true });
  }

  function endReplay() {
    showReplay(null);
    drawMap();
  }

  function drawFigures(at) {
    if (replay) return redraw(figures, el("span", {}, replay.tally(steps.index)));
    const f1 = (side) => (side.name === "vr" && n !== data.n ? "…" : data.f1.scores[side.name] ?? "…");
    const figure = (name, text, title) => el("span", { title }, el("span", { class: "muted" }, `${name}: `), text);
    redraw(figures,
      data.f1.problem ? el("span", { class: "muted" }, data.f1.problem) : figure("Accuracy", eachSide(at, f1), "The share of held-out documents that Naive Bayes gets right, with the terms selected afresh in each fold"),
      data.f1.asTheyCame && figure("On the labels as they came", data.f1.asTheyCame, "The same predictions, scored against the labels before your corrections"),
      data.f1.guessing && figure("Guessing", data.f1.guessing, "The accuracy of always guessing the largest class"),
      figure("Coverage", eachSide(at, (side) => percent(1 - side.empty / map.documents)), "The share of documents that keep at least one term"),
      drawDirection(at),
      data.change && opener({ kind: "changes" }, { class: "link change", tabindex: 0 }, `Against the baseline: ${data.change}`));
  }

  // How many picks speak against their class, with the way from ALOFT to the selector that mends that, and back.
  function drawDirection(at) {
    const other = { aloft: ["aloft-class", "Pick by class"], "aloft-class": ["aloft", "Pick as ALOFT does"] }[map.own.name];
    if (!other || (map.own.name === "aloft" && !at.against)) return null;
    const title = "A document's pick is against its class if that word is rarer in the class than outside it";
    const toOther = button(other[1], () => send({ kind: "selector", name: other[0] }), { class: "link" });
    return el("span", { title }, el("span", { class: "muted" }, `${AGAINST}Picks against their class: `), `${percent(at.against / map.documents)}. `, toOther);
  }

  const mapSource = () => JSON.stringify([n, lit, Boolean(replay), data.n, data.f1, data.change, data.arrivals]);

  function drawMap() {
    drawnFrom = mapSource();
    const at = tilesAt(map, n, replay?.played(steps.index));
    const litTerms = new Set((replay ? [replay.wordAt(steps.index)] : lit).map((word) => map.termOf.get(word)));
    const litTile = replay?.tileAt(steps.index, at);
    const hasArrivals = !replay && data.arrivals.length > 0 && (map.own.name !== "vr" || n === data.n);
    if (hasArrivals) markArrivals(map, at, data.arrivals);
    const isLit = (tile) => (litTile ? tile === litTile || (!tile.kind && tile.term === litTile.term) : litTerms.has(tile.term));
    const view = { map, at, hasArrivals, isLit, part: opener, ...sizes };

    answer.setAttribute("aria-live", replay && playing.textContent.includes("Pause") ? "off" : "polite");
    setText(answer, replay ? replay.sentence(steps.index) : headline(map, at));
    drawFigures(at);
    redraw(legend, drawLegend(view));
    drawRows(rows, view);
    makeTabStop(rows, rows.querySelector(":focus") ?? rows.querySelector(".tile"));
    const drawn = drawRanks(view, sizes.ranksWidth, sizes.ranksHeight);
    points = drawn.points;
    redraw(ranks, drawn.chart);
    redraw(ranksLegend, drawRanksLegend(at));
    if (replay) player.refresh();
    else if (n) slider.show(n, usualSize() !== null && n !== usualSize());
  }

  function layOut() {
    if (!map || !root.isConnected || !root.clientWidth) return;
    sizes = fitToWindow(map, { root, stage, rows, ranks, note });
    drawMap();
  }

  function onKey(event) {
    if (!root.isConnected) return window.removeEventListener("keydown", onKey);
    if (event.key === "PageDown" && !replay && !keyIsTaken(event) && root.getBoundingClientRect().top > 0 && !panel.matches(":focus-within")) {
      event.preventDefault();
      startReplay(steps.rest); // for a clicker
    } else if (event.key === "Escape" && replay) endReplay();
    else if (event.key === "Escape" && data.panel && root.matches(":focus-within")) side.close();
  }

  window.addEventListener("keydown", onKey);
  root.addEventListener("click", (event) => {
    const clicked = event.target.closest("[data-kind]");
    if (clicked) open(clicked.dataset);
  });
  const watcher = new ResizeObserver(() => (root.isConnected ? requestAnimationFrame(layOut) : watcher.disconnect()));
  for (const node of [rows, root.getRootNode().host.closest("[data-testid=stMainBlockContainer]")]) if (node) watcher.observe(node);
  document.fonts.ready.then(() => (rows.replaceChildren(), layOut())); // words are measured in the real font

  function showNewMap() {
    const sides = () => `${map?.own.name} ${map?.rival.name}`;
    const sidesBefore = sides();
    map = readMap(data.map);
    if (sides() !== sidesBefore) rows.replaceChildren(); // tiles name them
    showReplay(null);
    root.dataset.selector = map.own.name;
    root.style.setProperty("--own", map.own.colour);
    root.style.setProperty("--rival", map.rival.colour);
    play.disabled = map.own.size === 0 || data.n === 0;
    slider.node.hidden = !data.n;
    if (data.n) slider.setScale(Math.max(1, map.pins), map.largestN, usualSize() ?? data.n);
  }

  function takeReplay() {
    if (afterLoading) showReplay(createReplay(map, data.replay));
    afterLoading?.();
    afterLoading = null;
    send({ kind: "replay", wanted: false }); // it is large, and needs sending only once
  }

  return {
    update(component) {
      const before = data;
      requests.confirm(component);
      if (before && fingerprint(component.data) === fingerprint(before)) return; // each request calls this too
      data = component.data;
      const { isPending } = requests;
      const isNewMap = data.id !== before?.id;

      if (isNewMap) showNewMap();
      if (!isPending("size") && !(resting && n && data.n)) n = data.n;
      if (!isPending()) lit = data.panel?.words ?? [];
      if (data.replay && !isPending("replay")) takeReplay();
      root.classList.toggle("has-panel", Boolean(data.panel));
      side.show(data, () => drawWelcome(data.about));
      if (isNewMap || !sizes || Boolean(data.panel) !== Boolean(before.panel)) layOut();
      else if (drawnFrom !== mapSource()) drawMap();
    },
  };
}

function drawWelcome(about) {
  return [
    el("h2", {}, "Click any word, class or count"),
    el("p", {}, "A term shows its classes, its score, the word in context, and what a ban or a pin would do."),
    el("dl", {}, about.flatMap(([name, meaning]) => [el("dt", {}, name), el("dd", {}, meaning)])),
  ];
}
