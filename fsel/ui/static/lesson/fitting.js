// A clicker can't scroll and a phone shows little, so tables shrink to fit, and what a step lights is brought into view.
function fitTables(root, stage, isPresenting) {
  const SMALLEST_TYPE = 11;
  stage.style.removeProperty("--fit");
  const tables = [...stage.querySelectorAll(".matrix")];
  if (!tables.length) return;
  const widths = tables.map((table) => table.offsetWidth + 4);
  const rooms = tables.map((table) => table.parentElement.clientWidth);
  const sum = (numbers) => numbers.reduce((total, number) => total + number);
  const shares = isNarrow(root) ? rooms.map((room, i) => room / widths[i]) : [sum(rooms) / sum(widths)];
  if (isPresenting && !isNarrow(root)) {
    shares.push(...tables.map((table) => (innerHeight - table.getBoundingClientRect().top - 8) / table.offsetHeight));
  }
  if (Math.min(...shares) > 0.998) return;
  const least = SMALLEST_TYPE / parseFloat(getComputedStyle(tables[0]).fontSize);
  stage.style.setProperty("--fit", Math.min(1, Math.max(0.96 * Math.min(...shares), least))); // borders don't shrink
}

// Its lines wrap anew at each size, so the size is found by trying.
function fitPanel(root, stage, isPresenting) {
  stage.style.removeProperty("--panel-fit");
  const panel = stage.querySelector("aside");
  if (!panel || !isPresenting || isNarrow(root)) return;
  for (let fit = 0.9; fit > 0.45 && panel.getBoundingClientRect().bottom > innerHeight; fit -= 0.1) {
    stage.style.setProperty("--panel-fit", fit);
  }
}

// The server draws the verdict below the lesson. It is lifted onto the empty stage, so that the buttons stay where they were.
function lendStage(root, stage) {
  if (!root.matches(".served")) return;
  stage.style.setProperty("--served-height", `${document.querySelector(".st-key-on-the-stage")?.offsetHeight ?? 0}px`);
  const lift = root.getBoundingClientRect().bottom - stage.getBoundingClientRect().top;
  document.documentElement.style.setProperty("--lift", `${lift}px`);
}

function bringIntoView(root, nav, stage) {
  if (!isNarrow(root)) return;
  centre(nav.querySelector("[aria-current]"), nav);
  const lit = ["tr.lit .winner", "tr.lit .one", "td.lit", "tr.lit"].map((part) => stage.querySelector(part)).find(Boolean);
  for (const box of stage.querySelectorAll(".scroll:has(caption)")) box.scrollLeft = box.scrollWidth; // its marks
  if (lit?.closest(".scroll")) centre(lit, lit.closest(".scroll"));
  (lit?.closest("tr.lit") ? lit : root).scrollIntoView({ block: lit?.closest("tr.lit") ? "nearest" : "start", inline: "nearest" });
}

function centre(node, box) {
  const [inner, outer] = [node, box].map((each) => each.getBoundingClientRect());
  box.scrollLeft += inner.left + inner.width / 2 - (outer.left + outer.width / 2);
}
