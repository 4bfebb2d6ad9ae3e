"""Numbers, times and durations are read whole, or not at all."""

import pytest

from domain.descriptions import Span, Time
from tests.nlu.reading import stage


def values(text):
    return [unit.value for unit in stage("phrases", text) if unit.value]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("by 8am", Time(8)),
        ("by 3 PM", Time(15)),
        ("by 14:30", Time(14.5)),
        ("by noon", Time(12)),
        ("by midnight", Time(24)),
        ("by half past nine", Time(9.5, 12)),
        ("by quarter to ten", Time(9.75, 12)),
        ("by four in the afternoon", Time(16)),
        ("by seven o'clock", Time(7, 12)),
        ("by ten past six", Time(6 + 10 / 60, 12)),
        ("by seven forty five pm", Time(19.75)),
        ("by six oh nine", Time(6.15, 12)),
        ("by 1045pm", Time(22.75)),
        ("by 0730", Time(7.5)),
        ("by 1600 hours", Time(16)),
        ("by 11 at night", Time(23)),
        ("tomorrow at 4pm", Time(16, day="tomorrow")),
        ("9 AM on day 3", Time(9, day=3)),
        ("three hours before 5 pm", Time(14)),
    ],
)
def test_times(text, time):
    assert values(text) == [time]


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("for three hours", 3),
        ("for an hour", 1),
        ("for half an hour", 0.5),
        ("for 45 minutes", 0.75),
        ("for an hour and a half", 1.5),
        ("for 2h15m", 2.25),
        ("for an hour fifteen", 1.25),
        ("for 3 hours and 15 minutes", 3.25),
        ("for 4\u00bc hours", 4.25),
        ("for one point five hours", 1.5),
        ("for two days and a half", 60),
        ("for three quarters of an hour", 0.75),
    ],
)
def test_durations(text, hours):
    assert values(text) == [Span(hours)]


@pytest.mark.parametrize("text", ["from ten to 11 pm", "10 to 11 pm", "between 10 and 11 pm"])
def test_a_range_is_not_minutes_to_the_hour(text):
    assert values(text) == [Time(23)]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("two hundred and six", [206]),
        ("a thousand", [1000]),
        ("twenty three", [23]),
        ("two and three", [2, 3]),
        ("two (2)", [2]),
    ],
)
def test_numbers(text, numbers):
    assert [token.value for token in stage("names", text) if token.code == "n"] == numbers
