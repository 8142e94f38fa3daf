"""The menu that puts another column in the label's place."""

from functools import partial
from typing import Any

import streamlit as st

from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.groupings import columns_to_group_by
from fsel.errors import InputError
from fsel.selection.suitability import check_presence
from fsel.study.data import Data
from fsel.ui import controls, keywords, state
from fsel.ui.views import dates
from fsel.wording import shortened

_LABEL = ""  # in the menu, where None would mean that nothing is chosen


def choose(data: Data, in_bar: Any) -> Keywords | None:
    """Draw the menu, and find the keywords by its column. Return None while that needs an answer or another column."""
    check_presence(data.matrix)
    with in_bar:
        _menu(data)
    try:
        return keywords.so_far(data)
    except InputError as error:
        dates.ask_or_tell(error)
    return None


def _menu(data: Data) -> None:
    chosen = data.spec["by"] or _LABEL
    columns = state.last_of(
        "columns to group by", data.spec.corpus, partial(columns_to_group_by, data.corpus)
    )
    names = {
        column: shortened(column or data.corpus.label_title, 40) for column in (_LABEL, *columns, chosen)
    }
    if len(names) > 1:
        controls.setting(
            "by",
            st.selectbox,
            shown=chosen,
            apply=lambda column: state.visitor().change(by=column or None),
            options=list(names),
            format_func=names.get,
            help=None,
            width=max(170, 90 + 8 * len(names[chosen])),
        )
    if chosen:
        dates.chip()
