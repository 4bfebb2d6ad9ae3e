"""What the assistant's generator words, the manager hears."""

import pytest

from domain.notes import note
from domain.plan.constraints import Avoid, Ban, Closed, Hold, MakeAt, MaxEngines, NoArrival, OnlyEngines
from domain.plan.steps import Goal
from domain.world.file import load_world
from nlg import realise
from trains.research.simulation.listening import listen


@pytest.mark.parametrize("name", ["trains93", "timberline", "provence"])
def test_every_kind_of_term_is_heard_as_it_was_meant(name):
    world = load_world(name)
    (a, b, *_), (first, second, *_), (engine, other, *_) = world.city, world.car_for, world.homes
    goals = [
        (Goal(first, 1, a, 24), Goal(second, 12, a, 24)),
        (Goal(first, "max", a, 25.5), Goal(second, None, b), Goal(second, 2, a, 12, unload=True, unload_by=48)),
    ]
    rules = [
        (Ban(engine), OnlyEngines((engine, other)), MaxEngines(2), Avoid(a)),
        (Closed(a, b, until=9), Hold(7.25, engine), NoArrival(b, 15), MakeAt(first, 7)),
    ]
    echoes = [(note("goal-noted", goals=terms), terms) for terms in goals]
    for said, terms in echoes + [(note("limit-noted", limits=terms), terms) for terms in rules]:
        (act,) = listen(realise(said, world), (), world).acts
        assert act.content.terms == terms
