"""The side panel of Words, for whatever was last clicked or searched for."""

from dataclasses import replace
from functools import partial

from fsel.registry import selector_label
from fsel.report.keywords.listing import Listing
from fsel.report.panels.keyword import class_panel, keyword_panel, text_panel, uses_of
from fsel.report.panels.looking_up import no_document_panel, no_phrase_panel, no_term_panel, row_of
from fsel.report.panels.parts import Action, Panel, Section, Subject
from fsel.report.panels.uses import lines_panel
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import background, state
from fsel.ui.views import banning
from fsel.ui.views.words.words_state import WordsState


def panel(data: Data, listing: Listing, subject: Subject) -> Panel:
    """Make the panel for a subject."""
    found = listing.keywords
    if subject.kind == "words":
        even_if_slow = WordsState.of_this_tab().wants_slow_score
        return banning.several_words(data, subject, even_if_slow=even_if_slow)
    # A name or a tag has its sign in the texts, and a group may have one in its name.
    typed = subject.name if subject.name in data.matrix.terms else subject.name.lstrip("@#")
    if subject.kind == "word" and (term := found.candidates.find(typed)) is not None:
        return _keyword(data, listing, term, subject.within)
    return state.last_of("panel", (subject, listing), partial(_other, data, listing, subject))


def _other(data: Data, listing: Listing, subject: Subject) -> Panel:
    found, matrix = listing.keywords, data.matrix
    if subject.name in found.grouping.names and subject.kind in ("class", "word"):
        return class_panel(listing, found.grouping.names.index(subject.name))
    if subject.kind == "document":
        if (row := row_of(subject.name, matrix)) is None:
            return no_document_panel(data.corpus, subject.name)
        return text_panel(found, row, found.candidates.find(subject.within) if subject.within else None)
    if subject.kind == "lines" and (term := found.candidates.find(subject.name)) is not None:
        return lines_panel(uses_of(found, term), subject.within, subject.page)
    if len(matrix.preprocessing.tokenizer.split(subject.name)) > 1 and data.corpus.texts:
        return no_phrase_panel(matrix, subject.name, are_counted=found.candidates.phrases is not None)
    return no_term_panel(matrix, subject.name)


def _keyword(data: Data, listing: Listing, term: int, within: str | None) -> Panel:
    found, candidates = listing.keywords, listing.keywords.candidates
    rules = background.result(compute.rules(data, found))
    told = state.last_of(
        "panel", (found, term, within, rules is None), partial(keyword_panel, found, rules, term, within)
    )
    if term >= candidates.first_passage:
        strip = Action("Take it out of the texts", {"kind": "strip", "passage": candidates.written(term)})
        return replace(told, actions=[strip])
    if term >= candidates.first_phrase:
        return told
    actions = banning.actions(data, term, even_if_slow=WordsState.of_this_tab().wants_slow_score)
    note = (
        "Ban keeps a word out of every model, and Pin keeps it in. The accuracy beside them is that of Explore's "
        f"quick model, with {selector_label(data.spec['selector'])}. Apply's model is usually better."
    )
    return replace(told, actions=actions, sections=[*told.sections, Section("", note=note)])
