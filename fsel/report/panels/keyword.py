"""The panels of Words: a class with its keywords, a keyword, and a whole document."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fsel.analysis.keywords import unlisted
from fsel.analysis.keywords.candidates import PASSAGE, PHRASE, WORD
from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.trust import what_it_tells
from fsel.report.keywords import sentences
from fsel.report.keywords.listing import Entry, Listing
from fsel.report.panels.parts import Keyword, Panel, Passage, Section, Subject, word_chips
from fsel.report.panels.uses import (
    Locator,
    Uses,
    first_lines,
    group_members,
    other_columns,
    spread,
    term_locator,
    whole_text,
)
from fsel.text.places import find_run
from fsel.text.running_text import phrase_tokenizer
from fsel.text.word_stream import NO_COLUMN
from fsel.wording import counted, quoted, rate

FOR_IN_SIGHT, AGAINST_IN_SIGHT, MOST_FOLDED = 12, 5, 200


def class_panel(listing: Listing, code: int) -> Panel:
    """List a class's keywords, for it and against it, each with its shares and how sure it is."""
    keywords, name = listing.keywords, listing.keywords.grouping.names[code]
    z = listing.of_class(code).z
    n_for, n_against = int((z > 0).sum()), int((z < 0).sum())
    documents = counted(keywords.counts.sizes[code], "document")
    lead = f"{documents}. {sentences.NO_KEYWORD}"
    if n_for:
        lead = f"{documents}, with {counted(n_for, 'word or phrase', 'words and phrases')} beyond chance."
    for_it, against_it = listing.sides_of_class(
        code, FOR_IN_SIGHT + MOST_FOLDED, AGAINST_IN_SIGHT + MOST_FOLDED
    )
    sections = [
        *_keyword_sections("For it", for_it, FOR_IN_SIGHT, name),
        *_keyword_sections("Against it", against_it, AGAINST_IN_SIGHT, name),
    ]
    is_cut = n_for > FOR_IN_SIGHT + MOST_FOLDED or n_against > AGAINST_IN_SIGHT + MOST_FOLDED
    notes = [
        sentences.ABOUT_SURENESS * bool(sections),
        sentences.copies(keywords),
        "The download has them all." * is_cut,
    ]
    return Panel(name, lead, [*sections, Section("", note=" ".join(filter(None, notes)))])


def _keyword_sections(title: str, entries: list[Entry], in_sight: int, name: str) -> list[Section]:
    rows = [
        Keyword(
            entry.term,
            sentences.shares(entry),
            sentences.sureness(entry.q),
            sentences.warning(entry),
            Subject("word", entry.term, name),
        )
        for entry in entries
    ]
    first, rest = rows[:in_sight], rows[in_sight:]
    sections = [Section(title, keywords=first), Section(f"{len(rest):,} more", keywords=rest, folded=True)]
    return [section for section in sections if section.keywords]


def uses_of(keywords: Keywords, term: int) -> Uses:
    """Find the documents that have a word, a phrase or a passage. Of the copies of a text, one is enough."""
    candidates = keywords.candidates
    rows = np.intersect1d(candidates.rows_with(term), keywords.rows, assume_unique=True)
    written, sizes = candidates.written(term), keywords.counts.sizes
    return Uses(written, candidates.matrix, keywords.grouping, rows, sizes, locator(keywords, term))


def locator(keywords: Keywords, term: int) -> Locator:
    """Make the function that finds a word, a phrase or a passage in a text."""
    candidates, settings = keywords.candidates, keywords.candidates.matrix.preprocessing
    if candidates.passages and term >= candidates.first_passage:
        words = candidates.passages.words[term - candidates.first_passage]
        return lambda text: find_run(text, words, settings.tokenizer)
    if candidates.phrases and term >= candidates.first_phrase:
        stems = settings.stems(candidates.phrases.words_of(term - candidates.first_phrase))
        return lambda text: find_run(text, stems, phrase_tokenizer(settings), settings.stems)
    return term_locator(candidates.matrix, term)


def keyword_panel(keywords: Keywords, rules: pd.DataFrame | None, term: int, within: str | None) -> Panel:
    """Make the panel of a word, a phrase or a passage. It speaks first of the class ``within``.

    ``rules`` is from `tested_rules`, or None until that is ready.
    """
    candidates, uses = keywords.candidates, uses_of(keywords, term)
    kind = candidates.kinds(np.array([term]))[0]
    links = keywords.table[keywords.table.column == term].sort_values("z", ascending=False)
    lead, rule = _as_listed(rules, links, within) if len(links) else _as_unlisted(keywords, uses, kind)

    sections = [replace(spread(uses, within), note=_copies(keywords, term, uses)), *rule]
    if kind == WORD:
        sections[:0] = group_members(candidates.matrix, term)
    if kind == PASSAGE:
        sections.insert(0, Section("", passages=[Passage("", [(uses.term, "candidate")])]))
    sections += first_lines(uses, within)
    if kind == PHRASE:
        words = [candidates.written(word) for word in candidates.words_in[term].tolist() if word != NO_COLUMN]
        sections.append(word_chips("Its words, which can be banned or pinned", words))
    elif phrases := _phrases_with(keywords, term):
        sections.append(word_chips("Phrases with it", phrases))
    title = "A repeated passage" if kind == PASSAGE else uses.term
    return Panel(title, lead, sections, words=[uses.term], warning=_warning(keywords, links))


def _as_listed(
    rules: pd.DataFrame | None, links: pd.DataFrame, within: str | None
) -> tuple[str, list[Section]]:
    """Say how a keyword is linked to the class ``within`` and to its best class, and how it does as a rule."""
    clicked, best = links[links["class"] == within], links[:1]
    told = pd.concat([clicked, best]).drop_duplicates("code")
    lead = " ".join(
        f"It speaks {'for' if link.z > 0 else 'against'} {quoted([link['class']])} ({sentences.sureness(link.q)}): "
        f"{rate(link.share)} of those have it, and {rate(link.share_elsewhere)} of the rest."
        for _, link in told.iterrows()
    )
    if not (told.z > 0).any():
        return lead, []
    link = told[told.z > 0].iloc[0]
    name, key = link["class"], (link.code, link.column)
    if rules is None:
        return lead, [_rule(name, "Testing it…")]
    return lead, [_rule(name, sentences.rule(name, rules.loc[key] if key in rules.index else None))]


def _as_unlisted(keywords: Keywords, uses: Uses, kind: str) -> tuple[str, list[Section]]:
    """Say why a term is no keyword. If it does mark a class, say how it does as a rule."""
    code = unlisted.class_marked_by(keywords, uses.rows, keywords.rows)
    if code is None:
        or_adds_nothing = ", or says no more than its words" if kind == PHRASE else ""
        return (
            f"It is not listed: it marks no {sentences.nouns(keywords)[0]} beyond chance{or_adds_nothing}.",
            [],
        )
    name = keywords.grouping.names[code]
    reason = (
        "it says little more than its words do"
        if kind == PHRASE
        else "it owes most of that to a repeated passage"
    )
    rule = sentences.rule(name, unlisted.tested_rule(keywords, uses.rows, code))
    return f"It speaks for {quoted([name])}, but is not listed, since {reason}.", [_rule(name, rule)]


def _rule(name: str, text: str) -> Section:
    return Section(f"As a rule: it has this, so it is {quoted([name])}", text)


def _copies(keywords: Keywords, term: int, uses: Uses) -> str:
    n_copies = len(keywords.candidates.rows_with(term)) - len(uses.rows)
    return f"Not counted: {counted(n_copies, 'copy', 'copies')} of these." if n_copies else ""


def _warning(keywords: Keywords, links: pd.DataFrame) -> str:
    """Say which classes a term is linked to only through another column."""
    for other in keywords.others:
        if classes := links["class"][links.explained_by == other.title].tolist():
            return (
                f"A stand-in: it only tells {what_it_tells(other)}. Among documents with the same "
                f"{quoted([other.title])}, it says little about {quoted(classes, 3)}."
            )
    return ""


def _phrases_with(keywords: Keywords, word: int) -> list[str]:
    """List the phrases that have a word and are keywords of some class, the strongest first."""
    table = keywords.table
    has_word = (keywords.candidates.words_in[table.column] == word).any(axis=1)
    return table[has_word & (table.z > 0)].sort_values("z", ascending=False).term.unique().tolist()


def text_panel(keywords: Keywords, row: int, term: int | None) -> Panel:
    """Show a whole document with its other columns, and light a term in it."""
    matrix = keywords.candidates.matrix
    text = whole_text(matrix, row, None if term is None else locator(keywords, term))
    words = [] if term is None else [keywords.candidates.written(term)]
    return Panel(
        f"Document {matrix.rows[row] + 1:,} · {matrix.y[row]}",
        " · ".join(other_columns(matrix, row)),
        [Section("", passages=[text])],
        words=words,
    )
