"""A ban is on a word, whatever preprocessing makes of it."""

import pytest

import fsel
from fsel.corpus.model import Corpus

MAIL = Corpus(
    "mail",
    ["spam"] * 4 + ["ham"] * 4,
    [
        *["blocked sender offer", "blocked sender prize", "blocking offer prize", "blocking cheap offer"],
        *["lunch today", "lunch meeting", "meeting notes", "sender notes today"],
    ],
)


@pytest.mark.parametrize(
    "options", [{}, {"word_pairs": True}, {"stem": False}, {"stem": False, "word_pairs": True}]
)
@pytest.mark.parametrize("word", ["blocked", "blocks"])
def test_a_ban_keeps_out_every_form_and_pair_of_the_word_and_nothing_else(options, word):
    matrix = fsel.vectorize(MAIL, language="english", **options)
    assert any("block" in term for term in fsel.select(matrix))
    assert fsel.select(matrix, "all", banned=[word]) == [term for term in matrix.terms if "block" not in term]


def test_a_ban_on_a_pair_leaves_its_words():
    matrix = fsel.vectorize(MAIL, language="english", word_pairs=True)
    (left_out,) = set(matrix.terms) - set(fsel.select(matrix, "all", banned=["blocked sender"]))
    assert left_out.endswith(" sender")


def test_a_pin_brings_back_one_form_of_a_banned_word():
    matrix = fsel.vectorize(MAIL, language="english", stem=False)
    terms = fsel.select(matrix, banned=["blocked"], pinned=["blocking"])
    assert [term for term in terms if "block" in term] == ["blocking"]


def test_the_columns_of_a_ready_made_matrix_are_only_names():
    X = fsel.load("toy").X[:, :2]
    matrix = fsel.vectorize(Corpus("table", fsel.load("toy").labels, X=X, terms=["new", "new york"]))
    assert fsel.select(matrix, "all", banned=["new"]) == ["new york"]
