// One class against another. Across is how many times commoner a word is on one side, and up is how common it is there.
// The words are the marks, so that the chart can be read from the back of a room.
function drawContrast({ points, labels, names, first, second }, lit, { width, height, font }) {
  if (!points.length) return el("p", { class: "muted" }, "There is nothing to draw.");
  const type = Math.max(14, Math.min(width / 52, height / 25)); // in pixels
  const area = { left: 3.4 * type, right: width - 6, top: 1.9 * type, bottom: height - 1.7 * type };
  const [least, most] = [Math.min(1 / 3, ...points.map((point) => point.times)), Math.max(3, ...points.map((point) => point.times))];
  const [lowest, highest] = [Math.min(...points.map((point) => point.share)) / 1.2, Math.max(...points.map((point) => point.share)) * 1.2];
  const between = (value, from, to) => Math.log(value / from) / Math.log(to / from);
  // The first class is on the left, as in the menus above the chart.
  const x = (times) => area.right - 2.5 * type - (area.right - area.left - 5 * type) * between(times, least, most);
  const y = (share) => area.bottom - (area.bottom - area.top) * between(share, lowest, highest);

  const marks = points.map((point) => ({ ...point, x: x(point.times), y: y(point.share), isLit: lit.includes(point.term) }));
  const words = placeWords(marks, area, x(1), type, font);
  const text = (content, attributes) => svg("text", attributes, content);
  const timesTicks = [1, ...[3, 10, 30, 100, 1000].flatMap((times) => [times, 1 / times])].filter((times) => least <= times && times <= most && (times === 1 || Math.abs(x(times) - x(1)) > 3.6 * type));
  const shareTicks = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100].filter((tick) => lowest <= tick / 100 && tick / 100 <= highest);
  const within = (side) => names[side === "second" && second !== null ? second : first];
  const opens = (mark) => ({ "data-kind": "word", "data-name": mark.term, "data-within": within(mark.side) });
  const about = (mark) => svg("title", {}, [mark.term, mark.about, mark.warning].filter(Boolean).join("\n"));

  return svg("svg", { width, height, role: "group", "aria-label": `${labels[0]} against ${labels[1]}`, style: `font-size: ${0.85 * type}px` },
    svg("g", { class: "axes" },
      svg("path", { d: `M${area.left} ${area.top}V${area.bottom}H${area.right}M${x(1)} ${area.top}V${area.bottom}` }),
      timesTicks.map((times) => text(times === 1 ? "as common" : `${Math.round(Math.max(times, 1 / times))}×`, { x: x(times), y: area.bottom + 1.2 * type, "text-anchor": "middle" })),
      shareTicks.map((tick) => text(`${tick}%`, { x: area.left - 5, y: y(tick / 100) + 5, "text-anchor": "end" })),
      text("Share that has it", { transform: `translate(${0.7 * type} ${(area.top + area.bottom) / 2}) rotate(-90)`, "text-anchor": "middle" })),
    text(`← Commoner in ${labels[0]}`, { class: "side first", x: area.left, y: 1.2 * type }),
    text(`Commoner in ${labels[1]} →`, { class: "side second", x: area.right, y: (isNarrowChart(width) ? 2.3 : 1.2) * type, "text-anchor": "end" }),
    svg("g", {}, marks.map((mark) => svg("circle", { class: mark.side, cx: mark.x.toFixed(1), cy: mark.y.toFixed(1), r: 3, ...opens(mark) }, about(mark)))),
    svg("path", { class: "threads", d: words.map(threadOf).join("") }),
    svg("g", { class: "names" }, words.map((word) =>
      svg("text", { class: classes({ [word.side]: true, lit: word.isLit, strong: word.isStrong }), x: word.left + 2, y: word.bottom - 0.28 * word.size, style: `font-size: ${word.size.toFixed(1)}px`, tabindex: 0, role: "button", ...opens(word) }, word.text, about(word)))));
}

const threadOf = ({ x, y, left, right, top, bottom }) => `M${x} ${y}L${Math.min(Math.max(x, left), right)} ${Math.min(Math.max(y, top), bottom)}`;
const isNarrowChart = (width) => width < 560;

// The sides take turns, each with its strongest word. A word goes beside its point, on its own side of the middle,
// wherever it covers no other word. The strongest may move further off, on a thread. The rest stay points.
function placeWords(marks, area, middle, type, font) {
  const STRONG = 4, NEVER_LEFT_OUT = 12, LONGEST = 26;
  const ranked = ["first", "second", "shared"].flatMap((side) => marks.filter((mark) => mark.side === side).map((mark, rank) => ({ ...mark, rank })));
  ranked.sort((a, b) => b.isLit - a.isLit || a.rank - b.rank);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const placed = [];
  for (const mark of ranked) {
    const isStrong = mark.rank < STRONG && mark.side !== "shared";
    const size = isStrong ? 1.25 * type : type;
    const text = (mark.warning ? `${WARNING} ` : "") + (mark.term.length > LONGEST ? `${mark.term.slice(0, LONGEST - 1)}…` : mark.term);
    const [wide, tall] = [size * textWidth(text, font) * (isStrong ? 1.08 : 1) + 7, 1.08 * size];
    const corners = [[2, -tall / 2], [-wide - 2, -tall / 2], [-wide / 2, -tall - 2], [-wide / 2, 2], [0, -tall], [-wide, -tall], [0, 0], [-wide, 0]];
    for (let away = 1; mark.rank < NEVER_LEFT_OUT && away <= 5; away++) {
      corners.push(...corners.slice(0, 8).map(([dx, dy]) => [dx + (dx + wide / 2 > 0 ? 1 : -1) * away * tall, dy + Math.sign(dy + tall / 2) * away * 0.6 * tall]));
    }
    const [left, right] = { first: [area.left, middle], second: [middle, area.right], shared: [area.left, area.right] }[mark.side];
    const box = corners
      .map(([dx, dy]) => ({ left: mark.x + dx, right: mark.x + dx + wide, top: mark.y + dy, bottom: mark.y + dy + tall }))
      .find((box) => box.left >= left && box.right <= right && box.top >= area.top - tall / 2 && box.bottom <= area.bottom && !placed.some((other) => overlap(box, other)));
    if (box) placed.push({ ...mark, ...box, text, size, isStrong });
  }
  return placed;
}
