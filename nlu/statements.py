"""Statements: how things are, and not what is to be done."""

from domain.acts import Act, Kind
from domain.meaning import Command, Course, Do, Meaning, Order, Question, Time, Topic, Verb
from nlu.clause import Clause
from nlu.orders import HARMLESS
from nlu.roles import Roles


def is_statement(clause: Clause) -> bool:
    if clause.has("lasts"):
        return not clause.verb or clause.has("prep", "from") or not clause.has("city")
    if clause.has("cue", "destination") or (
        clause.has("be", "be") and clause.has("adv", "back") and clause.has("city")
    ):
        return False
    if verb := clause.verb:
        standing = verb.value == "wait" and verb.form != "base" and clause.has("cars") and not clause.has("engines")
        outcome = verb.norm == "delivered" and clause.has("be", "is") and not clause.names_something
        return (standing or outcome) and not clause.has("modal")
    if clause.has("be", "there"):
        return not clause.has("adv", "no-deadline") and "to be" not in clause.words[0].norm
    causes = clause.has("modal", "let") or (clause.has("modal", "will") and clause.has("engines"))  # "let's have E1..."
    owns = clause.has("have") and (clause.words[0].tag == "city" or (clause.has("we") and not causes))
    return (clause.has("be") or owns) and not _is_wanted(clause)


def _is_wanted(clause: Clause) -> bool:
    """ "It must be in Bath", "we have until noon" and "the oranges are for Bath" are goals in a statement's form."""
    obliged = (
        clause.has("want")
        or clause.has("modal", "need", "should", "please")
        or clause.has("cue", "deadline")
        or clause.has("adv", "no-deadline")
    )
    time_given = clause.has("have") and (clause.has("hours") or clause.has("prep", "until", "by"))
    headed = (
        clause.has("prep", "to", "for")
        and clause.has("cars")
        and clause.has("city")
        and (clause.has("prep", "by") or not (clause.has("hours") or clause.has("clock")))
    )
    return obliged or time_given or headed


def read_statement(clause: Clause, said: Roles) -> list[Act[Meaning]]:
    order = said.order(None)
    time = said.times.get("at")
    if (
        time
        and not clause.names_something
        and (clause.has("adv", "now") or clause.has("cue", "time"))
        and not clause.has("modal")
    ):
        return [
            Act(Kind.INFORM, Command(Do.SET_CLOCK, time.hours % 12 if time.period and time.hours == 12 else time.hours))
        ]
    if "relative" in clause.links and order.cargo and not order.places:
        # "...to Corning, where there are oranges" suggests using those.
        return [Act(Kind.SUGGEST, Course((Order(Verb.USE, cars=order.cars, marks=("topic",)),)))]
    if (
        clause.has("neg")
        or not clause.names_something
        or said.times
        or said.hours
        or set(clause.values("cue")) - HARMLESS
    ):
        return []
    return [Act(Kind.INFORM, Question(Topic.EXISTS, (order,), polar=True))]


def claimed_time(said: Roles) -> Time | None:
    return said.times.get("at") or said.times.get("until") or (Time(said.hours) if said.hours is not None else None)
