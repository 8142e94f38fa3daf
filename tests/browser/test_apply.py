"""Apply's chart and its progress, which only a browser can click and watch."""

import json
import re

from playwright.sync_api import expect

from benchmarks.serving import serve
from tests.browser.test_workbench import saved


def test_the_best_model_so_far_outlasts_a_cancel_and_a_click_chooses_its_size(
    visitor, benchmark_corpus, tmp_path
):
    benchmark_corpus("webkb")
    with serve() as (url, _):
        page = visitor(f"{url}/apply?corpus=webkb&folds=20")
        expect(page.get_by_text("The best so far")).to_be_visible(timeout=120_000)
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_role("button", name="Train it again")).to_be_visible()
        expect(page.get_by_text("Click the chart")).to_be_visible()

        point = page.locator(".fsel-chart .scatterlayer .trace").first.locator(".point").last
        expect(point).to_be_visible()
        box = point.bounding_box()
        page.mouse.click(box["x"] + 3, box["y"] - 40)  # anywhere above it will do
        expect(page.get_by_text(re.compile("so far: 5 terms sort"))).to_be_visible()
        assert "model_terms=5" in page.url
        assert len(json.loads(saved(page, "Model (JSON)", tmp_path).read_bytes())["terms"]) == 5
        page.close()
