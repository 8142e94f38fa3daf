"""Patterns, word groups and a list of one's own."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import MultinomialNB

import fsel
from fsel.cli import main
from fsel.corpus.corpus import Corpus
from fsel.corpus.formats.word_lists import read_word_file, read_words
from fsel.selection.helpful_terms import helpful_terms
from fsel.selection.memory import training_of
from fsel.study.spec import Spec
from fsel.study.words import with_group
from tests.messages import support_messages

TWEETS = Corpus(
    "tweets",
    ["bad", "bad", "good", "good"],
    [
        "@acme my flight is late, late, late #fail",
        "@acme_help lost bags for 2 hrs #late, mail ann@shop.example",
        "@zenith flights and baggage fine within an hour",
        "flightless luggage #win",
    ],
)
WORDS = fsel.vectorize(TWEETS, language="english")


def kept_out_by(*banned, **options):
    return set(WORDS.terms) - set(fsel.select(WORDS, "all", banned=banned, **options))


def test_a_pattern_bans_the_terms_that_fit_it():
    assert kept_out_by("Flight*") == {"flights", "flightless"}
    assert kept_out_by("*age") == {"baggage", "luggage"}
    assert kept_out_by("@*") == {"acme", "acme_help", "zenith"}


def test_a_word_that_is_seldom_a_tag_is_not_taken_for_one():
    assert kept_out_by("#*") == {"fail", "win"}


def test_a_word_wins_over_a_pattern():
    assert kept_out_by("flight*", pinned=["flight"]) == {"flightless"}
    assert fsel.select(WORDS, "vr", n_features=1, pinned=["flight*"], banned=["flightless"]) == ["flights"]


@pytest.mark.parametrize("pattern", ["zz*", "fl.ght*", "[a-z]*"])
def test_a_pattern_that_matches_nothing_says_so_and_is_no_regular_expression(pattern):
    with pytest.raises(fsel.InputError, match="matches no term"):
        kept_out_by(pattern)


def test_a_group_scores_as_if_its_words_had_been_replaced():
    rows = support_messages()
    replaced = rows.assign(text=rows.text.str.replace(r"\b(chip|pin|mag\w*|salary)\b", "kit", regex=True))
    grouped = fsel.vectorize(fsel.load(rows), word_groups={"kit": ["chip", "pins", "mag*", "salary"]})
    expected = fsel.vectorize(fsel.load(replaced))
    assert sorted(grouped.terms) == sorted(expected.terms)
    assert (grouped.X[:, [grouped.find(term) for term in expected.terms]] != expected.X).nnz == 0
    pd.testing.assert_frame_equal(fsel.compare(grouped, folds=3).folds, fsel.compare(expected, folds=3).folds)


def test_a_saved_model_knows_its_groups_and_lights_each_member(tmp_path):
    matrix = fsel.vectorize(
        TWEETS, word_groups={"time": ["hour", "hr", "hrs"], "luggage": ["bag*", "luggage"]}
    )
    fsel.train(matrix, "all", classifier="nb").save(tmp_path / "model.json")
    explanation = fsel.load_model(tmp_path / "model.json").explain("Bagpipes, luggage and HOURS")
    assert set(explanation.words) == {"luggage", "time"}
    assert all(f">{word}</mark>" in explanation.lit_text() for word in ("Bagpipes", "luggage", "HOURS"))


def test_a_word_joins_an_earlier_group_by_its_name():
    spec = Spec().change(word_groups=("bags=bag*",))
    matrix = fsel.vectorize(TWEETS, word_groups=spec["word_groups"])
    assert with_group(spec, matrix, "", ["luggage", "bags"])["word_groups"] == ("bags=bag*,luggage",)


def test_a_word_in_two_groups_is_refused():
    with pytest.raises(fsel.InputError, match="in both"):
        fsel.vectorize(TWEETS, word_groups={"a": ["hour"], "b": ["hours"]})


def test_a_list_scores_as_scikit_learn_does_on_its_columns():
    train, test = support_messages(), support_messages(90, seed=1)
    matrix, words = fsel.vectorize(fsel.load(train)), ["card", "refunds", "wi*", "giraffe"]
    result = fsel.compare(matrix, ["list", "vr"], word_list=words, test=fsel.load(test))

    def counts(rows):
        return np.array(
            [[text.split().count(word) for word in ("card", "refund", "wire")] for text in rows.text]
        )

    own, vr = result.folds.itertuples()
    assert own.micro_f1 == pytest.approx(
        MultinomialNB().fit(counts(train), train.label).score(counts(test), test.label)
    )
    assert (own.n_features, vr.n_features) == (3, 3)
    assert any("“giraffe”" in note for note in result.notes)


def test_the_most_helpful_word_is_the_one_that_a_loop_finds(messages):
    listed = list(messages.columns(["card", "refund"]))

    def accuracy(columns):
        return (
            MultinomialNB().fit(messages.X[:, columns], messages.y).score(messages.X[:, columns], messages.y)
        )

    others = [term for term in range(len(messages.terms)) if term not in listed]
    rises = sorted((accuracy([*listed, term]) - accuracy(listed) for term in others), reverse=True)
    training = training_of(messages)
    assert list(helpful_terms(training, np.array(listed), training.vocabulary, 3).values()) == pytest.approx(
        rises[:3]
    )


def workbook(*rows):
    pd.DataFrame(rows).to_excel(stream := io.BytesIO(), header=False, index=False)
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "late\ncafé\nbag*\n".encode(),
        "late café bag*".encode(),
        "late; café; bag*; late".encode("utf-16"),
        "1. late\r\n2. “café”\r\n\r\n3. bag*".encode("utf-8-sig"),
        '["late", "café", "bag*"]'.encode(),
        'Our list\nnote,Keyword\n"slow, very",late\n,café\nall,bag*'.encode(),
        "term;score\nlate;0,5\ncafé;1\nbag*;0,25".encode(),
        workbook(["Word", "Team"], ["late", "a"], ["café", "a"], ["bag*", "b"]),
        workbook(["late"], ["café"], ["bag*"]),
    ],
    ids=range(9),
)
def test_a_list_is_read_however_it_was_saved(content):
    assert read_word_file("list", content) == ("late", "café", "bag*")


def test_a_list_has_a_limit():
    with pytest.raises(fsel.InputError, match="up to 1,000 words"):
        read_words(" ".join(f"w{number}" for number in range(1_001)))


def test_the_flags_for_a_list_and_a_group(tmp_path, capsys):
    (tmp_path / "list.txt").write_text("w4\nw9\nw77\n")
    typed = ["select", "toy", "--json", "--word-list", "w1", "--word-list-file", str(tmp_path / "list.txt")]
    assert main(typed) == 2
    assert main([*typed, "--selector", "list"]) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["terms"], "“w77”" in printed.err) == (["w1", "w4", "w9"], True)
    assert (
        main(["select", "scipy-docs", "--json", "--word-group", "how_big=dimension*,axis", "--pin", "axis"])
        == 0
    )
    assert json.loads(capsys.readouterr().out)["terms"][0] == "how_big"


def test_a_pattern_reaches_a_group_through_its_members():
    matrix = fsel.vectorize(TWEETS, word_groups=["kit=bag*，luggage"])
    assert fsel.select(matrix, "list", word_list=["bagg*", "lugg*"]) == ["kit"]
