"""The report as a whole."""

from datetime import date
from html import escape
from importlib.resources import files

from fsel.report.corpus import size_sentence
from fsel.report.document import sections
from fsel.report.document.markup import bullets, paragraph
from fsel.report.selection import headline
from fsel.study.report_results import ReportResults
from fsel.version import __version__

QUOTES_NOTHING = (
    "It quotes no document. But its terms are words from the documents, "
    "and may be confidential, as names are."
)


def answers(results: ReportResults) -> list[str]:
    """What the report opens with."""
    data, measure = results.data, results.data.spec.verdict.measure
    return [
        size_sentence(data.corpus.name, data.matrix),
        headline(results.pair),
        f"{results.tested.verdict(measure)} Scored on {results.comparison.scored_on}.",
        results.curve.verdict(measure),
    ]


def report_html(results: ReportResults, with_texts: bool = False) -> str:
    """Write the report. Without ``with_texts`` it has terms and class names, but quotes no document."""
    title, today = escape(f"Feature selection on {results.data.corpus.name}"), date.today()
    holds = "It quotes some misclassified documents." if with_texts else QUOTES_NOTHING
    styles = (files("fsel.report.document") / "report.css").read_text(encoding="utf-8")
    body = [
        f"<h1>{title}</h1>",
        paragraph(f"Made with fsel {__version__} on {today.day} {today:%B %Y}. {holds}", "muted"),
        bullets(answers(results)).replace("<ul>", '<ul class="summary">'),
        paragraph(sections.glossary(results), "muted"),
        sections.corpus(results),
        sections.health(results),
        sections.verdict(results),
        sections.curve(results),
        sections.pick_map(results),
        sections.class_words(results),
        sections.weak_classes(results, with_texts),
        sections.settings(results),
        sections.code(results),
    ]
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"<title>{title}</title>\n<style>\n{styles}</style>\n</head>\n<body>\n<main>\n{''.join(body)}</main>\n</body>\n</html>\n"
    )
