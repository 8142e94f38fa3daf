// The lesson. Python sends the whole story; this steps through it, and sends back only edits.
function mount(component) {
  mountOnce(component, "lesson", createLesson);
}

function createLesson(root) {
  const page = location.pathname;
  const place = (window.fselPlace ??= readPlace()); // outlives a visit to another page
  let host, data, story;
  let inspected = null; // { term } or { document }
  let asking = false; // in predict mode, until this step's question is answered
  let feedback = "";
  let notice = ""; // shown until the next step
  let pending = [];
  let stageSent = "story";

  const view = {
    index: 0,
    get count() { return story.frames.length; },
    isNew: (index) => story.frames[index].new,
    go(index, isForward = index > view.index) {
      const target = Math.max(0, Math.min(view.count - 1, index));
      if (target === view.index) return;
      view.index = target;
      asking = isForward && place.predict && Boolean(frame().quiz);
      feedback = notice = "";
      inspected = null;
      draw();
    },
    forward: () => (asking ? reveal("") : view.go(view.index + 1)),
  };
  const frame = () => story.frames[view.index];
  const nav = el("nav", { class: "row", "aria-label": "Chapters" });
  const note = el("p", { class: "note", role: "alert" });
  const say = el("p", { class: "say", role: "status", "aria-live": "polite", "aria-atomic": "true" });
  const stage = el("div");
  const tools = el("div", { class: "row tools" });
  const player = createPlayer(root, view);
  root.append(nav, note, say, stage, player.node, tools);

  function reveal(words) {
    asking = false;
    feedback = words;
    draw();
    if (words) player.node.querySelector(".primary").focus({ preventScroll: true }); // out of the matrix, so that → steps on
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
    inspected = { ...what, opener: root.getRootNode().activeElement?.dataset.id };
    draw();
    const first = stage.querySelector(".inspector input, .inspector button");
    first?.focus({ preventScroll: true });
    first?.select?.();
  }

  function closeInspector() {
    const { opener } = inspected;
    inspected = null;
    draw();
    stage.querySelector(`[data-id="${opener}"]`)?.focus({ preventScroll: true });
  }

  function toggle(name) {
    place[name] = !place[name];
    asking = place.predict && Boolean(frame().quiz) && (asking || name === "predict");
    feedback = "";
    draw();
  }

  function drawStage(shown, board) {
    if (shown.sides) return shown.sides.map((side) => drawSide(board, side));
    const canEdit = shown.board === 0 && !data.standalone && !place.present && !asking;
    const handle = {
      cell: (row, column) =>
        asking ? row === shown.row && (() => reveal(shown.answers[column])) : canEdit && (() => edit({ kind: "cell", row, column })),
      term: !asking && ((term) => inspect({ term })),
      document: canEdit && ((row) => inspect({ document: row })),
    };
    let panel = shown.chapter === "rows" && !board.documents[0].text ? drawWelcome(canEdit) : drawProgress(story, board, shown);
    if (inspected?.term < board.terms.length) panel = drawTerm(story, board, inspected.term, canEdit ? edit : null, closeInspector);
    else if (inspected?.document < board.documents.length) panel = drawDocument(board, inspected.document, edit, closeInspector);
    else if (shown.explain !== undefined) panel = drawTerm(story, board, shown.explain, null, null);
    const matrix = drawMatrix(board, shown, handle);
    if (!matrix.querySelector('button[tabindex="0"]')) matrix.querySelector("button")?.setAttribute("tabindex", 0);
    return [matrix, panel];
  }

  function drawBars(chapter) {
    redraw(nav,
      Object.entries(story.chapters).map(([key, title], i) =>
        button(`${i + 1} ${title}`, () => view.go(story.frames.findIndex((other) => other.chapter === key)), { "data-id": key, "aria-current": key === chapter && "step" })),
      button("Leave (Esc)", () => toggle("present"), { class: "leave" }));
    const tool = (text, action, attributes) => button(text, action, { "data-id": text, ...attributes });
    const editing = data.standalone ? [] : [
      el("span", { class: "muted" }, "Scores"),
      ...Object.entries(story.fefs).map(([value, [label, title]]) =>
        tool(label, () => edit({ kind: "fef", value }), { title, "aria-pressed": String(value === story.boards[0].fef) })),
      el("span", { class: "gap" }),
      tool("+ Document", () => edit({ kind: "add-document" })),
      tool("+ Term", () => edit({ kind: "add-term" })),
      tool("Undo", () => edit({ kind: "undo" }), { disabled: !data.canUndo }),
      tool("Reset", () => edit({ kind: "reset" }), { title: "Back to the paper's example" }),
    ];
    redraw(tools, editing, el("span", { class: "gap" }),
      tool("Predict first", () => toggle("predict"), { "aria-pressed": String(place.predict), title: "In the ALOFT chapter, guess each document's pick" }),
      tool("Present", () => toggle("present"), { title: "Large type and no controls. Esc leaves." }));
  }

  function draw() {
    const current = frame();
    const shown = asking ? { board: current.board, row: current.row, lines: [1], ...current.quiz } : current;
    const board = story.boards[shown.board];
    Object.assign(place, { chapter: current.chapter, step: current.step });
    root.classList.toggle("present", place.present);
    document.documentElement.classList.toggle("fsel-present", place.present);
    root.style.setProperty("--rows", Math.max(10, story.boards[0].documents.length + (board.terms.length > 10 ? 4 : 2)));

    drawBars(current.chapter);
    setText(note, notice);
    setText(say, `${feedback} ${shown.say}`.trim());
    root.classList.toggle("live", Boolean(current.live));
    stage.hidden = Boolean(current.live);
    stage.className = classes({ stage: true, pair: shown.sides, alone: shown.chapter === "rows" && board.documents[0].text });
    stage.dataset.selector = shown.selector ?? "";
    redraw(stage, current.live ? [] : drawStage(shown, board));
    player.refresh();
    writePlace(place);

    // The server is told only when the live comparison is due, or soon will be.
    const due = current.live ? "live" : place.present ? "ready" : "story";
    if (due === stageSent || data.standalone) return;
    host.setStateValue("stage", (stageSent = due));
    if (due !== "story") loadPlotly();
  }

  function onEscape(event) {
    if (event.key !== "Escape") return;
    if (inspected) closeInspector();
    else if (place.present) toggle("present");
  }
  window.addEventListener("keydown", onEscape);
  const keeper = setInterval(() => {
    if (root.isConnected) return location.pathname === page && writePlace(place);
    clearInterval(keeper);
    window.removeEventListener("keydown", onEscape);
    if (location.pathname !== page) document.documentElement.classList.remove("fsel-present");
  }, 250);

  return {
    update(component) {
      const before = data;
      host = component;
      data = component.data;
      story = data.story;
      pending = pending.filter((change) => change.id > data.applied);
      if (pending.length && data.session !== before.session) sendEdits();
      if (data.applied !== before?.applied || data.opened !== before?.opened) notice = data.note ?? "";
      if (before && data.opened > before.opened) {
        Object.assign(place, { chapter: data.chapter, step: 0 });
        inspected = null;
        root.scrollIntoView({ block: "end" });
      }
      const steps = story.frames.filter((other) => other.chapter === place.chapter);
      const found = steps[place.step] ?? (before && steps.at(-1)); // an edit can shorten a chapter
      if (!found) notice = "This link's chapter or step doesn't exist, so the story starts from the beginning.";
      view.index = Math.max(0, story.frames.indexOf(found));
      asking = place.predict && Boolean(frame().quiz) && (asking || !before);
      if (!before || JSON.stringify(before) !== JSON.stringify(data)) draw();
    },
  };
}
