from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities.facts import Unanswerable
from surefoot.quantities.periods import PERIOD, find_periods, read_period

WEDNESDAY = date(2025, 1, 8)


@pytest.mark.parametrize(
    ("words", "past", "first", "last"),
    [
        ("the day after tomorrow", False, "2025-01-10", "2025-01-10"),
        ("on Monday", False, "2025-01-13", "2025-01-13"),
        ("on Monday", True, "2025-01-06", "2025-01-06"),
        ("next Wednesday", False, "2025-01-15", "2025-01-15"),
        ("last Wednesday", False, "2025-01-01", "2025-01-01"),
        ("this weekend", False, "2025-01-11", "2025-01-12"),
        ("over the weekend", True, "2025-01-04", "2025-01-05"),
        ("next week", False, "2025-01-13", "2025-01-19"),
        ("last week", True, "2024-12-30", "2025-01-05"),
        ("in the last week", True, "2025-01-01", "2025-01-07"),
        ("last night", True, "2025-01-07", "2025-01-07"),
        ("Wed", True, "2025-01-08", "2025-01-08"),
        ("the next three days", False, "2025-01-08", "2025-01-10"),
        ("in the past 2 weeks", False, "2024-12-25", "2025-01-07"),
        ("in 3 days", False, "2025-01-11", "2025-01-11"),
        ("a week ago", True, "2025-01-01", "2025-01-01"),
        ("a year ago", True, "2024-01-08", "2024-01-08"),
        ("in a month", False, "2025-02-08", "2025-02-08"),
        ("this week", True, "2025-01-06", "2025-01-08"),
        ("Friday next week", False, "2025-01-17", "2025-01-17"),
        ("on the 15th", False, "2025-01-15", "2025-01-15"),
        ("on the 15th", True, "2024-12-15", "2024-12-15"),
        ("January 14-16", False, "2025-01-14", "2025-01-16"),
        ("14 to 16 June 2020", True, "2020-06-14", "2020-06-16"),
        ("Saturday and Sunday", False, "2025-01-11", "2025-01-12"),
        ("last month", True, "2024-12-01", "2024-12-31"),
        ("in February", True, "2024-02-01", "2024-02-29"),
        ("last year", True, "2024-01-01", "2024-12-31"),
        ("4 July", True, "2024-07-04", "2024-07-04"),
        ("Friday to Monday", False, "2025-01-10", "2025-01-13"),
        ("28 Dec to 2 Jan", True, "2024-12-28", "2025-01-02"),
        ("between March 1 and March 5, 2020", True, "2020-03-01", "2020-03-05"),
    ],
)
def test_words_become_days(words, past, first, last):
    assert tuple(map(str, read_period(words, WEDNESDAY, past=past))) == (first, last)


@pytest.mark.parametrize(
    "words",
    [
        "",
        "soon",
        "2025-02-30",
        "2025-03-02 to 2025-03-01",
        "last 9999 years",
        "Monday and Friday",
        "June 16-14",
        "the 32nd",
    ],
)
def test_what_is_no_period_is_refused(words):
    with pytest.raises(Unanswerable):
        read_period(words, WEDNESDAY)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.from_regex(PERIOD, fullmatch=True), st.dates(date(2000, 1, 1), date(2050, 1, 1)), st.booleans())
def test_a_period_runs_forwards_or_is_refused(words, today, past):
    with suppress(Unanswerable):
        assert read_period(words, today, past=past).days >= 1


def test_periods_are_found_in_running_text():
    text = "Last Friday and Monday we may have paid $2019 for 3 days, like in March, and last night's taxi."
    found = find_periods(text, WEDNESDAY, past=True)
    assert [(text[each.start : each.end], str(each.period.first)) for each in found] == [
        ("Last Friday", "2025-01-03"),
        ("Monday", "2025-01-06"),
        ("March", "2024-03-01"),
        ("last night", "2025-01-07"),
    ]
