// The map itself: a row for each class, a tile for each term.
// `view` has the map, its tiles (`at`), the font, the size of a row, and what is lit.
function drawRows(view) {
  const counting = countedSides(view.at);
  return view.at.rows.map((row) =>
    el("div", { class: "class-row", role: "group", "aria-label": row.label },
      opener({ kind: "class", name: row.name }, { class: "class-name", title: `${row.label}: ${counted(row.size, "document")}`, disabled: row.name === null }, row.label),
      el("div", { class: "tiles" }, columnsOf(row, view.width, view.height).map((column) =>
        el("div", { class: "column", style: `flex-grow: ${column.count}` }, column.tiles.map((tile) => drawTile(view, row, column, tile))))),
      counting.map((side) => {
        const count = side === view.at.own ? row.ownEmpty : row.rivalEmpty;
        const label = `${side.label} leaves ${whole(count)} of ${whole(row.size)} empty`;
        return opener({ kind: "empty", name: side.name, within: row.name }, { class: classes({ count: true, zero: !count }), title: label, "aria-label": label }, whole(count));
      })));
}

// VR always has its column of empty documents, so that nothing jumps as n moves.
function countedSides({ own, rival }) {
  return [rival, own].filter((side) => side.name === "vr" || side.empty);
}

// A button that opens a panel. The map listens for all of them at once.
function opener({ kind, name, within }, attributes, ...children) {
  return el("button", { type: "button", tabindex: -1, "data-kind": kind, "data-name": name, "data-within": within, ...attributes }, ...children);
}

function drawTile(view, row, column, tile) {
  const SMALLEST_TYPE = 11;
  const { map, at } = view;
  const word = tile.term === NONE ? null : map.words[tile.term];
  const text = word ?? (tile.rest ? `${whole(tile.rest.length)} ${column.width > 90 ? "more terms" : "more"}` : "no term");
  const height = (view.height * tile.count) / column.count;
  const size = Math.min(Math.max(13, 0.16 * Math.sqrt(height * column.width)), word ? 30 : 14, height - 3, (column.width - 5) / textWidth(text, view.font));
  const members = tile.rest ?? [tile];
  const arrived = members.reduce((sum, member) => sum + (member.arrived ?? 0), 0);
  const description = [
    `${tile.rest ? `${whole(tile.rest.length)} more terms` : text}: ${whole(tile.count)} of ${counted(row.size, "document")}`,
    { rescued: `empty under ${at.rival.label}`, lost: `empty under ${at.own.label}`, empty: "empty under both" }[tile.kind],
    arrived && `${whole(arrived)} moved here`,
  ].filter(Boolean).join(", ");

  let subject = { kind: "word", name: word, within: row.name };
  if (word === null && tile.kind === "shared") subject = { kind: "class", name: row.name };
  else if (word === null) subject = { kind: "empty", name: (tile.kind === "rescued" ? at.rival : at.own).name, within: row.name };
  const flags = {
    tile: true,
    [tile.kind]: true,
    rest: tile.rest,
    wordless: !tile.shown || (size < SMALLEST_TYPE && !(word && column.width >= 34 && height >= 14)), // else it is cut short
    filling: tile.shown < tile.count,
    arrived,
    lit: members.some((member) => view.isLit(member)),
  };
  let style = `flex-grow: ${tile.count}; font-size: ${Math.max(size, SMALLEST_TYPE).toFixed(1)}px`;
  if (flags.filling) style += `; --filled: ${((100 * tile.shown) / tile.count).toFixed(1)}%`;
  if (arrived) style += `; --arrived: ${((100 * arrived) / tile.count).toFixed(1)}%`;
  const hasRoomForCount = height > 1.15 * size + 17 && size >= 13;
  return opener(subject, { class: classes(flags), style, title: description, "aria-label": description },
    el("span", {}, text), hasRoomForCount && el("small", {}, column.width > 95 ? counted(tile.shown, "document") : whole(tile.shown)));
}

// Marks the tiles to which documents have moved since the baseline.
function markArrivals(map, at, arrivals) {
  const rowOf = new Map(at.rows.map((row) => [row.name, row]));
  for (const [name, word, count] of arrivals) {
    const term = word === null ? NONE : map.termOf.get(word);
    let left = count;
    for (const kind of KINDS) {
      const tile = (rowOf.get(name) ?? rowOf.get(null))?.byKey.get(`${kind} ${term}`);
      if (!tile) continue;
      const here = Math.min(left, tile.count - (tile.arrived ?? 0));
      tile.arrived = (tile.arrived ?? 0) + here;
      left -= here;
    }
  }
}

function drawLegend({ at, hasArrivals }) {
  const key = (kind, text) => el("span", { class: "key" }, el("span", { class: `swatch ${kind}` }), text);
  const has = (kind) => at.rows.some((row) => row.tiles.some((tile) => tile.kind === kind));
  const hasRescued = at.rival.name === "vr" || has("rescued");
  return [
    el("h2", {}, at.own.documentsPick ? "What each document picked" : "Each document's best selected term"),
    hasRescued && key("shared", "both cover these"),
    hasRescued && key("rescued", `${at.rival.label} leaves these empty`),
    has("empty") && key("empty", hasRescued ? "both do" : "empty under both"),
    (at.own.name === "vr" || has("lost")) && key("lost", hasRescued ? `only ${at.own.label} does` : `${at.own.label} leaves these empty`),
    hasArrivals && key("arrived", "moved here"),
    el("span", { class: "count-heads" }, countedSides(at).map((side) =>
      opener({ kind: "empty", name: side.name }, { class: "count", tabindex: 0, title: `The documents that ${side.label} leaves empty` }, el("span", {}, side.label), " empty"))),
  ];
}

// The map is one stop for Tab. Arrow keys move within it.
function moveInRows(event) {
  const from = event.target;
  const row = from.closest(".class-row");
  const inRow = (node) => [...(node?.querySelectorAll("button:enabled") ?? [])];
  const middle = (node) => node.getBoundingClientRect().left + node.offsetWidth / 2;
  const nearest = (node) => inRow(node).sort((a, b) => Math.abs(middle(a) - middle(from)) - Math.abs(middle(b) - middle(from)))[0];
  const moves = {
    ArrowRight: () => inRow(row)[inRow(row).indexOf(from) + 1],
    ArrowLeft: () => inRow(row)[inRow(row).indexOf(from) - 1],
    ArrowDown: () => nearest(row.nextElementSibling),
    ArrowUp: () => nearest(row.previousElementSibling),
    Home: () => inRow(row)[0],
    End: () => inRow(row).at(-1),
  };
  if (!row || !moves[event.key]) return;
  event.preventDefault();
  moves[event.key]()?.focus();
}
