import re

import pandas as pd
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.serving import KEY, serve, settle
from tests.browser.test_visitor import add_corpus, button, go
from tests.browser.test_workbench import saved
from tests.messages import WRONG_LABELS, mislabelled_messages


def choose(page, menu, *options):
    for option in options:
        page.get_by_role("combobox", name=re.compile(f"(^|\\. ){menu}$")).click()
        page.keyboard.type(option)
        page.get_by_role("option", name=option).click()


def test_a_corpus_is_mended_and_handed_over_after_a_restart(visitor, tmp_path):
    rows = mislabelled_messages().assign(desk=lambda rows: ["north", "north", "south", "north", "north"] * 60)
    rows.loc[WRONG_LABELS[0], "text"] += " <img src=x>"
    rows.to_csv(tmp_path / "rows.csv", index=False)
    workspace = {"FSEL_WORKSPACE": str(tmp_path / "workspace")}

    with serve(env=workspace) as (url, server):
        page = visitor(f"{url}/corpus?key={KEY}")
        add_corpus(page, tmp_path / "rows.csv")
        button(page, "Classes").click()
        choose(page, "Classes", "refund", "transfer")
        page.get_by_label("Their new name").fill("money")
        button(page, "Merge or rename").click()
        expect(page.get_by_text("300 documents in 2 classes")).to_be_visible()

        button(page, re.compile("^Rows")).click()
        settle(page, lambda: choose(page, "Column", "desk"))
        choose(page, "Values", "north")
        expect(page.get_by_text("That keeps 240 of 300")).to_be_visible()
        button(page, "Keep these rows").click()
        expect(page.get_by_text("240 documents in 2 classes")).to_be_visible()

        go(page, "Explore")
        button(page, "What if").click()
        page.get_by_label("Ban words").fill("h*")
        page.keyboard.press("Enter")
        panel = page.get_by_role("region", name="Details")
        expect(panel).to_contain_text("matches 2 terms")
        panel.get_by_role("button", name="Ban", exact=True).click()
        expect(panel).to_contain_text("You have banned “h*”")
        button(page, "What if").click()
        page.get_by_label("Count as one term").fill("iban, wire")
        page.get_by_label("The group's name").fill("bank")
        page.keyboard.press("Enter")
        expect(panel).to_contain_text("grouped “bank=iban,wire”")

        go(page, "Corpus")
        button(page, "Review labels").click()
        expect(page.locator(".card mark.for-suggested").first).to_be_visible()
        assert Axe().run(page, ".stBidiComponentIsolated").violations_count == 0
        for key in "aa1A1kxu":  # with no pause between them
            expect(page.locator(".card")).to_be_visible()
            page.keyboard.press(key)
        expect(page.get_by_text("So far: 5 changed and 1 kept.", exact=True)).to_be_visible()
        server.kill()
        page.close()

    with serve(env=workspace) as (url, _):
        page = visitor(f"{url}/corpus?key={KEY}")
        for chip in ("→ money", "Reviewed: 6", "desk=north", "bank=iban,wire", "h*"):
            expect(button(page, chip)).to_be_visible()
        button(page, "Review labels").click()
        expect(page.get_by_text("Against the labels as they came")).to_be_visible()
        corrected = pd.read_csv(saved(page, "Corrected file", tmp_path), dtype=str, keep_default_na=False)
        page.close()

    expected = rows.replace({"label": {"refund": "money", "transfer": "money"}}).assign(label_old=rows.label)
    expected.loc[list(WRONG_LABELS), "label"] = "card"
    assert corrected.drop(columns="review").equals(expected)
    assert tuple(corrected.index[corrected.review == "changed"]) == WRONG_LABELS


def test_the_summary_leads_to_the_rooms_own_list(url, visitor):
    page = visitor(f"{url}/?chapter=summary")
    button(page, "Your turn").click()
    page.get_by_label("Your words").fill("filter, matrix, distribution")
    button(page, "Try them").click()
    expect(page.get_by_role("region", name="Details")).to_contain_text("VR, 3 terms")
