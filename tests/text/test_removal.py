from dataclasses import asdict

import pytest

import fsel
from fsel.corpus.corpus import Corpus
from fsel.text.removal import removal_of

TEXTS = [
    "From: ann\n\nThe <table>kettle is not hot, error 404 in R http://a.example/manual c++",
    "From: ann\n\nThe <table>kettle is not hot, error 404 in R http://a.example/manual c++ once with",
    *["a manually raked garden"] * 300,
]
CORPUS = Corpus("test", list("ab" * 151), TEXTS)


@pytest.mark.parametrize(
    ("word", "options", "step"),
    [
        ("the", {}, "stop word, by the short list"),
        ("not", {"stop_list": "full"}, "stop word, by the full list"),
        ("Kettle", {"stop_words": ["kettle"]}, "your own stop words"),
        ("with", {}, "stop word"),  # and too rare besides
        ("once", {}, "too rare: it occurs in 1 document"),
        ("404", {}, "numbers, IDs and single letters"),
        ("R", {}, "numbers, IDs and single letters"),
        ("c++", {"preset": "paper"}, "only runs of two or more letters"),
        ("example", {}, "only in an address"),
        ("table", {"strip_html": True}, "with the HTML"),
        ("ann", {"strip_headers": True}, "with the mail headers"),
        ("not hot", {}, "word pairs are off"),
    ],
)
def test_the_step_is_named_and_its_remedy_keeps_the_word(word, options, step):
    matrix = fsel.vectorize(CORPUS, **options)
    removal = removal_of(word, matrix)
    assert step in removal.reason
    assert matrix.find(word) is None
    assert fsel.vectorize(CORPUS, **asdict(matrix.preprocessing) | removal.change).find(word) is not None


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("zebra", "no document"),
        ("x11y", "no document"),
        ("raked9", "no document"),
        ("them", "no document"),
        ("?!", "punctuation"),
        ("isn't", "“is” is removed as a stop word"),
    ],
)
def test_nothing_is_offered_that_would_not_work(word, reason):
    removal = removal_of(word, fsel.vectorize(CORPUS))
    assert (reason in removal.reason, removal.change) == (True, {})
