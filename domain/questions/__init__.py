"""What each question means. Each has one handler, and none changes a plan."""

from collections.abc import Callable
from dataclasses import replace

from domain.binding.bound import Bound
from domain.commands import Argument, Command
from domain.descriptions import Part
from domain.notes import note
from domain.questions import (
    causes,
    deadlines,
    events,
    listings,
    map_facts,
    progress,
    review,
    rules,
    trains,
    trying,
    whereabouts,
)
from domain.questions.scene import Answer, Scene
from domain.verbs import ASKING, EVENTS, RULES, VALUED, VERBS

Handler = Callable[[Scene, Bound], Answer]
MOODS: dict[str, Handler] = {
    "when": events.when,
    "how-long": events.how_long,
    "where": events.where,
    "how-many": events.how_many,
    "which": events.which,
    "how": events.how,
    "whether": events.whether,
    "can": trying.can,
    "why-not": trying.can,
    "why": causes.why,
}
OF_RULES: dict[str, Handler] = {
    "can": trying.can,
    "why-not": trying.can,
    "whether": rules.in_force,
    "why": rules.why,
}
# These answer in the same way, whatever the mood.
TOPICS: dict[str, Handler] = {
    "be": whereabouts.be,
    "pull": trains.pull,
    "job": trains.job,
    "track": map_facts.track,
    "fit": map_facts.fit,
    **dict.fromkeys(("speed", "share", "traction", "supply", "attend", "delivery"), map_facts.rule),
    "cargo": map_facts.cargoes,
    "map": map_facts.the_map,
    "railway": rules.of_railway,
    "faster": progress.faster,
    "best": progress.faster,
    "due": deadlines.due,
    "out": rules.out,
    "clock": deadlines.clock,
    "timetable": listings.timetable,
    "orders": listings.show_orders,
    "rules": rules.in_force,
    "todo": listings.todo,
    "complete": progress.complete,
    "delivered": listings.delivered,
    "stock": listings.stock,
    "any": rules.why_part,
}
HANDLERS: dict[tuple[str, str], Handler] = {
    **{(mood, verb.name): handler for verb in EVENTS for mood, handler in MOODS.items()},
    **{(mood, verb.name): handler for verb in RULES for mood, handler in OF_RULES.items()},
    **{(mood, verb): handler for verb, handler in TOPICS.items() for mood in VERBS[verb].roles if mood in ASKING},
    ("can", "fastest"): progress.faster,
    ("when", "plan"): progress.finish,
    ("how-long", "plan"): progress.finish,
    ("whether", "plan"): progress.works,
    ("can", "plan"): progress.works,
    ("why", "plan"): rules.why_part,
    ("which", "plan"): progress.compare,
    ("what", "plan"): listings.show_plan,
}
ABOUT_THE_RAILWAY = (
    "track",
    "fit",
    "speed",
    "share",
    "traction",
    "supply",
    "attend",
    "delivery",
    "cargo",
    "map",
    "railway",
)


def answer(scene: Scene, question: Command) -> Answer:
    """Raises `Refusal`. `holds` is set only for a yes/no question."""
    on_table = scene.plan
    scene, question = _of_that_plan(scene, question)
    draft = scene.draft()
    draft.line = (question,)
    b = Bound(draft, question)
    b.asked(*VALUED)  # every answer gives all that it has of its events
    found = HANDLERS[question.form](scene, b)
    opposite = b.flag("opposite")
    b.finish()
    polar = question.mood in ("whether", "can")
    notes = [note("nothing-stops-it")] if question.mood == "why-not" and found.holds and found.supposed else []
    notes += [note("not-needed")] * bool(notes and any(fact.topic == "would-still-finish" for fact in found.notes))
    notes += found.notes
    if terms := [_term(argument) for argument in b.command.only(*found.unmatched).arguments]:
        notes += [] if question.mood == "whether" else [note("unmatched", terms=terms)]
    # An answer from a supposition gives the difference from the plan as it stands, once.
    about_plan = scene.supposed and question.verb not in (*ABOUT_THE_RAILWAY, "clock", "be")
    if about_plan and not found.supposed and not set(review.difference(scene)) <= set(found.notes):
        notes += review.difference(scene, found.notes)
    holds = found.holds != opposite if polar and found.holds is not None else None
    adoptable = found.supposed if scene.plan == on_table else ()
    return replace(found, notes=list(dict.fromkeys(notes)), holds=holds, supposed=adoptable)


def _term(argument: Argument) -> object:
    return argument.value if argument.role == "cars" else note(f"role-{argument.role}", value=argument.value)


def _of_that_plan(scene: Scene, question: Command) -> tuple[Scene, Command]:
    """Any question can be put to an earlier plan. "The plan", with no number, is the one on the table."""
    ref = question.one(Part, "ref")
    whole = ref and (ref.noun == "plan" or (ref.noun is None and question.verb in ("plan", "best", "faster")))
    if not (ref and whole) or question.form == ("which", "plan") or question.has("than"):
        return scene, question
    return replace(scene, plan=scene.shown(ref), base=None) if ref.number else scene, question.without("ref")
