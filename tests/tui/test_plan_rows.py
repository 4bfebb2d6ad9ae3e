import pytest

from trains.tui.plan_panel import period, plan_rows


@pytest.mark.parametrize(
    ("start", "end", "shown"),
    [
        (0, 0, "12 AM"),
        (2, 3.25, "2-3:15 AM"),
        (9, 12, "9 AM-12 PM"),
        (23, 25, "11 PM-1 AM +1d"),
        (1, 25, "1 AM-1 AM +1d"),
    ],
)
def test_periods(start, end, shown):
    assert period(start, end).replace("\N{EN DASH}", "-") == shown


def test_steps_are_grouped_by_engine_whatever_its_name():
    load = {"action": "load", "start": 0, "end": 1, "at": "Mill", "car": None, "cargo": "logs", "count": 2}
    steps = [load | {"engine": engine} for engine in ("E1", None, "Flying Scotsman", "E1")]
    plan = {"goals": [], "constraints": [], "subgoals": [], "steps": steps, "proposed": [], "now": 0}
    rows = [row.plain.split()[0] for row in plan_rows(plan, plan)]
    assert rows[:4] == ["E1", "E1", "Yard", "Flying"]
