"""What a colleague would write from the exported table and its column "about", with no fsel."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pandas as pd

WRITTEN_OUT = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not", "'m": " am"}
WRITTEN_OUT |= {"'re": " are", "'ve": " have", "'ll": " will", "'d": " would", "'s": ""}


def words_of(text):
    text = re.sub(r"https?://\S+|&\w+;", " ", text.lower().replace("’", "'"))
    for short, long in WRITTEN_OUT.items():
        text = re.sub(rf"{short}\b", long, text)
    words = re.findall(r"\w+|[\u2600-\u27bf\U0001f300-\U0001faff]", text)
    return [word for word in words if not re.fullmatch(r"\d+|[a-z]", word)]


def label_by_the_table(path, texts):
    table = pd.read_csv(path, keep_default_na=False, na_values={"scale": [""]})
    weights = table.filter(like="weight for ")
    classes, weights = weights.columns.str.removeprefix("weight for "), weights.to_numpy()
    rows_of_form = defaultdict(list)
    for row, forms in enumerate(table.word_forms):
        for form in forms.split(", "):
            rows_of_form[form].append(row)
    labels, scales = [], table.scale.to_numpy()
    for words in map(words_of, texts):
        forms = [*words, *map(" ".join, pairwise(words))]
        counts = Counter(row for form in forms for row in rows_of_form.get(form, ()))
        rows = list(counts)
        values = np.log1p(list(counts.values())) * scales[rows]
        scores = weights[0] + values @ weights[rows] / np.sqrt(1 + values @ values)
        labels.append(classes[scores.argmax()])
    return labels
