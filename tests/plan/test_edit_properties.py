"""What holds of every edit, on seeded random plans."""

from dataclasses import replace

import pytest

from domain.plan import edits
from domain.plan.constraints import Carrier, Forbid, OnlyEngines, Precedes, Require
from domain.plan.diff import diff
from domain.plan.parts import Limit
from domain.plan.simulator import simulate
from tests.plan.plans import SEEDS, changes, times, views

seeded = pytest.mark.parametrize("seed", SEEDS)


def parts(plan):
    """By id. A stop is without its work, and work has the id of its stop."""
    found = [(part.id, part) for part in (*plan.goals, *plan.limits)]
    found += [(stop.id, replace(stop, work=())) for stop in plan.stops]
    found += [(work.id, (stop.id, work)) for stop in plan.stops for work in stop.work]
    assert len(dict(found)) == len(found) and all(0 < id < plan.next_id for id, _ in found)
    return dict(found)


def named_by(edit):
    match edit:
        case edits.ChangeGoal(part) | edits.ChangeStop(part) | edits.ChangeWork(part) | edits.ChangeLimit(part):
            return {part.id}
        case edits.HandOver(stops):
            return set(stops)
    return {edit.id} if hasattr(edit, "id") else set()


def droppable(edit, plan):
    """The ids that the edit must drop, and those that it may."""
    rules = {limit.id: limit.rule for limit in plan.limits}
    match edit:
        case edits.DropStop(id):
            return {id, *(work.id for work in plan.stop(id).work)}, set()
        case edits.DropGoal(id):
            return {id, *(n for n, r in rules.items() if isinstance(r, Precedes) and id in (r.first, r.then))}, set()
        case edits.DropWork(id) | edits.LiftLimit(id):
            return {id}, set()
        case edits.AddLimit(new) | edits.ChangeLimit(Limit(new)):
            opposed = Forbid | Require | Carrier | OnlyEngines
            rivals = opposed if isinstance(new, opposed) else type(new)
            return set(), {id for id, rule in rules.items() if isinstance(rule, rivals)}
        case edits.Delay(engine=engine):
            return set(), {id for id, r in rules.items() if isinstance(r, Forbid) and r.pattern.engine == engine}
    return set(), set()


def test_every_kind_of_edit_is_tried_before_and_during_a_run():
    kinds = {kind for kind in vars(edits).values() if hasattr(kind, "apply")} - {edits.Edit}
    tried = {(type(c.edit), bool(c.before.plan.begun)) for seed in SEEDS for c in changes(seed)}
    assert tried == {(kind, running) for kind in kinds for running in (False, True)}


@seeded
def test_an_edit_changes_only_what_it_names(seed):
    for change in changes(seed):
        before, after = change.before.plan, change.after.plan
        old, new, named = parts(before), parts(after), named_by(change.edit)
        others = (old.keys() & new.keys()) - named
        assert {id: old[id] for id in others} == {id: new[id] for id in others}
        if isinstance(change.edit, edits.MoveStop | edits.HandOver):
            others -= {work.id for id in named for work in before.stop(id).work}
        assert [id for id in old if id in others] == [id for id in new if id in others]
        assert new.keys() - old.keys() <= {before.next_id}
        for engine in change.before.world.homes:
            was, now = ({stop.id for stop in plan.ahead(engine)} & others for plan in (before, after))
            assert was == now
        assert after.now == before.now
        assert after.subgoals == before.subgoals or isinstance(change.edit, edits.AddSubgoal)


@seeded
def test_ids_survive_every_edit_that_does_not_drop_the_part(seed):
    for change in changes(seed):
        must, may = droppable(change.edit, change.before.plan)
        assert must <= parts(change.before.plan).keys() - parts(change.after.plan).keys() <= must | may
        assert change.after.plan.next_id >= change.before.plan.next_id


@seeded
def test_the_diff_holds_every_part_that_differs(seed):
    for change in changes(seed):
        old, new = change.before.plan, change.after.plan
        for kind, found in vars(diff(old, new)).items():
            listed = {*found.added, *found.dropped, *(part for pair in found.changed for part in pair)}
            assert listed == set(getattr(old, kind)) ^ set(getattr(new, kind))


@seeded
def test_what_has_begun_never_changes(seed):
    for change in changes(seed):
        old, new = change.before.plan.begun, change.after.plan.begun
        was, now = ([e for e in view.timetable.events if e.step.begun] for view in (change.before, change.after))
        assert len(now) == len(new) and [step.part for step in old] == [step.part for step in new]
        if isinstance(change.edit, edits.Delay):
            assert [replace(step, late=0) for step in old] == [replace(step, late=0) for step in new]
            assert [event.start for event in was] == [event.start for event in now]
        else:
            assert (old, times(was)) == (new, times(now))


@seeded
def test_nothing_that_has_not_begun_starts_in_the_past(seed):
    for view in (change.after for change in changes(seed)):
        assert all(event.start >= view.plan.now for event in view.timetable.events if not event.step.begun)


@seeded
def test_a_delay_puts_off_the_engines_next_arrival(seed):
    for change in (change for change in changes(seed) if isinstance(change.edit, edits.Delay)):
        was, now = (
            [move for move in view.timetable.moves(change.edit.engine) if move.end > view.plan.now]
            for view in (change.before, change.after)
        )
        if was and was[0].step.begun:
            assert now[0].end == was[0].end + change.edit.hours
        elif was:
            assert now[0].start >= was[0].start + change.edit.hours


@seeded
def test_a_made_delivery_stays_made(seed):
    for change in changes(seed):
        for delivery in (delivery for delivery in change.before.timetable.deliveries if delivery.goal.made):
            assert delivery.made and delivery in change.after.timetable.deliveries


@seeded
def test_a_projection_is_what_the_simulator_makes_of_its_steps(seed):
    """So a plan is called complete only if its flat steps pass."""
    for view in (*views(seed), *(change.after for change in changes(seed))):
        assert simulate(view.world, view.flat) == view.timetable


@seeded
def test_an_engine_calls_at_the_stops_ahead_of_it_in_order(seed):
    for view in (*views(seed), *(change.after for change in changes(seed))):
        for engine in view.world.homes.keys() - {problem.step.engine for problem in view.timetable.problems}:
            path = iter(view.path(engine)[sum(move.step.begun for move in view.timetable.moves(engine)) :])
            here = next(path)
            for stop in view.plan.ahead(engine):
                assert stop.city == here or stop.city in path
                here = stop.city
            for call in (call for call in view.calls[engine] if call.stop):
                stop = view.plan.stop(call.stop)
                assert (stop.engine, stop.city) == (engine, call.city)
