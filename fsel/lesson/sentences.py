"""A few labelled sentences, typed in, as the lesson's matrix."""

import numpy as np

from fsel.corpus.model import Corpus
from fsel.errors import InputError
from fsel.lesson.example import LONGEST_NAME, LONGEST_TEXT, MOST_DOCUMENTS, MOST_TERMS, Document, Example
from fsel.wording import quoted


def from_sentences(typed: str) -> tuple[Example, str]:
    """Lines of ``class: sentence``. Returns the example, and a note if terms had to be left out."""
    from fsel.text.vectorizer import vectorize

    labels: list[str] = []
    texts = []
    for number, line in enumerate(typed.replace("：", ":").splitlines(), 1):
        if not line.strip():
            continue
        label, _, text = (part.strip() for part in line.partition(":"))
        if not label or not text or len(label) > LONGEST_NAME:
            raise InputError(
                f"Line {number} should be a short class name, a colon and a sentence, "
                "as in “food: Warm bread”."
            )
        labels.append(next((known for known in labels if known.casefold() == label.casefold()), label))
        texts.append(text)
    if len(set(labels)) < 2 or len(texts) > MOST_DOCUMENTS:
        raise InputError(f"Type up to {MOST_DOCUMENTS} sentences, in at least two classes.")
    matrix = vectorize(Corpus("the sentences", labels, texts))
    present = matrix.X.toarray() > 0
    by_frequency = np.argsort(-present.sum(axis=0), kind="stable")
    kept = np.sort(by_frequency[:MOST_TERMS])
    kept = kept[np.argsort(present[:, kept].argmax(axis=0), kind="stable")]  # in reading order
    documents = tuple(
        Document("".join("01"[int(cell)] for cell in cells), label, text=text[:LONGEST_TEXT])
        for cells, label, text in zip(present[:, kept], labels, texts, strict=True)
    )
    example = Example(
        tuple(matrix.terms[t][:LONGEST_NAME] for t in kept), documents, (1.0,) * len(kept), "chi"
    )
    rest = [matrix.terms[term] for term in by_frequency[MOST_TERMS:]]
    if not rest:
        return example, ""
    return example, f"The matrix holds the {MOST_TERMS} most common terms, and leaves out {quoted(rest)}."
