"""From a corpus to its `TermMatrix`, and from there to the matrix with other labels or fewer rows."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus import limits
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.sparse import canonical, document_frequency, row_lengths
from fsel.text.counting import Counts, checked_texts, count_known_terms
from fsel.text.fitting import counted_terms, decided_settings, too_rare
from fsel.text.grouping import notes_on_groups
from fsel.text.matrix import TermMatrix, label_array
from fsel.text.preprocessing import Preprocessing
from fsel.wording import counted, listed, quoted


def count_corpus(corpus: Corpus, asked: Preprocessing) -> TermMatrix:
    """Count every document's terms under checked settings. The labels play no part until it is `finished`."""
    if corpus.texts is None:
        return _ready_made(corpus, asked)
    settings = decided_settings(asked, corpus.texts)
    counts = counted_terms(corpus.texts, settings)
    notes = [
        f"No document has the passage {quoted([passage])}, so it is taken out of none."
        for passage in settings.passages_not_in(corpus.texts)
    ]
    return _of_texts(corpus, counts, settings, (*notes, *notes_on_groups(settings, counts.words_in_groups)))


def count_edited(whole: TermMatrix, corpus: Corpus, asked: Preprocessing) -> TermMatrix:
    """Give the counts of an edited corpus, taken from those of the corpus as it was read.

    Each term keeps the name that it has there. The texts are read again only if the rows that are left call for
    other settings, such as another language.
    """
    if corpus.kept_rows is None:
        return whole.with_labels_of(corpus)
    if corpus.texts is None or decided_settings(asked, corpus.texts) != whole.preprocessing:
        return count_corpus(corpus, asked)
    X = whole.X[corpus.kept_rows]
    counts = Counts(X, whole.terms, whole.stems, whole.words_in_groups).only(
        document_frequency(X) >= whole.min_df
    )
    if not counts.terms:
        raise too_rare(whole.min_df)
    return _of_texts(corpus, counts, whole.preprocessing, whole.notes)


def finished(matrix: TermMatrix, drop_empty: bool) -> TermMatrix:
    """Check a matrix's classes against the limits, and leave out its empty documents if that is asked for."""
    matrix.corpus.check_two_classes()
    limits.check_class_terms(len(matrix.corpus.classes), len(matrix.terms))
    return _without_empty_documents(matrix) if drop_empty else matrix


def _of_texts(corpus: Corpus, counts: Counts, settings: Preprocessing, notes: tuple[str, ...]) -> TermMatrix:
    column_of_stem = {stem: column for column, stem in enumerate(counts.stems)}
    return TermMatrix(
        canonical(counts.X),
        y=label_array(corpus.labels),
        terms=counts.terms,
        stems=counts.stems,
        preprocessing=settings,
        corpus=corpus,
        rows=np.arange(len(corpus.labels)),
        notes=notes,
        transform=partial(_count_new_texts, settings, column_of_stem),
        words_in_groups=counts.words_in_groups,
    )


def _count_new_texts(settings: Preprocessing, column_of_stem: dict[str, int], texts: list[str]) -> csr_matrix:
    return count_known_terms(checked_texts(texts), settings, column_of_stem)


def _ready_made(corpus: Corpus, asked: Preprocessing) -> TermMatrix:
    if asked.word_groups:
        raise InputError(f"Word groups are for texts, and {corpus.name} has counts. Leave the groups out.")
    min_df = asked.min_df or 1
    names = corpus.terms or []
    counts = Counts(canonical(corpus.X), names, names).in_at_least(min_df)
    if not counts.X.nnz:
        raise too_rare(min_df)
    return TermMatrix(
        canonical(counts.X),
        y=label_array(corpus.labels),
        terms=counts.terms,
        stems=counts.stems,
        preprocessing=Preprocessing(asked.preset, min_df=min_df, stem=False, drop_empty=asked.drop_empty),
        corpus=corpus,
        rows=np.arange(len(corpus.labels)),
        given_scores=corpus.given_scores if counts.terms == names else None,
    )


def _without_empty_documents(matrix: TermMatrix) -> TermMatrix:
    filled = row_lengths(matrix.X) > 0
    if filled.all():
        return matrix
    if len(set(matrix.y[filled])) < 2:
        raise InputError("At least two classes are needed, and only one has documents with terms.")
    numbers = matrix.rows[~filled] + 1
    note = f"Left out {counted(len(numbers), 'document')} with no term: {listed(numbers, 10_000)}."
    return replace(
        matrix, X=matrix.X[filled], y=matrix.y[filled], rows=matrix.rows[filled], notes=(*matrix.notes, note)
    )
