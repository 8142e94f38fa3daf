"""The check that a change to a corpus's classes or rows passes before it is made."""

from contextlib import suppress
from typing import Any

from fsel.corpus.corpus import Corpus
from fsel.corpus.dates import AmbiguousDates
from fsel.corpus.editing import edited
from fsel.study.edits import edits_in_force
from fsel.ui import state


def check(whole: Corpus, **settings: Any) -> None:
    """Refuse settings that would leave no corpus to work on. A question about dates is asked once they are made."""
    with suppress(AmbiguousDates):
        corpus_with(whole, **settings)


def corpus_with(whole: Corpus, **settings: Any) -> Corpus:
    """Make the corpus that some more settings would give."""
    return edited(whole, edits_in_force(whole, state.spec().change(**settings)))
