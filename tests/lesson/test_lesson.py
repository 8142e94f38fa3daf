from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fsel
from fsel import ALOFT, InputError, VariableRanking
from fsel.lesson import link
from fsel.lesson.analysis import Analysis
from fsel.lesson.cases import CASES
from fsel.lesson.example import TOY, edited, note_on
from fsel.lesson.real_map import real_map
from fsel.lesson.sentences import as_sentences, from_sentences
from fsel.lesson.story import CHAPTERS, story, without_a_server
from fsel.lesson.verdict import plain_verdict
from fsel.registry import FEFS
from tests.study.prepared import data_of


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


@pytest.mark.parametrize("typed", ["1,000", "1000", "1 000", "1,000.0", "1e3"])
def test_a_score_as_people_type_it(typed):
    assert edited(TOY, {"kind": "score", "column": 0, "value": typed}).scores[0] == 1000


@pytest.mark.parametrize("typed", ["12345", "7.0001", "123456789"])
def test_a_score_is_shown_as_it_was_typed(typed):
    example = edited(TOY, {"kind": "score", "column": 1, "value": typed})
    assert f"the best score, {typed}, belongs to w2" in says(example, "aloft")


@pytest.mark.parametrize("typed", ["", "seven", "nan", "inf", "1e9", "1,2,3"])
def test_a_score_that_is_no_number_is_refused(typed):
    with pytest.raises(InputError, match="A score must be a number"):
        edited(TOY, {"kind": "score", "column": 0, "value": typed})


def test_the_visitor_is_told_what_an_edit_of_a_score_did_besides():
    edit = {"kind": "score", "column": 0, "value": "9"}
    assert note_on(edit, TOY) == ""
    assert "are now CHI's with your change. Undo" in note_on(edit, replace(TOY, fef="chi"))
    assert "“1,000” was read as 1000" in note_on(edit | {"value": "1,000"}, TOY)


def test_scores_that_tie_are_said_to():
    level = replace(TOY, scores=(2.0,) * 9)
    assert says(level, "scores").count("All 9 terms score 2. They tie.") == 2
    assert "highest" not in says(level, "scores")
    two_at_the_top = replace(TOY, scores=(15.0, *TOY.scores[1:]))
    assert "w1 and w4 share the highest score, 15. They tie." in says(two_at_the_top, "scores")
    assert "Number 1 is w1, with a score of 15. It wins a tie" in says(two_at_the_top, "vr")
    assert "tie" not in says(TOY, "scores") + says(TOY, "vr")


def test_the_opening_by_hand():
    """card is in four messages, charged and twice in three, and parcel and password in two."""
    question, top, _, asked, picked, matrix = frames(TOY, "question")
    terms = story(TOY)["boards"][question["board"]]["terms"]
    assert [terms[term] for term in top["selected"]] == ["card", "charged", "twice"]
    assert top["uncovered"] == [4, 5, 6, 7]
    assert [terms[term] for term in picked["selected"]] == ["card", "parcel", "password"]
    assert (picked["uncovered"], question["choose"]) == ([], len(matrix["selected"]))
    assert asked["quiz"]["answers"][terms.index("parcel")] == "Right."
    assert "it scores 1" in asked["quiz"]["answers"][terms.index("waiting")]


def test_the_small_map_groups_documents_as_the_real_one_does(toy):
    def tiles(drawn):
        return sorted((row, drawn["words"][term], n, count) for row, term, _, n, count in drawn["groups"])

    real = real_map(data_of(toy, corpus="toy", fef="s")).result()
    assert tiles(frames(TOY, "map")[0]["map"]) == tiles(real["map"])
    # S ranks the terms w4, w9, w1, w5, w6, w2, w8, and D5 has only the last of them.
    assert [step["n"] for step in real["steps"]] == [None, 4, 5, 6, 7, 4]
    assert [step["say"] for step in real["steps"][2:5]] == [
        "With 5 terms, VR leaves 3 documents empty.",
        "With 6 terms, VR leaves 1 document empty.",
        "VR needs 7 terms to cover every document. ALOFT did that with 4.",
    ]
    assert "VR leaves 6 of the 13 documents empty" in real["steps"][1]["say"]


def test_the_small_map_does_not_say_that_aloft_covers_an_empty_document():
    assert "(D1, D4, D5, D6, D9 and D10). ALOFT covers them with" in says(TOY, "map")
    blank = replace(TOY.documents[0], cells="0" * 9)
    with_blank = replace(TOY, documents=(*TOY.documents, blank))
    assert "D10 and D14). ALOFT covers D1, D4, D5, D6, D9 and D10 with" in says(with_blank, "map")


@pytest.mark.parametrize(
    ("banned", "words"),
    [(("w6",), "all but the 2 that have no term to pick"), (TOY.terms, "all but the 13 that have no term")],
)
def test_the_real_map_owns_up_to_documents_that_nothing_covers(toy, banned, words):
    steps = real_map(data_of(toy, corpus="toy", fef="s", banned=banned)).result()["steps"]
    assert words in steps[-2]["say"]


@pytest.mark.parametrize(
    ("vr", "every", "words"),
    [
        (
            [0.6, 0.61, 0.62],
            0.9,
            "ALOFT wins. With about 4 terms, ALOFT gets 81.0% right and VR 61.0%. That gap is unlikely",
        ),
        (
            [0.9, 0.92, 0.91],
            0.9,
            "VR wins. With about 4 terms, ALOFT gets 81.0% right and VR 91.0%. That gap is unlikely",
        ),
        ([0.82, 0.8, 0.81], 0.9, "neither rule clearly wins"),
        (
            [0.82, 0.8, 0.81],
            0.9,
            "could be chance (p = 1.000). All the terms get 90.0%, so keeping few has a price",
        ),
        ([0.82, 0.8, 0.81], 0.7, "All the terms get 70.0%, so keeping few costs nothing"),
    ],
)
def test_the_verdict_falls_either_way(toy, vr, every, words):
    result = fsel.compare(toy, ["aloft", "vr", "all"], folds=3)
    shares = {"aloft": [0.8, 0.81, 0.82], "vr": vr, "all": [every] * 3}
    for score in result.scores:
        score.values.update(micro_f1=shares[score.key.selector][score.fold], n_features=4)
    assert words in plain_verdict(replace(result), "toy")


def test_the_downloaded_story_has_the_opening_and_speaks_of_no_chapter_that_it_lacks():
    alone = without_a_server(story(TOY))
    assert list(alone["chapters"]) == [chapter for chapter in CHAPTERS if chapter != "real"]
    assert alone["frames"][0]["headline"] == "You may keep only three words. Which?"
    assert not [frame["say"] for frame in alone["frames"] if "chapter" in frame["say"]]


words = st.sampled_from(
    [*["the", "of", "is", "his", "and"], *(f"zo{a}{b}k" for a in "aeiou" for b in "bdfgmnprt")]
)


@given(st.lists(st.lists(words, min_size=1, max_size=9), min_size=2, max_size=20))
def test_every_sentence_keeps_a_word(sentences):
    example, _ = from_sentences("\n".join(f"c{i % 2}: {' '.join(s)}" for i, s in enumerate(sentences)))
    assert all("1" in document.cells for document in example.documents)
    assert "leaves no document empty" in frames(example, "aloft")[-1]["say"]
    assert from_sentences(as_sentences(example))[0] == example


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a: one\nno colon", "Line 2 should be"),
        ("a: one\n\nb: 42!", "Line 3 needs a word"),
        ("a: one\nb: " + "long " * 50, "line 2 has more than 200 characters"),
        ("a: one\nA: two", "at least two classes"),
        ("a: one\nb: two\n" * 100_000, "room for 20 sentences. Line 21"),
    ],
    ids=["colon", "word", "long", "classes", "many"],
)
def test_the_forms_messages_name_the_line(typed, message):
    with pytest.raises(InputError, match=message):
        from_sentences(typed)


def test_sentences():
    example, _ = from_sentences("pets: The cats purr\n\nFood: warm bread\nfood: bread for cats")
    assert example.terms == ("cats", "purr", "bread", "warm")
    assert [(d.cells, d.label) for d in example.documents] == [
        ("1100", "pets"),
        ("0011", "Food"),
        ("1010", "Food"),
    ]


@pytest.mark.parametrize("fef", FEFS)
@pytest.mark.parametrize("case", CASES)
def test_the_lesson_selects_what_the_estimators_do(case, fef):
    example = replace(CASES[case].build(), fef=fef)
    X, y = example.training.X, example.training.y
    assert Analysis(example).chosen == {
        "aloft": ALOFT(fef).fit(X, y).selected_.tolist(),
        "vr": VariableRanking(fef).fit(X, y).selected_.tolist(),
    }


def test_only_a_sentence_of_small_words_keeps_them_and_the_story_quotes_words():
    example, _ = from_sentences("a: It is\na: It is a goal\nb: It is bread\nb: Bread it is")
    has = [
        {term for term, cell in zip(example.terms, d.cells, strict=True) if cell == "1"}
        for d in example.documents
    ]
    assert has == [{"it", "is"}, {"goal"}, {"bread"}, {"bread"}]
    assert "D2 has only “goal”" in says(example, "aloft")


@pytest.mark.parametrize("mark", ["{}. ", "{}) ", "({}) ", "{}\t", "- ", "• "])
def test_the_marks_of_a_pasted_list_are_no_classes(mark):
    lines = ["1.5 stars: Cold soup", "1.5 stars: Cold bread", "5: Warm bread"]
    pasted = "\n".join(mark.format(number) + line for number, line in enumerate(lines, 1))
    assert from_sentences(pasted) == from_sentences("\n".join(lines))
    assert from_sentences(pasted)[0].documents[0].label == "1.5 stars"


def test_numbers_in_the_place_of_classes_are_refused():
    with pytest.raises(InputError, match="no classes"):
        from_sentences("1: Cold soup\n2: Cold bread\n3: Warm bread")


def test_a_typed_class_joins_the_one_that_differs_only_in_case():
    assert edited(TOY, {"kind": "label", "row": 12, "value": "a"}).documents[12].label == "A"


@pytest.mark.parametrize(
    "edit", [{"kind": "cell"}, {"kind": "add-document"}, {"kind": "score", "value": "3"}]
)
def test_an_edited_toy_is_not_called_the_papers(edit):
    assert "paper's example" in str(story(replace(TOY, fef="chi")))
    assert "paper's example" not in str(story(edited(TOY, edit)))
