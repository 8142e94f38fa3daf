// The visitor's place in the story lives in the URL, so that a link, a reload or a dropped connection returns to it.
// The server owns the other parameters, and its writes drop these, so they are put back whenever they go missing.
function readPlace() {
  const query = new URLSearchParams(location.search);
  return {
    chapter: query.get("chapter"), // or else Python says where to begin
    step: Number(query.get("step") ?? 0),
    predict: query.get("predict") === "1",
    present: query.get("present") === "1",
  };
}

function writePlace(place) {
  const url = new URL(location.href);
  const wanted = { chapter: place.chapter, step: place.step, predict: place.predict ? 1 : null, present: place.present ? 1 : null };
  for (const [name, value] of Object.entries(wanted)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  if (url.href === location.href) return;
  try {
    history.replaceState(history.state, "", url);
  } catch {
    // A sandboxed frame may not change its URL, and browsers limit how often a page may.
  }
}
