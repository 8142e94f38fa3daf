// A word's share in each period, as columns in the order of time. A click on one opens its lines.
function drawSeries(items) {
  const columns = items.map(({ label, detail, opens, share, strong }) =>
    link(opens, { class: classes({ period: true, strong }), title: `${label}: ${detail}`, "aria-label": `${label}: ${detail}` },
      el("small", {}, detail.split(",")[0].replace("under ", "<")),
      el("div", { style: `height: ${(4.2 * share).toFixed(2)}em` })));
  const ends = [items[0], items.at(-1)].map(({ label }) => el("span", {}, label));
  return el("div", { class: "series" }, el("div", { class: "periods" }, columns), el("div", { class: "ends muted" }, ends));
}
