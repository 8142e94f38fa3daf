import re
import sys

import pandas as pd
from playwright.sync_api import expect

import fsel
from benchmarks.serving import KEY, serve, settle
from tests.browser.test_workbench import go, saved, upload
from tests.messages import support_messages


def test_the_analysts_whole_job_survives_a_killed_server(browser, visitor, tmp_path):
    train, test = support_messages(), support_messages(90, seed=1)
    new = pd.DataFrame(
        {"id": ["007", "008", "009"], "text": ["=1+1 my card has expired", "", "<b>refund</b>"]}
    )
    for name, rows in (("train", train), ("test", test), ("new", new)):
        rows.to_csv(tmp_path / f"{name}.csv", index=False)
    command = [sys.executable, "-m", "fsel", "--no-browser", "--workspace", str(tmp_path / "kept"), "--port"]

    with serve(command) as (url, server):
        page = visitor(f"{url}/corpus?key={KEY}")
        upload(page, tmp_path / "train.csv")
        expect(page.get_by_text("train.csv has 300 documents")).to_be_visible()

        go(page, "Compare")
        adopt = page.get_by_role("button", name="Use VR with")
        size = int(re.search(r"\d+", adopt.inner_text())[0])
        settle(page, adopt.click)
        page.get_by_role("combobox", name="Test on").click()
        page.get_by_role("option", name="a test file").click()
        upload(page, tmp_path / "test.csv")
        matrix = fsel.vectorize(fsel.load(train))
        result = fsel.compare(matrix, ["aloft", "vr", "all"], n_features=size, test=fsel.load(test))
        expect(page.get_by_text(result.verdict())).to_be_visible()
        expect(page.get_by_role("button", name="Write the report")).to_be_attached()

        page.get_by_role("button", name="Saved work").click()
        settle(
            page,
            lambda: [
                page.get_by_role("textbox", name="Name of the run").first.fill("Final"),
                page.keyboard.press("Enter"),
            ],
        )
        settle(page, lambda: page.get_by_role("dialog").get_by_role("button", name="Close").click())

        go(page, "Apply")
        page.get_by_role("textbox", name="Type a text").fill("Hello <b>there</b>, the shop owes me a refund")
        page.get_by_role("button", name="Label it").click()
        expect(page.locator("mark", has_text="refund")).to_be_visible()
        expect(page.get_by_text("Hello <b>there</b>").last).to_be_visible()
        settle(page, lambda: upload(page, tmp_path / "new.csv"))
        labelled = saved(page, "Labelled rows (CSV)", tmp_path).read_bytes()
        rows = pd.read_csv(tmp_path / "new-labelled.csv", dtype=str, keep_default_na=False)
        assert rows.iloc[:, :3].to_numpy().tolist() == [
            ["007", "'=1+1 my card has expired", "card"],
            ["008", "", ""],
            ["009", "<b>refund</b>", "refund"],
        ]
        assert pd.read_excel(saved(page, "Excel", tmp_path), dtype=str).iloc[0, :2].tolist() == [*new.iloc[0]]
        settle(page, page.get_by_role("button", name="Write the report").click)
        report = saved(page, "Report (HTML)", tmp_path)
        server.kill()
        page.close()

    offline = visitor(report.as_uri())
    expect(offline.get_by_text(result.verdict()).first).to_be_visible()
    expect(offline.get_by_role("img", name="against the number of terms")).to_be_visible()

    with serve(command) as (url, _):
        page = visitor(f"{url}/compare?key={KEY}")
        expect(page.get_by_text(result.verdict())).to_be_visible()
        expect(page.get_by_role("button", name=f"Using VR with {size} terms")).to_be_visible()
        page.get_by_role("button", name="Saved work").click()
        names = page.get_by_role("textbox", name="Name of the run")
        expect(names).to_have_count(3)
        expect(names.first).to_have_value("Final")
        settle(page, lambda: page.get_by_role("dialog").get_by_role("button", name="Close").click())
        go(page, "Apply")
        expect(page.get_by_text("of unseen documents correctly")).to_be_visible()
        assert saved(page, "Labelled rows (CSV)", tmp_path).read_bytes() == labelled
        page.close()
