"""Meeting the obligation to answer: which plan a question is about, who answers it, and with what polarity."""

from collections.abc import Callable
from dataclasses import replace

from domain.acts import Kind
from domain.meaning import Amend, Course, Engines, Order, Question, Stock, Time, Topic, Verb
from domain.notes import Note, note
from domain.planner import complete
from domain.recognition import Focus
from trains.freight import geography, progress, rules, stock
from trains.freight.desk import Desk, Version, without_open_steps
from trains.freight.outcome import Outcome, say
from trains.freight.stock import Answer
from trains.freight.timing import Timing, consequences, supposed, timing

Answerer = Callable[[Desk, Question], Answer]

FROM_THE_MAP: dict[Topic, Answerer] = {
    **dict.fromkeys(rules.FIXED, rules.fixed),
    Topic.CAPACITY: rules.capacity,
    Topic.FITS: rules.fits,
    Topic.RATIO: rules.ratio,
    Topic.RULES: rules.all_rules,
    Topic.CARGOES: rules.cargoes,
    Topic.MAP: geography.whole_map,
    Topic.TRACK: geography.track,
    Topic.NEIGHBOURS: geography.neighbours,
    Topic.UNKNOWN: lambda desk, question: (None, [note("unknown")]),
}
FROM_THE_PLAN: dict[Topic, Answerer] = {
    Topic.ENGINES_NEEDED: rules.engines_needed,
    Topic.ROUTE: geography.which_way,
    Topic.CALLS: geography.calls,
    Topic.NEAREST: geography.nearest,
    Topic.WHERE: lambda d, q: stock.where(d.world, d.timetable, q, d.plan.now, d.focus.engines),
    Topic.HOW_MANY: lambda d, q: stock.how_many(d.world, d.timetable, q, d.plan.now, d.focus.engines),
    Topic.CARRYING: lambda d, q: stock.carrying(d.world, d.timetable, q, d.plan.now, d.focus.engines),
    Topic.EXISTS: lambda d, q: stock.exists(d.world, d.timetable, q, d.plan.now),
    Topic.GOALS: progress.goals,
    Topic.LIMITS: progress.limits,
    Topic.SUMMARY: progress.summary,
    Topic.WORKS: progress.works,
    Topic.REMAINING: progress.left_to_do,
    Topic.FASTER: progress.faster,
    Topic.IDLE: progress.idle,
    Topic.WHY: progress.why,
    Topic.WHY_SAID: lambda d, q: (None, list(d.trace) or [note("nothing-said")]),
    Topic.OBLIGATIONS: lambda d, q: (None, [note("committed" if d.committed else "owes-nothing")]),
}
# These speak of the agreed plan even while a proposal is open.
AGREED_ONLY = (
    Topic.WHY_SAID,
    Topic.SUMMARY,
    Topic.GOALS,
    Topic.LIMITS,
    Topic.REMAINING,
    Topic.POSSIBLE,
    Topic.WHAT_IF,
    Topic.MOST,
    Topic.OBLIGATIONS,
)


def needs_the_plan(question: Question) -> bool:
    about = question.about
    supply = (
        question.topic is Topic.EXISTS and bool(about.cars) and all(cars.cargo and not cars.car for cars in about.cars)
    )
    return question.topic not in FROM_THE_MAP and not supply


def answer(desk: Desk, question: Question, kind: Kind) -> Outcome:
    question = _resolved(desk, question)
    holds, notes, explored = _facts(desk, question)
    if question.polar and holds is not None:
        agreed = holds != ("not" in question.cues)
        opener = "no" if not agreed else "right" if kind is Kind.CHECK else "yes"
        notes = [note(opener), *notes]
    about = question.about
    asked_of = about.named_engines if question.topic is not Topic.NEAREST else ()
    # After "the factory is at Elmira", "there" is Elmira.
    named = [city for fact in notes[:2] if isinstance(city := dict(fact.facts).get("city"), str) and not about.places]
    desk = desk.mentioning(about, Order(to=tuple(named[:1])))
    desk = replace(
        desk,
        last_question=question,
        asked_this_turn=True,
        explored=explored or (desk.explored if question.topic not in (Topic.POSSIBLE, Topic.WHAT_IF) else None),
        focus=replace(desk.focus, engines=asked_of, stop=None)
        if len(asked_of) == 1 and asked_of != desk.focus.engines and not question.supposing
        else desk.focus,
    )
    argument = Kind.SUMMARISE if question.topic is Topic.SUMMARY else Kind.QUESTION_AND_ANSWER
    return Outcome(desk, (say(Kind.INFORM, *notes, argument=argument),))


def _resolved(desk: Desk, question: Question) -> Question:
    """Fill in "there", and what a bare question takes over from the one before it."""
    about, last = question.about, desk.last_question
    if (
        "there" in question.cues
        and desk.city
        and not about.places
        and question.topic in (Topic.EXISTS, Topic.HOW_MANY, Topic.WHERE)
    ):
        about = replace(about, at=desk.city)
    if (
        question.topic is Topic.EXISTS
        and not about.engines
        and about.cars == (Stock(definite=True),)
        and desk.focus.engines
    ):
        about = replace(about, engines=Engines(desk.focus.engines), cars=())  # "is it at Avon?"
    bare = (
        not about.places
        and not about.engines
        and all(cars.pronoun for cars in about.cars)
        and (about.verb in (None, Verb.MOVE) or question.topic is Topic.HOW_MANY)
        and not question.supposing
    )
    if (
        bare
        and last
        and question.topic in (Topic.HOW_MANY, Topic.WHERE)
        and any(not c.pronoun for c in last.about.cars)
        and (question.topic is Topic.HOW_MANY or not about.cars or about.cars[0].plural)
    ):
        about = replace(about, cars=last.about.cars, engines=last.about.engines)
    elif bare and last and question.topic in (Topic.WHEN, Topic.HOW_LONG):
        if last.topic in (Topic.NEAREST, Topic.ROUTE) and last.about.to:
            return replace(last, polar=False)
        return replace(question, supposing=last.supposing)
    if question.topic is Topic.HOW_MANY and not about.cars and not about.engines and len(question.orders) > 1:
        about = replace(about, cars=question.orders[0].cars)
    return replace(question, orders=(*question.orders[:-1], about)) if about != question.about else question


def _facts(desk: Desk, question: Question) -> tuple[bool | None, list[Note], Version | None]:
    topic, supposition = question.topic, None
    if question.supposing:
        draft = desk.draft(*question.supposing, guessing=True)
        if (
            draft.refusals
            and desk.explored
            and not (built := desk.draft(*question.supposing, base=desk.explored, guessing=True)).refusals
        ):
            draft = built
        if draft.refusals:
            return False, [draft.refusals[0].reason], None
        supposition = Version(desk.world, draft.plan, draft.focus)
        about = question.about
        vague = not (about.places or about.cargo or about.verb not in (None, Verb.MOVE, Verb.WANT))
        if (
            topic is Topic.WHAT_IF
            or "late" in question.cues
            or (topic in (Topic.WHEN, Topic.HOW_LONG, Topic.POSSIBLE) and vague)
        ):
            found = consequences(desk, supposition, topic is Topic.HOW_LONG)
            if "late" in question.cues:
                return _delays(desk, supposition), found.notes, supposition
            return _checked(found, question, desk), found.notes, supposition
        basis = desk.with_plan(draft.plan, draft.focus)
    elif desk.open_offer and topic not in AGREED_ONLY and not desk.open_offer.world:
        basis = replace(desk.with_plan(desk.open_offer.plan, Focus()), reasons=desk.reasons)
    else:
        basis = desk
    if topic in (Topic.HOW_LONG, Topic.WHEN):
        found = timing(basis, question)
        return _checked(found, question, desk), found.notes, supposition or (found.explored if basis is desk else None)
    if topic in (Topic.POSSIBLE, Topic.MOST):
        found = _most(basis, question) if topic is Topic.MOST else _possible(basis, question)
        holds = (
            _checked(found, question, desk)
            if topic is Topic.POSSIBLE
            else found.hours is not None and question.about.count in (None, found.hours)
        )
        return holds, found.notes, found.explored or supposition
    holds, notes = (FROM_THE_MAP | FROM_THE_PLAN)[topic](basis, question)
    if (
        topic is Topic.FASTER
        and holds
        and (best := complete(desk.world, without_open_steps(desk.plan), stop=desk.stop))
    ):
        supposition = Version(desk.world, best.plan)
    return holds, notes, supposition


def _delays(desk: Desk, version: Version) -> bool:
    after = desk.with_plan(version.plan).timetable
    return any(after.position(e).ready > desk.timetable.position(e).ready for e in desk.plan.moving_engines)


def _checked(found: Timing, question: Question, desk: Desk) -> bool | None:
    """Whether the time that the speaker put forward is right."""
    claim, by = question.claim, next((order.by for order in question.orders if order.by), None)
    loose = question.topic is Topic.POSSIBLE
    if claim and "hours" in question.cues:
        figures = [found.hours, *found.parts, None if found.time is None else found.time - desk.world.start]
        return any(hours is not None and (hours <= claim.hours if loose else hours == claim.hours) for hours in figures)
    if limit := claim or by:
        times = (limit.hours, limit.hours + limit.period)
        return found.time is not None and (found.time <= limit.hours if loose or not claim else found.time in times)
    if "past" in question.cues and desk.running:  # "have they arrived?"
        return found.time is not None and found.time <= desk.plan.now
    if question.topic is Topic.HOW_LONG:  # "does that take any time?"
        return None if found.hours is None else (found.parts or (found.hours,))[-1] > 0
    return found.time is not None or found.explored is not None if loose else None


def _possible(desk: Desk, question: Question) -> Timing:
    orders = tuple(order for order in question.orders if order.verb or order.places or order.by)
    about = question.about
    if about.origin and about.to and not about.engines and not about.cars and len(orders) == 1:
        return timing(desk, question)
    limit = question.claim if "hours" not in question.cues else None
    if not any(
        order.places or order.engines or order.cargo or order.verb not in (None, Verb.MOVE, Verb.WANT)
        for order in orders
    ):
        # "Would eleven be possible?" puts a new deadline on the goal last spoken of.
        by = limit or about.by or (Time(desk.plan.now + question.claim.hours) if question.claim else None)
        draft = desk.draft(*([Amend(Order(by=by))] if by else []), base=desk.explored)
        return (
            Timing([note("no-goal")])
            if not draft.plan.goals
            else consequences(
                replace(desk, plan=replace(desk.plan, goals=())), Version(desk.world, draft.plan, draft.focus)
            )
        )
    if all(order.via and not order.to for order in orders) and desk.plan.steps:
        return consequences(desk, _version(desk, Amend(about)))
    return supposed(desk, Course(orders))


def _version(desk: Desk, change: Amend) -> Version:
    draft = desk.draft(change, guessing=True)
    return Version(desk.world, draft.plan, draft.focus)


def _most(desk: Desk, question: Question) -> Timing:
    """`hours` here carries the count, for a check such as "so the most is five?"."""
    orders = question.orders
    known = next((goal for goal in desk.plan.goals if goal.cargo and question.about.cargo in (None, goal.cargo)), None)
    cargo = next((order.cargo for order in orders if order.cargo), known.cargo if known else None)
    to = next((order.to[-1] for order in orders if order.to), known.to if known else None)
    by = next((order.by for order in orders if order.by), Time(known.by) if known and known.by else None)
    if cargo is None or to is None:
        return Timing([note("ask-most")])
    others = tuple(goal for goal in desk.plan.goals if (goal.cargo, goal.to) != (cargo, to))
    bare = desk.with_plan(replace(without_open_steps(desk.plan), goals=others))
    found = supposed(bare, Course((Order(Verb.WANT, cars=(Stock(cargo=cargo, count="max"),), to=(to,), by=by),)))
    counts = [dict(fact.facts)["goal"].count for fact in found.notes if fact.topic == "most-is"]
    return replace(found, hours=next(iter(counts), None))
