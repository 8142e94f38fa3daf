"""A few labelled sentences, typed in, as the lesson's matrix."""

import re

import numpy as np
from scipy.sparse import csr_matrix

from fsel.errors import InputError
from fsel.lesson.example import LONGEST_NAME, LONGEST_TEXT, MOST_DOCUMENTS, MOST_TERMS, Document, Example
from fsel.selection.ranking import in_order_found, significant
from fsel.selection.training import Training
from fsel.text.language import guess_language
from fsel.text.preprocessing import Preprocessing
from fsel.text.words import Words
from fsel.wording import quoted

FEF = "chi"
_LIST_MARK = re.compile(r"^\s*(\(?\d+[.)](?!\d)|\d+\t|[-*•–]\s)")  # the number or bullet of a pasted list


def from_sentences(typed: str) -> tuple[Example, str]:
    """Build an example from lines of ``class: sentence``. Return it, and a note if terms had to be left out."""
    labels, texts = _read_lines(typed)
    present, words = _terms_of(texts)
    kept = _terms_that_fit(present, labels)

    documents = []
    for cells, label, text in zip(present[:, kept], labels, texts, strict=True):
        documents.append(Document("".join("1" if cell else "0" for cell in cells), label, text=text))
    terms = tuple(words[term][:LONGEST_NAME] for term in kept)
    example = Example(terms, tuple(documents), (1.0,) * len(kept), FEF)

    left_out = np.delete(words, kept)
    if len(left_out) == 0:
        return example, ""
    return example, (
        f"The matrix has room for {MOST_TERMS} terms, so it holds each sentence's best and the best of the rest. "
        f"It leaves out {quoted(left_out, 5)}."
    )


def as_sentences(example: Example) -> str:
    """Write the lines of ``class: sentence`` that an example's documents came from, if any did."""
    return "\n".join(f"{document.label}: {document.text}" for document in example.documents if document.text)


def _read_lines(typed: str) -> tuple[list[str], list[str]]:
    spellings: dict[str, str] = {}
    labels, texts = [], []
    for number, line in enumerate(typed.replace("\ufeff", "").splitlines(), 1):
        if not line.strip():
            continue
        line = _LIST_MARK.sub("", line)
        label, _, text = (part.strip() for part in line.replace("：", ":", 1).partition(":"))
        _check_line(number, label, text)
        labels.append(spellings.setdefault(label.casefold(), label))
        texts.append(text)
        if len(texts) > MOST_DOCUMENTS:
            raise InputError(
                f"The matrix has room for {MOST_DOCUMENTS} sentences. Line {number} is one more."
            )
    if len(spellings) < 2:
        raise InputError("Type sentences in at least two classes, such as “food” and “sport”.")
    if len(labels) > 2 and labels == [str(number) for number in range(1, len(labels) + 1)]:
        raise InputError(
            "The lines have numbers, but no classes. Begin each with one, as in “food: Warm bread”."
        )
    return labels, texts


def _check_line(number: int, label: str, text: str) -> None:
    if not label or not text or len(label) > LONGEST_NAME:
        raise InputError(
            f"Line {number} should be a short class name, a colon and a sentence, as in “food: Warm bread”."
        )
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"The sentence in line {number} has more than {LONGEST_TEXT} characters. Shorten it."
        )
    if not Words().split(text):
        raise InputError(f"Line {number} needs a word. Numbers, single letters and links don't count.")


def _terms_of(texts: list[str]) -> tuple[np.ndarray, list[str]]:
    """Find the terms of some sentences. Return whether each sentence has each term, and the terms.

    The terms are in the order of the sentences that first use them.
    """
    from fsel.text.vectorizer import Vectorizer  # scikit-learn takes seconds to import

    preprocessing = Preprocessing(language=guess_language(texts), stop_list="short")
    words_of_texts = [preprocessing.tokenizer.split(text) for text in texts]
    # A sentence such as "It is his" has only stop words, so it keeps them. The other sentences don't.
    has_other_words = np.array(
        [not preprocessing.all_stop_words.issuperset(words) for words in words_of_texts]
    )
    kept_stop_words = [word for row in np.flatnonzero(~has_other_words) for word in words_of_texts[row]]
    vectorizer = Vectorizer(min_df=1, keep_words=kept_stop_words)
    present = vectorizer.fit_transform(texts).toarray() > 0
    present[np.ix_(has_other_words, np.isin(vectorizer.get_feature_names_out(), kept_stop_words))] = False
    order = np.argsort(present.argmax(axis=0), kind="stable")
    return present[:, order], vectorizer.get_feature_names_out()[order].tolist()


def _terms_that_fit(present: np.ndarray, labels: list[str]) -> np.ndarray:
    """Choose the terms that the matrix has room for.

    Each sentence's best term is taken, so that none is left without one, and then the best of the others.
    """
    training = Training.from_labels(csr_matrix(present.astype(int)), np.array(labels))
    picks = training.best_term_of_each_document(FEF, training.vocabulary)
    # Among equal scores, the sentences take turns, or the first would fill the matrix.
    first_sentence = present.argmax(axis=0)
    turn = np.arange(len(first_sentence)) - np.searchsorted(first_sentence, first_sentence)
    best_first = np.lexsort((turn, -significant(training.scores(FEF))))
    return np.sort(in_order_found(picks, best_first)[:MOST_TERMS])
