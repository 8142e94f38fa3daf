// The selection as it was made, a document or a term at a time. See report/replay.py for `story`.
function createReplay(map, story) {
  const byDocument = map.own.documentsPick;
  const count = byDocument ? map.documents : story.words.length;
  const foundAt = story.foundAt ?? story.words.map((_, place) => place);
  const newAt = Map.groupBy(story.words, (_, place) => foundAt[place]);
  const placeOf = new Map(story.words.map((word, place) => [word, place]));
  const number = (step) => story.numbers?.[step] ?? step + 1;
  const quoted = (words) => words.map((word) => `“${word}”`).join(" and ");

  function documentSentence(step) {
    const [row, term] = map.groups[story.groups[step]];
    const who = `Document ${whole(number(step))} (${map.rows[row].label})`;
    if (term === NONE) return `${who} has no term to offer, so it stays empty.`;
    const [pick, added] = [map.words[term], newAt.get(step) ?? []];
    if (!map.own.picksSeveral) return `${who} picks ${quoted([pick])}, which is ${added.length ? "new" : "already selected"}.`;
    return `${who} picks its best terms, led by ${quoted([pick])}. ${added.length ? `New: ${quoted(added)}.` : "None is new."}`;
  }

  function termSentence(step) {
    const covers = `It covers ${counted(story.newlyCovered[step], "document")} that had no term yet.`;
    return `Term ${whole(step + 1)} is ${quoted([story.words[step]])}. ${story.reasons[step] ?? covers}`;
  }

  return {
    count,
    isNew: (step) => newAt.has(step),
    sentence: byDocument ? documentSentence : termSentence,
    subject: (step) => (byDocument ? { kind: "document", name: String(number(step)) } : { kind: "word", name: story.words[step] }),
    tileAt: (step, at) => (byDocument ? at.tileOfGroup[story.groups[step]] : null),
    wordAt: (step) => (byDocument ? null : story.words[step]),

    tally(step) {
      const size = foundAt.filter((found) => found <= step).length;
      const covered = story.newlyCovered.slice(0, size).reduce((sum, documents) => sum + documents, 0);
      const when = step === count - 1 ? "In the end" : "So far";
      return `${when} ${map.own.label} has ${counted(size, "term")}, covering ${percent(covered / map.documents)} of all the documents.`;
    },

    // For `tilesAt`.
    played(step) {
      if (!byDocument) return (group, term, all) => ((term === NONE ? count - 1 : placeOf.get(map.words[term])) <= step ? all : 0);
      const seen = new Uint32Array(map.groups.length);
      for (let document = 0; document <= step; document++) seen[story.groups[document]]++;
      return (group) => seen[group];
    },

    // The first steps are slow enough to follow. Then it speeds up, so that any corpus ends within half a minute.
    pace(step) {
      if (count <= 20) return { milliseconds: 1400, steps: 1 };
      return { milliseconds: Math.max(50, 1200 * 0.8 ** step), steps: Math.ceil(Math.min((step + 1) / 25, count / 150)) };
    },
  };
}
