"""The doubtful labels, and the decisions on them, as tables."""

import pandas as pd

from fsel.analysis.doubts import Doubts
from fsel.report.review.sentences import outcome
from fsel.study.review import Decided, Review
from fsel.text.excerpts import document_text, opening


def doubts_table(doubts: Doubts) -> pd.DataFrame:
    """Add the texts to the doubtful labels. Rows are numbered as they were read, as ``relabel`` takes them."""
    matrix, table = doubts.matrix, doubts.table()
    texts = [document_text(matrix.corpus, matrix, row) for row in doubts.ranked.tolist()]
    return table.assign(row=matrix.corpus.rows[table.row], text=texts)


def decisions_table(review: Review, decided: Decided, most: int) -> pd.DataFrame:
    """List the latest decisions, the last one first."""
    matrix = review.data.matrix
    rows = [
        (
            matrix.rows[row] + 1,
            outcome(matrix.y[row], label),
            matrix.y[row],
            label,
            opening(matrix.corpus, matrix, row),
        )
        for row, label in list(decided.items())[::-1][:most]
    ]
    return pd.DataFrame(rows, columns=["document", "decision", "old_label", "new_label", "text"])
