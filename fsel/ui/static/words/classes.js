// Each class's words: a row for each class, with those for it and those against it.
function drawClasses({ rows, isRoomy, none, noun }, lit, { width, font }) {
  const longestName = Math.max(...rows.map((row) => (isRoomy ? 17.5 : 15) * textWidth(row.name, font)));
  const nameWidth = Math.min(0.36 * width, Math.max(isRoomy ? 125 : 60, longestName + 12));
  const chip = (within) => ({ term, share, about, warning }) =>
    opener({ kind: "word", name: term, within }, { class: classes({ word: true, doubted: warning, lit: lit.includes(term) }), tabindex: 0, title: [term, about, warning].filter(Boolean).join("\n") },
      warning ? `${WARNING} ` : null, el("bdi", {}, term), isRoomy && el("small", {}, ` ${share}`));
  const drawRow = (row) =>
    el("tr", {},
      el("th", { scope: "row" },
        opener({ kind: "class", name: row.name }, { class: "link", tabindex: 0, title: `${row.name}: ${counted(row.size, "document")}` }, row.name),
        isRoomy && el("small", {}, counted(row.size, "document"))),
      el("td", {}, el("div", { class: "for" }, row.for.length ? row.for.map(chip(row.name)) : el("span", { class: "muted" }, none))),
      el("td", {}, el("div", { class: "against" }, row.against.map(chip(row.name)))));
  const heads = [noun[0].toUpperCase() + noun.slice(1), isRoomy ? "For it, with the share that has each" : "For it", "Against it"];
  return el("table", { class: classes({ classes: true, roomy: isRoomy, "two-lines": !isRoomy && rows.length <= 9 }), style: `--name-width: ${Math.ceil(nameWidth)}px` },
    el("thead", {}, el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head)))),
    el("tbody", {}, rows.map(drawRow)));
}
