// Words: each class's words or the chart of two classes, with the panel beside them. Python sends what each shows.
function mount(component) {
  mountOnce(component, "words", createWords);
}

function createWords(root) {
  const REST = "";
  let data, room, drawnFrom, menusFrom;
  const side = createPanel("Look up a word, a phrase or bag*");
  const { send, requests } = side;
  const answer = el("p", { class: "answer", role: "status" });
  const doubts = el("div", { class: "doubts" });
  const tabs = el("div", { class: "row", role: "group", "aria-label": "View" });
  const [first, second] = ["One side", "The other side"].map((label) => el("select", { "aria-label": label, onchange: chooseSides }));
  const sides = el("div", { class: "row sides" }, first, "against", second);
  const picture = el("div", { class: "picture", tabindex: 0, role: "region", "aria-label": "The words" });
  const stage = el("div", { class: "stage" }, picture, side.node);
  root.append(answer, doubts, el("div", { class: "row top" }, tabs, sides, side.form), stage);

  function chooseSides() {
    const [one, other] = [first, second].map((menu) => (menu.value === REST ? null : data.names[menu.value]));
    // Choosing the class that the other menu has makes the two change places.
    if (one !== other) send({ kind: "sides", first: one, second: other });
    else send({ kind: "sides", first: data.names[data.second] ?? one, second: data.second === null ? null : data.names[data.first] });
  }

  // Several quotations, or a long one, are folded away.
  function drawFinding({ message, quotations, actions }, isUnfolded) {
    const SHORT = 220; // characters
    const quoted = quotations.map((quotation) => el("p", { dir: "auto" }, opener({ kind: "word", name: quotation }, { class: "link", tabindex: 0 }, `“${quotation}”`)));
    const isLong = quotations.join("").length > SHORT || quotations.length > 1;
    return el("div", { class: "doubt" },
      el("p", {}, `${WARNING} ${message}`),
      isLong ? null : quoted,
      el("div", { class: "actions" }, drawActions(actions, send)),
      isLong && el("details", { open: isUnfolded }, el("summary", {}, quotations.length > 1 ? "Read them" : "Read it"), quoted));
  }

  function drawDoubts() {
    const isUnfolded = Boolean(doubts.querySelector("details[open]"));
    redraw(doubts, data.findings.map((finding) => drawFinding(finding, isUnfolded)), data.drift && el("p", { class: "doubt" }, `${WARNING} ${data.drift}`));
  }

  function drawControls() {
    const views = { classes: `Each ${data.noun}`, contrast: "One against another" };
    redraw(tabs, Object.entries(views).map(([view, label]) => button(label, () => send({ kind: "view", view }), { "aria-pressed": String(view === data.view) })));
    sides.hidden = data.view !== "contrast";
    if (sides.hidden || requests.isPending("sides")) return;
    if (menusFrom !== JSON.stringify(data.names)) fillMenus();
    [first.value, second.value] = [data.first, data.second ?? REST];
  }

  function fillMenus() {
    menusFrom = JSON.stringify(data.names);
    const options = () => data.names.map((name, code) => el("option", { value: code }, name));
    redraw(first, options());
    redraw(second, data.names.length > 2 && el("option", { value: REST }, "the rest"), options());
  }

  // The stage fills the window below the page's top, but for the line of downloads.
  function layOut() {
    if (!data || !root.isConnected || !root.clientWidth) return;
    const scrolled = root.getRootNode().host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    root.style.setProperty("--top", `${Math.round(stage.getBoundingClientRect().top + scrolled)}px`);
    room = { width: picture.clientWidth, height: picture.clientHeight, font: getComputedStyle(root).fontFamily };
    drawPicture();
  }

  function drawPicture() {
    const lit = data.panel?.words ?? [];
    const isChart = data.view === "contrast";
    const source = JSON.stringify([isChart ? [data.points, data.labels] : [data.rows, data.noun], room, lit]);
    if (source === drawnFrom) return;
    drawnFrom = source;
    const focused = picture.querySelector("text:focus")?.dataset.name;
    if (isChart) picture.replaceChildren(drawContrast(data, lit, room));
    else redraw(picture, drawClasses(data, lit, room));
    if (focused) [...picture.querySelectorAll("text")].find((word) => word.dataset.name === focused)?.focus({ preventScroll: true });
  }

  function openClicked(event) {
    const clicked = event.target.closest("[data-kind]");
    if (clicked) side.open(clicked.dataset);
  }

  root.addEventListener("click", openClicked);
  root.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("text")) openClicked(event);
    if (event.key === "Escape" && data.canClose) side.close();
  });
  const watcher = new ResizeObserver(() => (root.isConnected ? requestAnimationFrame(layOut) : watcher.disconnect()));
  for (const node of [picture, root.getRootNode().host.closest("[data-testid=stMainBlockContainer]")]) if (node) watcher.observe(node);
  document.fonts.ready.then(() => ((drawnFrom = null), layOut())); // words are measured in the real font

  return {
    update(component) {
      requests.confirm(component);
      if (JSON.stringify(component.data) === JSON.stringify(data)) return; // each request calls this too
      const hadPanel = Boolean(data?.panel);
      data = component.data;
      root.dataset.view = data.view;
      root.classList.toggle("has-panel", data.canClose);
      side.node.hidden = !data.panel;
      setText(answer, data.answer);
      drawDoubts();
      drawControls();
      side.show(data, () => []);
      if (room && hadPanel === Boolean(data.panel)) drawPicture();
      else layOut();
    },
  };
}
