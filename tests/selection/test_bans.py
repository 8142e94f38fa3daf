"""A ban is on a word, whatever preprocessing makes of it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fsel
from fsel.corpus.corpus import Corpus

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


# Snowball turns "parameter" into "paramet" and "parameterization" into "parameter", and so on.
TRICKY = [
    *["parameter", "parameters", "parameterizations", "dimension", "dimensional", "e-mail", "mail", "your"],
    *["yours", "being", "beings", "flight", "Flights", "generous", "generation", "university", "universe"],
    *["news", "new", "c++", "c#", "mp3", "4G", "café", "CAFÉ", "😡", "isn't", "on-time", "天气"],
]
WORDS = fsel.vectorize(Corpus("words", ["a", "b"], [" ".join(TRICKY), "spare"]), language="english")


@pytest.mark.parametrize(("typed", "term"), [("parameter", "paramet"), ("dimension", "dimens")])
def test_a_typed_word_is_never_taken_for_another_words_stem(typed, term):
    assert WORDS.stems[WORDS.find(typed)] == term


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("e-mail", "only “mail”"),
        ("flight?", "only “flight”"),
        ("your", "stop word"),
        ("being", "stop word"),
        ("new flight", "word pairs are off"),
    ],
)
@pytest.mark.parametrize("use", ["banned", "pinned"])
def test_a_word_that_would_lose_a_part_is_refused(typed, reason, use):
    with pytest.raises(fsel.InputError, match=reason):
        fsel.select(WORDS, **{use: [typed]})


@settings(max_examples=40)
@given(st.lists(st.sampled_from(TRICKY) | st.text("aeginrstyz-'?2", min_size=1, max_size=9), max_size=25))
def test_every_word_typed_as_a_ban_removes_the_term_that_it_became_and_no_other(words):
    corpus = Corpus("words", ["a", "b"], [" ".join([*words, "kettle"]), "spare"])
    matrix = fsel.vectorize(corpus, language="english")
    for word in words:
        became = {matrix.terms[column] for column in matrix.count(word).indices}
        try:
            removed = set(matrix.terms) - set(fsel.select(matrix, "all", banned=[word]))
        except fsel.InputError:
            assert not (word.isalpha() and len(became) == 1)  # a plain word that is a term can be banned
        else:
            assert removed == became and len(removed) == 1
