"""What the assistant's generator words, the manager hears."""

from collections import Counter
from dataclasses import replace

import pytest

from domain.notes import note
from domain.plan.constraints import Forbid, MakeAt, MaxEngines, OnlyEngines
from domain.plan.patterns import Pattern, Window
from domain.plan.steps import FlatPlan, Goal
from domain.world.file import load_world
from nlg import realise
from nlg.words import TEMPLATES
from trains import Conversation
from trains.research.simulation.briefs import Brief
from trains.research.simulation.checking import recognised
from trains.research.simulation.comprehension import listen
from trains.research.simulation.judge import dispatched
from trains.research.simulation.speaking import PHRASES


def test_every_frame_is_a_template_and_every_phrasing_has_a_meaning():
    assert [topic for topics in PHRASES["hears"].values() for topic in topics if topic not in TEMPLATES] == []
    assert PHRASES["says"].keys() == PHRASES["means"].keys()


@pytest.mark.parametrize("name", ["trains93", "timberline", "provence"])
def test_every_kind_of_term_is_heard_as_it_was_meant(name):
    world = load_world(name)
    (a, b, *_), (first, second, *_), (engine, other, *_) = world.city, world.car_for, world.homes
    goals = (Goal(first, 12, a, 24), Goal(first, "max", b, 25.5), Goal(second, 2, a, 12, unload=True, unload_by=48))
    rules = (
        *(OnlyEngines((engine, other)), MaxEngines(2), MakeAt(first, 7)),
        *(Forbid(Pattern(engine=engine)), Forbid(Pattern(engine=engine), Window(until=7.25))),
        *(Forbid(Pattern("go", to=a)), Forbid(Pattern(origin=a, to=b), Window(until=9))),
    )
    echoes = [(note("goal-noted", goals=[goal]), goal) for goal in goals]
    for said, term in echoes + [(note("limit-noted", limits=[rule]), rule) for rule in rules]:
        (act,) = listen(realise(said, world), (), world).acts
        assert recognised(*act.content.phrases, Brief(world, FlatPlan(goals, rules))) == (term, term)


@pytest.mark.parametrize(
    ("world", "orders"),
    [
        ("trains93", "/do deliver cars=7 oranges to=Elmira by=9am"),
        ("trains93", "/do deliver cars=2 juice to=Avon | do deliver cars=3 bananas to=Elmira | do only engine=E2"),
        ("provence", "/do deliver cars=1 oil to=Arles"),
    ],
)
def test_a_timetable_is_heard_as_the_moves_that_it_stands_for(world, orders):
    talk = Conversation(world)
    offer = talk.say(f"{orders} | do plan")
    told = listen(offer.reply, offer.tables, talk.world).acts[-1].content.steps
    sent = dispatched(talk.say("/say yes").plan).steps
    assert {step for step in told if step.to} == {step for step in sent if step.to}
    # The timetable may couple cars before they are loaded, where the plan does so after.
    told, sent = ([replace(s, cargo=None) if s.action == "couple" else s for s in steps] for steps in (told, sent))
    cars = [Counter(replace(s, not_before=0, count=0) for s in steps for _ in range(s.count)) for steps in (told, sent)]
    assert cars[0] == cars[1]
