// The map's sentences. They are made here, and not in Python, because the slider changes their numbers.
const percent = (share) => (share >= 1 ? "100%" : `${(100 * Math.min(share, 0.999)).toFixed(1)}%`);

// The side that leaves more documents empty comes first.
function headline(map, { own, rival }) {
  const [first, second] = own.empty > rival.empty ? [own, rival] : [rival, own];
  const isSameSize = own.size === rival.size;
  const opening = `With ${counted(first.size, "term")}${isSameSize ? " each" : ""}`;
  const documents = counted(map.documents, "document");
  const sized = (side) => `${side.label} with ${counted(side.size, "term")}`;
  if (isSameSize && !first.empty) return `${opening}, ${own.label} and ${rival.label} both cover all ${documents}.`;
  if (!first.empty) return `${sized(own)} and ${sized(rival)} both cover all ${documents}.`;
  if (!own.size && !rival.size) return `Every term is banned, so all ${documents} are empty, and a classifier can only guess.`;
  const worse = `${opening}, ${first.label} leaves ${whole(first.empty)} of ${documents} with no term.`;
  const excuse = second.documentsPick ? ", with none to pick" : "";
  const better = `${second.label} leaves ${second.empty ? whole(second.empty) + excuse : "none"}.`;
  return isSameSize ? `${worse} ${better}` : `${worse} With ${counted(second.size, "term")}, ${better}`;
}

function eachSide({ own, rival }, figure) {
  return [own, rival].map((side) => `${side.label} ${figure(side)}`).join(", ");
}
