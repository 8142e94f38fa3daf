// The stage fills the window below the page's top, and the rows share its height. Sets the sizes that the styles
// need, and returns those that drawing needs.
function fitToWindow(map, { root, stage, rows, ranks, note }) {
  const [LOWEST_ROW, TALLEST_ROW, GAP] = [21, 260, 2];
  const scrolled = root.getRootNode().host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  root.style.setProperty("--top", `${Math.round(stage.getBoundingClientRect().top + scrolled)}px`);
  const font = getComputedStyle(root).fontFamily;
  const isNarrow = root.clientWidth <= 760;
  const longestName = Math.max(...map.rows.map((row) => 14 * textWidth(row.label, font)));
  const nameWidth = isNarrow ? 0 : Math.ceil(Math.min(longestName + 10, 0.28 * rows.clientWidth));
  const shared = Math.floor((isNarrow ? 260 : rows.clientHeight) / map.rows.length) - GAP;
  const height = Math.max(isNarrow ? 26 : LOWEST_ROW, Math.min(TALLEST_ROW, shared));
  root.style.setProperty("--name-width", `${nameWidth}px`);
  root.style.setProperty("--row-height", `${height}px`);
  const inView = Math.floor(rows.clientHeight / (height + GAP));
  const scroll = !isNarrow && inView < map.rows.length ? `Scroll the map for all its ${map.rows.length} rows.` : "";
  setText(note, `${scroll} ${map.note}`.trim());
  return { font, height, width: rows.clientWidth - nameWidth, countWidth: 50, ranksWidth: ranks.clientWidth, ranksHeight: ranks.clientHeight };
}
