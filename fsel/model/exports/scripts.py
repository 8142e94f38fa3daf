"""A model as a program: a query for PostgreSQL and DuckDB, or a page for a browser."""

import textwrap
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from fsel.errors import as_tuple
from fsel.model.exports.about import agreement_sentence, origin_sentence
from fsel.model.exports.plain_counts import needs_cutting
from fsel.model.exports.rules import UNSPACED, PlainReading, plain_reading
from fsel.model.file import ModelParts

_NO_WIDTH = 1e-9  # between two equal leads


def sql_script(model: ModelParts) -> str:
    """Write the query that gives each row of a table its label and its confidence."""
    calibration, linear = model.calibration, model.linear
    steps = zip(pairwise(calibration.leads), pairwise(calibration.factors), strict=True)
    scales = [1] * len(model.terms) if linear.scales is None else linear.scales.tolist()
    return _TEMPLATES.get_template("model.sql").render(
        about=textwrap.wrap(" ".join(_about(model).split()), 110),
        columns=as_tuple(model.origin.text_column) or ["text"],
        model=model,
        reading=_reading(model),
        forms=_stem_of_form(model),
        terms=zip(model.stems, scales, linear.weights.tolist(), strict=True),
        classes=zip(model.classes, linear.bias.tolist(), model.head_start.tolist(), strict=True),
        ramps=[(low, max(high - low, _NO_WIDTH), after - before) for (low, high), (before, after) in steps],
    )


def html_page(model: ModelParts) -> str:
    """Write the page that labels what is typed into it."""
    reading, linear = _reading(model), model.linear
    numbers = {
        "classes": model.class_names,
        "stems": model.stems,
        "forms": list(_stem_of_form(model).items()),
        "letters": list(reading.letters.items()),
        "rules": [(rule.pattern, rule.replacement.replace("\\", "$")) for rule in reading.rules],
        "stopWords": reading.stop_words,
        "unspaced": f"[{UNSPACED}]" if needs_cutting(model) else None,
        "takesLog": linear.takes_log,
        "scales": None if linear.scales is None else linear.scales.tolist(),
        "bias": linear.bias.tolist(),
        "headStart": model.head_start.tolist(),
        "calibration": vars(model.calibration),
        "weights": linear.weights.tolist(),
    }
    return _TEMPLATES.get_template("model.html").render(
        about=_about(model), corpus=model.origin.corpus, model=numbers
    )


def _about(model: ModelParts) -> str:
    return f"{origin_sentence(model)} This file needs no fsel. {agreement_sentence(model)}"


def _stem_of_form(model: ModelParts) -> dict[str, str]:
    assert model.word_forms
    return model.word_forms.stem_of_form


def _reading(model: ModelParts) -> PlainReading:
    assert model.preprocessing
    return plain_reading(model.preprocessing, _stem_of_form(model))


def _sql_pattern(text: str) -> str:
    """Write one of fsel's own patterns as an SQL string. Its backslashes are never before a quotation mark."""
    return "'" + text.replace("'", "''") + "'"


def _sql_text(value: Any) -> str:
    r"""Write a user's text as an SQL string. It has no backslash, which a server may be set to take for an escape.

    >>> print(_sql_text("it's a\\b"))
    'it''s a' || chr(92) || 'b'
    """
    return " || chr(92) || ".join(map(_sql_pattern, str(value).replace("\0", "").split("\\")))


def _sql_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


_TEMPLATES = Environment(
    loader=PackageLoader("fsel.model.exports"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters |= {"text": _sql_text, "pattern": _sql_pattern, "name": _sql_name}
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
