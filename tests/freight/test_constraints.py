"""Constraints change the fastest plan, and lifting them changes it back. Facts change the map."""

import pytest

from tests.freight.talk import ORANGES, agreed, last, routes

# With no constraint, E2 delivers the oranges at 5 AM.
BANANAS = "Ship a boxcar of bananas to Corning"
LIMITS = [
    (ORANGES, "don't use E2", "E3 Elmira Corning Bath", 5),
    (ORANGES, "only use E1", "E1 Avon Dansville Corning Bath", 7),
    (ORANGES, "use only one engine", "E2 Elmira Corning Bath", 5),
    (ORANGES, "use E3 for the oranges", "E3 Elmira Corning Bath", 5),
    (ORANGES, "E2 cannot leave until 3 AM", "E3 Elmira Corning Bath", 5),
    ("Ship a tanker of juice to Elmira", "the juice must be made at exactly 7 AM", "E2 Elmira Corning Elmira", 8),
    (ORANGES, "the oranges must go via Dansville", "E2 Elmira Corning Dansville Corning Bath", 7),
    (ORANGES, "the track from Elmira to Corning is closed", "E1 Avon Dansville Corning Bath", 7),
    (ORANGES, "the track from Corning to Bath is busy until 6 AM", "E2 Elmira Corning Bath", 8),
    (ORANGES, "nothing can leave before 2 AM", "E2 Elmira Corning Bath", 7),
    (ORANGES, "no train may arrive at Bath before 9 AM", "E2 Elmira Corning Bath", 9),
    (ORANGES, "don't use the boxcars at Elmira", "E1 Avon Dansville Corning Bath", 7),
    (ORANGES, "every engine must end up where it started", "E2 Elmira Corning Bath Corning Elmira", 5),
    (BANANAS, "avoid Dansville", "E1 Avon Bath Avon Bath Corning", 15),
]


@pytest.mark.parametrize(("goal", "limit", "route", "finish"), LIMITS)
def test_a_constraint_is_kept_until_it_is_lifted(goal, limit, route, finish):
    kept = last(f"{goal} | {limit} | plan it | yes")
    assert (len(kept.plan["constraints"]), kept.plan["finish"]) == (1, finish)
    assert routes(kept) == route
    lifted = last(f"{goal} | {limit} | lift that constraint | plan it | yes")
    assert agreed(lifted) == agreed(last(f"{goal} | plan it | yes"))


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("you can use E2 again", ["Dansville"]),
        ("lift constraint 1", ["Dansville"]),
        ("remove all the constraints", []),
    ],
)
def test_constraints_are_lifted_one_by_one(line, left):
    constraints = last(f"don't use E2 | avoid Dansville | {line}").plan["constraints"]
    assert [name for name in ("E2", "Dansville") if name in " ".join(constraints)] == left


def test_constraints_are_listed():
    reply = last("don't use E2 | avoid Dansville | what are the constraints?").reply
    assert "E2" in reply and "Dansville" in reply


@pytest.mark.parametrize(("answer", "finish"), [("yes", 4), ("trust me, they are there", 4), ("no", 5)])
def test_a_fact_against_the_map_is_taken_only_on_insisting(answer, finish):
    fact = "five boxcars of oranges are waiting at Corning"
    assert last(f"{fact} | {answer} | {ORANGES} | plan it | yes").plan["finish"] == finish
