"""Fitting the way from texts to counts: checking its settings, deciding those left open, and counting."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fsel.errors import InputError, as_tuple, check_choice, check_count, check_switch
from fsel.settings import settings_of
from fsel.text.counting import Counts, count_terms
from fsel.text.grouping import check_members, with_signs_spelt_out
from fsel.text.groups import written_groups
from fsel.text.language import guess_language
from fsel.text.preprocessing import PAPER_WORDS, STEMMERS, USUAL_WORDS, Preprocessing
from fsel.text.word_stream import split_corpus

SMALL_CORPUS = 50  # documents; below this every term is kept


def checked_settings(parameters: Mapping[str, Any]) -> Preprocessing:
    """Check the parameters of a `Vectorizer`, and fill in the stop list and the tokens of its preset."""
    asked: dict[str, Any] = {}
    for name, declared in settings_of(Preprocessing).items():
        value = parameters[name]
        if name == "word_groups":
            value = written_groups(value)
        elif declared.many:
            if isinstance(value, str):
                advice = " The language's own are set by stop_list." if name == "stop_words" else ""
                raise InputError(f"{name} takes a list, not {value!r:.60}.{advice}")
            value = tuple(map(str, as_tuple(value)))
        elif declared.choices and value is not None:
            value = check_choice(name, value, declared.choices)
        elif declared.kind is bool:
            value = check_switch(name, value)
        elif value is not None:
            value = check_count(name, value)
        asked[name] = value
    for name, default in (PAPER_WORDS if asked["preset"] == "paper" else USUAL_WORDS).items():
        asked[name] = asked[name] or default
    return Preprocessing(**asked)


def decided_settings(asked: Preprocessing, texts: list[str]) -> Preprocessing:
    """Decide from some texts what checked settings leave open: the language, ``min_df``, and what ``@*`` stands for."""
    min_df = asked.min_df or (1 if len(texts) < SMALL_CORPUS else 2)
    settings = replace(asked, language=_language(texts, asked), min_df=min_df)
    _check_stemmer(settings)
    check_members(settings)
    return with_signs_spelt_out(settings, texts)


def counted_terms(texts: list[str], settings: Preprocessing) -> Counts:
    """Count the terms of texts under `decided_settings`. If none is left, the error says which step took the last."""
    counts = count_terms(texts, settings, settings.min_df or 1)
    if not counts.terms:
        raise _no_terms_left(texts, settings)
    return counts


def _language(texts: list[str], asked: Preprocessing) -> str:
    if asked.language is not None:
        return asked.language
    if asked.preset == "paper":
        return "english"
    return guess_language(texts)


def _check_stemmer(settings: Preprocessing) -> None:
    stemmer, language = settings.stemmer_in_use, str(settings.language)
    if settings.stem and stemmer != "snowball" and language not in ("english", "none"):
        raise InputError(
            f"The {STEMMERS[stemmer]} stemmer is for English, and the language is {language.capitalize()}. "
            "Choose the Snowball stemmer, or set the language to English."
        )


def _no_terms_left(texts: list[str], settings: Preprocessing) -> InputError:
    """Make the error that names the step which removed the last term."""
    if not split_corpus(texts, settings.tokenizer).words:
        return InputError(
            "No terms are left after tokenising, which drops numbers, IDs, single letters and punctuation. "
            "Check that the text column is the right one."
        )
    words = set(split_corpus(settings.clean_all(texts), settings.tokenizer).words)
    if not words:
        return InputError(
            "No terms are left after stripping HTML, mail headers or passages. Turn the stripping off."
        )
    if words <= replace(settings, stop_list="none").all_stop_words:
        return InputError("No terms are left after removing your own stop words. Shorten your list.")
    if words <= settings.all_stop_words:
        return InputError("No terms are left after removing stop words. Set the stop list to none.")
    return too_rare(settings.min_df)


def too_rare(min_df: int | None) -> InputError:
    return InputError(
        f"No terms are left: none occurs in {min_df} documents. Lower “Fewest documents” (min_df)."
    )
