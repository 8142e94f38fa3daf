"""Why the 20ng rows of ALOFT's Table 3 don't reproduce: each candidate cause, tried on all three corpora."""

import re
from collections.abc import Callable
from dataclasses import replace
from unittest.mock import patch

import numpy as np

import fsel
from fsel.corpus.model import Corpus
from fsel.registry import FEFS
from fsel.selection import fefs
from fsel.study.papers.published import aloft_tables
from fsel.study.papers.studies import TABLE_3_FEFS
from fsel.text.cleaning import split_headers


def headers(keep: Callable[[str], bool]) -> Callable[[str], str]:
    def edit(text: str) -> str:
        head, body = split_headers(text)
        return "\n".join([*(line for line in head.split("\n") if keep(line.partition(":")[0])), body])

    return edit


ROUTING = ("Xref", "Path", "Message-ID", "References", "Followup-To")
TEXT_EDITS: dict[str, Callable[[str], str]] = {
    "Without routing headers": headers(lambda name: name not in ROUTING),
    "Newsgroups, Subject and From only": headers(lambda name: name in ("Newsgroups", "Subject", "From")),
    "Without Newsgroups and Xref": headers(lambda name: name not in ("Newsgroups", "Xref")),
    "Header names dropped": lambda text: re.sub(r"(?m)^[\w-]+:", " ", text),
    "Words of three letters or more": lambda text: re.sub(r"(?<![A-Za-z])[A-Za-z]{2}(?![A-Za-z])", " ", text),
    "Words of four letters or more": lambda text: re.sub(
        r"(?<![A-Za-z])[A-Za-z]{2,3}(?![A-Za-z])", " ", text
    ),
    "Dotted names kept whole": lambda text: re.sub(r"(?<=[A-Za-z])[.-](?=[A-Za-z])", "", text),
}


def best_class_only(
    contributions: Callable[[fefs.Tables], np.ndarray],
) -> Callable[[fefs.Tables], np.ndarray]:
    return lambda tables: contributions(tables).max(axis=0, keepdims=True)


def report(name: str, corpora: dict[str, Corpus]) -> None:
    """The mean distance from the paper over a corpus's ten Naive Bayes micro-F1 cells, and 20ng's m."""
    paper = aloft_tables().query("classifier == 'nb' and measure == 'micro_f1'").set_index(["corpus", "fef"])
    gaps, sizes = [], ""
    for key, corpus in corpora.items():
        values = fsel.compare(fsel.vectorize(corpus, "paper"), fefs=TABLE_3_FEFS).values
        cells = [
            100 * v["micro_f1"].mean() - paper.loc[key, fef][selector]
            for (selector, fef, _), v in values.items()
        ]
        gaps.append(f"{np.abs(cells).mean():.1f}")
        sizes = sizes or ", ".join(
            f"{values['aloft', fef, 'nb', None]['n_features'].mean():.0f}" for fef in TABLE_3_FEFS
        )
    print(f"| {name} | {' | '.join(gaps)} | {sizes} |", flush=True)


def main() -> None:
    corpora = {name: fsel.load(name) for name in ("20ng", "reuters10", "webkb")}
    report("Paper preset", corpora)
    for name, edit in TEXT_EDITS.items():
        report(
            name,
            {key: replace(c, texts=[edit(text) for text in c.texts or ()]) for key, c in corpora.items()},
        )
    for clip in (5e-3, 5e-5, 5e-7):
        with patch.object(fefs, "CLIP", clip):
            report(f"Clip at {clip:g}", corpora)
    maxima = {name: replace(fef, code=best_class_only(fef.load())) for name, fef in FEFS.items()}
    with patch.dict(FEFS, maxima):
        report("Maximum over the classes, not the sum", corpora)


if __name__ == "__main__":
    main()
