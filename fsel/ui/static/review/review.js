// The review of doubtful labels. It holds the next few cases, so a decision shows the next one before Python has it.
function mount(component) {
  mountOnce(component, "review", createReview);
}

function createReview(root) {
  let data, shown;

  const requests = createRequests((isBusy) => root.setAttribute("aria-busy", String(isBusy)));
  const answer = el("p", { class: "answer" });
  const stage = el("div", { class: "stage", "aria-live": "polite" });
  const keys = el("div", { class: "row keys", role: "group", "aria-label": "Your decision" });
  const names = el("datalist", { id: "classes" });
  const search = el("input", { type: "search", list: "classes", placeholder: "Another class ( / )", "aria-label": "Another class", autocomplete: "off" });
  const other = el("form", { onsubmit: (event) => (event.preventDefault(), labelAsTyped()) }, search, names);
  const choices = el("span", { class: "row" });
  const progress = el("p", { role: "status" });
  const score = el("p", { class: "muted" });
  root.append(answer, stage, keys, el("div", { class: "row keys" }, choices, other), progress, score);

  function decide(request) {
    if (!shown) return;
    requests.send({ ...request, ids: shown.ids });
    draw();
  }

  const label = (name) => decide({ kind: "label", label: name });

  // The typed name may be a whole one, or a part that only one class has.
  function labelAsTyped() {
    const typed = search.value.trim().toLowerCase();
    const whole = data.classes.filter((name) => name === search.value || name.toLowerCase() === typed);
    const fitting = whole.length ? whole : data.classes.filter((name) => name.toLowerCase().includes(typed));
    search.setCustomValidity(fitting.length === 1 ? "" : `${fitting.length || "No"} classes fit that.`);
    if (!search.reportValidity()) return;
    search.value = "";
    search.blur();
    label(fitting[0]);
  }

  // Each has its key, its words, what it does, and whether it can be done now.
  function actions() {
    const decisions = [
      ["A", shown ? `Accept “${shown.suggested}”` : "Accept", () => label(shown.suggested), shown],
      ["K", shown?.ids.length > 1 ? "Keep the labels" : "Keep the label", () => decide({ kind: "keep" }), shown],
      ["X", "Leave it out", () => label(null), shown],
      ["U", "Take back the last", () => requests.send({ kind: "back" }), data.canGoBack || requests.isPending()],
    ];
    return [decisions, (shown?.choices ?? []).map((name, place) => [String(place + 1), name, () => label(name), true])];
  }

  function drawAction([key, words, act, isPossible]) {
    return button([el("kbd", {}, key), " ", words], act, { disabled: !isPossible, "aria-keyshortcuts": key });
  }

  function draw() {
    const sent = new Set(requests.pending().flatMap((request) => request.ids ?? []));
    const next = data.cases.find(({ ids }) => !sent.has(ids[0]));
    if (JSON.stringify(next) !== JSON.stringify(shown)) stage.replaceChildren(...(next ? [drawCard(next)] : []));
    shown = next;
    stage.hidden = !shown && !requests.isPending();
    const [decisions, classKeys] = actions();
    redraw(keys, decisions.map(drawAction));
    redraw(choices, classKeys.map(drawAction));
    other.hidden = !shown || shown.choices.length === data.classes.length;
    setText(answer, data.answer);
    setText(progress, `${data.progress}${requests.isPending() ? " Saving…" : ""}`);
    setText(score, data.score);
  }

  function onKey(event) {
    if (!root.isConnected) return window.removeEventListener("keydown", onKey);
    const isTyping = event.composedPath()[0].matches?.("input, textarea, select, canvas, [contenteditable]");
    if (event.key === "Escape") search.blur();
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const [, , act, isPossible] = actions().flat().find(([key]) => key === event.key.toUpperCase()) ?? [];
    if (event.key === "/" && !other.hidden) (event.preventDefault(), search.focus());
    else if (isPossible) act();
  }

  search.addEventListener("input", () => search.setCustomValidity(""));
  window.addEventListener("keydown", onKey);

  return {
    update(component) {
      requests.confirm(component);
      const hasNewClasses = JSON.stringify(component.data.classes) !== JSON.stringify(data?.classes);
      data = component.data;
      if (hasNewClasses) redraw(names, data.classes.map((name) => el("option", { value: name })));
      draw();
    },
  };
}
