"""A corpus as a sentence, its first rows and a figure."""

from collections import Counter
from collections.abc import Mapping

import pandas as pd

from fsel.corpus.corpus import FIRST_ROWS, Corpus, Decision
from fsel.errors import as_tuple
from fsel.registry import BLUE
from fsel.report.charts import Figure, count_bars, named_axis
from fsel.sparse import row_terms
from fsel.wording import counted, shortened

MOST_CLASSES = 30


def size_sentence(name: str, sizes: Mapping[str, int], n_terms: int | None = None) -> str:
    """Say how large a corpus is, from the sizes of its classes. Its terms may not have been counted yet."""
    terms = "" if n_terms is None else f", with {counted(n_terms, 'term')}"
    return f"{name} has {counted(sum(sizes.values()), 'document')} in {counted(len(sizes), 'class', 'classes')}{terms}."


def table_with_roles(first_rows: dict[str, list[str]], decisions: dict[str, Decision]) -> pd.DataFrame:
    """Make a table of a file's first rows, with what each column was taken for in its heading.

    The label and the text come first.
    """
    label, text = (decisions[option].value for option in ("label_column", "text_column"))
    roles = {label: "LABEL"} | dict.fromkeys(as_tuple(text), "TEXT")
    names = [name for name in dict.fromkeys([*roles, *first_rows]) if name in first_rows]
    other = "not used" if text is not None else "column"
    return pd.DataFrame({f"{roles.get(name, other)}: {name}": first_rows[name] for name in names})


def first_rows_table(corpus: Corpus) -> pd.DataFrame:
    if corpus.first_rows:
        return table_with_roles(corpus.first_rows, corpus.decisions)
    labels = corpus.labels[:FIRST_ROWS]
    if corpus.texts is not None:
        return pd.DataFrame(
            {"LABEL": labels, "TEXT": [shortened(text, 300) for text in corpus.texts[:FIRST_ROWS]]}
        )
    names = corpus.terms or []
    terms = [" ".join(names[term] for term in row_terms(corpus.X, row)[:60]) for row in range(len(labels))]
    return pd.DataFrame({"LABEL": labels, "TERMS": terms})


def class_sizes_figure(size_of_class: Mapping[str, int]) -> Figure:
    names, sizes = zip(*Counter(size_of_class).most_common(MOST_CLASSES), strict=True)
    trace = count_bars(sizes, BLUE, names)
    return Figure(
        "classes", "Documents in each class", [trace], named_axis(names), {"title": "Documents"}
    ).sideways()
