// From the map's groups of documents (see report/pick_map.py) to its tiles, with VR at n terms.
const NONE = -1;
const NEVER = 0;
// Who covers a tile's documents: both, only the selector, neither, or only its rival. In this order, all that either
// side leaves empty lies together.
const KINDS = ["shared", "rescued", "empty", "lost"];

function readMap(json) {
  const map = JSON.parse(json);
  for (const side of [map.own, map.rival]) side.kept = new Set(side.keeps);
  map.termOf = new Map(map.words.map((word, term) => [word, term]));
  map.picksAtMost = map.words.map(() => 0);
  for (const [, term, , , count] of map.groups) if (term !== NONE) map.picksAtMost[term] += count;
  return map;
}

function keeps(map, side, term, n) {
  return side.name === "vr" ? map.places[term] <= n : side.kept.has(term);
}

// `played` gives how many of a group's documents are shown so far. Without it, all are.
function tilesAt(map, n, played) {
  const rows = map.rows.map((row) => ({ ...row, byKey: new Map(), ownEmpty: 0, rivalEmpty: 0 }));
  const against = rows.map((_, place) => new Set(map.against?.[place]));
  const picks = new Array(map.words.length).fill(0);
  const tileOfGroup = map.groups.map(([place, best, pin, coveredFrom, count], group) => {
    const row = rows[place];
    const isBeyondVR = map.own.name === "vr" && best !== NONE && map.places[best] > n;
    const term = isBeyondVR ? pin : best;
    const isRivalEmpty = coveredFrom === NEVER || (map.rival.name === "vr" && coveredFrom > n);
    const kind = isRivalEmpty ? (term === NONE ? "empty" : "rescued") : term === NONE ? "lost" : "shared";
    const key = `${kind} ${term}`;
    if (!row.byKey.has(key)) row.byKey.set(key, { kind, term, count: 0, shown: 0, against: against[place].has(term) });
    const tile = row.byKey.get(key);
    const shown = played ? played(group, term, count) : count;
    tile.count += count;
    tile.shown += shown;
    if (term === NONE) row.ownEmpty += count;
    else picks[term] += shown;
    if (isRivalEmpty) row.rivalEmpty += count;
    return tile;
  });
  for (const row of rows) row.tiles = [...row.byKey.values()].sort((a, b) => b.count - a.count || a.term - b.term);
  const total = (side, key) => ({ ...side, size: side.name === "vr" ? n : side.size, empty: rows.reduce((sum, row) => sum + row[key], 0) });
  const onTilesAgainst = rows.flatMap((row) => row.tiles).reduce((sum, tile) => sum + (tile.against ? tile.count : 0), 0);
  return { n, rows, picks, tileOfGroup, against: onTilesAgainst, own: total(map.own, "ownEmpty"), rival: total(map.rival, "rivalEmpty") };
}

// A row's tiles in columns, each as wide as its share of the class. In a tall row, narrow tiles stack up to make
// room for their words. Tiles too thin to click become one, which says how many it stands for.
function columnsOf(row, width, height) {
  const ROOM_FOR_A_WORD = 76, LINE = 17, THINNEST = 5;
  const pixels = (count) => (width * count) / row.size;
  const columns = [];
  for (const kind of KINDS) {
    const tiles = row.tiles.filter((tile) => tile.kind === kind);
    while (tiles.length) {
      const column = { tiles: [tiles.shift()] };
      column.count = column.tiles[0].count;
      const nextFits = () => (height * tiles[0].count) / (column.count + tiles[0].count) >= LINE;
      while (tiles.length && pixels(column.count) < ROOM_FOR_A_WORD && nextFits()) {
        column.count += tiles[0].count;
        column.tiles.push(tiles.shift());
      }
      const isThin = pixels(column.count) < (column.tiles.length > 1 ? 5 * THINNEST : THINNEST);
      if (isThin && tiles.length) {
        const rest = [...column.tiles, ...tiles.splice(0)];
        const sum = (key) => rest.reduce((total, tile) => total + tile[key], 0);
        column.count = sum("count");
        column.tiles = [{ kind, term: NONE, count: column.count, shown: sum("shown"), rest }];
      }
      columns.push({ ...column, width: pixels(column.count) });
    }
  }
  return columns;
}
