"""The five rules of `Visitor`, after every action of two tabs that share a workspace and are sometimes restarted."""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from fsel.corpus.reading import ReadOptions
from fsel.storage.workspace import Workspace
from fsel.study.sources import Upload
from fsel.study.spec import Spec
from fsel.visitor.setup import SIDE_FILES
from fsel.visitor.shelf import Shelf
from fsel.visitor.visitor import Visitor

FILES = [Upload("a.csv", b"1"), Upload("a.csv", b"2"), Upload("b.csv", b"1")]
CORPORA = ["toy", "scipy-docs", *(file.id for file in FILES)]
METHODS = ("selector", "fef", "folds")
CHANGES = [
    {"selector": "vr", "n_features": 70},
    {"selector": "aloft"},
    {"fef": "ig"},
    {"fefs": ("bns", "ig")},
    {"selectors": ("mfd", "vr")},
    {"rival_features": 9},
    {"banned": ("a b", "é&=")},
    {"pinned": ("x",)},
    {"drop_classes": ("misc",)},
    {"where": ("team=é&=", "sent>=2025-02"), "date_order": "mdy"},
    {"word_groups": ("hour=hr,hrs*",)},
    {"selector": "list", "word_list": ("late", "bag*")},
    {"decisions": ()},
    {"folds": 3},
    {"by": "sent", "date_order": "dmy"},
    {"strip_passages": ("Kind regards, the team", "é&=")},
    {"group_column": "team"},
    {"stem": False},
    {"reading": ReadOptions(label_column="team")},
    {"also_on": (FILES[2].id, "toy")},
]
TABS, UPLOADS = st.sampled_from([0, 1]), st.sampled_from(FILES)
STEPS = st.one_of(
    st.sampled_from(CHANGES).map(lambda change: lambda tab: tab.change(**change)),
    st.sampled_from(CHANGES).map(lambda change: lambda tab: tab.change(**change)),
    st.sampled_from(
        [
            lambda tab: tab.extend("banned", "course"),
            lambda tab: tab.withdraw("banned", "course"),
            lambda tab: tab.read_new_rows_with(ReadOptions(header=False)),
            Visitor.back_to_baseline,
        ]
    ),
    st.sampled_from(SIDE_FILES).map(lambda role: lambda tab: tab.put_away(role)),
)
CLASSES, DOCUMENTS = st.sampled_from(["misc", "a=b", "é, &"]), st.sampled_from(["1-0", "1-1", "2-0", "3-0"])


def files_in(setup):
    """Every file that a setup mentions anywhere."""
    return {file.id for file in FILES if file.id in repr(setup)}


def every_setup(work):
    return (work.now, *work.earlier, *work.undone, *work.set_aside)


def chosen_in(setup):
    """What the person has set by hand, worked out here without `Setup.lost_in`."""
    start = setup.opened_from or Spec().change(corpus=setup.corpus)
    chosen = {key: setup.spec[key] for key in setup.spec.differences(start)}
    return chosen | {role: setup.file(role) for role in SIDE_FILES if setup.file(role)}


def has_all(setup, chosen):
    chosen = dict(chosen)
    decided = {json.loads(text)[0] for text in setup.decisions}
    if not all(json.loads(text)[0] in decided for text in chosen.pop("decisions", ())):
        return False
    return all(
        (setup.file(key) if key in SIDE_FILES else setup.spec[key]) == value for key, value in chosen.items()
    )


class TwoTabs(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.tabs = [self.new_tab(), self.new_tab()]
        self.links = [{"corpus": ["toy"], "banned": ["w4"]}]  # bookmarks, and the links of saved runs
        self.uploaded = set()
        self.stale = set()  # the tabs that have not yet heard of a deletion

    def teardown(self):
        shutil.rmtree(self.folder)

    def new_tab(self, link=None):
        return Visitor(Shelf(Workspace(self.folder)), link)

    def saved(self):
        """Each corpus's work, as a restarted server would read it."""
        shelf = Shelf(Workspace(self.folder))
        return {corpus: work for corpus in CORPORA if (work := shelf.work(corpus))}

    def act(self, number, action):
        """Do an action, check the rules that hold for every action, and return the tab and the earlier work."""
        tab, before = self.tabs[number], self.saved()
        shown = tab.work
        action(tab)
        after = self.saved()
        for corpus, work in before.items():
            if corpus != tab.corpus:  # rule 2
                assert after[corpus] == work
        if tab.work != shown and not self.had_missed_a_deletion(number):  # rule 3
            assert after[tab.corpus] == tab.work
            assert self.new_tab(tab.link).work == self.new_tab(tab.address).work == tab.work
        self.stale.discard(number)
        self.links.append(tab.link)
        return tab, before

    def had_missed_a_deletion(self, number):
        return number in self.stale

    def step(self, number, action):
        """Do an action that changes the open corpus's setup."""
        tab = self.tabs[number]
        is_stale, shown = self.had_missed_a_deletion(number), tab.work
        tab, before = self.act(number, action)
        if is_stale or tab.setup == shown.now:
            return
        assert tab.corpus == shown.now.corpus
        assert tab.work.undo().now == shown.now  # rule 1
        assert tab.work.undo().redo() == tab.work
        saved = before.get(tab.corpus, shown)
        assert tab.work.earlier[: len(saved.earlier)] == saved.earlier
        if saved.now != shown.now:  # the other tab's change is not lost
            assert saved.now in tab.work.earlier
            self.assert_kept(saved.now, tab.work)

    def assert_kept(self, setup, work):
        assert setup in work.set_aside or has_all(work.now, chosen_in(setup))

    @initialize(upload=UPLOADS, change=st.sampled_from(CHANGES))
    def begin_with_both_tabs_on_one_upload(self, upload, change):
        self.step(0, lambda tab: tab.change(**change))
        self.go_to_a_corpus(0, upload)
        self.tabs[1] = self.new_tab(self.tabs[0].link)

    @rule(number=TABS)
    def keep_the_baseline(self, number):
        self.step(number, Visitor.keep_as_baseline)

    @rule(number=TABS, action=STEPS)
    def change(self, number, action):
        self.step(number, action)

    @rule(number=TABS, names=st.dictionaries(CLASSES, CLASSES, min_size=1))
    def rename_or_merge(self, number, names):
        self.step(number, lambda tab: tab.rename_classes(names))

    @rule(number=TABS, decisions=st.dictionaries(DOCUMENTS, st.lists(CLASSES, max_size=2), min_size=1))
    def decide(self, number, decisions):
        self.step(number, lambda tab: tab.decide(decisions))

    @rule(number=TABS, document=DOCUMENTS)
    def take_a_decision_back(self, number, document):
        self.step(number, lambda tab: tab.reopen([document]))

    @rule(number=TABS, upload=UPLOADS, role=st.sampled_from([*SIDE_FILES, None]))
    def use_a_file(self, number, upload, role):
        self.uploaded.add(upload.id)
        self.step(number, lambda tab: tab.use_file(role, upload) if role else tab.compare_also_on(upload))

    @rule(number=TABS, is_redo=st.booleans())
    def undo_or_redo(self, number, is_redo):
        is_stale, shown = self.had_missed_a_deletion(number), self.tabs[number].work
        tab, _ = self.act(number, Visitor.redo if is_redo else Visitor.undo)
        steps = shown.undone if is_redo else shown.earlier
        assert is_stale or tab.setup == (steps[-1] if steps else shown.now)

    @rule(number=TABS)
    def visit_explore(self, number):
        tab, before = self.tabs[number], self.saved()
        if tab.setup.baseline or self.had_missed_a_deletion(number):
            return
        if before.get(tab.corpus, tab.work) == tab.work:
            self.act(number, Visitor.start_baseline)
        else:  # looking at a page undoes nothing that the other tab did
            tab.start_baseline()
            assert self.saved() == before

    @rule(number=TABS, is_wanted=st.booleans())
    def answer_the_banner(self, number, is_wanted):
        if self.had_missed_a_deletion(number) or not (set_aside := self.tabs[number].work.set_aside):
            return
        shown = self.tabs[number].setup
        action = Visitor.bring_back if is_wanted else Visitor.dismiss
        tab, _ = self.act(number, lambda tab: action(tab, set_aside[-1]))
        assert set_aside[-1] not in tab.work.set_aside
        if is_wanted:
            assert tab.setup.with_decisions(()) == set_aside[-1].with_decisions(())
            self.assert_kept(set_aside[-1], tab.work)
            self.assert_kept(shown, tab.work)

    @rule(number=TABS, corpus=st.sampled_from(["toy", "scipy-docs"]) | UPLOADS)
    def go_to_a_corpus(self, number, corpus):
        is_stale, shown = self.had_missed_a_deletion(number), self.tabs[number].setup
        if isinstance(corpus, Upload):
            self.uploaded.add(corpus.id)
            tab, before = self.act(number, lambda tab: tab.add_corpus(corpus))
        else:
            tab, before = self.act(number, lambda tab: tab.choose_corpus(corpus))
        assert tab.corpus == getattr(corpus, "id", corpus)
        if tab.corpus in before and tab.corpus != shown.corpus:  # rule 2
            assert tab.work == before[tab.corpus]
        elif tab.corpus != shown.corpus and not is_stale:
            assert [tab.spec[key] for key in METHODS] == [shown.spec[key] for key in METHODS]
            assert (tab.spec["banned"], files_in(tab.setup) - {tab.corpus}) == ((), set())

    @rule(number=TABS, data=st.data(), way=st.sampled_from(["address", "saved run", "recorded run"]))
    def open_something(self, number, data, way):
        link = data.draw(st.sampled_from(self.links))
        if way == "address":
            before = self.saved()
            self.tabs[number] = self.new_tab(link)
            self.stale.discard(number)
        elif way == "saved run":
            _, before = self.act(number, lambda tab: tab.open_run(link))
        else:
            _, before = self.act(number, lambda tab: tab.open_settings(Spec().change(corpus="toy", folds=5)))
        after = self.saved()
        for corpus, work in before.items():  # rule 4
            for setup in (work.now, *work.set_aside):
                self.assert_kept(setup, after[corpus])

    @rule(number=TABS, upload=UPLOADS)
    def delete(self, number, upload):
        before = self.saved()
        self.tabs[number].delete_file(upload.id)
        self.stale.discard(number)
        if upload.id not in self.uploaded:
            return
        self.uploaded.remove(upload.id)
        self.stale.add(1 - number)
        after = self.saved()
        assert set(after) == set(before) - {upload.id}  # rule 5
        for corpus, work in after.items():
            was = before[corpus].now
            assert work.now.spec.differences(was.spec) in ([], ["also_on"])
            assert files_in(work.now) == files_in(was) - {upload.id}

    @rule()
    def restart(self):
        before = self.saved()
        self.tabs, self.stale = [self.new_tab(), self.new_tab()], set()
        assert self.saved() == before  # rule 3
        assert self.tabs[0].take_notes() == []
        assert not before or self.tabs[0].work == before[self.tabs[0].corpus]

    @invariant()
    def a_review_is_shared_by_the_tabs(self):
        """Each page begins with `catch_up`."""
        for number, tab in enumerate(self.tabs):
            if number not in self.stale and (saved := tab.shelf.work(tab.corpus)):
                tab.catch_up()
                assert tab.setup.decisions == saved.now.decisions

    @invariant()
    def what_is_deleted_stays_deleted(self):
        """Rule 5. A tab that has not heard of a deletion yet will before its next action."""
        assert set(Shelf(Workspace(self.folder)).files()) == self.uploaded
        shown = [tab.work for number, tab in enumerate(self.tabs) if number not in self.stale]
        for work in (*self.saved().values(), *shown):
            for setup in every_setup(work):
                assert files_in(setup) <= self.uploaded


TwoTabs.TestCase.settings = settings(max_examples=60, stateful_step_count=30, derandomize=True, deadline=None)


@pytest.mark.usefixtures("no_waiting_for_the_disk")
class TestTwoTabs(TwoTabs.TestCase):
    pass


@pytest.fixture
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
