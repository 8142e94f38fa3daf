import re
import time

import psutil
from playwright.sync_api import expect

from benchmarks.serving import serve

LONG = "classifiers=lr,svm,knn&fefs=bns,cdm,chi,ig,mor,gini&selectors=aloft,vr,l1,residual&folds=20&setting=paper"


def button(page, name):
    return page.get_by_role("button", name=name)


def workers_are_busy(server):
    def seconds():
        return {child.pid: child.cpu_times().user for child in psutil.Process(server.pid).children()}

    before = seconds()
    time.sleep(1.5)
    return any(spent - before.get(pid, 0) > 0.3 for pid, spent in seconds().items())


def test_a_slow_selection_shows_progress_can_be_cancelled_and_stops_when_it_is_not_wanted(
    visitor, benchmark_corpus
):
    benchmark_corpus("20ng-bydate")
    with serve() as (url, server):
        page = visitor(f"{url}/explore?corpus=20ng-bydate&selector=residual&n_features=2000")
        running = page.get_by_text(re.compile(r"Selecting with Residual\. Running: \d+%"))
        expect(running).to_be_visible()
        button(page, "Cancel").click()
        expect(page.get_by_text("Selecting with Residual was cancelled")).to_be_visible()
        assert not workers_are_busy(server)

        button(page, "Start again").click()
        expect(running).to_be_visible()
        assert workers_are_busy(server)
        page.get_by_role("combobox", name="Selector").click()
        page.get_by_role("option", name="ALOFT", exact=True).click()
        expect(page.get_by_text("ALOFT leaves none")).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        assert not workers_are_busy(server)


def test_the_map_does_not_wait_for_a_slow_f1_which_can_be_cancelled(visitor, benchmark_corpus):
    benchmark_corpus("20ng-bydate")
    with serve() as (url, server):
        page = visitor(f"{url}/explore?corpus=20ng-bydate&selector=residual&n_features=300")
        expect(page.get_by_text("With 300 terms each")).to_be_visible()
        expect(page.locator(".st-key-background")).to_contain_text("Cross-validating")
        button(page, "Cancel").click()
        expect(page.get_by_text("The cross-validation was cancelled")).to_be_visible()
        assert not workers_are_busy(server)
        button(page, "Start again").click()
        expect(page.locator(".st-key-background")).to_contain_text("Cross-validating")


def test_a_second_visitors_run_starts_beside_two_long_ones(visitor):
    with serve() as (url, _):
        ann = visitor(f"{url}/compare?{LONG}")
        button(ann, "Run the comparison").click()
        expect(button(ann, "Cancel")).to_be_visible()
        ann.get_by_role("link", name="Class-specific", exact=True).click()
        ann.get_by_role("tab", name="Against baselines").click()
        button(ann, "Run 20 folds").click()
        running = ann.locator(".st-key-running").get_by_role("progressbar")
        expect(running).to_have_count(2)

        bob = visitor(f"{url}/compare?corpus=toy&classifiers=ensemble")
        button(bob, "Run the comparison").click()
        expect(bob.get_by_text("Beyond chance?")).to_be_visible()
        assert running.count() == 2


def test_charts_draw_behind_a_proxy_path(visitor):
    with serve(env={"STREAMLIT_SERVER_BASE_URL_PATH": "tools/fsel"}) as (url, _):
        page = visitor(f"{url}/tools/fsel/papers")
        expect(page.locator(".fsel-chart .point").first).to_be_visible()
        page.goto(f"{url}/tools/fsel/lesson?chapter=real")
        expect(page.locator(".fsel-chart .point").first).to_be_visible()
