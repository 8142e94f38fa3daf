"""The stand-ins among a model's terms."""

from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.trust import stand_in_words
from fsel.model.model import Model
from fsel.wording import counted, quoted

MARK = "⚠"


def stand_ins_of(model: Model, keywords: Keywords) -> dict[str, str]:
    """Map each of a model's terms that is a stand-in, or a word pair with one, to the column that it stands in for."""
    words, stems = stand_in_words(keywords), keywords.candidates.matrix.stems
    column_of_stem = {
        stems[term]: column for term, column in zip(words.column, words.explained_by, strict=True)
    }
    return {
        term: column_of_stem[stem]
        for term, stems_in_it in zip(model.terms, model.stems, strict=True)
        for stem in (stems_in_it, *stems_in_it.split())
        if stem in column_of_stem
    }


def marked(term: str, stand_ins: dict[str, str]) -> str:
    return f"{MARK} {term}" if term in stand_ins else term


def stand_in_sentence(stand_ins: dict[str, str]) -> str:
    """Say how many of a model's terms rest on a stand-in, or give "" if none does."""
    if not stand_ins:
        return ""
    examples = sorted(stand_ins, key=lambda term: " " in term)[:2]
    columns = quoted(dict.fromkeys(stand_ins.values()), 3)
    return (
        f"{MARK} {counted(len(stand_ins), 'term of the model has', 'terms of the model have')} a word that only "
        f"stands in for the column {columns}, such as {quoted(examples)}."
    )
