"""`can`, `why-not` and `if`: making a change on a copy, and telling what comes of it."""

from dataclasses import replace

from domain.binding.bound import Bound
from domain.commands import Commands
from domain.notes import Note, note
from domain.plan.edits import Refusal
from domain.questions import map_facts, review
from domain.questions.events import facts, told
from domain.questions.happenings import Happening
from domain.questions.matching import Query, matches, query_of, unmatched
from domain.questions.scene import Answer, Scene
from domain.questions.supposing import supposition
from domain.verbs import EVENTS

SETBACKS = ("arrives-late", "work-late", "work-starts-later", "leg-takes-other")  # remarks that make it a no
IDLE = ("nothing-to-lift", "planner-picks-cars", "wider-ban", "any-load", "engine-at")  # it would do otherwise


def can(scene: Scene, b: Bound) -> Answer:
    """Also `why-not`, and both moods of the verbs for rules."""
    command = b.command
    if all(command.verb != verb.name for verb in EVENTS):
        b.hand_to(command)
        return tried(scene, (command.plain.turned("do"),))
    query, revising = query_of(b), command.has("old", "more", "less")
    b.flag("most", "least", "first", "last")
    if not command.plain.arguments and command.verb == "deliver":
        return Answer(review.obstacles(scene) if not scene.works else [note("can-be-done")], scene.works)
    particular = query.engines or query.ends or query.origin or query.stock.cargo or query.via or query.spared
    timed_run = query.times and query.verb in ("go", "use")
    if query.verb != "deliver" and query.is_general and not (particular or revising or timed_run):
        return map_facts.in_general(scene, query)
    if query.verb == "go" and query.origin and query.ends and not (query.engines or query.stocks or revising):
        return map_facts.distance(scene, b, query)
    rows = [] if revising or command.has("also", "first", "last", "start") else matches(scene.view, query)
    if rows and (query.verb != "deliver" or (scene.view.timetable.complete and not query.times)):
        return replace(told(scene, rows, [note("is-in-plan"), *facts(scene, rows)], query), holds=True)
    return tried(scene, supposition(b), query)


def tried(scene: Scene, commands: Commands, query: Query | None = None) -> Answer:
    """Whether every order and rule can still be met with these changes, and what comes of them."""
    try:
        supposed = scene.supposing(commands)
    except Refusal as refusal:
        if refusal.asks or refusal.reason.topic == "unused":
            raise
        return Answer([refusal.reason], False)
    focus = supposed.focus
    if not supposed.works:
        hopeless = supposed.has_work and supposed.attainable() is False
        if supposed.has_work and all(stop.planned for stop in supposed.plan.stops) and supposed.attainable() is None:
            return Answer([note("none-found-in-time")], None, commands, city=focus.city)
        notes = review.obstacles(supposed) if hopeless else review.remaining(scene.world, supposed.full.timetable)[:3]
        return Answer(notes, False, commands, city=focus.city)
    rows = _outcome(scene, supposed, query) if query else []
    notes = facts(supposed, rows if query and query.verb != "use" else [])
    notes += review.difference(supposed, notes) if scene.plan.goals or not notes else []
    notes += [remark for remark in supposed.remarks if remark.topic in (*SETBACKS, *IDLE)]
    missed = unmatched(supposed.full, rows, query) if query else ()
    missed = tuple(role for role in missed if not any(command.has(role) for command in commands))
    holds = not (missed or any(remark.topic in SETBACKS for remark in supposed.remarks))
    return Answer(notes or [note("no-objection")], holds, commands, focus.engines, focus.city, unmatched=missed)


def _outcome(scene: Scene, supposed: Scene, query: Query) -> list[Happening]:
    rows = matches(supposed.full, replace(query.untimed, origin=None, via=()))
    if query.verb == "deliver":
        return [row for row in rows if row.goal not in scene.plan.goals or len(rows) == 1]
    return rows if query.verb == "use" else rows[-1:]


def effect(scene: Scene) -> list[Note]:
    """Of a supposition that is asked nothing in particular."""
    assert scene.base
    moves = [move for move in scene.view.timetable.moves() if move not in scene.base.view.timetable.moves()]
    last = {move.step.engine: move for move in moves if not scene.plan.stop(move.step.part).planned}
    notes = [note("would-arrive", engine=engine, city=move.step.to, time=move.end) for engine, move in last.items()]
    notes += [remark for remark in scene.remarks if remark.topic in (*SETBACKS, *IDLE)]
    return [*notes, *review.difference(scene), *review.homecoming(scene)] or [note("no-difference")]
