// Loads Plotly from fsel's own server, once for the whole page.
function loadPlotly() {
  window.fselPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "fsel/plotly.min.js", onload: resolve });
    script.onerror = () => {
      window.fselPlotly = null;
      reject(new Error("The chart library did not load."));
    };
    document.head.append(script);
  });
  return window.fselPlotly;
}
