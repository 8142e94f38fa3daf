"""A model as a table, for a person with a spreadsheet."""

from itertools import product
from math import prod

import numpy as np
import pandas as pd

from fsel.model.exports.about import agreement_sentence, origin_sentence
from fsel.model.file import ModelParts
from fsel.text.tokens import LETTERS

START = "(every text starts with)"
_MOST_PAIRS = 50  # of forms that are written out


def weights_table(model: ModelParts) -> pd.DataFrame:
    """Make a row for each term, class by class and the strongest first. The last column says how to use them."""
    names, weights = model.class_names, model.linear.weights
    lead = weights - weights.mean(axis=1, keepdims=True)  # the same shift in every class changes no label
    codes, strength = lead.argmax(axis=1), lead.max(axis=1)
    scales = model.linear.scales
    table = pd.DataFrame(
        {
            "term": [START, *model.terms],
            "word_forms": ["", *(_forms(model, stem) for stem in model.stems)],
            "class": ["", *(names[code] for code in codes)],
            **({} if scales is None else {"scale": [np.nan, *scales]}),
        }
    )
    start = model.linear.bias + model.head_start
    numbers = pd.DataFrame(
        np.vstack([start, lead]).round(6), columns=[f"weight for {name}" for name in names]
    )
    order = 1 + np.lexsort((-strength * (1 if scales is None else scales), codes))
    table = table.join(numbers).iloc[[0, *order]].reset_index(drop=True)
    return table.join(pd.Series(_how_to_use(model), name="about"), how="outer")


def _forms(model: ModelParts, stems: str) -> str:
    """List the ways in which a word, or a pair of words, may be written."""
    if model.word_forms is None:  # a model of counts
        return stems
    each = [model.word_forms.of_stem.get(stem, [stem]) for stem in stems.split()]
    if prod(map(len, each)) > _MOST_PAIRS and each[1:]:  # as with two large word groups
        return " followed by ".join(f"({', '.join(forms)})" for forms in each)
    return ", ".join(map(" ".join, product(*each)))


def _how_to_use(model: ModelParts) -> list[str]:
    settings = model.preprocessing
    value = "ln(1 + its count)" if model.linear.takes_log else "its count"
    if model.linear.scales is not None:
        value += " × its scale. Divide all of a text's values by √(1 + the sum of their squares)"
    reading = []
    if settings and settings.tokens == LETTERS:
        reading = ["Count a term's word forms in lower case. Every run of two or more letters is a word."]
    elif settings:
        reading = [
            "Count a term's word forms in lower case, without links, numbers and single letters. "
            "Write contractions out, so that can't is can not."
        ]
    if settings and settings.word_pairs and settings.all_stop_words:
        reading.append(f"These may stand inside a pair of words: {' '.join(sorted(settings.all_stop_words))}")
    return [
        origin_sentence(model),
        "A term's class is the one that it speaks for most. A weight below 0 speaks against a class.",
        *reading,
        f"A term's value is {value}.",
        "A class's score is the first row's weight, plus each term's value × weight. The highest gives the label.",
        agreement_sentence(model),
    ]
