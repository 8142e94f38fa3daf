// Some of a comparison's mistakes, one card under another.
function mount(component) {
  mountOnce(component, "mistakes", (root) => ({ update: ({ data }) => redraw(root, data.cards.map(drawCard)) }));
}
