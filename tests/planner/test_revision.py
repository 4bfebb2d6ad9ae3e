from dataclasses import replace

from domain.plan.constraints import OnlyEngines, Precedes
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Goal
from domain.planner import alternative, complete, revise, useful
from tests.planner.railways import CLASSIC, couple, go, work

PLAN = FlatPlan((Goal("oranges", 1, "Bath", 8),))


def test_alternatives_differ_in_substance_before_they_swap_neighbouring_engines():
    offers = [complete(CLASSIC, PLAN)]
    while offer := alternative(CLASSIC, PLAN, [offer.plan for offer in offers]):
        assert simulate(CLASSIC, offer.plan).complete and offer.plan not in [other.plan for other in offers]
        offers.append(offer)
    crews = [(offer.finish, offer.plan.moving_engines) for offer in offers]
    assert (crews[0], crews[1], crews[-1]) == ((5, ("E2",)), (7, ("E1",)), (5, ("E3",)))


def test_an_alternative_keeps_the_agreed_steps():
    plan = FlatPlan((Goal("oranges", 1, "Avon"),), steps=(couple("E2", "Elmira", 1), *go("E2", "Elmira", "Corning")))
    other = alternative(CLASSIC, plan, [complete(CLASSIC, plan).plan])
    assert other.plan.steps[:2] == plan.steps and simulate(CLASSIC, other.plan).complete


def test_a_revision_gives_up_as_little_as_it_can():
    kept = (*go("E1", "Avon", "Bath"), couple("E2", "Elmira", 1), *go("E2", "Elmira", "Corning"))
    plan = FlatPlan((Goal("oranges", 1, "Bath", 5),), steps=(*kept, *go("E2", "Corning", "Dansville")))
    assert complete(CLASSIC, plan) is None
    found = revise(CLASSIC, plan)
    assert found.finish == 5 and found.plan.steps[:3] == kept


def test_a_revision_drops_steps_that_cannot_be_taken():
    plan = replace(PLAN, steps=(work(Action.LOAD, None, "Bath", 1, "oranges"), *go("E1", "Avon", "Dansville")))
    found = revise(CLASSIC, plan)
    assert found.plan.steps[0] == plan.steps[1] and simulate(CLASSIC, found.plan).complete


def test_begun_steps_cannot_be_revised():
    steps = tuple(replace(*go(e, "Elmira", "Corning"), begun=True, not_before=t) for t, e in enumerate(("E2", "E3")))
    assert revise(CLASSIC, FlatPlan((Goal("oranges", 1, "Bath", 6),), steps=steps, now=1)) is None


def test_an_engine_is_useful_while_it_can_help_in_time():
    astray = replace(PLAN, steps=go("E1", "Avon", "Bath", "Corning"))
    assert not useful(CLASSIC, astray, "E1")
    assert useful(CLASSIC, replace(astray, goals=(Goal("oranges", 1, "Bath"),)), "E1")
    assert useful(CLASSIC, replace(PLAN, steps=go("E1", "Avon", "Dansville")), "E1")


def test_an_engine_that_has_helped_is_useful():
    assert useful(CLASSIC, complete(CLASSIC, FlatPlan((Goal("oranges", 1, "Bath", 5),))).plan, "E2")


def test_a_new_order_is_met_by_dropping_steps_and_not_by_fetching_cargo_back():
    goals = (Goal("oranges", 1, "Bath", id=1), Goal("oranges", 1, "Dansville", id=2))
    agreed = complete(CLASSIC, FlatPlan(goals, (OnlyEngines(("E2",)),))).plan
    plan = replace(agreed, constraints=(*agreed.constraints, Precedes(1, 2)))
    assert complete(CLASSIC, plan) is None
    table = simulate(CLASSIC, revise(CLASSIC, plan).plan)
    assert table.complete and table.finish == 8


def test_an_alternative_keeps_the_order():
    plan = FlatPlan((Goal("oranges", 1, "Bath", id=1), Goal("oranges", 1, "Dansville", id=2)), (Precedes(1),))
    assert simulate(CLASSIC, alternative(CLASSIC, plan, [complete(CLASSIC, plan).plan]).plan).complete
