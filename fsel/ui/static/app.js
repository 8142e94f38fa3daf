// Two habits of the hand that Streamlit's widgets don't allow for. This may be run again, so it acts only once.
if (!window.fselListens) {
  window.fselListens = true;

  // A click takes a chip off, and the next chip moves into its place. The rest of a double click must not reach it.
  let beganOnChip = false;
  document.addEventListener("click", (event) => {
    if (event.detail <= 1) {
      beganOnChip = Boolean(event.target.closest('[class*="st-key-chip-"]'));
    } else if (beganOnChip) {
      event.stopPropagation();
    }
  }, true);

  // A box sends its text when it loses the focus. Esc in a dialog would remove the box before that.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target.matches('[role="dialog"] input[type="text"]')) {
      event.target.blur();
    }
  }, true);
}
