"""Plug-ins and several corpora, on the dashboard."""

import pytest

import fsel
from tests.pages.driving import (
    choose,
    click,
    compared,
    go,
    id_of,
    link_of,
    look_up,
    pick_map,
    scores,
    settled,
    upload,
    widget,
    words,
)

COMMON = 'fsel.register("mine", lambda X, y: +X.getnnz(axis=0))'
RARE = COMMON.replace("+", "-")


@pytest.fixture
def started_with(plugin, monkeypatch):
    """As `fsel --plugin` would start it, with a workspace."""
    return lambda code: monkeypatch.setenv("FSEL_PLUGINS", str(plugin(code)))


def f1(matrix, sign):
    result = fsel.compare(matrix, ["aloft"], [lambda X, y: sign * X.getnnz(axis=0)], folds=2)
    return f"{100 * result.folds.micro_f1.mean():.1f}"


def test_a_plugin_is_in_the_menus_and_an_edit_leaves_nothing_stale(visit, started_with, plugin, docs):
    started_with(COMMON)
    app = choose(visit("explore", folds="2"), "fef", "mine")
    before, panel = pick_map(app)["map"], look_up(app, "return")
    assert "mine = " in str(panel)
    assert scores(compared(app))["ALOFT Accuracy"].startswith(f1(docs, +1))

    plugin(RARE)
    assert "these results are from an earlier version of a plug-in" in words(settled(app.run()))
    assert not visit("compare", **link_of(app)).dataframe  # the saved run is not taken for this version's
    assert scores(click(app, "Run the comparison"))["ALOFT Accuracy"].startswith(f1(docs, -1))
    assert pick_map(go(app, "explore"))["map"] != before


def test_a_broken_plugin_is_named_on_each_page_until_it_is_mended(visit, started_with, plugin):
    started_with(COMMON)
    app = visit("explore", corpus="toy", fef="mine")
    plugin("1 / 0")
    for page in ("lesson", "explore", "apply"):
        assert words(go(app, page)).count("failed in line 2 of mine") == 1
    plugin(COMMON.replace('"mine"', '"other"'))
    assert "no longer registers “mine”" in words(go(app, "explore"))
    plugin(COMMON)
    assert not go(app, "explore").error


def test_a_selector_and_a_classifier_reach_the_tables_and_the_snippet(visit, started_with):
    started_with(
        "from sklearn import feature_selection, naive_bayes\n"
        'fsel.register("k_best", feature_selection.SelectKBest(feature_selection.chi2))\n'
        'fsel.register("bayes", naive_bayes.MultinomialNB())'
    )
    app = compared(visit("compare", selectors="aloft,k_best", classifiers="nb,bayes", folds="2"))
    table = app.dataframe[0].value.set_index("Classifier")
    assert table["k_best Accuracy"]["bayes"] == table["k_best Accuracy"]["Naive Bayes"]
    assert "runpy.run_path('mine.py')" in app.code[0].value
    assert "bayes, which a model can't use: it is a plug-in" in words(
        choose(go(app, "apply"), "model", "aloft")
    )


def test_several_corpora_with_an_upload_give_the_librarys_table(visit, samples, docs, toy, downloads):
    app = choose(
        go(upload(visit("corpus", folds="2"), samples / "clean.csv"), "compare"),
        "also_on",
        ["toy", "scipy-docs"],
    )
    assert link_of(app)["also_on"] == ["toy", "scipy-docs"]
    click(app, "Run on 3 corpora")
    matrices = {"clean.csv": fsel.vectorize(fsel.load(samples / "clean.csv")), "toy": toy, "scipy-docs": docs}
    expected = fsel.compare(matrices, folds=2)
    assert "too few corpora to conclude anything" in words(app)
    assert downloads("corpora.tex") == expected.to_latex()
    assert downloads("ranks.svg") == expected.to_svg()
    assert app.dataframe[0].value.ALOFT[:3].tolist() == [f"{100 * own:.1f}" for own in expected.table().ALOFT]


def test_more_files_can_be_added_and_taken_off(visit, samples):
    app = visit("compare", corpus="toy", folds="2")
    for name in ("clean.csv", "na-labels.csv"):
        upload(app, samples / name)
    table = click(app, "Run on 3 corpora").dataframe[0].value
    assert table.Corpus[:3].tolist() == ["toy", "clean.csv", "na-labels.csv"]
    assert "Out of date" in words(choose(app, "also_on", [id_of(samples / "clean.csv")]))


def test_a_plugin_fef_is_offered_to_the_ensemble(visit, started_with):
    started_with(COMMON)
    app = visit("class_specific")
    assert "mine" in widget(app, "ensemble_fefs").options
    assert any(
        "mine" in heading.lower() for heading in choose(app, "ensemble_fefs", ["mine"]).dataframe[0].value
    )
