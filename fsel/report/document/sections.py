"""The report's sections."""

from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from fsel.analysis.health import NOTHING_FOUND, Finding
from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.corpus.decoding import GUESSED
from fsel.corpus.reading import ReadOptions
from fsel.evaluation.metrics import MEASURES, by_class
from fsel.evaluation.verdict import p_text
from fsel.notebook import html_table
from fsel.registry import ENSEMBLE, SELECTORS, takes
from fsel.report import class_words as words
from fsel.report.comparison_figures import confusion_of
from fsel.report.comparison_tables import key_label, mark_caption, score_caption, score_table, shown_measures
from fsel.report.curve import curve_caption, curve_figure
from fsel.report.difference_figure import in_points, interval_of
from fsel.report.document.curve_svg import curve_svg
from fsel.report.document.markup import bullets, paragraph, section, table
from fsel.report.document.still_map import still_map
from fsel.report.selection import headline
from fsel.report.settings import setting_in_words, value_in_words
from fsel.report.snippet import curve_lines, model_line, snippet
from fsel.selection.memory import training_of
from fsel.settings import settings_of
from fsel.study.report_results import ReportResults
from fsel.text.excerpts import opening
from fsel.wording import counted, listed, percent, shortened

WEAK_CLASSES = 10
EXAMPLES = 3  # for each weak class
MOST_TERMS_LISTED = 2_000
_LONGEST_NOTE = 400


def glossary(results: ReportResults) -> str:
    selectors = (SELECTORS[side.name] for side in results.pair.sides)
    measures = (MEASURES[name] for name in shown_measures(results.data.spec.verdict.measure))
    entries = [*((method.label, method.about) for method in selectors), *measures]
    opening = (
        "A term is a word with its other forms. A FEF, such as CHI, scores how well a term tells the classes apart. "
        "A selector keeps a few terms, and a classifier sees only those."
    )
    return " ".join([opening, *(f"{name}: {about}" for name, about in entries)])


def corpus(results: ReportResults) -> str:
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
    how = paragraph(f"How it was read. {'; '.join(choices)}.") if choices else ""
    return section("The corpus", paragraph(about), how, _notes([*data.corpus.notes, *data.matrix.notes]))


def health(results: ReportResults) -> str:
    def in_words(finding: Finding) -> str:
        if not finding.change:
            return f"{finding.message} {finding.remedy}."
        lead = "Remedy in force" if finding.is_remedied(results.data.spec) else "Possible remedy, not applied"
        return f"{finding.message} {lead}: {finding.remedy}."

    found = bullets(map(in_words, results.health))
    return section(
        "Health",
        found or paragraph(NOTHING_FOUND),
    )


def verdict(results: ReportResults) -> str:
    result, measure = results.tested, results.data.spec.verdict.measure
    measures = shown_measures(measure)
    tests = []
    for leader, other, test in result.tested(MEASURES):
        if test["measure"] == measure:
            lead = in_points(test["difference"], *interval_of(result, leader, other, test))
            p_values = (
                p_text(test[name]).replace(" ", "\N{NO-BREAK SPACE}") for name in ("p", "p_corrected")
            )
            tests.append((key_label(leader), key_label(other), lead, test["mark"], *p_values))
    headings = (
        "Selector",
        "Against",
        f"Lead in {MEASURES[measure][0]}, with its 95% interval",
        "Mark",
        "Test",
        "Stricter",
    )
    return section(
        "The verdict",
        paragraph(result.verdict(measure), "answer"),
        table(score_table(results.comparison, measures)),
        paragraph(f"Scored on {result.scored_on}. {score_caption(result, measures)}", "muted"),
        html_table("", headings, tests) + paragraph(mark_caption(result), "muted") if tests else "",
        _notes(list(result.notes)),
    )


def curve(results: ReportResults) -> str:
    measure = results.data.spec.verdict.measure
    return section(
        "How few terms will do?",
        paragraph(results.curve.verdict(measure), "answer"),
        curve_svg(curve_figure(results.curve, measure)),
        paragraph(curve_caption(results.curve), "muted"),
    )


def pick_map(results: ReportResults) -> str:
    own = results.pair.chosen
    chose = "picked it" if own.documents_pick else "have it as their best selected term"
    if own.picks_several:
        chose = "picked it first"
    terms = [own.matrix.terms[term] for term in own.terms]
    return section(
        "The pick map",
        paragraph(headline(results.pair), "answer"),
        paragraph(
            f"A row is a class. A tile is a term, as wide as the share of the class's documents that {chose}."
        ),
        still_map(results.pair),
        paragraph(f"{own.label}'s terms, in the order found: {listed(terms, MOST_TERMS_LISTED)}.", "muted"),
    )


def class_words(results: ReportResults) -> str:
    matrix = results.data.matrix
    rows = [
        (row.name, f"{matrix.sizes[row.name]:,}", ", ".join(row.words), row.evidence)
        for row in words.rows(results.class_terms, matrix, training_of(matrix).counts)
    ]
    return section(
        "Terms by class",
        paragraph("The terms that best tell each class from the rest, whether or not they were selected."),
        f'<div class="words">{html_table("", ("Class", "Size", "Terms", "The first of them"), rows)}</div>',
    )


def weak_classes(results: ReportResults, with_texts: bool) -> str:
    result, matrix = results.tested, results.data.scored_matrix
    keys = list(result.values)
    key = next((key for key in keys if key.selector == results.pair.chosen.name), keys[0])
    counts = confusion_of(matrix, result, key)
    precision, recall, f1 = by_class(counts)
    mistakes = counts - np.diag(np.diag(counts))
    weak = [code for code in np.argsort(f1, kind="stable") if counts[code].any() and f1[code] < 1][
        :WEAK_CLASSES
    ]
    if not weak:
        return section("The weak classes", paragraph("No held-out document was misclassified."))

    def taken_for(code: int) -> str:
        other = mistakes[code].argmax()
        return f"{matrix.classes[other]} ({mistakes[code, other]:,})" if mistakes[code].any() else "–"

    rows = [
        (
            matrix.classes[c],
            f"{counts[c].sum():,}",
            *(percent(own[c]) for own in (f1, recall, precision)),
            taken_for(c),
        )
        for c in weak
    ]
    headings = (
        "Class",
        "Held out",
        "F1",
        "Recall (found)",
        "Precision (right when claimed)",
        "Most often taken for",
    )
    parts = [
        paragraph(f"The {counted(len(weak), 'class', 'classes')} with the lowest F1 under {key_label(key)}."),
        html_table("", headings, rows),
    ]
    if with_texts:
        tested, predicted = result.predictions(key)
        examples = [
            (
                matrix.classes[code],
                matrix.classes[predicted[i]],
                opening(matrix.corpus, matrix, tested[i], 300),
            )
            for code in weak
            for i in np.flatnonzero((matrix.codes[tested] == code) & (predicted != code))[:EXAMPLES]
        ]
        parts.append(html_table("", ("Class", "Taken for", "Text"), examples))
    return section("The weak classes", *parts)


def settings(results: ReportResults) -> str:
    """Those that played a part, with what was decided for any that were left open."""
    data = results.data
    spec = replace(data.spec, preprocessing=data.matrix.preprocessing)
    spec = spec.change(selectors=spec.selectors, fefs=spec.fefs, test=data.test and data.test.name)
    parts: list[Any] = [spec.preprocessing, spec.selection, spec.comparison, spec.splits, spec.hold_out]
    if ENSEMBLE in spec.comparison.classifiers:
        parts.append(spec.ensemble)
    keys = ["drop_classes", *(key for part in parts for key in settings_of(part.__class__))]
    if not any(takes(name, "per_document") for name in (spec["selector"], *spec.selectors)):
        keys.remove("per_document")
    rows = [setting_in_words(spec, key) for key in keys if spec[key] not in (None, ())]
    rows.append(("The corpus's SHA-256", data.corpus.digest))
    return section("The settings", html_table("", ("Setting", "Value"), rows))


def code(results: ReportResults) -> str:
    data = results.data
    more = [*curve_lines(data.spec, results.curve), model_line(data.spec)]
    program = snippet(data.spec, data.corpus.name, data.test, more)
    return section(
        "The code that repeats it",
        paragraph("Run it in the folder that holds the files."),
        f"<pre><code>{escape(program)}</code></pre>",
    )


def _notes(notes: list[str]) -> str:
    """The note on a guessed encoding quotes the documents, and the encoding is named anyway."""
    return bullets(shortened(note, _LONGEST_NOTE) for note in notes if GUESSED not in note)
