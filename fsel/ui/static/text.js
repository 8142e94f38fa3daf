// Numbers in words, and the width of a text.
const whole = new Intl.NumberFormat("en").format;
const counted = (n, noun, plural = `${noun}s`) => `${whole(n)} ${n === 1 ? noun : plural}`;

const textWidth = (() => {
  const context = document.createElement("canvas").getContext("2d");
  const known = new Map();
  let measuredIn;
  document.fonts.addEventListener("loadingdone", () => (known.clear(), (measuredIn = null)));
  // In pixels, at a font size of 1.
  return (text, family) => {
    if (!known.has(text)) {
      if (family !== measuredIn) context.font = `100px ${(measuredIn = family)}`; // which is slow
      known.set(text, context.measureText(text).width / 100);
    }
    return known.get(text);
  };
})();
