"""The last chapters: the picks as a map, the same on a real corpus, the live comparison, and a summary."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from fsel.lesson.analysis import Analysis
from fsel.lesson.frames import Frame, document_names, leaves_empty, selection
from fsel.registry import selector_label
from fsel.selection.coverage import terms_needed
from fsel.selection.ranking import NONE
from fsel.wording import counted

SIZES_OF_VR = 4  # that the clicker steps through on the real corpus's map


def pick_map(analysis: Analysis) -> Iterator[Frame]:
    """Yield the frames that show the picks as a map, first for the example and then for a real corpus."""
    picked, top = analysis.chosen["aloft"], analysis.chosen["vr"]
    picks = {row: _pick(analysis, row) for row in analysis.example.training_rows}
    shared = selection(analysis, "aloft", picked) | {
        "view": "map",
        "map": _small_map(analysis, picks),
        "picks": picks,
    }
    yield shared | {
        "say": "One picture can hold all of ALOFT's picks. On this map each row is a class, "
        "and each tile is a term, as large as the share of the class that picked it.",
    }
    left_by_vr = f"VR with {counted(len(top), 'term')} {leaves_empty(analysis, top)}"
    empty = analysis.empty(top)
    if rescued := [row for row in empty if picks.get(row, NONE) != NONE]:
        them = "them" if rescued == empty and len(empty) > 1 else document_names(rescued)
        say = f"{left_by_vr}. ALOFT covers {them} with the tiles that stand out at the right."
    else:
        say = f"A tile stands out if only ALOFT covers its documents. None does here: {left_by_vr}."
    yield shared | {"say": say, "n": len(top), "uncovered": empty, "final": True}

    # The map, VR at each size, and a question. Their sentences come with the corpus, from real_map.py.
    for step in range(SIZES_OF_VR + 2):
        yield {"say": "Now the same picture on a real corpus.", "view": "real-map", "realStep": step}


def _pick(analysis: Analysis, row: int) -> int:
    return next(iter(analysis.candidates(row)), NONE)


def _small_map(analysis: Analysis, picks: dict[int, int]) -> dict[str, Any]:
    """Build as much of `report.pick_map.PickMap.data` as a still map needs.

    That class is not used here, as it would import scikit-learn.
    """
    example, training = analysis.example, analysis.example.training
    needed = terms_needed(training.X, training.ranking(example.fef))
    groups = Counter(zip(training.codes.tolist(), picks.values(), needed.tolist(), strict=True))
    return {
        "own": {"name": "aloft", "label": selector_label("aloft"), "documentsPick": True},
        "rival": {"name": "vr", "label": selector_label("vr")},
        "rows": [
            {"label": str(label), "name": str(label), "size": int(size)}
            for label, size in zip(training.classes, training.counts.sizes, strict=True)
        ],
        "words": example.terms,
        "groups": [[code, pick, NONE, n, count] for (code, pick, n), count in groups.items()],
    }


def live_comparison(_: Analysis) -> Iterator[Frame]:
    yield {
        "say": "The real corpus is cut into parts. Each part tests a classifier that was built from the other parts.",
        "view": "live",
    }


def summary(_: Analysis) -> Iterator[Frame]:
    yield {
        "headline": "So which words should you keep?",
        "say": "Here is what we have learned.",
        "view": "summary",
        "lessons": [
            "Keeping the top n terms can leave many documents with no term at all.",
            "ALOFT lets every document pick its best term. None is left empty, and nobody has to choose n.",
            "Fewer terms make a smaller model, which may be less accurate. "
            "Only a test on unseen documents tells how much less, and which rule is better.",
        ],
    }
