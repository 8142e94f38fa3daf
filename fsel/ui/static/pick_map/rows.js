// The map itself: a row for each class, a tile for each term.
// `view` has the map, its tiles (`at`), the font, the size of a row, what is lit, and `part`, which makes a name,
// tile or count: `opener` where they can be clicked, and `stillPart` where they can't.
function drawRows(parent, view) {
  redrawEach(parent, view.map.rows, ({ name, label, size }) =>
    el("div", { class: "class-row", role: "group", "aria-label": label },
      view.part({ kind: "class", name }, { class: "class-name", title: `${label}: ${counted(size, "document")}`, disabled: name === null }, label),
      el("div", { class: "tiles" }),
      el("div", { class: "counts" })));
  const width = view.width - COUNT_WIDTH * countedSides(view.at).length;
  view.at.rows.forEach((row, place) => {
    const [, tiles, counts] = parent.children[place].children;
    const columns = columnsOf(row, width, view.height).map((column) => ({ ...column, tiles: column.tiles.map((tile) => lookOf(view, column, tile)) }));
    const empty = countedSides(view.at).map((side) => ({ name: side.name, label: side.label, count: side === view.at.own ? row.ownEmpty : row.rivalEmpty }));
    redrawEach(tiles, columns, (column) => el("div", { class: "column", style: `flex-grow: ${column.count}` }, column.tiles.map((look) => drawTile(view, row, look))));
    redrawEach(counts, empty, ({ name, label, count }) => {
      const title = `${label} leaves ${whole(count)} of ${whole(row.size)} empty`;
      return view.part({ kind: "empty", name, within: row.name }, { class: classes({ count: true, zero: !count }), title, "aria-label": title }, whole(count));
    });
  });
}

const ROW_GAP = 2;
const COUNT_WIDTH = 50;
const AGAINST = "▼"; // before a word that speaks against its row's class

// The rows share the height of their element. Sets the sizes that the styles need, and returns those that drawing needs.
function sizeRows(parent, rows, { isPhone, lowest, tallest }) {
  const font = getComputedStyle(parent).fontFamily;
  const longestName = Math.max(...rows.map((row) => 14 * textWidth(row.label, font)));
  const nameWidth = isPhone ? 0 : Math.ceil(Math.min(longestName + 10, 0.28 * parent.clientWidth));
  const shared = Math.floor((isPhone ? 260 : parent.clientHeight) / rows.length) - ROW_GAP;
  const height = Math.max(isPhone ? 26 : lowest, Math.min(tallest, shared));
  parent.style.setProperty("--name-width", `${nameWidth}px`);
  parent.style.setProperty("--row-height", `${height}px`);
  return { font, height, width: parent.clientWidth - nameWidth };
}

// VR always has its column of empty documents, so that nothing jumps as n moves.
function countedSides({ own, rival }) {
  return [rival, own].filter((side) => side.name === "vr" || side.empty);
}

function stillPart(subject, { class: kind, style, title }, ...children) {
  return el("span", { class: kind, style, title }, ...children);
}

// All that decides how a tile is drawn, and is not the same for the whole map.
function lookOf(view, column, tile) {
  const { kind, term, count, shown, against } = tile;
  const members = tile.rest ?? [tile];
  return {
    kind, count, shown, against,
    word: term === NONE ? null : view.map.words[term],
    more: tile.rest?.length,
    width: column.width,
    height: (view.height * count) / column.count,
    arrived: members.reduce((sum, member) => sum + (member.arrived ?? 0), 0),
    lit: members.some((member) => view.isLit(member)),
  };
}

function drawTile({ at, font, part }, row, { kind, word, count, shown, against, more, width, height, arrived, lit }) {
  const SMALLEST_TYPE = 11;
  const name = word ?? (more ? `${whole(more)} more terms` : "no term");
  const text = more && width < 90 ? `${whole(more)} more` : against ? `${AGAINST}${name}` : name;
  const wished = Math.min(Math.max(13, 0.16 * Math.sqrt(height * width)), word ? 30 : 14);
  const size = Math.min(wished, height - 3, (width - 5) / textWidth(text, font));
  const canBeCutShort = word && width >= 34 && height >= 14;
  const description = [
    `${name}: ${whole(count)} of ${counted(row.size, "document")}`,
    { rescued: `empty under ${at.rival.label}`, lost: `empty under ${at.own.label}`, empty: "empty under both" }[kind],
    against && "speaks against this class",
    arrived && `${whole(arrived)} moved here`,
  ].filter(Boolean).join(", ");

  let subject = { kind: "word", name: word, within: row.name };
  if (!word && kind === "shared") subject = { kind: "class", name: row.name };
  else if (!word) subject = { kind: "empty", name: (kind === "rescued" ? at.rival : at.own).name, within: row.name };
  const wordless = !shown || (size < SMALLEST_TYPE && !canBeCutShort);
  let style = `flex-grow: ${count}; font-size: ${Math.max(size, SMALLEST_TYPE).toFixed(1)}px`;
  if (shown < count) style += `; --filled: ${((100 * shown) / count).toFixed(1)}%`;
  if (arrived) style += `; --arrived: ${((100 * arrived) / count).toFixed(1)}%`;
  const flags = classes({ tile: true, [kind]: true, against, rest: more, wordless, cut: !wordless && size < SMALLEST_TYPE, filling: shown < count, arrived, lit });
  const hasRoomForCount = height > 1.15 * size + 17 && size >= 13;
  return part(subject, { class: flags, style, title: description, "aria-label": description },
    el("span", {}, text), hasRoomForCount && el("small", {}, width > 95 ? counted(shown, "document") : whole(shown)));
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

function drawLegend({ at, hasArrivals, part }) {
  const key = (kind, text) => el("span", { class: "key" }, el("span", { class: `swatch ${kind}` }), text);
  const has = (kind) => at.rows.some((row) => row.tiles.some((tile) => tile.kind === kind));
  const hasRescued = at.rival.name === "vr" || has("rescued");
  return [
    el("h2", {}, at.own.documentsPick ? `What each document picked${at.own.picksSeveral ? " first" : ""}` : "Each document's best selected term"),
    hasRescued && key("shared", "both cover these"),
    hasRescued && key("rescued", `${at.rival.label} leaves these empty`),
    has("empty") && key("empty", hasRescued ? "both do" : "empty under both"),
    (at.own.name === "vr" || has("lost")) && key("lost", hasRescued ? `only ${at.own.label} does` : `${at.own.label} leaves these empty`),
    at.against > 0 && key("shared against", `${AGAINST}speaks against its class`),
    hasArrivals && key("arrived", "moved here"),
    el("span", { class: "count-heads" }, countedSides(at).map((side) =>
      part({ kind: "empty", name: side.name }, { class: "count", tabindex: 0, title: `The documents that ${side.label} leaves empty` }, el("span", {}, side.label), " empty"))),
  ];
}

// The map is one stop for Tab. Arrow keys move within it.
function makeTabStop(rows, node) {
  for (const other of rows.querySelectorAll('[tabindex="0"]')) if (other !== node) other.tabIndex = -1;
  if (node.tabIndex) node.tabIndex = 0;
}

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
