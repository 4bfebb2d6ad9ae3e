"""A question, with its topic and all that its answer needs."""

from dataclasses import replace

from domain.meaning import Edit, Engines, Order, Question, Stock, Topic, View
from nlu.accounting import weighty
from nlu.asked import Asked
from nlu.clause import Clause
from nlu.topics import RULES, WORK
from nlu.words import Word, at

# These are answered from the rules or the map alone, so a stray word in them does no harm.
STURDY = {
    Topic.HOW_LONG,
    Topic.WHEN,
    Topic.WHY,
    Topic.WHY_SAID,
    Topic.CAPACITY,
    Topic.SUMMARY,
    Topic.GOALS,
    Topic.OBLIGATIONS,
    Topic.SUPPLY,
    Topic.MOST,
    Topic.RATIO,
    Topic.NEAREST,
    Topic.ROUTE,
    Topic.IDLE,
    Topic.NEIGHBOURS,
    Topic.ENGINE_STAYS,
    Topic.SHARE_TRACK,
    Topic.MAY_WAIT,
    Topic.SPEED,
}


def read_question(clauses: list[Clause], supposing: tuple[Edit, ...], view: View) -> Question | list[Word]:
    """The question, or the words that stood in the way."""
    asked = Asked(clauses, view)
    if strange := [
        word
        for word in asked.unknown
        if word.tag == "strange"
        and (word.value != "city" or word.text[:1].isupper() or (not asked.cities and not asked.verbs & WORK))
    ]:
        return strange
    topic = next((topic for topic, fits in RULES if fits(asked)), None)
    names = [word for word in asked.unknown if word.text.istitle() and word is not asked.words[0]]
    if names and asked.cities and topic in (Topic.HOW_LONG, Topic.WHEN, Topic.ROUTE, Topic.TRACK, Topic.NEAREST):
        return [Word("strange", "city", names[0].text)]
    grounded = asked.whole.names_something or bool(asked.verbs or asked.cues - {"time"})
    if topic is None and supposing and not asked.unknown:
        topic = Topic.WHAT_IF
    placed = topic in (Topic.EXISTS, Topic.CALLS, Topic.TRACK) and bool(asked.cities) and len(asked.unknown) == 1
    counted = (
        topic in (Topic.WHERE, Topic.HOW_MANY)
        and bool(asked.engines or asked.real_cars)
        and "how much" not in asked.whole.norm
        and (topic is Topic.WHERE or at(asked.words, 1).tag != "unknown")
    )
    colour = topic is Topic.POSSIBLE and not any(
        weighty(c, [w for w in c.words if w.tag == "unknown"]) for c in clauses
    )
    if topic is None or (
        asked.unknown
        and (
            (topic not in STURDY and not (placed or counted or colour))
            or not grounded
            or (len(asked.unknown) > 2 and topic not in (Topic.HOW_LONG, Topic.WHY))
        )
    ):
        return (
            Question(Topic.UNKNOWN)
            if asked.whole.names_something and not (asked.polar and asked.verbs)
            else asked.unknown or asked.words
        )
    return _question(topic, asked, clauses, supposing)


def _question(topic: Topic, asked: Asked, clauses: list[Clause], supposing: tuple[Edit, ...]) -> Question:
    whole = asked.whole
    cues = asked.cues & {"total", "left", "fast", "far", "late", "time", "complete", "on-time", "seem", "direct"}
    cues |= asked.marks & {"each", "same", "alone", "without", "warehouse", "factory", "there"}
    flags = {
        "not": whole.has("neg")
        and (topic is Topic.WHY or not (clauses[0].inverted or any(said.old for said in asked.roles))),
        "or": whole.has("link", "or") or any("or" in clause.links for clause in clauses),
        "than": whole.has("prep", "than"),
        "now": whole.has("adv", "now"),
        "start": "start" in asked.verbs,
        "need": asked.need,
        "past": asked.past,
        "hours": whole.has("hours"),
        "same": whole.has("quant", "same") or any("same" in word.form for word in asked.words),
        "later": whole.has("modal", "will") or whole.has("prep", "after") or "then" in whole.norm,
        "leaving": bool(asked.verbs & {"leave", "start"}) and not asked.goes,
        "loading": "loading" in whole.norm,
        "only": "only" in asked.marks,
        "clock": not asked.verbs and not whole.names_something and whole.has("be", "is") and "time" in whole.norm,
        "route": asked.cue("route"),
        "opposed": "reverse" in asked.marks or "pass" in asked.verbs,
        "runs-out": "run" in whole.norm and asked.cue("unlimited"),
        "is-it": clauses[0].inverted
        and not whole.has("be", "is-there")
        and not asked.can
        and any(w.norm.endswith("est") for w in asked.words if w.tag == "cue"),
    }
    cues |= {name for name, holds in flags.items() if holds}
    orders = asked.orders
    if topic is Topic.MOST and (said := [c for c in whole.values("cars") if isinstance(c.count, int) and c.pronoun]):
        orders = (*orders[:-1], replace(orders[-1], cars=(*orders[-1].cars, said[0])))
    if whole.has("site"):
        site = whole.values("site")[0]
        cues.add(site.kind)
        if topic in (Topic.WHERE, Topic.EXISTS, Topic.HOW_MANY) and not asked.real_cars and not asked.engines:
            orders = (Order(cars=_cargo_of(site.cargo), at=next(iter(asked.cities), None)),)
    if topic is Topic.ENGINES_NEEDED:
        orders = (replace(orders[0], engines=asked.engines[0], cars=tuple(asked.real_cars[:1])),)
    if topic is Topic.WHY and whole.has("neg") and asked.engines:  # "why E2 and not E3?"
        orders = (Order(engines=asked.engines[-1]),)
    if topic is Topic.WHERE and asked.cue("summary"):
        orders = (Order(engines=Engines(pick="all")),)
    if topic is Topic.CAPACITY:
        orders = (Order(cars=tuple(asked.cars)),)
    moment = (
        asked.claim.hours
        if asked.claim and topic in (Topic.WHERE, Topic.HOW_MANY, Topic.EXISTS, Topic.CARRYING)
        else None
    )
    return Question(
        topic, orders, supposing, asked.polar, None if moment is not None else asked.claim, moment, tuple(sorted(cues))
    )


def _cargo_of(cargo: str | None) -> tuple[Stock, ...]:
    return (Stock(cargo=cargo),) if cargo else ()
