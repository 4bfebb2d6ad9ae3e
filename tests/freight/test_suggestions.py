"""What to say next. A suggestion carries its meaning, so none of this hangs on the reader's weights."""

import pytest

from domain.world.file import built_in_worlds
from tests.freight.talk import DICTATED, ORANGES, PLANNED, SENT, held, kinds

MOMENTS = [
    "",
    ORANGES,
    PLANNED,
    DICTATED,
    "/do deliver cars=oranges",
    "/do go to=Bath",
    "/do deliver cars=1 bananas to=Bath by=3am",
    f"{ORANGES} /dont use at=Corning /do plan",
    f"{PLANNED} /if dont use engine=E2",
    f"{ORANGES} /do deliver cars=2 oranges to=Bath by=9am",
    "/tell be cars=5 boxcars at=Avon",
]


def followed(dialogue, **options):
    talk, (*_, turn) = held(dialogue, **options)
    for _ in range(8):
        turn = turn if turn.plan["dispatched"] else talk.say(turn.suggestions[0])
    return turn.plan["dispatched"], turn.plan["complete"]


@pytest.mark.parametrize("world", built_in_worlds())
@pytest.mark.parametrize("initiative", ["follow", "mixed", "lead"])
def test_the_first_each_time_leads_to_a_dispatched_plan(world, initiative):
    assert followed("", world=world, initiative=initiative) == (True, True)


@pytest.mark.parametrize("dialogue", MOMENTS[1:])
def test_and_does_so_from_any_moment(dialogue):
    assert followed(dialogue) == (True, True)


def test_and_on_a_set_problem():
    assert followed("", problem="2-B") == (True, True)


@pytest.mark.parametrize("dialogue", [*MOMENTS, SENT, f"{SENT} /do clock"])
def test_each_one_works(dialogue):
    offered = held(dialogue)[1][-1].suggestions
    assert 1 <= len(offered) <= 3
    for line in offered:
        turn = held(dialogue)[0].say(line)
        assert (turn.understood, {"check", "req-repair", "reject"} & set(kinds(turn))) == ("full", set()), line
