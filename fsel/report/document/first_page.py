"""The report's first page, for someone who has never seen fsel. It is plain text, which the template escapes."""

from typing import Any

import pandas as pd

from fsel.model.held_out import HeldOut
from fsel.report.confidence import LEFT_TO_A_PERSON
from fsel.report.corrections import before_corrections
from fsel.report.document.marks import Marks, marks_of_largest_classes
from fsel.report.model import FEWEST_FOR_A_RATE, is_no_better_than_guessing, tested_classes
from fsel.report.stand_ins import stand_ins_of
from fsel.study.report_results import ReportResults
from fsel.wording import counted, listed, percent, quoted, rate, spelt_out

WEAK_CLASSES = 3
WEAKER_BY = 0.05  # than the accuracy. A class that is found so much less often is weak
FEW_DOCUMENTS = 200
ONE_SIDED = 0.75  # of the documents, in the largest class
_FEW_CLASSES, _WORDS_OF_FEW, _WORDS_OF_MANY = 3, 12, 4  # so that it fits one page
_MISLEADING = ("measurements", "giveaway-terms", "giveaway-header", "boilerplate")  # kinds of finding
_MOST_FINDINGS = 3


def first_page(results: ReportResults) -> dict[str, Any]:
    """Say what marks each class, how well the model does, where it is weak, and what not to trust."""
    n_classes = len(results.data.matrix.classes)
    marks = marks_of_largest_classes(results, _WORDS_OF_FEW if n_classes <= _FEW_CLASSES else _WORDS_OF_MANY)
    which = f"These are the {spelt_out(len(marks))} largest classes, and the appendix has the rest."
    return {
        "lead": _lead(results),
        "classes": [_class_in_words(one, len(results.data.matrix.y)) for one in marks],
        "which_classes": which if n_classes > len(marks) else "",
        "how_well": _how_well(results),
        "bars": _accuracy_bars(results),
        "weak": [*_weak_classes(results.held_out), *_checking(results)],
        "doubts": [
            *_flattery(results.held_out),
            *_misleading_words(results),
            *_changed_data(results),
            *_limits_of_the_test(results),
        ],
    }


def _lead(results: ReportResults) -> str:
    matrix = results.data.matrix
    return (
        f"{counted(len(matrix.y), 'text')} came sorted into {spelt_out(len(matrix.classes))} classes. This page says "
        "which words mark each class, and how far to trust a small model that sorts new texts by their words."
    )


def _class_in_words(marks: Marks, n_documents: int) -> dict[str, Any]:
    """Give a class's size and words, and say how much more common the first word is there."""
    first = "No word that marks it beyond chance says what its texts are about."
    if marks.entries:
        entry = marks.entries[0]
        here, elsewhere = rate(entry.share), rate(entry.share_elsewhere)
        first = f"{quoted([entry.term])} is in {here} of them, and {elsewhere} of the others."
    size = f"{counted(marks.size, 'text')}, {rate(marks.size / n_documents)} of all."
    return {
        "name": marks.name,
        "words": [(entry.term, phrase) for entry, phrase in zip(marks.entries, marks.phrases, strict=True)],
        "about": f"{size} {first}",
    }


def _how_well(results: ReportResults) -> str:
    held_out, model = results.held_out, results.trained.model
    sentence = (
        f"A model of {counted(len(model.terms), 'term')} (words or pairs of words) gives the right class for "
        f"{rate(held_out.accuracy)} of texts that it has not seen. Allowing for chance, that is {rate(held_out.low)} "
        f"to {rate(held_out.high)}."
    )
    if model.origin.find_share:
        return f"{sentence} It is set to find {rate(model.origin.find_share)} of {quoted([model.origin.find_class])}."
    if is_no_better_than_guessing(held_out):
        return f"{sentence} It is not clearly better than guessing, so don't rely on it."
    return sentence


def _accuracy_bars(results: ReportResults) -> list[tuple[str, float, str]]:
    """List the model between its yardsticks, each with its accuracy as a share and in words."""
    held_out, n_terms = results.held_out, len(results.trained.model.terms)
    bars = {"Always guessing the largest class": held_out.majority, "This model": held_out.accuracy}
    if n_terms < held_out.n_all_terms:
        bars[f"With all {held_out.n_all_terms:,} terms"] = held_out.all_terms
    return [(name, share, percent(share)) for name, share in bars.items()]


def _weak_classes(held_out: HeldOut) -> list[str]:
    tested = tested_classes(held_out)
    weak = tested[tested.recall < held_out.accuracy - WEAKER_BY].sort_values("recall", kind="stable")
    if weak.empty:
        return ["No class is found much less often than the average."]
    sentences = [_weak_class(row) for _, row in weak[:WEAK_CLASSES].iterrows()]
    if n_more := len(weak[WEAK_CLASSES:]):
        sentences.append(
            f"{counted(n_more, 'more class is', 'more classes are')} found less often than the average."
        )
    return sentences


def _weak_class(row: pd.Series) -> str:
    name = quoted([row["class"]])
    found = f"{rate(row.recall)} of the texts"
    if row.held_out < FEWEST_FOR_A_RATE:
        found = f"{round(row.recall * row.held_out)} of the {counted(row.held_out, 'text')}"
    sentence = (
        f"It finds only {found} of {name}, and most often takes the rest for {quoted([row.taken_for])}."
    )
    if row.recall and row.held_out >= FEWEST_FOR_A_RATE:
        sentence += f" When it says {name}, it is right {rate(row.precision)} of the time."
    return sentence


def _checking(results: ReportResults) -> list[str]:
    """Say what it gains to have a person check the least sure texts, if anything."""
    left, _, accuracy = results.predictions.leaving(LEFT_TO_A_PERSON)
    if not left or accuracy < results.held_out.accuracy + 0.01:
        return []
    return [
        f"If a person checks the {left:.0%} that it is least sure of, {rate(accuracy)} of the rest are right."
    ]


def _flattery(held_out: HeldOut) -> list[str]:
    if held_out.majority < ONE_SIDED:
        return []
    return [
        f"The accuracy flatters it, since one class has {rate(held_out.majority)} of the texts. "
        "Judge it by how much it finds of the rest."
    ]


def _misleading_words(results: ReportResults) -> list[str]:
    """Name the stand-ins, and whatever else gives a class away without saying what it is about."""
    spec, in_model = results.data.spec, stand_ins_of(results.trained.model, results.keywords)
    sentences = []
    for finding in results.health:
        if finding.kind == "stand-ins":
            words = finding.remedies[0].change["banned"]
            if any(word in words for term in in_model for word in (term, *term.split())):
                sentences.append(
                    f"{finding.message} The model uses them, so it may do worse if that changes."
                )
        elif finding.kind in _MISLEADING and not any(remedy.is_in(spec) for remedy in finding.remedies):
            sentences.append(finding.message)
    return sentences[:_MOST_FINDINGS]


def _changed_data(results: ReportResults) -> list[str]:
    edits = results.data.corpus.edits
    changes = {
        "rows were left out": edits.where or edits.drop_classes,
        "classes were renamed or merged": edits.rename_classes,
    }
    made = listed(change for change, is_made in changes.items() if is_made)
    sentence = (
        f"{made.capitalize()}, as the appendix lists. The figures are for the data after that."
        if made
        else ""
    )
    return list(filter(None, [sentence, before_corrections(results.trained, results.model_data)]))


def _limits_of_the_test(results: ReportResults) -> list[str]:
    n_tested, spec = len(results.predictions.rows), results.data.spec
    sentence = "The model was tested on texts of the same source as those that it learned from."
    if results.data.test:
        sentence = f"The model was tested on the texts of {quoted([results.data.test.name])}."
    elif spec["time_column"]:
        sentence = "The model learned from the earlier texts, and was tested on the latest."
    elif column := spec.splits.group_column:
        sentence = f"The model was tested on values of {quoted([column])} that it had not seen."
    if n_tested < FEW_DOCUMENTS:
        sentence += f" They were only {n_tested:,}, so its figures are rough."
    return [
        f"{sentence} Expect it to do worse on texts of another kind or time.",
        "A word that marks a class goes with it, and need not be its cause.",
    ]
