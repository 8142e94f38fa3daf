// A Plotly chart that is updated in place, so that it keeps its zoom while results come in.
function createChart(parent) {
  const node = parent.appendChild(document.createElement("div"));
  node.className = "fsel-chart";
  node.setAttribute("role", "figure");
  const ROOM_FOR_A_CAPTION = 56;
  let host;
  let drawn = "";

  async function draw() {
    await loadPlotly();
    const { figure, name, description, clickable } = host.data;
    const style = getComputedStyle(node);
    const [ink, paper] = ["--st-text-color", "--st-background-color"].map((key) => style.getPropertyValue(key).trim());
    const isPresented = document.documentElement.classList.contains("fsel-present") && node.clientWidth > 760;
    const scale = isPresented ? Math.max(1.3, innerHeight / 560) : 1;
    const room = isPresented ? Math.max(260, innerHeight - node.getBoundingClientRect().top - node.closest("[data-testid=stMain]").scrollTop - ROOM_FOR_A_CAPTION) : Infinity;
    const height = Math.round(Math.min(figure.layout.height * scale, room));
    const state = JSON.stringify([figure, ink, scale, height, node.clientWidth]);
    if (state === drawn || !node.clientWidth) return;
    const isFirst = !drawn;
    drawn = state;
    const axis = { gridcolor: "rgba(128,128,128,0.2)", zeroline: false, automargin: true };
    const legend = { bgcolor: "rgba(0,0,0,0)" }; // or it cuts off the label of a point at the top
    const template = { layout: { xaxis: axis, yaxis: axis, legend, paper_bgcolor: paper, plot_bgcolor: paper, modebar: { bgcolor: paper, color: ink } } };
    const font = { color: ink, family: style.fontFamily, size: 14 * scale };
    const layout = { ...structuredClone(figure.layout), template, font, uirevision: name, width: node.clientWidth, height };
    const save = (format, icon) => ({
      name: `Download as ${format.toUpperCase()}`,
      icon,
      click: () => Plotly.downloadImage(node, { format, filename: name, scale: 2, width: layout.width, height: layout.height }),
    });
    const modeBarButtons = [[save("png", Plotly.Icons.camera), save("svg", Plotly.Icons.disk), "resetScale2d"]];
    node.setAttribute("aria-label", description);
    node.style.minHeight = `${layout.height}px`;
    const traces = structuredClone(figure.data);
    for (const { marker } of traces) if (marker?.size) marker.size *= scale;
    const displayModeBar = matchMedia("(pointer: coarse)").matches ? false : "hover"; // on a phone it would cover the legend
    await Plotly.react(node, traces, layout, { displaylogo: false, displayModeBar, modeBarButtons, showTips: false });
    if (isFirst && clickable) node.on("plotly_click", ({ points: [point] }) => host.setTriggerValue("point", [point.x, point.y]));
  }

  // Neither a change of theme nor the presenter view tells a component, so it looks for itself.
  const watcher = setInterval(() => {
    if (node.isConnected) return window.Plotly && draw();
    clearInterval(watcher);
    window.Plotly?.purge(node);
  }, 400);

  return (component) => {
    host = component;
    node.style.minHeight ||= `${component.data.figure.layout.height}px`;
    draw();
  };
}

function mount(component) {
  (component.parentElement.chart ??= createChart(component.parentElement))(component);
}
