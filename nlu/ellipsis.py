"""Fragments: short answers, and parts of a question that lean on the one before."""

from dataclasses import replace
from itertools import pairwise

from domain.meaning import Amend, Limit, Order, Question, Stock, Topic, Verb, View
from domain.plan.constraints import Ban, Hold, OnlyEngines
from nlu.clause import Clause
from nlu.frames import roles
from nlu.roles import frame_of
from nlu.words import NOUNS


def short_answer(clause: Clause, view: View) -> Clause:
    """ "Three boxcars will do", "by noon is fine" and "it's two tankers" come to their one phrase."""
    words = [word for word in clause.words if not (word.tag == "cars" and word.norm in ("it", "that"))]
    nouns = [
        w
        for w in words
        if w.tag in ("city", "clock")
        or (w.tag == "engines" and w.value.names)
        or (w.tag == "cars" and (w.value.count or not w.value.pronoun))
    ]
    if len(nouns) != 1:
        return clause
    phrase = [word for word, following in pairwise(words) if word.tag == "prep" and following is nouns[0]] + nouns
    rest = [word for word in words if word not in phrase]
    if not all(
        w.tag in ("modal", "be", "do") or w.isa("cue", "good", "works") or w.isa("adv", "just", "only") for w in rest
    ):
        return clause
    suffices = any(word.tag in ("do", "cue") for word in rest)
    equates = (
        rest == words[:1]
        and words[0].isa("be", "is")
        and not view.dictating
        and clause.last.tag != "clock"
        and not clause.has("prep", "at")
    )
    return replace(clause, words=phrase) if suffices or equates else clause


def is_fragment(clause: Clause) -> bool:
    """Whether what is asked is a phrase or two: "and to Bath?", "what about the empty ones?"."""
    words = clause.words
    adjectives = [word for word, noun in pairwise(words) if word.tag == "unknown" and word.text in noun.text]
    phrases = all(
        w.tag in (*NOUNS, "prep", "clock", "adv", "link")
        or w.isa("wh", "what-about")
        or w.form == "ing"
        or w in adjectives
        for w in words
    )
    whole = any(cars.count == "max" for cars in clause.values("cars")) or (
        clause.has("engines") and clause.has("city") and not clause.has("wh")
    )  # "E3 at Avon?"
    return phrases and not whole and any(word.tag in (*NOUNS, "clock") for word in words)


def continues_question(clause: Clause, last: Question) -> bool:
    """Speech has no question mark: after "how far is it?", "and from Bath to Avon" asks again."""
    if not all(word.tag in ("city", "prep", "cars") for word in clause.words) or "supposed" in clause.links:
        return False
    if last.topic in (Topic.WHERE, Topic.HOW_MANY):
        return "and" in clause.links and len(clause.words) == 1
    on_the_map = last.topic in (Topic.HOW_LONG, Topic.ROUTE) and bool(last.about.origin) and not last.about.engines
    return (
        on_the_map
        and not clause.has("cars")
        and (len(clause.values("city")) > 1 or ("and" in clause.links and "then" not in clause.links))
    )


def continued(question: Question, clause: Clause, view: View) -> Question:
    """A fragment asks the last question again, with what it says in place of the old: "and to Bath?"."""
    said = roles(clause, view)[0]
    new, old = said.order(frame_of(clause).verb), question.about
    if question.supposing and isinstance(question.supposing[-1], Limit) and new.named_engines:
        limits = question.supposing[-1].constraints
        changed = [
            OnlyEngines(new.named_engines)
            if isinstance(c, OnlyEngines)
            else replace(c, engine=new.named_engines[0])
            if isinstance(c, Ban | Hold)
            else c
            for c in limits
        ]
        return replace(question, supposing=(*question.supposing[:-1], Limit(tuple(changed))))
    if question.supposing and not old.places:
        return replace(question, supposing=(*question.supposing, Amend(new)))
    if question.topic in (Topic.WHERE, Topic.HOW_MANY, Topic.EXISTS) and new.to:
        new = replace(new, at=new.to[0], to=())
    if old.origin and not old.to and not new.origin and new.to:
        new = replace(new, origin=new.to[0], to=())
    cars = old.cars
    if new.cars and not (new.cars[0].pronoun and new.cars[0].count is None):
        kept = old.cars[0] if old.cars and old.to else Stock()
        cars = tuple(
            replace(
                c, count=c.count or kept.count, cargo=c.cargo or (None if c.car and c.car != kept.car else kept.cargo)
            )
            for c in new.cars
        )
    elif new.engines and not old.to:
        cars = ()
    merged = Order(
        new.verb if new.verb not in (None, Verb.USE) else old.verb,
        new.engines or (None if new.cars and not old.to else old.engines),
        cars,
        new.origin or (None if new.engines else old.origin),
        new.via or (() if new.to or new.origin else old.via),
        new.to or old.to,
        new.at or old.at,
        depart=old.depart if new.depart is None else new.depart,
        by=new.by or (said.times.get("at") if old.by else None) or old.by,
        marks=old.marks,
    )
    claim = question.claim if "same" in clause.norm else None
    moment = (
        said.times["at"].hours
        if "at" in said.times and (not old.by or question.moment is not None)
        else question.moment
    )
    return replace(
        question,
        orders=(*question.orders[:-1], merged),
        claim=claim,
        moment=moment,
        polar=question.polar and claim == question.claim,
    )
