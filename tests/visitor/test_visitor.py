"""Cases that the random actions of test_rules.py don't reach."""

import pytest

from fsel import registry
from fsel.storage.workspace import Workspace
from fsel.study.sources import Upload
from fsel.study.spec import Spec
from fsel.visitor.setup import TEST_FILE
from fsel.visitor.shelf import Shelf
from fsel.visitor.visitor import Visitor

FIRST, SECOND = Upload("first.csv", b"1"), Upload("second.csv", b"2")


@pytest.fixture
def new_tab(tmp_path):
    return lambda: Visitor(Shelf(Workspace(tmp_path)))


def test_a_day_without_a_plugin_costs_none_of_its_settings(new_tab, monkeypatch):
    with monkeypatch.context() as loaded:
        loaded.setitem(registry.FEFS, "mine", registry.FEFS["ig"])
        tab = new_tab()
        tab.change(fef="mine")
        work = tab.work
    tab = new_tab()
    tab.add_corpus(FIRST)
    tab.choose_corpus("scipy-docs")
    tab.delete_file(FIRST.id)
    monkeypatch.setitem(registry.FEFS, "mine", registry.FEFS["ig"])
    assert new_tab().work == work


def test_a_run_whose_test_set_is_gone_gets_no_other(new_tab):
    tab = new_tab()
    tab.use_file(TEST_FILE, FIRST)
    link = tab.link
    tab.use_file(TEST_FILE, SECOND)
    tab.delete_file(FIRST.id)
    tab.open_run(link)
    assert (tab.spec["test"], tab.setup.test_file) == ("upload", None)


def test_a_ban_stays_the_visitors_own_through_a_run_that_has_it_too(new_tab):
    tab = new_tab()
    tab.change(banned=("array",))
    tab.open_run(tab.link | {"folds": ["3"]})
    assert tab.work.set_aside == ()
    tab.open_settings(Spec().change(seed=1))
    assert [setup.lost_in(tab.setup) for setup in tab.work.set_aside] == [["banned"]]


def test_going_back_to_the_baseline_leaves_other_settings_alone(new_tab):
    tab = new_tab()
    tab.keep_as_baseline()
    tab.change(selector="mfd", banned=("array",), classifiers=("lr",))
    tab.back_to_baseline()
    assert tab.spec == Spec().change(classifiers=("lr",), model="small")


def test_bringing_settings_back_sets_newer_ones_aside(new_tab):
    tab = new_tab()
    tab.change(banned=("array",))
    tab.open_settings(Spec().change(seed=1))
    tab.change(pinned=("matrix",))
    tab.bring_back(*tab.work.set_aside)
    assert tab.spec == Spec().change(banned=("array",))
    assert [setup.lost_in(tab.setup) for setup in tab.work.set_aside] == [["pinned"]]


def test_a_links_settings_wait_for_their_own_file_and_are_only_offered_to_another():
    before_the_reload = Visitor(Shelf())
    before_the_reload.add_corpus(FIRST)
    before_the_reload.change(banned=("card",))
    tab = Visitor(Shelf(), before_the_reload.link)
    tab.add_corpus(SECOND)
    assert (tab.spec["banned"], tab.work.set_aside[0].spec["banned"]) == ((), ("card",))
    tab.add_corpus(FIRST)
    assert tab.spec == before_the_reload.spec


def test_the_awaited_file_is_saved_with_the_links_settings(new_tab, tmp_path):
    tab = Visitor(Shelf(Workspace(tmp_path)), {"corpus": ["upload"], "file": [FIRST.id], "banned": ["card"]})
    tab.add_corpus(FIRST)
    assert new_tab().spec == Spec().change(corpus=FIRST.id, banned=("card",))
