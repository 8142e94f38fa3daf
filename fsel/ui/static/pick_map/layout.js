// The stage fills the window below the page's top. Returns the sizes that drawing needs.
function fitToWindow(map, { root, stage, rows, ranks, note }) {
  const scrolled = root.getRootNode().host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  root.style.setProperty("--top", `${Math.round(stage.getBoundingClientRect().top + scrolled)}px`);
  const isPhone = isNarrow(root);
  const sizes = sizeRows(rows, map.rows, { isPhone, lowest: 21, tallest: 260 });
  const inView = Math.floor(rows.clientHeight / (sizes.height + ROW_GAP));
  const scroll = !isPhone && inView < map.rows.length ? `Scroll the map for all its ${map.rows.length} rows.` : "";
  setText(note, `${scroll} ${map.note}`.trim());
  return { ...sizes, ranksWidth: ranks.clientWidth, ranksHeight: ranks.clientHeight };
}
