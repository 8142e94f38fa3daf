// VR's n, on a scale of ratios so that both 5 and 5,000 are in reach, with a box for an exact number.
function createSlider(onChange) {
  let stops = [];
  let sameSize = null;
  const range = el("input", { type: "range", min: 0, "aria-label": "VR's number of terms", oninput: () => onChange(stops[range.value]) });
  const box = el("input", { type: "number", "aria-label": "VR's exact number of terms", onchange: typed });
  const reset = button("Same size", () => onChange(sameSize));
  const node = el("div", { class: "row slider" }, el("span", {}, "VR's terms"), range, box, reset);

  function typed() {
    const n = Math.min(stops.at(-1), Math.max(stops[0], Math.round(box.valueAsNumber) || sameSize));
    box.value = n;
    onChange(n);
  }

  return {
    node,
    setScale(least, most, same) {
      const wanted = new Set([least, most, Math.min(most, Math.max(least, same))]);
      for (let n = least; n < most; n = Math.max(n + 1, Math.round(n * 1.04))) wanted.add(n);
      stops = [...wanted].sort((a, b) => a - b);
      sameSize = same;
      range.max = stops.length - 1;
      Object.assign(box, { min: least, max: most });
    },
    show(n, canReset) {
      range.value = Math.max(0, stops.findIndex((stop) => stop >= n));
      range.setAttribute("aria-valuetext", counted(n, "term"));
      if (!box.matches(":focus")) box.value = n;
      reset.classList.toggle("idle", !canReset);
    },
  };
}
