// The ending: a pick map that only the story moves, and the summary.
function createStillMap() {
  const LOWEST_ROW = 17;
  const sizes = el("div", { class: "row sizes" });
  const legend = el("div", { class: "legend" });
  const rows = el("div", { class: "rows" });
  const note = el("p", { class: "muted" });
  const inner = el("div", { class: "pick-map" }, legend, rows, note);
  const node = el("div", { class: "still-map", role: "img" }, sizes, el("div", { class: "room" }, inner));
  let drawnFrom;

  // With no `n`, VR is left out of the picture. `steps` are the story's sizes, or null for those still to come.
  function draw({ map, n, steps = [], mostRows = Infinity, about = "" }) {
    const at = tilesAt(map, n ?? Infinity);
    at.rows = at.rows.slice(0, mostRows);
    if (drawnFrom !== map) rows.replaceChildren();
    drawnFrom = map;
    node.classList.toggle("without-vr", !n);
    node.style.setProperty("--least-height", `${at.rows.length * (LOWEST_ROW + ROW_GAP)}px`);
    node.setAttribute("aria-label", `The pick map. ${at.rows.map((row) => `${row.label}: ${map.words[row.tiles[0].term] ?? "no term"} first.`).join(" ")}`);
    sizes.hidden = !steps.length;
    redraw(sizes, el("b", {}, "VR's terms"), steps.map((size) => el("span", { class: classes({ chip: true, new: size === n }) }, size ? whole(size) : "?")));
    const cut = `These are the ${at.rows.length} rows of ${map.rows.length} in which VR leaves the largest share empty. Explore has them all.`;
    setText(note, `${about} ${at.rows.length < map.rows.length ? cut : ""}`.trim());

    const view = { map: { ...map, rows: map.rows.slice(0, mostRows) }, at, isLit: () => false, part: stillPart };
    redraw(legend, drawLegend(view));
    drawRows(rows, { ...view, ...fit(at) });
  }

  // Few rows are drawn larger, words and all, for the back of the room.
  function fit(at) {
    const isPhone = isNarrow(node.closest(".lesson"));
    const room = node.lastChild.getBoundingClientRect();
    const zoom = isPhone ? 1 : Math.max(1, Math.min(room.height / (at.rows.length + 1) / 28, room.width / 560, 1.5));
    inner.style.zoom = zoom;
    return sizeRows(rows, at.rows, { isPhone, lowest: LOWEST_ROW, tallest: 150 });
  }

  return { node, draw };
}

// `pages` are the dashboard's, which a downloaded lesson lacks.
function drawSummary(frame, { verdict, pages }, open) {
  const next = pages
    ? Object.entries(pages).map(([page, [title, about]]) => button([el("b", {}, title), " ", el("span", {}, about)], () => open(page), { class: "next-page" }))
    : el("p", {}, "This lesson comes from fsel, a dashboard in which you can run both rules on a real corpus, or on documents of your own.");
  return [
    el("div", { class: "learned" },
      el("ol", {}, frame.lessons.map((lesson) => el("li", {}, lesson))),
      verdict && el("p", { class: "verdict" }, verdict)),
    el("aside", { "aria-label": "Where to go next" },
      el("h3", {}, "Where to go next"),
      next,
      el("p", { class: "muted" }, "ALOFT is by Pinheiro, Cavalcanti, Correa and Ren (2012).")),
  ];
}
