"""An analyst's work, across deletions, restarts and reloads, with a real workspace."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import KEY, serve, settle
from tests.browser.test_workbench import go, tab, upload
from tests.messages import support_messages


@pytest.fixture
def files(tmp_path):
    for seed, name in enumerate(("first.csv", "second.csv", "third.csv")):
        support_messages(seed=seed).to_csv(tmp_path / name, index=False)
    return tmp_path


def button(page, name):
    return page.get_by_role("button", name=name)


def pick(page, menu, option):
    chosen(page, menu).click()
    page.get_by_role("option", name=option, exact=True).click()


def chosen(page, menu):
    return page.locator(f":is(.st-key-setup-{menu}, [class*=st-key-setup-{menu}--]) input").first


def ban(page, words):
    go(page, "Explore")
    button(page, "What if").click()
    page.get_by_label("Ban words").fill(words)
    page.keyboard.press("Enter")
    expect(button(page, f"Banned: {words.split(',')[0]}")).to_be_visible()


def add_corpus(page, path):
    go(page, "Corpus")
    expect(page.get_by_text("Upload a corpus")).to_be_visible()
    upload(page, path)
    expect(page.get_by_text(f"{path.name} has 300 documents")).to_be_visible()


def test_no_work_is_lost(visitor, files, benchmark_corpus):
    benchmark_corpus("webkb")
    workspace = {"FSEL_WORKSPACE": str(files / "workspace")}
    with serve(env=workspace) as (url, _):
        page = visitor(f"{url}/corpus?key={KEY}")

        # A deleted upload's run can't be opened, and gives its settings to no other file.
        add_corpus(page, files / "second.csv")
        ban(page, "urgent")
        add_corpus(page, files / "first.csv")
        ban(page, "card")
        go(page, "Compare")
        expect(page.get_by_text("Take it away")).to_be_visible()
        button(page, "Saved work").click()
        tab(page, "Files")
        page.get_by_role("dialog").get_by_role("button", name="Delete").first.click()
        button(page, "Delete it for good").click()
        expect(chosen(page, "corpus")).not_to_have_value(re.compile("first"))
        tab(page, "Runs")
        run = page.locator('[data-testid="stHorizontalBlock"]', has=page.get_by_placeholder("on first.csv"))
        expect(run.get_by_role("button", name="Open").first).to_be_disabled()
        page.keyboard.press("Escape")
        add_corpus(page, files / "second.csv")
        expect(button(page, "Banned:")).to_have_text(["Banned: urgent ✕"])

        # Each corpus keeps its own methods.
        go(page, "Apply")
        pick(page, "model", "VR")
        chosen(page, "n_features").fill("17")
        page.keyboard.press("Enter")
        expect(page.get_by_text("on 17 terms from VR")).to_be_visible()
        pick(page, "corpus", "webkb")
        expect(page.get_by_text("4,199 documents")).to_be_visible()
        pick(page, "model", "ALOFT")
        expect(page.get_by_text("terms from ALOFT")).to_be_visible()
        ban(page, "course")
        go(page, "Apply")
        expect(page.get_by_text("Hand it over")).to_be_visible()
        pick(page, "corpus", "second.csv (uploaded)")
        expect(page.get_by_text("on 17 terms from VR")).to_be_visible()

        # Files under "+ Corpora", and their study, outlast a reload.
        go(page, "Compare")
        button(page, "+ Corpora").click()
        upload(page, files / "third.csv")
        expect(button(page, "Run on 2 corpora")).to_be_visible()
        page.keyboard.press("Escape")
        button(page, "Run on 2 corpora").click()
        expect(button(page, "Table (LaTeX)")).to_be_visible()
        page.reload()
        expect(button(page, "Table (LaTeX)")).to_be_visible()
        expect(button(page, "+ 1 corpus")).to_be_visible()
        page.close()

    # The next day, a recorded run sets the ban on webkb aside.
    with serve(env=workspace) as (url, _):
        page = visitor(f"{url}/papers?key={KEY}")
        tab(page, "Beyond the papers (recorded)")
        button(page, "Train live on Apply: webkb").click()
        expect(page.get_by_text("set aside: the ban on “course”")).to_be_visible()
        expect(button(page, "Undo")).to_be_visible()
        button(page, "Bring them back").click()
        expect(button(page, "Banned: course")).to_be_visible()
        page.close()


def test_a_double_click_takes_off_one_chip_and_esc_keeps_a_runs_name(visitor, tmp_path):
    with serve(env={"FSEL_WORKSPACE": str(tmp_path)}) as (url, _):
        page = visitor(f"{url}/compare?key={KEY}&corpus=toy&banned=w1&banned=w3&banned=w5")
        expect(page.get_by_text("Take it away")).to_be_visible()
        button(page, "Banned: w1").hover()
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect(button(page, "Banned: w1")).to_have_count(0)  # so the next chip is under the pointer
        button(page, "Saved work").click()
        expect(page.locator('[class*="st-key-chip-"] button')).to_have_count(2)

        page.get_by_label("Name of the run").first.fill("My best")
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
        button(page, "Saved work").click()
        expect(page.get_by_label("Name of the run").first).to_have_value("My best")
        page.close()


def test_the_lessons_summary_has_its_verdict_after_a_reload(url, visitor):
    page = visitor(f"{url}/?chapter=summary")
    expect(page.get_by_text(re.compile(r"On scipy-docs.*\d%"))).to_be_visible()


def test_an_undone_setting_stays_undone_though_its_popover_is_closed(visitor):
    with serve() as (url, _):
        page = visitor(f"{url}/compare?corpus=toy")
        menu = page.get_by_test_id("stPopoverBody")
        for popover, choice, parameter in (
            ("More", "Also score all terms", "all_terms"),
            ("+ Corpora", "scipy-docs", "also_on"),
        ):
            button(page, popover).click()
            settle(page, menu.get_by_text(choice).click)
            assert parameter in page.url
            page.keyboard.press("Escape")
            expect(menu).to_be_hidden()
            settle(page, button(page, "Undo").click)
            undone = page.url
            page.get_by_role("button", name=re.compile("^Remove (VR|Naive Bayes)")).first.click()
            expect(page).not_to_have_url(undone, timeout=60_000)  # that run may be too short to be seen
            assert parameter not in page.url
