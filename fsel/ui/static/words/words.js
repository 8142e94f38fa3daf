// Words: each class's words or the chart of two classes, with the panel beside them. Python sends what each shows.
function mount(component) {
  mountOnce(component, "words", createWords);
}

function createWords(root) {
  const REST = "";
  let data, drawnFrom;
  const side = createPanel("Look up a word or a phrase");
  const { send, requests } = side;
  const tabs = el("div", { class: "row", role: "group", "aria-label": "View" });
  const [first, second] = ["One side", "The other side"].map((label) => el("select", { "aria-label": label, onchange: chooseSides }));
  const sides = el("div", { class: "row sides" }, first, "against", second);
  const picture = el("div", { class: "picture", tabindex: 0, role: "region", "aria-label": "The words" });
  const stage = el("div", { class: "stage" }, picture, side.node);
  root.append(el("div", { class: "row top" }, tabs, sides, side.form), stage);

  function chooseSides() {
    const [one, other] = [first, second].map((menu) => (menu.value === REST ? null : data.names[menu.value]));
    // Choosing the class that the other menu has makes the two change places.
    if (one !== other) send({ kind: "sides", first: one, second: other });
    else send({ kind: "sides", first: data.names[data.second] ?? one, second: data.second === null ? null : data.names[data.first] });
  }

  function drawControls() {
    const views = { classes: `Each ${data.noun}`, contrast: "One against another" };
    redraw(tabs, Object.entries(views).map(([view, label]) => button(label, () => send({ kind: "view", view }), { "aria-pressed": String(view === data.view) })));
    sides.hidden = data.view !== "contrast";
    if (sides.hidden || requests.isPending("sides")) return;
    const options = () => data.names.map((name, code) => el("option", { value: code }, name));
    redraw(first, options());
    redraw(second, data.names.length > 2 && el("option", { value: REST }, "the rest"), options());
    [first.value, second.value] = [data.first, data.second ?? REST];
  }

  // The stage fills the window below the page's top, but for the line of downloads.
  function drawPicture() {
    if (!data || !root.isConnected || !root.clientWidth) return;
    const scrolled = root.getRootNode().host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    root.style.setProperty("--top", `${Math.round(stage.getBoundingClientRect().top + scrolled)}px`);
    const lit = data.panel?.words ?? [];
    const room = { width: picture.clientWidth, height: picture.clientHeight, font: getComputedStyle(root).fontFamily };
    const isChart = data.view === "contrast";
    const source = JSON.stringify([isChart ? [data.points, data.labels] : [data.rows, data.noun], room, lit]);
    if (source === drawnFrom) return;
    drawnFrom = source;
    const focused = picture.querySelector("text:focus")?.dataset.name;
    redraw(picture, isChart ? drawContrast(data, lit, room) : drawClasses(data, lit, room));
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
  const watcher = new ResizeObserver(() => (root.isConnected ? requestAnimationFrame(drawPicture) : watcher.disconnect()));
  for (const node of [picture, root.getRootNode().host.closest("[data-testid=stMainBlockContainer]")]) if (node) watcher.observe(node);
  document.fonts.ready.then(() => ((drawnFrom = null), drawPicture())); // words are measured in the real font

  return {
    update(component) {
      requests.confirm(component);
      data = component.data;
      root.dataset.view = data.view;
      root.classList.toggle("has-panel", data.canClose);
      side.node.hidden = !data.panel;
      drawControls();
      side.show(data, () => []);
      drawPicture();
    },
  };
}
