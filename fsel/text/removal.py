"""Why a word is not a term, and which settings would make it one."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fsel.text.counting import count_terms
from fsel.text.matrix import TermMatrix
from fsel.text.preprocessing import Preprocessing
from fsel.text.tokens import LETTERS, WORDS, WORDS_AND_IDS
from fsel.text.typed import loses_characters, stop_words_in, why_not_whole
from fsel.wording import counted, quoted

_MOST_CHARACTERS_SEARCHED_WHOLE = 3_000_000


@dataclass(frozen=True)
class Removal:
    """The reason why a word is not a term, with any change of settings that would make it one."""

    reason: str  # what follows the word in a sentence
    remedy: str = ""  # what `change` does, in words
    change: dict[str, Any] = field(default_factory=dict)  # arguments of `fsel.vectorize` that keep the word


def removal_of(word: str, matrix: TermMatrix) -> Removal:
    """Explain why a word is not a term of the matrix.

    A remedy is offered only if the documents, counted under it, do have the term.
    """
    corpus = matrix.corpus
    if corpus.X is not None and corpus.terms is not None:
        if word not in corpus.terms:
            return Removal("is not a column of this matrix.")
        n_documents = int((corpus.X[:, corpus.terms.index(word)] > 0).sum())
        return _too_rare(matrix, n_documents) if n_documents else Removal("occurs in no document.")

    word_step = _step_on_the_word(word, matrix.preprocessing)
    if word_step.reason and not word_step.change:
        return word_step
    keeping = replace(matrix.preprocessing, **word_step.change)
    stem = " ".join(keeping.stems_in(word))
    for text_step in _STEPS_ON_THE_TEXT:
        settings = replace(keeping, **text_step.change)
        if text_step.change and settings == keeping:
            continue
        if n_documents := _documents_with(word, stem, corpus.texts or [], settings):
            steps = [step for step in (word_step, text_step) if step.change]
            if n_documents < matrix.min_df or not steps:
                steps.append(_too_rare(matrix, n_documents))
            remedy = " ".join(step.remedy for step in steps)
            return Removal(steps[0].reason, remedy, {k: v for step in steps for k, v in step.change.items()})
    return Removal("occurs in no document.")


_STEPS_ON_THE_TEXT = (
    Removal(""),
    Removal("was removed with the HTML.", "Stops stripping HTML.", {"strip_html": False}),
    Removal("was removed with the mail headers.", "Stops stripping headers.", {"strip_headers": False}),
    Removal("was removed with a passage.", "Stops stripping passages.", {"strip_passages": ()}),
    Removal(
        "was removed by tokenising: it occurs only in an address, an entity, a contraction or beside a digit.",
        "Takes every run of letters as a word.",
        {"tokens": "letters"},
    ),
)


def _step_on_the_word(word: str, settings: Preprocessing) -> Removal:
    """Find the step that would remove a word from any text. The reason is empty if no step would."""
    tokens = WORDS_AND_IDS if settings.tokens == WORDS_AND_IDS else WORDS
    keeping = replace(settings, tokens=tokens, keep_words=(*settings.keep_words, word))
    parts = keeping.tokenizer.split(word)
    if not parts:
        return Removal("was removed by tokenising, which drops punctuation, links and e-mail addresses.")
    if len(parts) > 2:
        return Removal("is not a term: a term is one word, or a word pair.")
    is_cut_up = len(parts) == 2 and not word.strip().count(" ")
    if is_cut_up or loses_characters(word, keeping.tokenizer):
        reason = why_not_whole(word, settings) or f"tokenising makes it {quoted(parts)}"
        return Removal(f"is not a term: {reason}.")

    if settings.tokens == LETTERS and settings.tokenizer.split(word) != parts:
        reason = "was removed by tokenising, which keeps only runs of two or more letters."
        change = {"tokens": "words", "keep_words": keeping.keep_words}
        step = Removal(reason, "Takes words, names with digits and emoji as terms.", change)
    elif settings.tokenizer.split(word) != parts:
        reason = "was removed by tokenising, which drops numbers, IDs and single letters."
        step = Removal(reason, "Makes an exception for it.", {"keep_words": keeping.keep_words})
    elif stop_words := stop_words_in(word, settings):
        is_own = stop_words[0] not in replace(settings, stop_words=()).all_stop_words
        source = "one of your own stop words" if is_own else f"a stop word, by the {settings.stop_list} list"
        subject = "" if len(parts) == 1 else f"is not a term: {quoted(stop_words[:1])} "
        reason = f"{subject}was removed as {source}."
        step = Removal(reason, "Makes an exception for it.", {"keep_words": keeping.keep_words})
    else:
        step = Removal("")

    if len(parts) == 2 and not settings.word_pairs:
        reason = step.reason or "is not a term, as word pairs are off."
        return Removal(
            reason, f"{step.remedy} Turns word pairs on.".strip(), step.change | {"word_pairs": True}
        )
    return step


def _documents_with(word: str, stem: str, texts: list[str], settings: Preprocessing) -> int:
    if (
        sum(map(len, texts)) > _MOST_CHARACTERS_SEARCHED_WHOLE
    ):  # to save time, keep texts with its first letters
        start = word.strip().lower()[: min(4, len(stem.split()[0]) - 1) or 1]
        texts = [text for text in texts if start in text.lower()] or [""]
    counts = count_terms(texts, replace(settings, word_pairs=" " in stem))
    if stem not in counts.stems:
        return 0
    return int(np.count_nonzero(counts.X.indices == counts.stems.index(stem)))


def _too_rare(matrix: TermMatrix, n_documents: int) -> Removal:
    return Removal(
        f"is too rare: it occurs in {counted(n_documents, 'document')}, and a term needs {matrix.min_df:,}.",
        f"Lowers the fewest documents to {n_documents:,}.",
        {"min_df": n_documents},
    )
