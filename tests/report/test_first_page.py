"""The report as a manager gets it, on reviews with planted words."""

import html
import re

import pytest
from pypdf import PdfReader

import fsel
from fsel.cli import main
from fsel.report.document.appendix import _notes
from tests.reviews import reviews


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder, rows = tmp_path_factory.mktemp("report"), reviews()
    rows.loc[[3, 8], "text"] = ""
    rows.to_csv(folder / "reviews.csv", index=False)
    flags = ["--where", "shop=Alder,Birch,Cedar", "--workers=1", "-o", str(folder / "report.html")]
    assert main(["report", str(folder / "reviews.csv"), *flags]) == 0
    return folder / "report.html"


def section(report, title):
    markup = report.read_text(encoding="utf-8").split(f"<h2>{title}</h2>")[1].split("</section>")[0]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def test_it_says_what_marks_each_class_and_what_not_to_trust(report):
    marks, doubts = section(report, "What marks each class"), section(report, "What not to trust")
    assert re.search(r"unhappy broken fell apart \d+ texts", marks)
    assert not re.search("alder|birch|regards", marks)
    assert all(said in doubts for said in ("only tell which shop it is", "Boilerplate", "Rows were left out"))
    assert "shop=Alder,Birch,Cedar" in section(report, "The changes made to the data")


def test_its_figures_are_the_models(report):
    held_out = fsel.train(
        fsel.load(report.with_name("reviews.csv"), where=["shop=Alder,Birch,Cedar"])
    ).held_out
    said = section(report, "How well a small model sorts them")
    assert f"largest class {held_out.majority:.1%} This model {held_out.accuracy:.1%}" in said
    for row in held_out.classes.itertuples():
        assert f"{row[1]} {row.recall:.0%}" in section(report, "How much of each class the model finds")


def test_it_has_no_marks_of_the_papers_and_no_line_numbers(report):
    assert "Left out 2 rows with no text. " in section(report, "The corpus")
    assert not re.search("<<|>>|Micro-F1", section(report, "The selectors compared"))
    assert _notes(
        ["Left out lines 4, 9 and 12, where the header is repeated.", "Split “line 1”. See row 3."]
    ) == [
        "Left out 3 lines, where the header is repeated.",
        "Split “line 1”.",
    ]


def test_the_first_printed_page_stands_alone(report, visitor):
    visitor(report.as_uri(), offline=True).pdf(path=report.with_suffix(".pdf"), format="A4")
    first, second, *_ = (page.extract_text() for page in PdfReader(report.with_suffix(".pdf")).pages)
    assert "broken" in first and "need not be its cause" in " ".join(first.split())
    assert not re.search("ALOFT|VR|F1|FEF|SVM|fold", first)
    assert second.startswith("How common those words are")
