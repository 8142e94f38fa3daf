// Each term's rank against the documents that picked it, with words on as many points as have room.
function drawRanks(view, width, height) {
  const { map, at } = view;
  const area = { left: 46, right: width - 10, top: 20, bottom: height - 34 };
  const lastRank = Math.max(10, at.n ?? 0, ...map.ranks.filter((_, term) => map.picksAtMost[term] || map.own.kept.has(term) || map.rival.kept.has(term)));
  const mostPicks = Math.max(2, ...map.picksAtMost, ...at.picks);
  const x = (rank) => area.left + 8 + ((area.right - area.left - 12) * Math.log(rank)) / Math.log(lastRank);
  const y = (picks) => (picks ? area.bottom - 30 - ((area.bottom - area.top - 36) * Math.log(picks)) / Math.log(mostPicks) : area.bottom - 6);

  const points = [];
  map.words.forEach((word, term) => {
    const [isOwn, isRivals] = [map.own, map.rival].map((side) => keeps(map, side, term, at.n));
    const isLit = view.isLit({ term });
    if ((!isOwn && !isRivals && !isLit) || map.ranks[term] > lastRank) return;
    const kind = isOwn === isRivals ? "both" : isOwn ? "own" : "rival";
    points.push({ word, kind, isLit, picks: at.picks[term], x: x(map.ranks[term]), y: y(at.picks[term]) });
  });

  const powers = (most) => [1, 10, 100, 1e3, 1e4, 1e5, 1e6].filter((power) => power <= most);
  const text = (content, attributes) => svg("text", attributes, content);
  const marks = (kind) => points.filter((point) => point.kind === kind).map((point) => MARKS[kind](point.x.toFixed(1), point.y.toFixed(1))).join("");
  const picked = map.own.picksSeveral ? "First pick of" : map.own.documentsPick ? "Picked by" : "Best term of";
  const labels = placeLabels(points, { ...area, right: width }, view.font);
  const description = `Each term's rank against how many documents have it on their tile. Named here: ${labels.map((label) => label.word).join(", ")}.`;
  const chart = svg("svg", { width, height, role: "img", "aria-label": description },
    svg("g", {}, at.n ? drawCut(map, at, area, x, y) : []),
    svg("g", { class: "axes" },
      svg("path", { d: `M${area.left} ${area.top}V${area.bottom}H${area.right}` }),
      powers(lastRank).map((rank) => text(whole(rank), { x: x(rank), y: area.bottom + 14, "text-anchor": "middle" })),
      [0, ...powers(mostPicks)].map((picks) => text(whole(picks), { x: area.left - 4, y: y(picks) + 4, "text-anchor": "end" })),
      text(`Rank by ${map.fef}`, { x: (area.left + area.right) / 2, y: height - 4, "text-anchor": "middle" }),
      text(picked, { x: 0, y: 11 })),
    ["both", "rival", "own"].map((kind) => svg("path", { class: `points ${kind}`, d: marks(kind) })),
    svg("g", {}, points.filter((point) => point.isLit).map((point) => svg("circle", { class: "ring", cx: point.x, cy: point.y, r: 6 }))),
    svg("g", { class: "labels" }, labels.map((label) =>
      text(label.word, { x: label.left + 1, y: label.bottom - 3, class: classes({ [label.kind]: true, lit: label.isLit }), "data-kind": "word", "data-name": label.word }))));
  return { chart, points };
}

// A shape for each kind, so that colour is not the only cue.
const MARKS = {
  both: (x, y) => `M${x} ${y}m-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0 -4.4 0`,
  own: (x, y) => `M${x} ${y}m0 -3.6l3.6 3.6l-3.6 3.6l-3.6 -3.6z`,
  rival: (x, y) => `M${x} ${y}m-2.4 -2.4h4.8v4.8h-4.8z`,
};

// VR's top n as a band. Its terms beyond those that were sent by name are a line, as no document picked them.
function drawCut(map, at, area, x, y) {
  const pinRanks = map.ranks.filter((_, term) => map.places[term] <= map.pins);
  let cut = at.n;
  while (cut > 0 && cut + pinRanks.filter((rank) => rank > cut).length > at.n) cut--;
  const edge = cut ? x(cut) + 3 : area.left;
  const pinsBeyond = at.n - cut;
  let name = `VR's top ${whole(cut)}`;
  if (pinsBeyond) name = cut ? `${name} and ${counted(pinsBeyond, "pin")}` : "VR has only the pins";
  const named = map.ranks.findIndex((rank, term) => rank !== term + 1);
  const lastNamed = named === NONE ? map.ranks.length : named;
  return [
    svg("rect", { class: "top-n", x: area.left, y: area.top, width: edge - area.left, height: area.bottom - area.top }),
    svg("text", { class: "top-n-name", x: Math.max(edge, area.left + 30 + 6 * name.length), y: area.top - 5, "text-anchor": "end" }, name),
    cut > lastNamed && svg("path", { class: "unnamed", d: `M${x(Math.max(1, lastNamed))} ${y(0)}H${x(cut)}` }),
  ];
}

// Greedily, the most telling words first. A word goes beside its point where it covers no other word, and no point.
function placeLabels(points, area, font) {
  const SIZE = 12, HEIGHT = 14, MOST_OF_A_KIND = { both: 26, own: 10, rival: 6 };
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const covers = (box, { x, y }) => box.left - 2 < x && x < box.right + 2 && box.top - 1 < y && y < box.bottom + 1;
  const byPicks = [...points].sort((a, b) => b.picks - a.picks);
  const ofKind = (kind, tried) => byPicks.filter((point) => point.kind === kind && !point.isLit).slice(0, tried);
  const [own, both, rival] = [ofKind("own", 30), ofKind("both", 70), ofKind("rival", 12)];
  const leaders = [...points.filter((point) => point.isLit), ...own.splice(0, 3), ...rival.splice(0, 1), ...both.splice(0, 4)];
  const placed = [];
  for (const point of [...leaders, ...own, ...rival, ...both]) {
    if (placed.filter((label) => label.kind === point.kind).length >= MOST_OF_A_KIND[point.kind]) continue;
    const width = SIZE * textWidth(point.word, font) * (point.isLit ? 1.12 : 1.03) + 3;
    const corners = [[4, -HEIGHT / 2], [-4 - width, -HEIGHT / 2], [-width / 2, -HEIGHT - 3], [2, -HEIGHT - 2], [-2 - width, -HEIGHT - 2], [-width / 2, 3]];
    const free = corners
      .map(([dx, dy]) => ({ ...point, left: point.x + dx, right: point.x + dx + width, top: point.y + dy, bottom: point.y + dy + HEIGHT }))
      .filter((box) => box.left >= area.left && box.right <= area.right && box.top >= area.top - 2 && box.bottom <= area.bottom)
      .filter((box) => !placed.some((other) => overlap(box, other)));
    const clear = free.find((box) => !points.some((other) => other !== point && covers(box, other)));
    const box = clear ?? (leaders.includes(point) && free[0]);
    if (box) placed.push(box);
  }
  return placed;
}

function drawRanksLegend({ own, rival }) {
  const key = (kind, text) =>
    el("span", { class: "key" }, svg("svg", { width: 10, height: 10, "aria-hidden": "true" }, svg("path", { class: `points ${kind}`, d: MARKS[kind](5, 5) })), text);
  return [el("h2", {}, "Terms kept by"), key("both", "both"), key("own", `${own.label} only`), key("rival", `${rival.label} only`)];
}

function nearestPoint(points, chart, { clientX, clientY }) {
  const { left, top } = chart.getBoundingClientRect();
  const distance = (point) => Math.hypot(left + point.x - clientX, top + point.y - clientY);
  return points.filter((point) => distance(point) < 12).sort((a, b) => distance(a) - distance(b))[0];
}
