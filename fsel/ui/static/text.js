// Numbers in words, and the width of a text.
const whole = new Intl.NumberFormat("en").format;
const counted = (n, noun, plural = `${noun}s`) => `${whole(n)} ${n === 1 ? noun : plural}`;

const textWidth = (() => {
  const context = document.createElement("canvas").getContext("2d");
  const known = new Map();
  document.fonts.addEventListener("loadingdone", () => known.clear());
  // In pixels, at a font size of 1.
  return (text, family) => {
    if (!known.has(text)) {
      context.font = `100px ${family}`;
      known.set(text, context.measureText(text).width / 100);
    }
    return known.get(text);
  };
})();
