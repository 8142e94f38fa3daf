"""Fitting word groups to a corpus: checking their members, spelling out ``@*``, and naming their columns."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fsel.errors import InputError
from fsel.text.counting import count_terms
from fsel.text.groups import WordGroup
from fsel.text.patterns import SIGNS, mostly_after_a_sign
from fsel.text.preprocessing import Preprocessing
from fsel.text.typed import why_not_whole
from fsel.wording import quoted


def check_members(settings: Preprocessing) -> None:
    """Refuse a member that is not one word, and a word that is in two groups."""
    group_of_stem: dict[str, str] = {}
    for group in settings.groups:
        for member in group.members:
            words = settings.tokenizer.split(member)
            reason = why_not_whole(member, settings) if member in group.words else ""
            if not reason and (len(member.split()) > 1 or (member in group.words and len(words) > 1)):
                reason = "a group takes single words"
            if reason:
                raise InputError(
                    f"{quoted([member])} can't be in the group {quoted([group.name])}: {reason}."
                )
        for word in group.words:
            (stem,) = settings.own_stems(settings.tokenizer.split(word))
            if (other := group_of_stem.setdefault(stem, group.name)) != group.name:
                raise InputError(
                    f"{quoted([word])} is in both {quoted([other, group.name])}. Take it out of one."
                )


def with_signs_spelt_out(settings: Preprocessing, texts: Sequence[str]) -> Preprocessing:
    """Put the words that a pattern such as ``@*`` stands for in its place, since a word alone doesn't show its sign."""
    if not any(pattern.startswith(SIGNS) for group in settings.groups for pattern in group.patterns):
        return settings
    plain = replace(settings, word_groups=(), word_pairs=False)
    counts, cleaned = count_terms(texts, plain), plain.clean_all(texts)
    uses = dict(zip(counts.stems, np.asarray(counts.X.sum(axis=0)).ravel().tolist(), strict=True))
    word_of_stem = dict(zip(counts.stems, counts.terms, strict=True))
    listed = {stem for group in settings.groups for word in group.words for stem in plain.stems_in(word)}

    def spelt_out(member: str) -> list[str]:
        if "*" not in member or not member.startswith(SIGNS):
            return [member]
        stems = sorted(mostly_after_a_sign(member, cleaned, plain.stems_in, uses) - listed)
        listed.update(stems)
        return [word_of_stem[stem] for stem in stems] or [member]

    groups = [
        WordGroup(group.name, tuple(word for member in group.members for word in spelt_out(member)))
        for group in settings.groups
    ]
    return replace(settings, word_groups=tuple(map(str, groups)))


def notes_on_groups(settings: Preprocessing, words_in_groups: dict[str, list[str]]) -> list[str]:
    """Name the members that no word of a corpus matches."""
    notes = []
    for group in settings.groups:
        words = words_in_groups.get(group.stem, [])
        stems = set(settings.own_stems(words))
        idle = [
            word
            for word in group.words
            if stems.isdisjoint(settings.own_stems(settings.tokenizer.split(word)))
        ]
        idle += [pattern for pattern in group.patterns if not any(map(settings.matcher(pattern), words))]
        if idle:
            notes.append(
                f"In the group {quoted([group.name])}, no word of the corpus matches {quoted(idle)}."
            )
    return notes
