"""Stage 4: numbers, times, durations and engines called by number."""

import pytest

from tests.nlu.reading import counted, values


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("by 8am", 8),
        ("by 3 PM", 15),
        ("by 14:30", 14.5),
        ("by noon", 12),
        ("by midnight", 24),
        ("by half past nine", 9.5),
        ("by quarter to ten", 9.75),
        ("by four in the afternoon", 16),
        ("by seven o'clock", 7),
    ],
)
def test_clock_times(text, hours):
    assert [time.hours for time in values(counted(text), "clock")] == [hours]


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("by eight", 12),
        ("by 8 pm", 0),
        ("by 14:00", 0),
    ],
)
def test_only_a_bare_hour_is_in_doubt(text, period):
    assert [time.period for time in values(counted(text), "clock")] == [period]


@pytest.mark.parametrize(
    ("text", "tag", "value"),
    [
        ("for three hours", "hours", 3),
        ("for an hour", "hours", 1),
        ("for half an hour", "hours", 0.5),
        ("for 45 minutes", "hours", 0.75),
        ("twelve boxcars", "num", 12),
        ("a couple of tankers", "num", 2),
        ("engine two", "engine", "E2"),
        ("engine number 3", "engine", "E3"),
    ],
)
def test_other_quantities(text, tag, value):
    assert values(counted(text), tag) == [value]
