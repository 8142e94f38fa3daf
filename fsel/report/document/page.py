"""The report as a whole."""

from datetime import date
from html import escape
from importlib.resources import files

from fsel.report.corpus import size_sentence
from fsel.report.document import sections
from fsel.report.document.markup import bullets, paragraph
from fsel.report.selection import headline
from fsel.study.report_results import Findings
from fsel.version import __version__

QUOTES_NOTHING = (
    "It quotes no document. But its terms are words from the documents, "
    "and may be confidential, as names are."
)


def answers(findings: Findings) -> list[str]:
    """What the report opens with."""
    data, measure = findings.data, findings.data.spec.verdict.measure
    return [
        size_sentence(data.corpus.name, data.matrix),
        headline(findings.pair),
        f"{findings.tested.verdict(measure)} Scored on {findings.comparison.scored_on}.",
        findings.curve.verdict(measure),
    ]


def report_html(findings: Findings, with_texts: bool = False) -> str:
    """Write the report. Without ``with_texts`` it has terms and class names, but quotes no document."""
    title, today = escape(f"Feature selection on {findings.data.corpus.name}"), date.today()
    holds = "It quotes some misclassified documents." if with_texts else QUOTES_NOTHING
    styles = (files("fsel.report.document") / "report.css").read_text(encoding="utf-8")
    body = [
        f"<h1>{title}</h1>",
        paragraph(f"Made with fsel {__version__} on {today.day} {today:%B %Y}. {holds}", "muted"),
        bullets(answers(findings)).replace("<ul>", '<ul class="summary">'),
        paragraph(sections.glossary(findings), "muted"),
        sections.corpus(findings),
        sections.health(findings),
        sections.verdict(findings),
        sections.curve(findings),
        sections.pick_map(findings),
        sections.class_words(findings),
        sections.weak_classes(findings, with_texts),
        sections.settings(findings),
        sections.code(findings),
    ]
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"<title>{title}</title>\n<style>\n{styles}</style>\n</head>\n<body>\n<main>\n{''.join(body)}</main>\n</body>\n</html>\n"
    )
