import numpy as np
import pytest

import fsel
from fsel.corpus.dates import AmbiguousDates, read_dates


@pytest.mark.parametrize(
    ("in_order", "order"),
    [
        (["2024-12-31", "2025-01-02 08:00", "2025-01-02T09:30:00"], None),
        (["2025-01-02T10:00:00+05:00", "2025-01-02T06:00:00Z"], None),
        (["13/01/2025", "03/04/2025", "01/05/2025"], None),  # the 13 settles it
        (["01/13/2025", "03/04/2025 9:00 AM", "03/04/2025 1:00 PM", "05/01/2025"], None),
        (["31.12.2024", "2025-01-15", "1.2.2025"], None),
        (["4/3/2025", "3/4/2025"], "dmy"),
        (["3/4/2025", "4/3/2025"], "mdy"),
        (["31/12/99", "01/01/00"], "dmy"),
        (["3 March 2025", "Apr 2, 2025", "Thu, 01 May 2025 10:00:00 +0000"], None),
        (["2024-11", "2025-02"], None),
        (["11.2024", "9.2025", "10.2025"], None),
        (["2024.9", "2024.10"], None),
        (["25012025", "3072025", "22102025"], None),
        (["20241231", "20250101"], None),
        (["45000", "45000.5"], None),
        (["999", "2024", "1735689600"], None),
    ],
)
def test_dates_sort_by_time(in_order, order):
    assert (np.diff(read_dates("date", in_order, order)) > 0).all()


@pytest.mark.parametrize(
    ("cells", "answers"),
    [
        (["01/01/2025", "03/04/2025"], {"dmy": "3 April 2025", "mdy": "4 March 2025"}),
        (["Thu 03.04.2025 10:00"], {"dmy": "3 April 2025", "mdy": "4 March 2025"}),
        (["03042025"], {"dmy": "3 April 2025", "mdy": "4 March 2025"}),
        (["13/04/25"], {"dmy": "13 April 2025", "ymd": "25 April 2013"}),
    ],
)
def test_an_ambiguous_date_gets_a_question(cells, answers):
    with pytest.raises(AmbiguousDates, match="date order") as raised:
        read_dates("date", cells)
    assert raised.value.answers == answers


@pytest.mark.parametrize("bad", ["soon", "March", "10:30", "31/02/2025", "02/13/2025", "45000"])
def test_what_is_no_date_is_named(bad):
    with pytest.raises(fsel.InputError, match=f"“{bad}” in the column “date” is not a date.*document 3"):
        read_dates("date", ["13/02/2025", "14/02/2025", bad])


def test_a_time_of_day_may_have_dots():
    times = read_dates("created", ["24-02-2015 9.05", "24-02-2015 11.35", "24.02.2015 11.35.30"])
    assert np.diff(times).tolist() == [9000, 30]
