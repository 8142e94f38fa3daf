import pytest
from plotly.offline import get_plotlyjs

from fsel.registry import BLUE
from fsel.report.charts import PERCENT, Figure, line


@pytest.mark.parametrize("shares", [[0.922, 0.939], [0.9, 0.901], [0.3, 0.8]])
def test_each_tick_of_a_narrow_axis_says_where_it_stands(visitor, shares):
    page = visitor("about:blank")
    page.add_script_tag(content=get_plotlyjs())
    figure = Figure("", "", [line("", [0, 1], shares, BLUE)], {}, PERCENT, 380)
    page.evaluate("async figure => { await Plotly.newPlot(document.body, figure) }", figure.plotly())
    ticks = page.locator(".ytick text").evaluate_all("ticks => ticks.map(t => [t.textContent, t.__data__.x])")
    assert len(ticks) > 2
    for label, share in ticks:
        assert float(label.removesuffix("%")) == pytest.approx(100 * share)
