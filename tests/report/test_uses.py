"""The use of a term that a panel quotes from a long document."""

import pandas as pd
import pytest

import fsel
from fsel.report.panels.uses import find_a_use, term_locator

FILLER = "We drove along the coast all day. " * 300


@pytest.fixture(scope="module")
def locator():
    texts = ["The flight was delayed, and we could not go on.", "A lovely crew, who could not be kinder."] * 3
    matrix = fsel.vectorize(fsel.load(pd.DataFrame({"text": texts, "label": ["bad", "good"] * 3})))
    return lambda word: term_locator(matrix, matrix.find(word))


@pytest.mark.parametrize(
    ("term", "before", "use"),
    [
        ("delayed", FILLER, "DELAYS"),
        ("delayed", "", "delayed"),
        ("crew", FILLER + "A crewmate waved. " + FILLER, "crew"),
        ("crew", ("A crewmate waved. " + FILLER) * 5, "crews"),
        ("crew", f"See https://example.com/{'a/' * 100}crew for more. " + FILLER, "crew"),
        ("not", FILLER, "couldn't"),
    ],
    ids=["late", "first", "after a longer word", "after many", "after a link", "spelt otherwise"],
)
def test_the_use_is_found_wherever_it_stands(locator, term, before, use):
    text = f"{before}{use} {FILLER}"
    assert find_a_use(text, term, locator(term)) == (len(before), len(before) + len(use))


def test_a_text_without_the_term_has_no_use(locator):
    assert find_a_use(FILLER + "A crewmate waved.", "crew", locator("crew")) == (0, 0)


def test_only_the_words_around_a_use_are_read(locator):
    read = []
    find_a_use(
        f"{FILLER}delayed {FILLER}", "delayed", lambda text: read.append(text) or locator("delayed")(text)
    )
    assert sum(map(len, read)) < 300
