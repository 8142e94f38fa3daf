"""The findings that say which keywords not to trust: stand-ins and boilerplate."""

import numpy as np
import pandas as pd

from fsel.analysis.findings import Finding, Remedy
from fsel.analysis.keywords.candidates import PASSAGE, WORD
from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.groupings import PERIODS, VALUES, Grouping
from fsel.analysis.keywords.stand_ins import strongest_link_of_each_term
from fsel.corpus.roles import known_name
from fsel.wording import quoted, rate, shortened, spelt_out

MOST_STAND_INS = 50  # of one column, which are the strongest
MOST_PASSAGES = 5
BOILERPLATE_SHARE = 0.03  # of a class's documents. A passage in fewer can't sway a model much
_EXAMPLES = 200


def check_trust(keywords: Keywords) -> list[Finding]:
    """List the stand-ins for each other column, and the boilerplate. ``keywords`` are by the label."""
    findings = [_stand_ins(keywords, other) for other in keywords.others]
    return [finding for finding in (*findings, _boilerplate(keywords)) if finding]


def stand_in_words(keywords: Keywords) -> pd.DataFrame:
    """List the stand-ins that are single words, and so can be banned."""
    return keywords.stand_ins[keywords.stand_ins.kind == WORD]


def what_it_tells(other: Grouping) -> str:
    """Complete "It only tells …", for a stand-in of this column."""
    name = shortened(other.title, 40)
    return f"which {name} it is" if _names_a_thing(other) else f"the value of {quoted([name])}"


def _names_a_thing(other: Grouping) -> bool:
    """Tell whether a column's name reads as a noun in a sentence, as "airline" does and "label" doesn't."""
    return other.kind == VALUES and not known_name(other.title)


def _stand_ins(keywords: Keywords, other: Grouping) -> Finding | None:
    stand_ins = stand_in_words(keywords)
    words = stand_ins.term[stand_ins.explained_by == other.title].tolist()[:MOST_STAND_INS]
    if not words:
        return None
    subject = "This word only tells" if len(words) == 1 else f"These {spelt_out(len(words))} words only tell"
    message = f"{subject} {what_it_tells(other)}: {quoted(words, 6)}."
    remedies = [Remedy("Ban it" if len(words) == 1 else "Ban them", {"banned": words})]
    if other.kind == VALUES:
        unseen = (
            f"an unseen {shortened(other.title, 24)}" if _names_a_thing(other) else "values that are unseen"
        )
        remedies.append(Remedy(f"Test on {unseen}", {"group_column": other.column}))
    elif other.kind == PERIODS:
        remedies.append(Remedy("Test on the latest documents", {"time_column": other.column}))
    return Finding("stand-ins", message, remedies)


def _boilerplate(keywords: Keywords) -> Finding | None:
    table = keywords.table
    marks_a_class = table[(table.kind == PASSAGE) & (table.z > 0) & (table.share >= BOILERPLATE_SHARE)]
    passages = strongest_link_of_each_term(marks_a_class)
    if passages.empty:
        return None
    first, shown = passages.iloc[0], passages[:MOST_PASSAGES]
    shares = (
        f"in {rate(first.share)} of {quoted([first['class']])}, and {rate(first.share_elsewhere)} of the rest"
    )
    if len(passages) == 1:
        message = f"Boilerplate marks a class: one repeated passage is {shares}."
        remedy = "Take it out of the texts"
    else:
        message = (
            f"Boilerplate: {len(passages):,} repeated passages each mark a class. The first is {shares}."
        )
        remedy = (
            "Take them out of the texts"
            if len(shown) == len(passages)
            else f"Take out the first {spelt_out(len(shown))}"
        )
    rows = np.concatenate([keywords.candidates.rows_with(term) for term in shown.column])[:_EXAMPLES]
    quotations = shown.term.tolist()
    return Finding(
        "boilerplate", message, [Remedy(remedy, {"strip_passages": quotations})], rows.tolist(), quotations
    )
