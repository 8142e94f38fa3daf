"""Counting a model's terms as its exports do. The SQL and the script of the HTML page follow these steps."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from icu4py.breakers import WordBreaker
from scipy.sparse import csr_matrix

from fsel.model.exports.rules import UNSPACED, PlainReading
from fsel.model.file import ModelParts
from fsel.text.characters import character_terms
from fsel.text.tokenizer import text_array

_UNSPACED = re.compile(f"[{UNSPACED}]")
_FEW = 0.02  # of a model's terms


def needs_cutting(model: ModelParts) -> bool:
    """Tell whether more than a few of a model's terms are in a script that has no spaces between its words."""
    return sum(bool(_UNSPACED.search(term)) for term in model.terms) > _FEW * len(model.terms)


def plain_counts(
    model: ModelParts, reading: PlainReading, stem_of_form: Mapping[str, str], texts: Sequence[str]
) -> csr_matrix:
    """Count the model's terms, as texts × terms, with a list of word forms in the place of the stemmer."""
    column_of_stem = model.column_of_stem
    stop_words, cuts = set(reading.stop_words), needs_cutting(model)
    uses: Counter[tuple[int, int]] = Counter()
    for row, text in enumerate(_rewritten(texts, reading)):
        runs = [
            list(WordBreaker(run, "")) if cuts and _UNSPACED.match(run) else [run] for run in text.split()
        ]
        stems = [stem_of_form.get(word, "") for run in runs for word in run if word not in stop_words]
        found = [*stems, *map(" ".join, pairwise(stems))]
        for run in runs if cuts else ():
            found += character_terms("".join(" " if word in stop_words else word for word in run))
        uses.update((row, column_of_stem[stem]) for stem in found if stem in column_of_stem)
    rows, columns = zip(*uses, strict=True) if uses else ((), ())
    return csr_matrix((list(uses.values()), (rows, columns)), (len(texts), len(model.stems)), float)


def _rewritten(texts: Sequence[str], reading: PlainReading) -> list[str]:
    import pyarrow.compute as pc

    letters = str.maketrans(reading.letters)
    array = text_array(f" {text.translate(letters).lower()} " for text in texts)
    array = pc.ascii_rtrim(array, "\n")  # which `text_array` adds, and an export doesn't
    for rule in reading.rules:
        array = pc.replace_substring_regex(array, rule.pattern, rule.replacement)
    return array.to_pylist()
