import re
import subprocess
import sys
from xml.etree import ElementTree

from playwright.sync_api import expect


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def upload(page, path):
    box = page.locator("input[type=file]")
    expect(box).to_have_count(1)  # the box of the last upload stays on the page until the run ends
    box.set_input_files(path)


def saved(page, label, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_upload_ban_export_and_reopen(url, visitor, samples, tmp_path):
    page = visitor(f"{url}/corpus")
    upload(page, samples / "clean.csv")
    expect(page.get_by_text("clean.csv has 8 documents in 2 classes")).to_be_visible()
    go(page, "Explore")
    page.locator(".tile", has_text="beans").click()
    expect(page.get_by_text("“beans” is selected")).to_be_visible()
    page.get_by_role("button", name="Ban", exact=True).click()
    expect(page.get_by_text("Lost: 1 term")).to_be_visible()
    unfold(page, "Export")
    f1 = re.search(r"accuracy ([\d.]+)", page.get_by_text(re.compile("terms, accuracy")).inner_text())[1]
    terms = [
        line.split(",")[0]
        for line in saved(page, "Terms (CSV)", tmp_path).read_text("utf-8-sig").splitlines()[1:]
    ]
    experiment = saved(page, "Experiment (JSON)", tmp_path)

    code = page.locator("pre code").inner_text()
    printed = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code],
        cwd=samples,
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    assert "beans" not in terms
    assert printed.splitlines()[0] == str(terms)
    assert float(re.search(r" micro_f1 +([\d.]+)", printed)[1]) == float(f1)

    later = visitor(f"{url}/corpus")
    upload(later, experiment)
    expect(later.get_by_text("This experiment needs its corpus")).to_be_visible()
    expect(later.get_by_text(f"accuracy {float(f1):.1%}")).to_be_visible()
    upload(later, samples / "stray-class.csv")
    expect(later.get_by_text("The corpus differs")).to_be_visible()
    upload(later, samples / "excel-semicolon.csv")
    expect(later.get_by_text("The corpus is the same")).to_be_visible()
    expect(later.get_by_role("button", name="Banned: beans")).to_be_visible()


def test_markup_stays_literal_on_every_page(url, visitor, samples, tmp_path):
    page = visitor(f"{url}/corpus")
    label = "**<i>s</i>**"

    def check(shown):
        expect(page.get_by_test_id("stMain").get_by_text(shown).first).to_be_attached()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        assert (
            page.get_by_test_id("stMain").locator("img, i, em, b:text-is('bold'), [style*=italic]").count()
            == 0
        )

    upload(page, samples / "markup.csv")
    expect(page.locator(".ytick text")).to_have_text([label, "=1+1"])
    check("<b>bold</b> ![x](x.png)")
    go(page, "Words")
    page.get_by_role("searchbox").fill("striker")
    page.keyboard.press("Enter")
    check("scored a late goal <b>bold</b> ![x](x.png)")
    go(page, "Explore")
    page.get_by_role("button", name=label, exact=True).click()
    check("The striker scored a late goal <b>bold</b> ![x](x.png)")
    page.locator(".tile").first.click()
    check("has it, and")
    page.get_by_role("searchbox").fill("<img src=x> **a**")
    page.keyboard.press("Enter")
    check("“<img src=x> **a**”")
    page.get_by_role("button", name="What if").click()
    page.get_by_role("textbox", name="Ban words").fill("![x](x.png) <i>a</i>")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stAlert").filter(has_text="Not banned")).to_contain_text(
        "![x](x.png) <i>a</i>"
    )
    assert page.get_by_test_id("stAlert").locator("img, i, em").count() == 0
    page.keyboard.press("Escape")
    for title, shown in (
        ("Every document", "8 documents."),
        ("Coverage", "A greedy set cover"),
        ("Where the two", "Only ALOFT has"),
        ("Export", "Terms (CSV)"),
    ):
        unfold(page, title)
        check(shown)
    assert ",'=1+1," in saved(page, "Every document's pick (CSV)", tmp_path).read_text("utf-8")
    go(page, "Compare")
    check(label)
    tab(page, "Mistakes")
    check("True class")
    go(page, "Class-specific")
    check("Ranked on the whole corpus")
    check(label)
    tab(page, "Follow a document")
    page.get_by_role("textbox", name="Or type one").fill("striker goal keeper match")
    page.keyboard.press("Enter")
    check(f"“{label}”")
    with page.expect_download() as download:
        page.locator(".fsel-chart").hover()
        page.get_by_role("button", name="Download as SVG").click()
    assert label in ElementTree.parse(download.value.path()).getroot().itertext()


def test_two_visitors_are_kept_apart(url, visitor, samples):
    ann = visitor(f"{url}/corpus?classifiers=ensemble")
    upload(ann, samples / "na-labels.csv")
    expect(ann.get_by_text("na-labels.csv has 8 documents")).to_be_visible()
    go(ann, "Compare")
    ann.get_by_role("button", name="Run the comparison").click()
    expect(ann.get_by_text("Beyond chance?")).to_be_visible()

    bob = visitor(ann.url)
    expect(bob.get_by_text("Upload the file again")).to_be_visible()
    assert "na-labels" not in bob.content()
    go(bob, "Corpus")
    upload(bob, samples / "na-labels.csv")
    expect(bob.get_by_text("na-labels.csv has 8 documents")).to_be_visible()
    go(bob, "Compare")
    expect(bob.get_by_role("button", name="Run the comparison")).to_be_visible()


def test_a_published_cell_runs_live(url, visitor, benchmark_corpus):
    benchmark_corpus("20ng")
    page = visitor(f"{url}/papers")
    page.get_by_role("button", name="Run live in Compare").first.click()
    expect(page.get_by_text("Beyond chance?")).to_be_visible(timeout=180_000)
    assert all(part in page.url for part in ("corpus=20ng", "preset=paper", "fef=bns", "classifiers=knn"))


def test_a_run_can_be_cancelled_and_started_again(url, visitor):
    page = visitor(
        f"{url}/compare?classifiers=lr,svm,knn&fefs=bns,cdm,chi,ig,mor,gini&selectors=aloft,vr,l1,residual&folds=20"
    )
    page.get_by_role("button", name="Run the comparison").click()
    expect(page.get_by_text(re.compile(r"After \d+ of 20 folds"))).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled. Whatever had finished is kept.")).to_be_visible()
    expect(page.get_by_role("heading", name="Results")).to_be_visible()
    expect(page.get_by_role("button", name="Run the comparison")).to_be_visible()


def test_any_cell_of_the_confusion_matrix_opens_its_own_documents(url, visitor):
    page = visitor(f"{url}/compare?corpus=toy&fef=s")
    tab(page, "Mistakes")
    chart = page.get_by_role("figure", name="Confusion matrix").locator(".nsewdrag")
    chosen = page.get_by_role("combobox", name="choose a mistake")
    for x, y, words in ((0.75, 0.75, "B classified rightly: 8"), (0.25, 0.75, "B taken for A: 0")):
        box = chart.bounding_box()
        chart.click(position={"x": x * box["width"], "y": y * box["height"]}, force=True)
        expect(chosen).to_have_value(re.compile(words))
