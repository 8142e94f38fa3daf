// Back, forward, play, scrub and jump, by mouse, arrow keys or a clicker. Nothing here talks to the server.
// `view` has count, index, go(index) and isNew(index), and may have its own forward().
// It may also set the pace of Play, as pace() → { milliseconds, steps }, and be told by rest() when a step is stayed on.
function createPlayer(root, view) {
  const PLAY_MILLISECONDS = 1800;
  let timer = null;

  const forward = () => (view.forward ? view.forward() : view.go(view.index + 1));
  const nextNew = () => {
    for (let i = view.index + 1; i < view.count; i++) if (view.isNew(i)) return i;
    return null;
  };
  const stop = () => {
    clearTimeout(timer);
    timer = null;
    setText(play, "Play");
  };
  const byHand = (action) => () => {
    stop();
    action();
    view.rest?.();
  };
  const playOn = () => {
    const { milliseconds, steps } = view.pace?.() ?? { milliseconds: PLAY_MILLISECONDS };
    timer = setTimeout(() => {
      if (!root.isConnected || view.index === view.count - 1) return stop();
      if (steps) view.go(view.index + steps);
      else forward();
      playOn();
    }, milliseconds);
  };
  const actions = {
    back: byHand(() => view.go(view.index - 1)),
    forward: byHand(forward),
    jump: byHand(() => view.go(nextNew() ?? view.index)),
    first: byHand(() => view.go(0)),
    last: byHand(() => view.go(view.count - 1)),
    play() {
      if (timer) return byHand(() => {})();
      if (view.index === view.count - 1) view.go(0);
      play.textContent = "Pause";
      playOn();
    },
  };
  const back = button("◀ Back", actions.back, { title: "← or Page Up" });
  const next = button("Next ▶", actions.forward, { class: "primary", title: "→ or Page Down" });
  const play = button("Play", actions.play, { title: "P", style: "min-width: 4em" });
  const jump = button("Next new term", actions.jump, { title: "N" });
  const slider = el("input", { type: "range", min: 0, "aria-label": "Step", oninput: byHand(() => view.go(+slider.value)) });
  const position = el("span", { class: "muted" });

  const KEYS = { ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back", Home: "first", End: "last", n: "jump", p: "play" };
  function onKey(event) {
    if (!root.isConnected) return window.removeEventListener("keydown", onKey, true);
    const action = KEYS[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || !root.offsetParent || keyIsTaken(event)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[action]();
  }
  // In the capture phase, so that no widget swallows a clicker's press.
  window.addEventListener("keydown", onKey, true);

  return {
    node: el("div", { class: "row controls" }, back, next, play, jump, slider, position),
    play: actions.play,
    stop,
    refresh() {
      slider.max = view.count - 1;
      slider.value = view.index;
      setText(position, `${(view.index + 1).toLocaleString("en")} / ${view.count.toLocaleString("en")}`);
      back.disabled = view.index === 0;
      next.disabled = view.index === view.count - 1;
      jump.disabled = nextNew() === null;
    },
  };
}

// A key makes any focus "visible", so that can't tell a click on a cell from coming to it by keyboard.
let cameByPointer = false;
window.addEventListener("pointerdown", () => (cameByPointer = true), true);
window.addEventListener("keydown", ({ key }) => (cameByPointer &&= !["Tab", "ArrowUp", "ArrowDown"].includes(key)), true);

// Whether the focused element needs this key for itself.
function keyIsTaken(event) {
  const target = event.composedPath()[0];
  if (!target.matches) return false;
  if (target.matches("textarea, canvas, [role=combobox][aria-expanded=true]")) return true;
  if (event.key.startsWith("Page")) return false;
  if (target.matches("[role=combobox]")) return !event.key.startsWith("Arrow");
  if (target.matches("input:not([type=range])")) return true;
  return !cameByPointer && Boolean(target.closest("[role=tablist], [role=radiogroup], .matrix, .rows"));
}
