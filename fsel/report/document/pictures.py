"""What the report's pictures show. The templates draw them."""

from typing import Any

from fsel.report.curve import curve_caption, curve_figure
from fsel.report.document.curve_svg import curve_drawing
from fsel.report.document.marks import marks_of_largest_classes
from fsel.report.document.still_map import map_rows
from fsel.report.model import tested_classes
from fsel.report.selection import headline
from fsel.study.report_results import ReportResults
from fsel.wording import rate

WORDS_OF_A_CLASS = 8
MOST_CLASSES_FOUND = 20


def word_bars(results: ReportResults) -> list[dict[str, Any]]:
    """Give each large class's words, with their shares in it and in the rest. Its longest bar is 1 long."""
    charts = []
    for marks in marks_of_largest_classes(results, WORDS_OF_A_CLASS):
        if not marks.entries:
            continue
        longest = max(entry.share for entry in marks.entries)
        bars = [
            (entry.term, [(share / longest, rate(share)) for share in (entry.share, entry.share_elsewhere)])
            for entry in marks.entries
        ]
        charts.append({"name": marks.name, "bars": bars})
    return charts


def recall_bars(results: ReportResults) -> dict[str, Any]:
    """Give the share of each class that the model finds, the lowest first."""
    tested = tested_classes(results.held_out).sort_values("recall", kind="stable")
    shown = tested[:MOST_CLASSES_FOUND]
    return {
        "bars": [
            (name, recall, rate(recall)) for name, recall in zip(shown["class"], shown.recall, strict=True)
        ],
        "which": f"These are the {len(shown)} lowest of {len(tested)}." if len(shown) < len(tested) else "",
    }


def curve(results: ReportResults) -> dict[str, Any]:
    """Give the curve of the score against the number of terms."""
    measure = results.data.spec.verdict.measure
    small = results.trained if results.data.spec.has_small_model and results.trained.on_folds else None
    return {
        "answer": results.curve.verdict(measure),
        "drawing": curve_drawing(curve_figure(results.curve, measure, small)),
        "caption": curve_caption(results.curve, small),
    }


def pick_map(results: ReportResults) -> dict[str, Any]:
    """Give the pick map."""
    chosen = results.pair.chosen
    chose = "picked it" if chosen.documents_pick else "have it as their best selected term"
    return {
        "answer": headline(results.pair),
        "selector": chosen.label,
        "rival": results.pair.rival.label,
        "chose": "picked it first" if chosen.picks_several else chose,
        "rows": map_rows(results.pair),
    }
