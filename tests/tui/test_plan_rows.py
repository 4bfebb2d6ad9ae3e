import pytest

from tests.tui.test_map import ORDER, move
from trains.tui.panels.plan import period, plan_rows

OUT = [move("E1", 0, 3, "Avon", "Dansville"), move("E1", 3, 4, "Dansville", "Corning")]
LOAD = {"action": "load", "engine": "E1", "start": 4, "end": 5, "at": "Corning"}
LOAD |= {"car": "boxcar", "cargo": "oranges", "count": 1}
ON = move("E1", 5, 7, "Corning", "Bath")
STOPS = [{"city": "Corning", "arrives": 4, "work": [LOAD]}, {"city": "Bath", "arrives": 7, "work": []}]
EMPTY = {"goals": [], "constraints": [], "subgoals": [], "steps": [], "stops": {}, "proposed": [], "now": 0}
PLAN = EMPTY | {"steps": [*OUT, LOAD, ON], "stops": {"E1": STOPS}}


def shown(plan, before=None):
    return [" ".join(row.plain.replace("\N{EN DASH}", "-").split()) for row in plan_rows(plan, before or plan)]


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
    plan = EMPTY | {"steps": steps}
    rows = [row.plain.split()[0] for row in plan_rows(plan, plan)]
    assert rows[:4] == ["E1", "E1", "Yard", "Flying"]


def test_orders_and_rules_are_numbered_and_a_new_number_is_no_change():
    before = EMPTY | {"goals": [ORDER | {"text": text} for text in ("logs", "ore")], "constraints": ["E1 won't run"]}
    after = before | {"goals": [ORDER | {"text": text} for text in ("ore", "coal")]}
    assert shown(after, before) == ["Order 1 ore", "● Order 2 coal", "Rule 1 E1 won't run"]


def test_an_order_has_its_arrival_and_then_a_tick():
    assert shown(EMPTY | {"goals": [ORDER | {"arrives": 7}]}) == ["Order 1 oranges to Bath · arrives 7 AM"]
    assert shown(EMPTY | {"goals": [ORDER | {"arrives": 7, "delivered": True}]}) == ["Order 1 oranges to Bath ✓"]


def test_hours_lost_on_the_way_are_shown():
    assert shown(EMPTY | {"steps": [ON | {"late": 1}]}) == ["E1 5-7 AM Corning → Bath (1h late)"]


def test_a_stop_has_its_way_and_its_work_and_is_done_on_arrival():
    assert shown(PLAN | {"now": 4}) == [
        "E1 12-4 AM Avon → Corning via Dansville ✓",
        "E1 4-5 AM └ load boxcar of oranges",
        "E1 5-7 AM Corning → Bath",
    ]
    assert "✓" not in shown(PLAN | {"now": 3})[0]


def test_a_proposal_takes_the_place_of_the_stops_that_it_changes():
    rows = shown(PLAN | {"proposed": [*OUT, LOAD, move("E1", 5, 7, "Corning", "Elmira")]})
    assert rows == [*shown(PLAN)[:2], "E1 5-7 AM Corning → Elmira (proposed)"]


def test_a_stop_that_cannot_be_reached_is_still_listed():
    assert shown(EMPTY | {"stops": {"E1": [{"city": "Bath", "arrives": None, "work": []}]}}) == ["E1 Bath"]


def test_a_turn_saved_without_stops_shows_its_steps():
    assert shown(EMPTY | {"steps": PLAN["steps"]}) == [
        "E1 12-3 AM Avon → Dansville",
        "E1 3-4 AM Dansville → Corning",
        "E1 4-5 AM load boxcar of oranges at Corning",
        "E1 5-7 AM Corning → Bath",
    ]
