"""Keywords in plain words."""

import pandas as pd

from fsel.analysis.keywords.candidates import PASSAGE
from fsel.analysis.keywords.drift import drifts
from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.groupings import PERIODS
from fsel.report.keywords.listing import Entry, Listing
from fsel.report.model import FEWEST_FOR_A_RATE
from fsel.wording import counted, quoted, rate

NO_KEYWORD = "No word marks it beyond chance."
ABOUT_SURENESS = (
    "On average, chance explains at most 1 in 1,000 of the “very sure” ones, 1 in 100 of the “sure” ones, "
    "and 1 in 20 of the whole list."
)
_DRIFTS_TOLD = 2


def nouns(keywords: Keywords) -> tuple[str, str]:
    """Give the word for one of the groups, and for several."""
    if keywords.grouping.column is None:
        return "class", "classes"
    return ("period", "periods") if keywords.grouping.kind == PERIODS else ("group", "groups")


def answer(listing: Listing) -> str:
    """Name the clearest keyword that can be trusted, and say how many classes have none."""
    keywords, (noun, plural) = listing.keywords, nouns(listing.keywords)
    for_a_class = listing.table[listing.table.z > 0]
    if for_a_class.empty:
        documents = counted(len(keywords.rows), "document")
        return f"No word marks a {noun} beyond chance. In {documents}, any difference could be luck."
    trusted = for_a_class[for_a_class.explained_by.isna() & (for_a_class.kind != PASSAGE)]
    best = (for_a_class if trusted.empty else trusted).sort_values("z").iloc[-1]
    sentence = (
        f"The clearest mark of a {noun} is {quoted([best.term])}: it is in {rate(best.share)} of "
        f"{quoted([best['class']])}, and {rate(best.share_elsewhere)} of the rest."
    )
    if pd.notna(best.explained_by):
        sentence += f" But it only stands in for {quoted([best.explained_by])}."
    if unmarked := len(keywords.grouping.names) - for_a_class.code.nunique():
        sentence += f" {counted(unmarked, f'{noun} has', f'{plural} have')} no mark."
    return sentence


def shares(entry: Entry) -> str:
    return f"{rate(entry.share)} of these, {rate(entry.share_elsewhere)} of the rest"


def sureness(q: float) -> str:
    """Say how sure a keyword is. `ABOUT_SURENESS` explains the words."""
    return "very sure" if q <= 0.001 else "sure" if q <= 0.01 else "fairly sure"


def warning(entry: Entry) -> str:
    """Say why a keyword is not to be trusted, or give ""."""
    if entry.is_passage:
        return "boilerplate"
    return f"stands in for {quoted([entry.explained_by])}" if entry.explained_by else ""


def copies(keywords: Keywords) -> str:
    """Say how many documents are not counted because they are copies, or give ""."""
    n_copies = len(keywords.grouping.codes) - len(keywords.rows)
    return (
        f"The copies of a text count once, which leaves out {counted(n_copies, 'document')}."
        if n_copies
        else ""
    )


def drift(keywords: Keywords) -> str:
    """Say what else differs between the periods, or give ""."""
    changes = [
        f"In {quoted([drift.column])}, {quoted([drift.value])} is {rate(drift.low)} of {quoted([drift.low_period])} "
        f"but {rate(drift.high)} of {quoted([drift.high_period])}."
        for drift in drifts(keywords)[:_DRIFTS_TOLD]
    ]
    return " ".join(["The periods differ in more than time.", *changes]) if changes else ""


def rule(name: str, tested: pd.Series | None) -> str:
    """Say how a keyword does as a rule for a class. ``tested`` is its row of `tested_rules`, if it has one."""
    if tested is None:
        return (
            "There is no fair test of it. That needs documents which had no part in finding it, and without a third "
            "of them it is too rare to be found."
        )
    right, claimed, in_class, held_out = (
        int(tested[key]) for key in ("right", "claimed", "in_class", "held_out")
    )
    where = f"{counted(held_out, 'document')} that had no part in finding it"
    if not (claimed and in_class):
        return (
            f"It could not be tested, as none of the {where} {'is of this class' if claimed else 'has it'}."
        )
    precision = (
        f"{rate(right / claimed)} of the time"
        if claimed >= FEWEST_FOR_A_RATE
        else f"for {right} of {claimed}"
    )
    return (
        f"On {where}, this rule is right {precision} (its precision), where a blind guess would be right "
        f"{rate(in_class / held_out)}. It finds {rate(right / in_class)} of {quoted([name])} (its recall)."
    )
