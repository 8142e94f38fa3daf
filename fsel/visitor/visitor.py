"""`Visitor`: one browser tab's view of a person's work, and every action that changes it.

These hold after any sequence of actions, and tests/visitor/test_rules.py checks them:

1. One action is one step of Undo, and Undo gives back exactly what was there.
2. An action on one corpus changes no other. Only a corpus with no settings yet takes over the methods in use.
3. Each action is saved at once, so that a reload or a restart loses nothing.
4. Opening a link, a saved run or a recorded run never destroys the visitor's own settings.
5. What is deleted stays deleted, in every tab, and takes nothing else with it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.study.decisions import joined_decisions, without_documents, written_decision
from fsel.study.edits import renaming
from fsel.study.links import Query
from fsel.study.sections import LOCAL, UPLOAD, is_file_id
from fsel.study.sources import Upload
from fsel.study.spec import Spec
from fsel.visitor.baseline import differences, usual_baseline
from fsel.visitor.links import from_link, to_link
from fsel.visitor.setup import CORPUS_FILE, MODEL_FILE, NEW_FILE, TEST_FILE, Setup
from fsel.visitor.shelf import Shelf
from fsel.visitor.work import Work
from fsel.wording import quoted

MOST_DECISIONS_IN_ADDRESS = 500
NO_SUCH_LOCAL_CORPUS = (
    "This link is for a corpus that the server was not started with, or keeps for its owner."
)


class Visitor:
    """Holds the work on the corpus that is open. The work on every other corpus is on the shelf.

    A visitor begins at ``link`` if there is one. Otherwise that is the corpus that the server was ``started_with``,
    or else the one that was worked on last.
    """

    def __init__(self, shelf: Shelf, link: Query | None = None, started_with: str | None = None) -> None:
        self.shelf = shelf
        self._start = Spec().change(corpus=started_with) if started_with else Spec()
        self._deletions_seen = set(shelf.deletions())
        self._awaited: dict[str, Setup] = {}  # links' settings, by the id of the file that has yet to come
        setup = self._setup_of(link) if link else None
        corpus = setup.corpus if setup else started_with or self._latest_corpus()
        stored = shelf.work(corpus)
        self.work = stored or _new_work(corpus, methods=self._start)
        if setup and stored:
            self._open(setup.with_decisions(setup.decisions or stored.now.decisions))  # see `address`
        elif setup and setup != self.setup:  # there is nothing to set aside, or to undo
            self._go_to(Work(setup))

    @property
    def setup(self) -> Setup:
        return self.work.now

    @property
    def spec(self) -> Spec:
        return self.work.now.spec

    @property
    def corpus(self) -> str:
        return self.work.now.corpus

    @property
    def link(self) -> Query:
        return to_link(self.setup)

    @property
    def address(self) -> Query:
        """The link for the address bar. It has a review's decisions only if they are few, and kept nowhere else."""
        link = self.link
        if self.shelf.workspace or len(self.spec["decisions"]) > MOST_DECISIONS_IN_ADDRESS:
            link.pop("decisions", None)
        return link

    def take_notes(self) -> list[str]:
        """Return what the visitor should be told, such as a file that could not be saved. Each note comes once."""
        notes, self.shelf.notes = self.shelf.notes, []
        return list(dict.fromkeys(notes))

    # Corpora

    def choose_corpus(self, corpus: str) -> None:
        """Go to a corpus, and find it as it was left. One with no settings yet takes over the methods in use."""
        self.catch_up()
        if corpus != self.corpus and self._is_here(corpus):
            self._go_to(self._work_on(corpus, methods=self.spec))

    def add_corpus(self, upload: Upload) -> None:
        """Keep a file as a corpus, and go to it.

        A link may be waiting for its file. That file gets the link's settings, and any other is only offered them.
        """
        self.catch_up()
        waiting = None if self._is_here(self.corpus) else self.setup
        if not self._keep(upload, CORPUS_FILE):
            return
        if waiting:
            self._awaited[upload.id if waiting.corpus == UPLOAD else waiting.corpus] = waiting
        if linked := self._awaited.pop(upload.id, None):
            self._open(linked.on_corpus(upload.id))
            self._go_to(self.work)  # it could not be saved without its file
            return
        self.choose_corpus(upload.id)
        if waiting:
            self._act(lambda work: replace(work, set_aside=(*work.set_aside, waiting.on_corpus(upload.id))))

    def compare_also_on(self, upload: Upload) -> None:
        """Keep a file as a corpus, and add it to those that the open corpus's comparison runs on."""
        if self._keep(upload, CORPUS_FILE):
            self.extend("also_on", upload.id)

    # Settings

    def change(self, **settings: Any) -> None:
        """Change some of the Spec's settings, by their keys."""
        self._step(lambda setup: self._with_present_files(setup.change(**settings)))

    def extend(self, key: str, *items: str) -> None:
        """Add to one of the lists, such as the dropped classes."""
        self._step(lambda setup: setup.change(**{key: tuple(dict.fromkeys([*setup.spec[key], *items]))}))

    def withdraw(self, key: str, item: str) -> None:
        """Take an item off one of the lists."""
        self._step(lambda setup: setup.with_spec(setup.spec.without(key, item)))

    def rename_classes(self, names: Mapping[str, str]) -> None:
        """Give some classes of the file these names. Those that share one are merged."""
        self._step(lambda setup: setup.change(**renaming(setup.spec, names)))

    def decide(self, classes_by_id: Mapping[str, Sequence[str]]) -> None:
        """Record a review's decision on some documents, in the place of any earlier one. See `written_decision`."""
        new = [written_decision(*decision) for decision in classes_by_id.items()]
        self._step(lambda setup: setup.with_decisions(joined_decisions(setup.decisions, new)))

    def reopen(self, document_ids: Sequence[str]) -> None:
        """Take back a review's decisions on some documents."""
        self._step(lambda setup: setup.with_decisions(without_documents(setup.decisions, document_ids)))

    def undo(self) -> None:
        self._act(Work.undo)

    def redo(self) -> None:
        self._act(Work.redo)

    # The baseline

    def start_baseline(self) -> None:
        """Begin a new baseline from the present settings. Explore does this unasked, so it is no step of Undo."""
        if not self.catch_up():
            return
        is_overtaken = self._other_tabs_work() is not None
        self.work = replace(self.work, now=self.setup.with_baseline(usual_baseline(self.spec)))
        if not is_overtaken:  # merely looking at a page never saves over another tab's work
            self._go_to(self.work)

    def keep_as_baseline(self) -> None:
        """Fix the present settings as the baseline, so that another selector or FEF counts as a change too."""
        self._step(lambda setup: setup.with_baseline(setup.spec, is_fixed=True))

    def back_to_baseline(self) -> None:
        """Take back every change that is held against the baseline. Other settings stay."""
        if baseline := self.setup.baseline:
            self.change(**{key: baseline[key] for key in differences(baseline, self.spec)})

    # The files that go with a corpus

    def use_file(self, role: str, upload: Upload) -> None:
        """Keep a file, and make it the open corpus's test set, its rows to label, or its saved model."""
        if not self._keep(upload, role):
            return
        hold_out = {"test": UPLOAD} if role == TEST_FILE else {}
        self._step(lambda setup: setup.with_file(role, upload.id).change(**hold_out))

    def put_away(self, role: str, **settings: Any) -> None:
        """Stop using the file in a role, and make any changes of settings that go with that. The file is kept."""
        self._step(lambda setup: setup.with_file(role, None).change(**settings))

    def read_new_rows_with(self, options: ReadOptions) -> None:
        """Say how the file to label is read."""
        self._step(lambda setup: replace(setup, new_reading=options))

    def delete_file(self, file_id: str) -> None:
        """Delete an upload for good, with the settings on it. No Undo brings it back."""
        if file := self.shelf.files().get(file_id):
            try:
                self.shelf.delete_file(file)
            except InputError as error:
                self._tell(str(error))
        self.catch_up(tell=False)

    def catch_up(self, *, tell: bool = True) -> bool:
        """Let go of the files that any tab has deleted, and take over its review of the open corpus.

        Returns whether that corpus is still there.
        """
        is_still_there = True
        for deletion in set(self.shelf.deletions()) - self._deletions_seen:
            self._deletions_seen.add(deletion)
            before = self.setup
            if deletion.file_id == self.corpus:
                is_still_there = False
                self.work = self._work_on(self._latest_corpus(), methods=self._start)
            else:
                self.work = self.work.without_file(deletion.file_id)
            if tell and (self.setup != before or not is_still_there):
                self._tell(f"{quoted([deletion.name])} has been deleted in another tab.")
        stored = self.shelf.work(self.corpus, tell=False)
        if stored and stored.now.decisions != self.setup.decisions:
            self.work = self.work.with_decisions_of(stored)
        return is_still_there

    # Opening what was made elsewhere

    def open_run(self, link: Query) -> None:
        """Go to a saved run's corpus, settings and test set. The file to label and the saved model stay as they are."""
        self.catch_up()
        of_the_run = {key: value for key, value in link.items() if key not in (NEW_FILE, MODEL_FILE)}
        if run := self._setup_of(of_the_run):
            files = {TEST_FILE: run.test_file} if run.spec["test"] == UPLOAD else {}
            self.open_settings(run.spec, None, **files)

    def open_settings(self, spec: Spec, baseline: Spec | None = None, **files: Any) -> None:
        """Go to the corpus and the settings of a run or an experiment. ``files`` has ids by role, to use with them."""
        self.catch_up()
        if is_file_id(spec["corpus"]) and not self._is_here(spec["corpus"]):
            return
        is_open = spec["corpus"] == self.corpus
        setup = self.setup if is_open else self._work_on(spec["corpus"], methods=self._start).now
        if spec.normalized() != setup.spec or baseline:
            setup = setup.with_opened(spec.normalized()).with_baseline(baseline)
        self._open(self._with_present_files(replace(setup, **files)))

    def bring_back(self, setup: Setup) -> None:
        """Put a setup that was set aside in force again. Newer choices are set aside, but newer decisions stay."""

        def brought_back(work: Work) -> Work:
            return work.displace(setup.with_decisions(joined_decisions(setup.decisions, work.now.decisions)))

        self._act(lambda work: brought_back(work) if setup in self.work.set_aside else work)

    def dismiss(self, setup: Setup) -> None:
        """Close the offer to bring a setup back. That changes no setting, so it is no step of Undo."""
        self._act(lambda work: work.dismiss(setup))

    # What the actions share

    def _step(self, change: Callable[[Setup], Setup]) -> None:
        """Change the setup, as one step of Undo. The steps before it are then those of any tab that got in first."""
        if not self.catch_up() or (setup := change(self.setup)) == self.setup:
            return
        work = self.work
        if other := self._other_tabs_work():
            work = replace(other.step_to(self.setup), set_aside=self._beside(other).set_aside)
        self._go_to(work.step_to(setup))

    def _act(self, change: Callable[[Work], Work]) -> None:
        """Change the work on the open corpus, and save it. An action on a corpus that has been deleted is dropped."""
        if self.catch_up() and change(self.work) != self.work:
            self._go_to(change(self._beside(self._other_tabs_work())))

    def _other_tabs_work(self) -> Work | None:
        """Fetch the work that another tab has since saved on the open corpus, if one has."""
        stored = self.shelf.work(self.corpus, tell=False)
        return None if stored == self.work else stored

    def _beside(self, other: Work | None) -> Work:
        """Return the open work, with another tab's set aside. Saving would write over that."""
        if other is None:
            return self.work
        unseen = (other.now,) if other.now != self.setup else ()
        return replace(self.work, set_aside=(*other.set_aside, *unseen))

    def _go_to(self, work: Work) -> None:
        """Make this the open work, and save it. A corpus that is left behind keeps the settings that it showed."""
        is_leaving = work.now.corpus != self.corpus
        if is_leaving and self._is_here(self.corpus) and self.shelf.work(self.corpus, tell=False) is None:
            self.shelf.keep_work(self.work)
        self.work = work.tidied()
        if self._is_here(self.corpus):
            self.shelf.keep_work(self.work)

    def _open(self, setup: Setup) -> None:
        """Put a setup from elsewhere in force on its corpus, and set aside the one that was there."""
        is_open = setup.corpus == self.corpus
        work = self._beside(self._other_tabs_work()) if is_open else self.shelf.work(setup.corpus)
        if work is None or not self._is_here(setup.corpus):
            work = Work(setup)
        elif to_link(work.now) != to_link(setup):  # or it is a mere reload
            work = work.displace(setup)
        if work != self.work:
            self._go_to(work)

    def _work_on(self, corpus: str, methods: Spec) -> Work:
        """Fetch a corpus's work from the shelf, or begin it with the methods of another Spec."""
        return self.shelf.work(corpus) or _new_work(corpus, methods)

    def _latest_corpus(self) -> str:
        return next(filter(self._is_here, self.shelf.latest_corpora()), self._start["corpus"])

    def _is_here(self, corpus: str) -> bool:
        if corpus == LOCAL:
            return self.shelf.local_path is not None
        return corpus in CATALOGUE or corpus in self.shelf.files()

    def _setup_of(self, link: Query) -> Setup | None:
        """Read a link, less the files that are not here. There is no setup if its corpus is deleted or out of reach."""
        setup, notes = from_link(link, self._start)
        self._tell(*notes)
        if setup.corpus == LOCAL and not self._is_here(LOCAL):
            self._tell(NO_SUCH_LOCAL_CORPUS)
            return None
        if not self._is_here(setup.corpus) and (name := self.shelf.name_of_deleted(setup.corpus)):
            self._tell(f"These settings were for {quoted([name])}, which has been deleted.")
            return None
        present = self._with_present_files(setup)
        if present != setup and self._is_here(setup.corpus):
            self._tell("A file that went with these settings is not here. Upload it again.")
        return present

    def _with_present_files(self, setup: Setup) -> Setup:
        """Take out of a setup the files that are not on the shelf."""
        present = self.shelf.files()
        for file_id in setup.file_ids - present.keys():
            setup = setup.without_file(file_id)
        return setup

    def _keep(self, upload: Upload, role: str) -> bool:
        """Put a file on the shelf, and tell whether there was room."""
        try:
            self.shelf.keep_upload(upload, role)
        except InputError as error:
            self._tell(str(error))
            return False
        return True

    def _tell(self, *notes: str) -> None:
        self.shelf.notes += notes


def _new_work(corpus: str, methods: Spec) -> Work:
    """Begin the work on a corpus, with the methods of another Spec."""
    return Work(Setup(Spec().change(corpus=corpus).with_methods(methods)))
