// The row of chapters above the story, and the row of tools below it.
function drawChapters(story, chapter, open) {
  return Object.entries(story.chapters).map(([key, title], i) =>
    button(`${i + 1} ${title}`, () => open(key), { "data-id": key, "aria-current": key === chapter && "step" }));
}

// They act on the visitor's own matrix, so they are off while the story shows another.
function drawEditingTools(story, isOwnMatrix, canUndo, edit) {
  const off = isOwnMatrix ? {} : { disabled: true, title: "This step shows a matrix of its own, which can't be changed" };
  const editor = (text, change, attributes) => tool(text, () => edit(change), { ...attributes, ...off });
  return [
    el("span", { class: "muted" }, "Scores"),
    ...Object.entries(story.fefs).map(([value, [label, title]]) =>
      editor(label, { kind: "fef", value }, { title, "aria-pressed": String(isOwnMatrix && value === story.boards[0].fef) })),
    el("span", { class: "gap" }),
    editor("+ Document", { kind: "add-document" }),
    editor("+ Term", { kind: "add-term" }),
    editor("Undo", { kind: "undo" }, { disabled: !canUndo }),
    editor("Reset", { kind: "reset" }, { title: "Back to the paper's example" }),
  ];
}

function drawModes(place, toggle) {
  return [
    el("span", { class: "gap" }),
    tool("Predict first", () => toggle("predict"), { "aria-pressed": String(place.predict), title: "In the ALOFT chapter, guess each document's pick" }),
    tool("Present", () => toggle("present"), { title: "Large type and no controls. Esc leaves." }),
  ];
}

function tool(text, action, attributes) {
  return button(text, action, { "data-id": text, ...attributes });
}
