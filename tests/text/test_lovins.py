import pytest

import fsel
from fsel.text.lovins import stem

# Worked by hand from Lovins's rules.
STEMS = {
    "nationally": "nat",
    "sitting": "sit",
    "science": "sc",
    "recent": "rec",
    "hockey": "hock",
    "electronics": "electron",
    "absorption": "absorb",
    "believes": "belief",
    "matrix": "matr",  # ix → ic, and then the ending "ic"
    "metal": "metal",  # "al" is never taken from "met"
    "soul": "soul",  # ul → l, but not after o
    "bear": "bear",
    "ex": "ex",
    "": "",
}


@pytest.mark.parametrize(("word", "expected"), STEMS.items())
def test_stems(word, expected):
    assert stem(word) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["generous", "hockey"]),
        ({"preset": "paper"}, ["gener", "hockei"]),
        ({"stemmer": "porter"}, ["gener", "hockei"]),
        ({"preset": "paper", "stemmer": "snowball"}, ["generous", "hockey"]),
        ({"preset": "paper", "stemmer": "lovins"}, ["gener", "hock"]),
        ({"stemmer": "lovins", "stem": False}, ["generously", "hockey"]),
    ],
)
def test_the_stemmer_overrides_the_preset(options, expected):
    assert list(fsel.Vectorizer(**options).fit(["generously", "hockey"]).vocabulary_) == expected


def test_an_english_stemmer_is_refused_for_another_language():
    with pytest.raises(fsel.InputError, match="Lovins stemmer is for English, and the language is German"):
        fsel.Vectorizer(language="german", stemmer="lovins").fit(["Häuser", "Bäume"])


def test_a_saved_model_keeps_its_stemmer(samples, tmp_path):
    matrix = fsel.vectorize(fsel.load(samples / "clean.csv"), stemmer="lovins")
    fsel.train(matrix, "all").save(tmp_path / "model.json")
    counted = fsel.load_model(tmp_path / "model.json").count(matrix.corpus.texts)
    assert counted.sum() == matrix.X.sum()
