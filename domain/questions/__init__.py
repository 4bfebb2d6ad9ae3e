"""What each question means. Each has one handler, and none changes a plan."""

from collections.abc import Callable
from dataclasses import replace

from domain.binding.bound import Bound
from domain.commands import Command
from domain.notes import note
from domain.questions import causes, events, progress, railway, review, whereabouts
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
    "can": events.can,
    "why-not": events.can,
    "why": causes.why,
}
OF_RULES: dict[str, Handler] = {
    "can": events.can,
    "why-not": events.can,
    "whether": progress.rules,
    "why": progress.why_rule,
}
# These answer in the same way, whatever the mood.
TOPICS: dict[str, Handler] = {
    "be": whereabouts.be,
    "pull": whereabouts.pull,
    "job": whereabouts.job,
    "track": railway.track,
    "fit": railway.fit,
    **dict.fromkeys(("speed", "share", "supply", "attend", "delivery"), railway.rule),
    "cargo": railway.cargoes,
    "map": railway.the_map,
    "railway": railway.rules,
    "faster": progress.faster,
    "best": progress.faster,
    "due": progress.due,
    "out": progress.out,
    "clock": progress.clock,
    "timetable": progress.timetable,
    "orders": progress.show_orders,
    "rules": progress.rules,
    "todo": progress.todo,
    "complete": progress.complete,
    "delivered": progress.delivered,
    "stock": progress.stock,
    "any": causes.why_plan,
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
    ("why", "plan"): causes.why_plan,
    ("which", "plan"): progress.compare,
    ("what", "plan"): progress.show_plan,
}
ABOUT_THE_RAILWAY = ("track", "fit", "speed", "share", "supply", "attend", "delivery", "cargo", "map", "railway")


def answer(scene: Scene, question: Command) -> Answer:
    """Raises `Refusal`. `holds` is set only for a yes/no question."""
    draft = scene.draft()
    draft.line = (question,)
    b = Bound(draft, question)
    b.asked(*VALUED)  # every answer gives all that it has of its events
    found = HANDLERS[question.form](scene, b)
    opposite = b.flag("opposite")
    b.finish()
    holds = found.holds != opposite if found.holds is not None and question.mood in ("whether", "can") else None
    # An answer from a supposition gives the difference from the plan as it stands, once.
    about_plan = scene.supposed and question.verb not in (*ABOUT_THE_RAILWAY, "clock", "be")
    told = about_plan and set(review.difference(scene)) <= set(found.notes)
    more = review.difference(scene, found.notes) if about_plan and not (told or found.supposed) else []
    lead = [note("nothing-stops-it")] * bool(question.mood == "why-not" and found.holds and found.supposed)
    return replace(found, notes=list(dict.fromkeys((*lead, *found.notes, *more))), holds=holds)
