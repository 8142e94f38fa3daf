// The lesson. Python sends the whole story; this steps through it, and sends back only edits.
function mount(component) {
  mountOnce(component, "lesson", createLesson);
}

const SERVED_VIEWS = ["real-map", "live", "summary"];
const LATE_CHAPTERS = ["classify", "limits", "map"];

function createLesson(root) {
  const page = location.pathname;
  const place = (window.fselPlace ??= readPlace()); // outlives a visit to another page
  let host, data, story;
  let chosen = []; // the visitor's words in the opening
  let inspected = null; // { term } or { document }
  let asking = false; // until this step's question is answered
  let feedback = ""; // on the last answer
  let notice = ""; // shown until the next step
  let pending = [];
  let stageSent = "story";

  const view = {
    index: 0,
    get count() { return story.frames.length; },
    isNew: (index) => story.frames[index].new,
    go(index) {
      saveTyping();
      const target = Math.max(0, Math.min(view.count - 1, index));
      if (target === view.index) return;
      const [left, isForward] = [frame(), target > view.index];
      view.index = target;
      asking = isForward && hasQuiz();
      feedback = notice = "";
      inspected = null;
      stopMoving(stage);
      if (left.view === "messages" && frame().chapter === left.chapter && frame().view === "matrix") withWordsMoving(stage, draw);
      else draw();
      bringIntoView(root, nav, stage);
    },
    forward: () => (asking ? reveal() : view.go(view.index + 1)),
  };
  const frame = () => story.frames[view.index];
  const hasQuiz = () => Boolean(frame().quiz) && (place.predict || Boolean(frame().quiz.always));

  const nav = el("nav", { class: "row", "aria-label": "Chapters" });
  const leave = button("Leave (Esc)", () => toggle("present"), { class: "leave" });
  const note = el("p", { class: "note", role: "alert" });
  const headline = el("h2", { class: "headline" });
  const say = el("p", { class: "say", role: "status", "aria-live": "polite", "aria-atomic": "true" });
  const quote = el("p", { class: "quote" });
  const parts = el("div", { class: "parts" });
  const stillMap = createStillMap();
  const stage = el("div", { class: "stage" }, parts, stillMap.node);
  const tools = el("div", { class: "row tools" });
  const player = createPlayer(root, view);
  root.append(el("div", { class: "row top" }, nav, leave), note, el("div", { class: "words" }, headline, say, quote), stage, player.node, tools);

  function openChapter(key) {
    view.go(story.frames.findIndex((other) => other.chapter === key));
    focusOnNext();
  }

  // Out of the matrix or a field, where the arrow keys would not step. The presenter view hides Next.
  function focusOnNext() {
    root.querySelector(":focus")?.blur();
    player.node.querySelector(".primary").focus({ preventScroll: true });
  }

  function saveTyping() {
    stage.querySelector("input:focus")?.blur();
  }

  function answer(column) {
    feedback = frame().quiz.answers[column];
    asking &&= column !== frame().winner;
    draw();
    if (!asking) focusOnNext();
  }

  function reveal() {
    asking = false;
    feedback = "";
    draw();
    bringIntoView(root, nav, stage);
  }

  function choose(column) {
    chosen = toggled(chosen, column, frame().choose);
    draw();
  }

  function edit(change) {
    pending.push({ ...change, id: Math.max(Date.now(), data.applied + 1, (pending.at(-1)?.id ?? 0) + 1) });
    sendEdits();
  }

  // Marked with their session, so that a restarted server doesn't apply old ones again.
  function sendEdits() {
    host.setStateValue("edits", { session: data.session, pending: [...pending] });
  }

  function inspect(what) {
    inspected = what;
    draw();
    const first = stage.querySelector(".inspector input, .inspector button");
    first?.focus({ preventScroll: !isNarrow(root) });
    first?.select?.();
  }

  function closeInspector() {
    inspected = null;
    draw();
    focusOnNext();
  }

  function toggle(mode) {
    place[mode] = !place[mode];
    asking = hasQuiz() && (asking || mode === "predict");
    feedback = "";
    inspected = null;
    draw();
    if (mode === "present") root.scrollIntoView({ block: place.present || isNarrow(root) ? "start" : "nearest" });
    bringIntoView(root, nav, stage);
  }

  // The frame as it is now: its question in place of its answer, or with what the visitor or the server has added.
  function shownFrame() {
    const current = frame();
    if (asking) return { view: current.view, chapter: current.chapter, board: current.board, row: current.row, ...current.quiz };
    if (current.choose) return withChoice(story.boards[current.board], current, chosen);
    if (current.view === "real-map" && data.real) {
      const steps = data.real.steps.slice(1, -1).map(({ n }, i) => (i < current.realStep ? n : null)); // no later one is given away
      return { ...current, ...data.real, ...data.real.steps[current.realStep], steps };
    }
    return current;
  }

  // At a step with a question, a click on a word or cell is always an answer, and never an edit.
  const answering = (row, column) => hasQuiz() && row === frame().row && (() => answer(column));

  function drawParts(shown, board) {
    switch (shown.view) {
      case "messages":
        return [
          drawMessages(story, board, shown, shown.choose ? (row, column) => () => choose(column) : answering),
          drawKeptWords(board, shown, story.matrixName, () => openChapter("rows")),
        ];
      case "matrix":
        return drawMatrixAndPanel(shown, board);
      case "sides":
        return shown.sides.map((side) => drawSide(board, side, shown.sides));
      case "map":
        return drawMatrix(board, shown, null);
      case "summary":
        return drawSummary(shown, data, (name) => host.setTriggerValue("page", name));
      default:
        return [];
    }
  }

  function drawMatrixAndPanel(shown, board) {
    if (shown.chapter === "question") return drawMatrix(board, { ...shown, rowsAreTexts: !isNarrow(root) }, null);
    const canEdit = shown.board === 0 && !data.standalone && !place.present && !asking;
    const flipping = (row, column) => canEdit && (() => edit({ kind: "cell", row, column }));
    const matrix = drawMatrix(board, shown, {
      cell: hasQuiz() ? answering : flipping,
      term: !asking && ((term) => inspect({ term })),
      document: canEdit && ((row) => inspect({ document: row })),
    });
    if (!matrix.querySelector('button[tabindex="0"]')) matrix.querySelector("button")?.setAttribute("tabindex", 0);
    return [matrix, drawPanel(shown, board, canEdit)];
  }

  function drawPanel(shown, board, canEdit) {
    if (inspected?.term < board.terms.length) return drawTerm(story, board, inspected.term, canEdit ? edit : null, closeInspector);
    if (inspected?.document < board.documents.length) return drawDocument(board, inspected.document, edit, closeInspector);
    if (shown.explain !== undefined) return drawTerm(story, board, shown.explain, null, null);
    if (shown.chapter === "rows") return hasTexts(board) ? null : drawWelcome(canEdit);
    return drawProgress(story, board, shown);
  }

  function draw() {
    const current = frame();
    const shown = shownFrame();
    const board = story.boards[shown.board];
    Object.assign(place, { chapter: current.chapter, step: current.step });
    root.dataset.view = shown.view;
    root.classList.toggle("present", place.present);
    document.documentElement.classList.toggle("fsel-present", place.present);
    root.style.setProperty("--rows", Math.max(10, board.documents.length + (isWide(board.terms) ? 4 : 2)));

    const canEditHere = !data.standalone && shown.chapter !== "question" && !SERVED_VIEWS.includes(shown.view);
    redraw(nav, drawChapters(story, current.chapter, openChapter));
    redraw(tools, canEditHere && drawEditingTools(story, shown.board === 0, data.canUndo, edit), drawModes(place, toggle));
    setText(note, notice);
    headline.hidden = !shown.headline;
    setText(headline, shown.headline ?? "");
    setText(say, `${feedback} ${shown.say}`.trim());
    quote.hidden = !hasTexts(board) || shown.chapter !== "aloft";
    setText(quote, board.documents[shown.row]?.text ? `D${shown.row + 1}: “${board.documents[shown.row].text}”` : "");

    const isServed = shown.view === "live" || (shown.view === "real-map" && !shown.map);
    root.classList.toggle("served", isServed);
    document.documentElement.classList.toggle("fsel-served", isServed);
    stage.dataset.selector = shown.selector ?? "";
    stillMap.node.hidden = !shown.map;
    redraw(parts, drawParts(shown, board));
    player.refresh();
    fitTables(root, stage, place.present); // these three measure the page, so they come last
    fitPanel(root, stage, place.present);
    if (shown.map) stillMap.draw(shown);
    lendStage(root, stage);
    requestAnimationFrame(() => setTimeout(keepPlace)); // once the step is on the screen, as this takes the browser a while
    tellServer(current);
  }

  function keepPlace() {
    if (root.isConnected && location.pathname === page) writePlace(place);
  }

  // It hears only when the ending is due, or soon will be.
  function tellServer({ view: kind, chapter }) {
    // Plotly holds the page up for a second, which is best over before a talk begins. If it fails, the chart tries again.
    if (place.present && !data.standalone) loadPlotly().catch(() => {});
    const isSoon = place.present || LATE_CHAPTERS.includes(chapter);
    const due = SERVED_VIEWS.includes(kind) ? kind : isSoon ? "get-ready" : "story";
    if (due === stageSent || data.standalone) return;
    host.setStateValue("stage", (stageSent = due));
  }

  function onEscape(event) {
    if (event.key !== "Escape") return;
    if (inspected) closeInspector();
    else if (place.present) toggle("present");
    else if (stage.matches(":focus-within")) focusOnNext();
  }
  window.addEventListener("keydown", onEscape);
  window.addEventListener("resize", draw);
  document.fonts.ready.then(() => story && draw()); // tables and words are measured in the real font
  const keeper = setInterval(() => {
    lendStage(root, stage);
    if (root.isConnected) return keepPlace();
    clearInterval(keeper);
    window.removeEventListener("keydown", onEscape);
    window.removeEventListener("resize", draw);
    if (location.pathname !== page) document.documentElement.classList.remove("fsel-present", "fsel-served");
  }, 250);

  // An edit can shorten a chapter, and a link can name a step that there never was.
  function findPlace(isFromLink) {
    const steps = story.frames.filter((other) => other.chapter === place.chapter);
    const found = steps[place.step] ?? (isFromLink ? steps[0] : steps.at(-1));
    if (isFromLink && !steps[place.step]) notice ||= `This link's ${found ? "step" : "chapter"} doesn't exist, so this is the first one.`;
    return Math.max(0, story.frames.indexOf(found));
  }

  return {
    update(component) {
      const before = data;
      host = component;
      if (before && JSON.stringify(before) === JSON.stringify(component.data)) return;
      data = component.data;
      story = data.story;
      pending = pending.filter((change) => change.id > data.applied);
      if (pending.length && data.session !== before.session) sendEdits();
      const isOpened = before && data.opened > before.opened;
      if (isOpened || data.applied !== before?.applied) [notice, feedback] = [data.note ?? "", ""];
      if (isOpened) {
        Object.assign(place, { chapter: data.chapter, step: 0 });
        inspected = null;
      }
      place.chapter ??= data.chapter;
      view.index = findPlace(!before);
      asking = hasQuiz() && (asking || !before);
      draw();
      if (isOpened) root.scrollIntoView({ block: "start" });
      if (isOpened || (!before && view.index > 0)) bringIntoView(root, nav, stage); // the first screen has fsel's name above
    },
  };
}

function hasTexts(board) {
  return board.documents.some((doc) => doc.text);
}
