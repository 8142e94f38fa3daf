from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fsel import ALOFT, InputError, VariableRanking
from fsel.lesson import link
from fsel.lesson.analysis import Analysis
from fsel.lesson.cases import CASES
from fsel.lesson.example import TOY, edited
from fsel.lesson.sentences import from_sentences
from fsel.lesson.story import CHAPTERS, story
from fsel.registry import FEFS


def frames(example, chapter):
    return [frame for frame in story(example)["frames"] if frame["chapter"] == chapter]


def says(example, chapter):
    return " ".join(frame["say"] for frame in frames(example, chapter))


def test_the_steps_follow_the_papers_walk_through():
    steps = frames(TOY, "aloft")[1:-1]
    assert [step["winner"] + 1 for step in steps] == [2, 4, 4, 2, 8, 6, 4, 4, 6, 6, 4, 4, 4]
    assert [step["row"] + 1 for step in steps if step["new"]] == [1, 2, 5, 6]
    assert "6 documents empty (D1, D4, D5, D6, D9 and D10)" in says(TOY, "side-by-side")


@pytest.mark.parametrize("fef", FEFS)
def test_which_fefs_separate_the_selectors_on_the_toy(fef):
    assert ("the two agree" in says(replace(TOY, fef=fef), "side-by-side")) == (
        fef not in ("cdm", "df", "mor-skip")
    )


def test_wrong_predictions_are_explained():
    answers = frames(TOY, "aloft")[1]["quiz"]["answers"]
    assert answers[1] == "Right."
    assert "doesn't contain it" in answers[3]
    assert "it scores 2" in answers[6]


@pytest.mark.parametrize(
    ("case", "chapter", "words"),
    [
        (
            "sentences",
            "side-by-side",
            "VR leaves 2 documents empty (D4 and D8) and ALOFT leaves no document empty",
        ),
        ("tie", "aloft", "a tie at 5 between w1 and w2; it goes to the leftmost, w1"),
        ("empty", "aloft", "D2 has no terms"),
        ("not-smallest", "limits", "Here c would do"),
        ("held-out", "aloft", "leaves 1 document empty (D5)"),
    ],
)
def test_each_case_shows_its_point(case, chapter, words):
    assert words in says(CASES[case].build(), chapter)


def test_an_edited_score_changes_the_trace():
    assert frames(edited(TOY, {"kind": "score", "column": 6, "value": "7,5"}), "aloft")[1]["winner"] == 6


KINDS = [
    "cell",
    "label",
    "hold-out",
    "add-document",
    "remove-document",
    "rename",
    "score",
    "add-term",
    "remove-term",
    "fef",
]
edits = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(KINDS),
        "row": st.integers(0, 4),
        "column": st.integers(0, 3),
        "value": st.sampled_from(["", "C", "0", "-1", "nan", "ig", "bns", "<b>"]),
    }
)


@given(st.sampled_from(["tie", "not-smallest", "held-out"]), st.lists(edits, max_size=25))
def test_any_edits_give_a_whole_story_and_a_link_that_restores_it(case, changes):
    example = CASES[case].build()
    for change in changes:
        try:
            example = edited(example, change)
        except InputError:
            continue
    assert list(dict.fromkeys(frame["chapter"] for frame in story(example)["frames"])) == list(CHAPTERS)
    assert replace(link.decode(link.encode(example)), fef=example.fef) == example


def test_a_matrix_with_no_ones_still_has_a_story():
    empty = replace(TOY, documents=tuple(replace(d, cells="0" * 9) for d in TOY.documents))
    assert "ALOFT ends with no term" in says(empty, "aloft")


def test_a_link_of_format_1_keeps_opening():
    example = link.decode("1.eNqLjlZKVNJRSgLiZKVYnehoJUMDQyDHUUnHQEcJJKJkYAgScIIKAEWMdYx0DGNjAYBEDLQ")
    assert (example.terms, example.scores) == (("a", "b", "c"), (3, 2, 1))
    assert [(d.cells, d.label) for d in example.documents] == [("101", "A"), ("011", "B")]


@pytest.mark.parametrize(
    "damage", [lambda s: s[:-4], lambda s: "2" + s[1:], lambda s: s[:30] + "AA" + s[32:], lambda s: "é"]
)
def test_a_damaged_link_is_refused(damage):
    with pytest.raises(InputError, match="damaged"):
        link.decode(damage(link.encode(TOY)))


def test_sentences():
    example, _ = from_sentences("pets: The cats purr\n\nFood: warm bread\nfood: bread for cats")
    assert example.terms == ("cats", "purr", "bread", "warm")
    assert [(d.cells, d.label) for d in example.documents] == [
        ("1100", "pets"),
        ("0011", "Food"),
        ("1010", "Food"),
    ]
    with pytest.raises(InputError, match="Line 2"):
        from_sentences("a: one\nno colon")


@pytest.mark.parametrize("fef", FEFS)
@pytest.mark.parametrize("case", CASES)
def test_the_lesson_selects_what_the_estimators_do(case, fef):
    example = replace(CASES[case].build(), fef=fef)
    X, y = example.training.X, example.training.y
    assert Analysis(example).chosen == {
        "aloft": ALOFT(fef).fit(X, y).selected_.tolist(),
        "vr": VariableRanking(fef).fit(X, y).selected_.tolist(),
    }
