import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fsel
from fsel.analysis.keywords import unlisted
from fsel.analysis.keywords.candidates import with_phrases, word_candidates
from fsel.analysis.keywords.drift import drifts
from fsel.analysis.keywords.finding import find_keywords
from fsel.analysis.keywords.rules import held_out_rows
from fsel.analysis.keywords.rules import tested_rules as rules_of
from fsel.analysis.keywords.trust import check_trust
from fsel.cli import main
from fsel.corpus.corpus import Corpus
from fsel.report.keywords.listing import Listing
from tests.reviews import FILLER, SIGNATURE, reviews


@pytest.fixture(scope="module")
def frame():
    return reviews()


def found_in(corpus, by=None, **options):
    return find_keywords(with_phrases(word_candidates(fsel.vectorize(corpus, **options))), by)


@pytest.fixture(scope="module")
def found(frame):
    return found_in(fsel.load(frame))


@pytest.fixture(scope="module")
def tweets(need):
    path = Path(os.environ["FSEL_DATA"], "practice", "airline-tweets.csv.gz")
    need(path.exists(), "the airline tweets")
    return fsel.load(path)


def terms_for(table, name):
    return table.term[(table["class"] == name) & (table.z > 0)].tolist()


def with_filler(*groups):
    """Each group is a label, a text and a number of documents. Filler keeps them from being copies."""
    random = np.random.default_rng(0)
    documents = [
        (label, f"{' '.join(random.choice(FILLER, 3))}. {text}")
        for label, text, count in groups
        for _ in range(count)
    ]
    return Corpus("test", *map(list, zip(*documents, strict=True)))


def test_what_was_planted_is_found_and_nothing_else(found):
    *words, signature = sorted(terms_for(found.table, "unhappy"), key=len)
    assert words == ["alder", "broken", "fell apart"]
    assert signature == SIGNATURE.replace("5550134", "…")
    assert found.stand_ins.set_index("term").explained_by.to_dict() == {"alder": "shop", "birch": "shop"}


def test_the_findings_and_their_remedies(frame, found):
    stand_ins, boilerplate = check_trust(found)
    assert stand_ins.message.startswith("These two words only tell which shop it is")
    ban, hold_out = (remedy.change for remedy in stand_ins.remedies)
    assert (sorted(ban["banned"]), hold_out) == (["alder", "birch"], {"group_column": "shop"})

    stripped = fsel.vectorize(fsel.load(frame), **boilerplate.remedies[0].change)
    by_hand = fsel.vectorize(fsel.load(frame.assign(text=frame.text.str.split("\n").str[0])))
    assert stripped.terms == by_hand.terms
    assert (stripped.X != by_hand.X).nnz == 0


def test_a_saved_model_strips_the_passage_from_new_texts_too(frame, tmp_path):
    matrix = fsel.vectorize(fsel.load(frame), strip_passages=["it was not broken at all"])
    fsel.train(matrix, "aloft").save(tmp_path / "model.json")
    model = fsel.load_model(tmp_path / "model.json")
    assert list(model.explain("Lovely. It wasn't BROKEN, at all").words) == ["lovely"]
    assert "broken" in model.explain("Lovely. It wasn't broken").words


def test_a_passage_stays_out_once_html_is_stripped_and_one_that_is_nowhere_is_named():
    corpus = with_filler(("a", "Kind <em>regards</em> from us", 30), ("b", "", 30))
    matrix = fsel.vectorize(
        corpus, strip_html=True, strip_passages=["Kind <em>regards</em> from us", "Yours truly"]
    )
    assert "regards" not in matrix.terms
    assert matrix.notes == ("No document has the passage “Yours truly”, so it is taken out of none.",)


def test_a_word_of_the_signature_is_judged_by_its_other_uses(frame):
    """Every review opens with "kind", which the signature also has. And "desk" marks the unhappy ones anyway."""
    has_signature, is_unhappy = frame.text.str.contains("regards"), frame.label == "unhappy"
    texts = frame.text.mask(is_unhappy & (frame.index % 2 == 0), "Desk " + frame.text)
    texts = texts.mask(~has_signature, "Kind " + texts)
    table = fsel.keywords(fsel.load(frame.assign(text=texts)))
    assert "kind" not in set(table.term)
    assert table.query("term == 'desk' and z > 0").documents.tolist() == [texts.str.contains("[Dd]esk").sum()]


def test_with_shuffled_labels_at_most_one_run_in_ten_lists_anything(found):
    matrix, listed = found.candidates.matrix, 0
    for seed in range(40):
        shuffled = replace(matrix, y=np.random.default_rng(seed).permutation(matrix.y))
        listed += not find_keywords(replace(found.candidates, matrix=shuffled)).table.empty
    assert listed <= 4


@pytest.mark.parametrize("noise", [0, 0.05, 0.15, 0.3])
def test_a_column_that_echoes_the_label_makes_no_true_keyword_a_stand_in(frame, noise):
    is_flipped = np.random.default_rng(0).random(len(frame)) < noise
    echo = np.where((frame.label == "happy") ^ is_flipped, "up", "down")
    assert found_in(
        fsel.load(frame[["text", "label"]].assign(thumb=echo), label_column="label")
    ).stand_ins.empty


def test_a_phrase_is_listed_only_if_it_says_more_than_its_words():
    corpus = with_filler(
        ("good", "acme thanks", 60),
        ("good", "zenith thanks", 60),
        ("good", "thanks", 30),
        ("good", "acme", 60),
        ("good", "zenith", 60),
        ("good", "hold it", 25),
        ("bad", "acme", 120),
        ("bad", "zenith", 120),
        ("bad", "I was on hold", 30),
        ("bad", "On hold again", 60),
    )
    table = fsel.keywords(corpus)
    assert terms_for(table, "good") == ["thanks"]
    assert terms_for(table, "bad")[0] == "on hold"


def test_a_phrase_is_shown_as_written_and_stands_for_its_words():
    corpus = with_filler(
        ("a", "Couldn't get", 50), ("a", "get a refund", 40), ("a", "得到退款", 30), ("b", "", 120)
    )
    shown = [
        entry.term for entry in Listing(found_in(corpus, language="english")).sides_of_class(0, 20, 0)[0]
    ]
    assert {"could not get", "get a refund", "得到退款"} <= set(shown)
    assert not {"could", "refund", "could not", "退款"} & set(shown)


@pytest.mark.parametrize("gap", [". ", ", ", " 12 ", "\nThe ", " - "])
def test_no_phrase_reaches_across(gap):
    assert set(terms_for(fsel.keywords(with_filler(("a", f"cold{gap}soup", 60), ("b", "", 60))), "a")) == {
        "cold",
        "soup",
    }


def test_copies_count_once():
    corpus = with_filler(("a", "", 60), ("b", "", 60))
    copied = Corpus("test", [*corpus.labels, *["a"] * 30], [*corpus.texts, *["Win a prize!"] * 30])
    assert fsel.keywords(copied).empty


def test_a_ban_hides_a_word_and_its_phrases(found):
    shown = [entry.term for entry in Listing(found, ("Falls", "fell", "alder")).sides_of_class(1, 3, 0)[0]]
    assert len(shown) == 2
    assert shown[0] == "broken"


def test_two_classes_are_compared_on_their_own_documents(frame):
    by_shop = found_in(fsel.load(frame), "shop")
    alone = found_in(fsel.load(frame[frame.shop.isin(["Alder", "Cedar"])], label_column="shop")).table
    between = by_shop.between(0, 2)
    z = dict(zip(map(by_shop.candidates.written, between.column), between.z, strict=True))
    expected = alone[alone["class"] == "Alder"].set_index("term").z
    assert (z["alder"], z["cedar"]) == pytest.approx((expected["alder"], expected["cedar"]))


def test_a_rule_is_tested_on_documents_that_had_no_part_in_finding_it(frame, found):
    is_held_out = held_out_rows(found.candidates, found.rows)
    test = frame[is_held_out]
    has_it, is_unhappy = test.text.str.contains("broken"), test.label == "unhappy"
    rule = rules_of(found.candidates, found.grouping, found.rows).loc[1, found.candidates.find("broken")]
    assert (rule.precision, rule.recall) == pytest.approx(
        (is_unhappy[has_it].mean(), has_it[is_unhappy].mean())
    )

    only_there = is_held_out & (frame.label == "happy")
    leaky = found_in(fsel.load(frame.assign(text=frame.text.mask(only_there, "zebra " + frame.text))))
    assert "zebra" in terms_for(leaky.table, "happy")
    assert (0, leaky.candidates.find("zebra")) not in rules_of(
        leaky.candidates, leaky.grouping, leaky.rows
    ).index


def test_by_a_date_a_late_shop_is_named(frame):
    by_date = found_in(fsel.load(frame.assign(month="m" + frame.sent.str[6])), "Sent")
    assert by_date.grouping.names == ["Jan 2025", "Feb 2025", "Mar 2025", "Apr 2025"]
    assert by_date.stand_ins.set_index("term").explained_by["damson"] == "shop"
    (drift,) = drifts(by_date)
    assert (drift.column, drift.value, drift.low, drift.high_period) == ("shop", "Damson", 0, "Apr 2025")


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["2021", "2023", ""], ["2021", "2023", "(no date)"]),
        (["2025-01-31", "n/a", "2025-02-01", "-", "2025-02-01"], ["31 Jan 2025", "1 Feb 2025", "(no date)"]),
        (["20250131", "20250301"], ["31 Jan 2025", "1 Mar 2025"]),
        (["202501", "202503"], ["Jan 2025", "Mar 2025"]),
        (["01/2025", "03/2025"], ["Jan 2025", "Mar 2025"]),
        (["45658", "45659"], ["1 Jan 2025", "2 Jan 2025"]),
        (["1735689600", "1735693200"], ["1 Jan 2025, 00:00", "1 Jan 2025, 01:00"]),
        (["1735689600000", "1735693200000"], ["1 Jan 2025, 00:00", "1 Jan 2025, 01:00"]),
        (["13/01/1965", "14/01/1965"], ["13 Jan 1965", "14 Jan 1965"]),
        ([str(year) for year in range(1990, 2020)], ["1990s", "2000s", "2010s"]),
        (["10", "9", "12"], ["9", "10", "12"]),
        (["North", "north ", "North", "south"], ["North", "south"]),
    ],
)
def test_the_groups_of_a_column(found, cells, names):
    corpus = replace(found.candidates.matrix.corpus, columns={"date": list(np.resize(cells, 1200))})
    assert found_in(corpus, "date").grouping.names == names


@pytest.mark.parametrize(
    ("write", "first", "last"),
    [
        (str, "1 to 479", "1921 to 2399"),
        ("${:,}".format, "$1 to $479", "$1,921 to $2,399"),
        (lambda n: f"{n:,}".replace(",", ".") + ",50 €", "1,50 € to 479,50 €", "1.921,50 € to 2.399,50 €"),
    ],
)
def test_many_numbers_are_cut_into_ranges(frame, write, first, last):
    names = found_in(
        fsel.load(frame.assign(price=[write(n) for n in range(1, 2400, 2)])), "price"
    ).grouping.names
    assert (len(names), names[0], names[-1]) == (5, first, last)


@pytest.mark.parametrize(
    ("by", "cause"),
    [
        ("branch", "There is no column “branch”"),
        (["shop"], "one column"),
        ("same", "Every document has “x”"),
        ("code", "1,200 different values"),
        ("day", "1 February 2025 or 2 January 2025"),
    ],
)
def test_a_column_that_gives_no_groups_is_refused(frame, by, cause):
    more = {"same": "x", "code": [f"c{n}" for n in range(1200)], "day": ["01/02/2025", "03/02/2025"] * 600}
    with pytest.raises(fsel.InputError, match=cause):
        fsel.keywords(fsel.load(frame.assign(**more)), by)


def test_the_command(frame, tmp_path, capsys):
    path, output = str(tmp_path / "reviews.csv"), tmp_path / "keywords.csv"
    frame.to_csv(path, index=False)
    assert main(["keywords", path, "-o", str(output)]) == 0
    printed = capsys.readouterr().out
    assert "stands in for “shop”" in printed
    assert "(--group-column shop)" in printed
    broken = pd.read_csv(output).query("term == 'broken' and z > 0").iloc[0]
    unhappy = frame.text[frame.label == "unhappy"]
    assert (broken.documents, broken.class_size) == (unhappy.str.contains("broken").sum(), len(unhappy))

    assert main(["inspect", path, "--json"]) == 0
    (passage,) = json.loads(capsys.readouterr().out)["findings"][-1]["remedy"]["strip_passages"]
    assert main(["keywords", path, "--by", "stars", "--strip-passage", passage, "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["keywords"]
    assert {row["class"] for row in rows} == set("1245")
    assert not any("regards" in row["term"] for row in rows)


def test_the_report_marks_stand_ins_and_quotes_boilerplate_only_if_asked(frame, tmp_path):
    frame.to_csv(tmp_path / "reviews.csv", index=False)
    command = ["report", str(tmp_path / "reviews.csv"), "--selector=vr", "--folds=2", "--workers=1"]
    assert main([*command, "-o", str(tmp_path / "report.html")]) == 0
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "only tell which shop it is" in report
    assert "⚠ birch" in report
    assert "Boilerplate marks a class" in report
    assert "returns desk" not in report


@pytest.mark.slow
def test_the_airlines_names_are_the_stand_ins_of_the_tweets(tweets):
    table = fsel.keywords(tweets)
    airlines = {"americanair", "jetblue", "southwestair", "united", "usairways", "virginamerica"}
    assert set(table.term[table.explained_by.notna()]) == airlines
    assert set(table.explained_by.dropna()) == {"airline"}
    assert {"delayed", "on hold"} <= set(terms_for(table, "negative"))
    assert {"thanks", "love"} <= set(terms_for(table, "positive"))
    assert "jetblue thanks" not in set(table.term)


def test_a_phrase_that_is_not_listed_still_has_a_fair_test_as_a_rule():
    corpus = with_filler(
        ("a", "thank you", 60), ("a", "thank", 120), ("b", "thank you", 6), ("b", "thank", 12), ("b", "", 200)
    )
    found = found_in(corpus, language="english")
    assert "thank you" not in set(found.table.term)
    rows = found.candidates.rows_with(found.candidates.find("Thank you"))
    assert unlisted.class_marked_by(found, rows, found.rows) == 0
    held_out = found.rows[held_out_rows(found.candidates, found.rows)]
    labels = [corpus.labels[row] for row in held_out if "thank you" in corpus.texts[row]]
    rule = unlisted.tested_rule(found, rows, 0)
    assert (rule.right, rule.claimed) == (labels.count("a"), len(labels))


def test_past_the_limit_on_text_only_single_words_are_listed_and_that_is_said(frame, monkeypatch):
    monkeypatch.setattr("fsel.corpus.limits.MAX_CHARACTERS_FOR_PHRASES", 1000)
    with pytest.warns(UserWarning, match="single words"):
        table = fsel.keywords(fsel.load(frame))
    assert "broken" in set(table.term)
    assert not table.term.str.contains(" ").any()


@pytest.mark.parametrize(
    "texts",
    [
        ["tea", "milk"],
        ["tea", ""],
        [f"we all had a cup of very hot {drink} at noon" for drink in ("tea", "milk")],
        ["tea. " * 50, "milk"],
    ],
)
def test_the_smallest_corpora_have_an_empty_table(texts):
    table = fsel.keywords(Corpus("test", ["a", "b"], texts))
    assert table.shape == (0, 8)
