"""What the report's appendix says. It is all plain text, which the templates lay out and escape."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fsel.analysis.findings import Remedy
from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.corpus.decoding import without_quoted_words
from fsel.corpus.reading import ReadOptions
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.verdict import p_text
from fsel.model.held_out import Predictions
from fsel.registry import ENSEMBLE, OWN_LIST, SELECTORS, classifier_label, fef_label, selector_label, takes
from fsel.report import model as about_model
from fsel.report.comparison_tables import key_label, score_caption, score_table, shown_measures, tests_caption
from fsel.report.confidence import checking_sentence
from fsel.report.corrections import before_corrections, comparison_before_corrections
from fsel.report.difference_figure import in_points, interval_of
from fsel.report.keywords.listing import Listing
from fsel.report.keywords.tables import report_table
from fsel.report.settings import setting_in_words, value_in_words
from fsel.report.stand_ins import stand_in_sentence, stand_ins_of
from fsel.settings import settings_of
from fsel.study.report_results import ReportResults
from fsel.study.sections import EDITS
from fsel.text.excerpts import opening
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, shortened

WEAK_CLASSES = 10
EXAMPLES = 3  # for each weak class
CHANGES = (*EDITS, "word_groups", "banned", "pinned", "stop_words", "keep_words", "strip_passages")
_OUTCOMES = {">": "better", "<": "worse", "~": "no clear difference"}  # by a test's mark
_PLACES = re.compile(r"(: |\. See )?\b(line|row)s? (\d+(?:(?:, | and )[\d,]*\d)*(?: more)?)(?![^“]*”)")
_LONGEST_NOTE = 400


def glossary(results: ReportResults) -> list[tuple[str, str]]:
    """Explain the selectors and the measures that the report names."""
    names = [*(side.name for side in results.pair.sides), *(key.selector for key in results.curve.values)]
    selectors = (SELECTORS[name] for name in dict.fromkeys(names))
    measures = (MEASURES[name] for name in shown_measures(results.data.spec.verdict.measure))
    return [*((method.label, method.about) for method in selectors), *measures]


def corpus(results: ReportResults) -> dict[str, Any]:
    """Describe the corpus, and how its file was read."""
    data = results.data
    sizes = sorted(data.matrix.sizes.values())
    about = f"The classes have from {sizes[0]:,} to {sizes[-1]:,} documents."
    if entry := CATALOGUE.get(data.spec.corpus.name):
        about = f"{entry.about} {entry.credit} {about}"
    declared = settings_of(ReadOptions)
    choices = [
        f"{declared[name].label}: {value_in_words(declared[name], decision.value)}"
        for name, decision in data.corpus.decisions.items()
    ]
    return {"name": data.corpus.name, "about": about, "choices": choices, "notes": _notes(data.notes)}


def health(results: ReportResults, with_texts: bool) -> list[str]:
    """Put each finding in words, with its remedies and whether they are in force."""

    def in_words(remedy: Remedy) -> str:
        if not remedy.change:
            return f"{remedy.words}."
        lead = "Remedy in force" if remedy.is_in(results.data.spec) else "Possible remedy, not applied"
        return f"{lead}: {remedy.words}."

    sentences = []
    for finding in results.health:
        quotations = [f"“{quotation}”" for quotation in finding.quotations if with_texts]
        sentences.append(" ".join([finding.message, *quotations, *map(in_words, finding.remedies)]))
    return sentences


def model_sentence(results: ReportResults) -> str:
    """Say which model the settings give, and how often it is right."""
    model = results.trained.model
    origin = model.origin
    under = f" under {fef_label(origin.fef)}" if origin.fef else ""
    methods = f"{classifier_label(origin.classifier)} on terms from {selector_label(origin.selector)}{under}"
    has_other_words = len(results.model_data.matrix.terms) > len(results.data.matrix.terms)
    other_words = " It has more terms to choose from, as word pairs count too." if has_other_words else ""
    score = f"{about_model.answer(model)} {before_corrections(results.trained, results.model_data)}"
    return f"{score.strip()} The model is {methods}.{other_words}"


def model(results: ReportResults) -> dict[str, Any]:
    """Give the model's score, its weakest classes, some of their misclassified documents, and its strongest terms."""
    trained = results.trained
    held_out, predictions = results.held_out, results.predictions
    classes = about_model.tested_classes(held_out)
    weak = classes[classes.f1 < 1].sort_values("f1", kind="stable")[:WEAK_CLASSES]
    caption = [
        about_model.how_it_was_scored(held_out),
        about_model.cost_of_finding(trained),
        checking_sentence(predictions),
    ]
    stand_ins = stand_ins_of(trained.model, results.keywords)
    terms = about_model.strongest_terms_table(trained.model, stand_ins)
    return {
        "answer": model_sentence(results),
        "caption": " ".join(filter(None, caption)),
        "stand_ins": stand_in_sentence(stand_ins),
        "weak_classes": about_model.class_table(weak),
        "mistakes": _mistakes(results.model_data.scored_matrix, predictions, list(weak["class"].astype(str))),
        "terms": terms.map(lambda cell: cell if isinstance(cell, str) else ", ".join(cell)),
    }


def _mistakes(matrix: TermMatrix, predictions: Predictions, classes: list[str]) -> pd.DataFrame:
    """Quote a few held-out documents of each of these classes that got another label."""
    held_out, predicted = predictions.rows, predictions.predicted
    rows = [
        (name, matrix.classes[predicted[i]], opening(matrix.corpus, matrix, held_out[i], 300))
        for name in classes
        for i in np.flatnonzero(~predictions.is_right & (matrix.y[held_out] == name))[:EXAMPLES]
    ]
    return pd.DataFrame(rows, columns=["Class", "Taken for", "Text"])


def verdict(results: ReportResults) -> dict[str, Any]:
    """Give the comparison's scores and tests."""
    result, measure = results.tested, results.data.spec.verdict.measure
    measures = shown_measures(measure)
    tests = []
    for leader, other, test in result.tested(MEASURES):
        if test["measure"] == measure:
            lead = in_points(test["difference"], *interval_of(result, leader, other, test))
            p_values = (
                p_text(test[name]).replace(" ", "\N{NO-BREAK SPACE}") for name in ("p", "p_corrected")
            )
            tests.append((key_label(leader), key_label(other), lead, _OUTCOMES[test["mark"][0]], *p_values))
    lead_heading = f"Lead in {MEASURES[measure][0]}, with its 95% interval"
    return {
        "answer": f"{result.verdict(measure)} {comparison_before_corrections(result, results.data)}".strip(),
        "scores": score_table(results.comparison, measures),
        "scores_caption": f"Scored on {result.scored_on}. {score_caption(result, measures)}",
        "tests": pd.DataFrame(
            tests, columns=["Selector", "Against", lead_heading, "It is", "Test", "Stricter test"]
        ),
        "tests_caption": f"{tests_caption(result)} A small p means that a lead is unlikely to be chance.",
        "notes": _notes(list(result.notes)),
    }


def class_words(results: ReportResults) -> pd.DataFrame:
    """Tabulate the words and phrases that mark each class."""
    return report_table(Listing(results.keywords, results.data.spec["banned"]))


def changes(results: ReportResults) -> pd.DataFrame:
    """Tabulate what was done to the rows, the classes, the labels and the words."""
    of_model = results.model_data.spec  # a word pair or a stop word is a term of the model alone
    spec = results.data.spec.change(banned=of_model["banned"], pinned=of_model["pinned"])
    return pd.DataFrame(
        [setting_in_words(spec, key) for key in CHANGES if spec[key]], columns=["Change", "Of"]
    )


def settings(results: ReportResults) -> pd.DataFrame:
    """Tabulate the settings that played a part, with what was decided for any that were left open."""
    data = results.data
    spec = replace(data.spec, preprocessing=data.matrix.preprocessing)
    spec = spec.change(selectors=spec.selectors, fefs=spec.fefs, test=data.test and data.test.name)
    parts: list[Any] = [spec.preprocessing, spec.selection, spec.comparison, spec.splits, spec.hold_out]
    if ENSEMBLE in spec.comparison.classifiers:
        parts.append(spec.ensemble)
    keys = [key for part in parts for key in settings_of(part.__class__) if key not in CHANGES]
    if not any(takes(name, "per_document") for name in (spec["selector"], *spec.selectors)):
        keys.remove("per_document")
    if OWN_LIST not in (spec["selector"], *spec.selectors):
        keys.remove("word_list")
    rows = [setting_in_words(spec, key) for key in keys if spec[key] not in (None, ())]
    rows.append(("The corpus's SHA-256", data.whole.digest))
    return pd.DataFrame(rows, columns=["Setting", "Value"])


def _notes(notes: list[str]) -> list[str]:
    """Shorten notes for the report, which quotes no document and whose reader has no use for line numbers."""
    without_places = (_PLACES.sub(_in_place_of_numbers, without_quoted_words(note)) for note in notes)
    return [shortened(note, _LONGEST_NOTE) for note in without_places]


def _in_place_of_numbers(places: re.Match[str]) -> str:
    """Drop the places that a sentence ends with, and count those in its middle."""
    lead, unit, numbers = places.groups()
    return "" if lead else counted(len(re.split(", | and ", numbers)), unit)
