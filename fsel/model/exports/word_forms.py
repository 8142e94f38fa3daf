"""Listing the forms of a model's words from some texts, and checking on others how well the list does."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from fsel import progress
from fsel.model.exports.plain_counts import plain_counts
from fsel.model.exports.rules import plain_reading
from fsel.model.file import ModelParts, WordForms
from fsel.text.counting import count_known_terms
from fsel.text.preprocessing import Preprocessing
from fsel.text.word_stream import split_corpus

CHECKED_SHARE, MOST_CHECKED = 0.2, 2_000  # of the texts, where no others are at hand
_CHARACTERS_CHECKED, _CHARACTERS_LISTED = 2_000_000, 20_000_000  # of more, an even sample is taken


def list_word_forms(model: ModelParts, texts: Sequence[str], unseen: Sequence[str] = ()) -> WordForms:
    """List the forms in which ``texts`` have the model's words, and check that list on the ``unseen`` texts.

    Without those, some of the texts are kept back for the check.
    """
    settings = model.preprocessing
    assert settings
    texts = list(dict.fromkeys(texts))
    if not unseen:
        step = max(round(1 / CHECKED_SHARE), ceil(len(texts) / MOST_CHECKED))
        unseen = texts[step - 1 :: step]
    checked = _sample(unseen[:: ceil(len(unseen) / MOST_CHECKED) or 1], _CHARACTERS_CHECKED)
    kept_back = set(checked)
    listed = _sample([text for text in texts if text not in kept_back], _CHARACTERS_LISTED)
    with progress.listening(None):  # it is a small step of whatever work asks for it
        forms = WordForms(_forms_of_stems(model, settings, listed), len(checked), 0)
        n_agreeing = _count_agreeing(model, settings, forms, checked) if checked else 0
    return WordForms(forms.of_stem, len(checked), n_agreeing)


def _sample(texts: Sequence[str], most_characters: int) -> Sequence[str]:
    return texts[:: ceil(sum(map(len, texts)) / most_characters) or 1]


def _forms_of_stems(model: ModelParts, settings: Preprocessing, texts: Sequence[str]) -> dict[str, list[str]]:
    """Give the forms of each stem that is in a term, the commonest first. The terms' own words are among them."""
    stream = split_corpus(settings.clean_all(texts) or [""], settings.tokenizer)
    words = [stream.words[word] for word in stream.commonest_first()]
    named = " ".join([*model.terms, *(word for group in settings.groups for word in group.words)])
    words = list(dict.fromkeys([*words, *settings.tokenizer.split(named)]))
    forms: dict[str, list[str]] = {stem: [] for stems in model.stems for stem in stems.split()}
    for word, stem in zip(words, settings.stems(words), strict=True):
        if stem in forms and word not in settings.all_stop_words:
            forms[stem].append(word)
    return {stem: its_forms for stem, its_forms in forms.items() if its_forms}


def _count_agreeing(
    model: ModelParts, settings: Preprocessing, forms: WordForms, texts: Sequence[str]
) -> int:
    """Count the texts that get the same label from the list of forms as from the model itself."""
    by_stemmer = count_known_terms(texts, settings, model.column_of_stem)
    by_list = plain_counts(model, plain_reading(settings, forms.stem_of_form), forms.stem_of_form, texts)
    own, plain = ((model.linear.scores(X) + model.head_start).argmax(axis=1) for X in (by_stemmer, by_list))
    return int(np.count_nonzero(own == plain))
