"""Which plan a question is about, who answers it, and with what polarity."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from domain.acts import Kind
from domain.meaning import Clause, Question
from domain.notes import note
from domain.plan.constraints import Avoid, Closed
from domain.plan.edits import Refusal
from domain.resolve.queries import continued
from domain.resolve.referents import located
from domain.resolve.shunting import ACTIONS
from trains.discourse import Seat
from trains.freight.answers import causes, progress, rules, supposing
from trains.freight.answers.answer import Answer
from trains.freight.answers.leeway import latest_start
from trains.freight.answers.lookups import look_up, whereabouts
from trains.freight.answers.supposing import Outlook, as_order, consequences, in_view, suppose
from trains.freight.desk import Desk
from trains.freight.editing.report import terms_changes
from trains.freight.outcome import Outcome, say
from trains.freight.proposing import proposals
from trains.freight.talk import standing

Answerer = Callable[[Desk, Clause], Answer]

FROM_THE_MAP: dict[str, Answerer] = {
    "speed": rules.speed,
    "share": rules.share,
    "supply": rules.supply,
    "attend": rules.attend,
    "fit": rules.fits,
    "map": rules.whole_map,
    "rules": rules.all_rules,
    "other": lambda desk, clause: Answer([note("unknown")]),
}
FROM_THE_PLAN: dict[str, Answerer] = {
    "goal": progress.goals,
    "limits": progress.limits,
    "out": progress.limits,
    "restored": progress.limits,
    "todo": progress.left_to_do,
    "timetable": progress.timetable,
    "job": progress.job,
    "faster": progress.faster,
    "clock": progress.clock,
    "change": progress.last_change,
    "explain": lambda desk, clause: Answer(desk.memory.trace or [note("nothing-said")]),
    "obligations": standing.obligations,
    "beliefs": standing.beliefs,
}
OF_THE_WHOLE = ("plan", "faster", "late", "any", "due")


def needs_the_plan(clause: Clause) -> bool:
    supply = clause.frame == "be" and bool(clause.cars) and all(cars.cargo and not cars.car for cars in clause.cars)
    return clause.frame not in FROM_THE_MAP and not supply


def answer(desk: Desk, question: Question, kind: Kind) -> Outcome:
    question = _in_context(desk, question)
    clause = question.clause
    if proposal := _calls_for_proposal(desk, question):
        return proposal
    try:
        found = _supposed(desk, question) if question.supposing else _answer(desk, clause)
    except Refusal as refusal:
        found = Answer([refusal.reason], None if refusal.asks else False)
    notes = list(found.notes)
    if clause.force in ("whether", "can") and found.holds is not None and not clause.is_choice:
        agreed = found.holds != (clause.cued("denies") and not clause.has("not", "old") and clause.frame != "job")
        notes.insert(0, note("no" if not agreed else "right" if kind is Kind.CHECK else "yes"))
    desk = _attending(desk, question, found).remembering(
        question=question, asked_in=desk.memory.turn, explored=found.explored
    )
    summary = (clause.force, clause.frame) == ("what", "plan")
    return Outcome(desk, (say(Kind.INFORM, *notes, argument=Kind.SUMMARISE if summary else Kind.QUESTION_AND_ANSWER),))


def _attending(desk: Desk, question: Question, found: Answer) -> Desk:
    """After "the factory is at Elmira", "there" is Elmira."""
    clause = question.clause
    facts = [dict(fact.facts) for fact in found.notes[:2]]
    facts += [dict(inner.facts) for outer in facts for inner in outer.get("clauses", ())[:1]]
    told = [city for fact in facts for city in (fact.get("city"), *fact.get("cities", ())[:1]) if isinstance(city, str)]
    cities = (told[:1] if clause.has("most") else []) or clause.cities("to", "at") or told[:1] or clause.cities("from")
    desk = desk.attending(city=cities[-1] if cities else desk.focus.city, cargo=clause.cargo or desk.focus.cargo)
    asked_of = clause.named_engines
    return (
        desk.attending(engines=asked_of, call=None)
        if len(asked_of) == 1 and asked_of != desk.focus.engines and not question.supposing
        else desk
    )


def _in_context(desk: Desk, question: Question) -> Question:
    """A fragment carries on from the last question, and a supposition may build on the last."""
    clause, supposing = question.clause, question.supposing
    if (
        len(supposing) == 1
        and supposing[0].frame == clause.frame == "move"
        and clause.has("to")
        and not supposing[0].has("to")
    ):
        # "How long to Elmira, if it goes by Bath?" is one journey.
        question = Question(clause.adding(*(slot for slot in supposing[0].slots if not _is_pronoun(slot.words))))
    last = desk.last_question
    if last and last.clause.force != "say":
        question = _after(last, question)
    clause = question.clause
    ordered = [slot for slot in clause.slots if getattr(slot.value, "cargo", "") in [g.cargo for g in desk.plan.goals]]
    if clause.force == "whether" and len(ordered) == 2 and (clause.frame == "late" or clause.cued("late", "differ")):
        # Whether one order holds up another is whether the other would be sooner without it.
        sooner = Clause("can", "faster", (ordered[1],), text=clause.text)
        return Question(sooner, (Clause("if", "move", (replace(ordered[0], role="not"),)),))
    if (
        clause.frame == "any"
        and clause.force == "whether"
        and (desk.plan.goals or desk.plan.stops)
        and _is_fragment(clause)
    ):
        return Question(Clause("if", "plan"), (replace(clause, force="if"),))
    if clause.frame == "any" or (clause.frame == "todo" and clause.engines):
        placed = clause.force in ("where", "how-many", "what") or clause.has("at")
        frame = "job" if clause.frame == "todo" else "be" if placed else "move" if clause.slots else "plan"
        clause = replace(clause, frame=frame)
    return Question(located(desk.resolve(), clause), question.supposing)


def _is_fragment(clause: Clause) -> bool:
    new_deadline = clause.force == "can" and [slot.role for slot in clause.slots if not _is_pronoun(slot.words)] == [
        "by"
    ]
    return new_deadline or (
        clause.frame == "any" and bool(clause.slots) and not clause.has("time", "hours") and not clause.cued("tag")
    )


def _after(last: Question, question: Question) -> Question:
    clause, supposing = question.clause, question.supposing
    if supposing:
        varies = supposing[0].cued("instead") or not supposing[0].has("to")
        if (
            clause.force == "if"
            and varies
            and len(supposing) == 1
            and last.clause.has("to")
            and supposing[0].frame in ("move", "wait", "any")
        ):
            return Question(continued(last.clause, supposing[0]), last.supposing)
        return (
            Question(clause, (*last.supposing, *supposing))
            if supposing[0].cued("also", "then", "instead")
            else question
        )
    if clause.cued("that-case") and last.supposing:
        return Question(clause, last.supposing)
    if _is_fragment(clause) or (clause.frame == "any" and last.clause.force == "where" and clause.has("time")):
        if last.supposing and not any(slot.value for slot in last.clause.slots if not _is_pronoun(slot.words)):
            return Question(last.clause, (*last.supposing[:-1], continued(last.supposing[-1], clause)))
        if clause.frame == "any" or last.clause.has("by"):
            return Question(continued(last.clause, clause), last.supposing)
    bare = all(_is_pronoun(slot.words) or slot.role in ("most", "hours", "time") for slot in clause.slots)
    return (
        Question(*_follow_up(clause, last))
        if bare and clause.force in ("when", "how-long", "how-many", "where", "whether", "how")
        else question
    )


def _is_pronoun(words: str) -> bool:
    return words.lower() in ("it", "they", "them", "that", "there", "those")


def _follow_up(clause: Clause, last: Question) -> tuple[Clause, tuple[Clause, ...]]:
    """ "And how long is that?" is about what was last asked."""
    asked = last.clause.without("time", "hours", "by")
    counts = clause.force in ("how-many", "where") and asked.frame == "be" and bool(asked.cars)
    about_time = clause.force in ("when", "how-long", "how") or clause.has("hours", "time", "most")
    journey = (
        about_time
        and clause.frame in ("move", "plan", "any", "clock", "faster")
        and asked.frame in ("move", "track")
        and asked.has("to")
    )
    if asked.has("most") and clause.force == "how-long":
        return asked, last.supposing
    if counts or (journey and not clause.cued("total")):
        claims = [slot for slot in clause.slots if slot.role in ("hours", "time")]
        return replace(
            asked.adding(*claims), force=clause.force, frame="be" if counts else "move", cues=clause.cues
        ), last.supposing
    return clause, last.supposing


def _supposed(desk: Desk, question: Question) -> Answer:
    clause, outlook = question.clause, suppose(desk, question.supposing)
    if (clause.force, clause.frame) == ("how-many", "move"):
        return supposing.most(desk, clause, question.supposing)
    if (clause.force, clause.frame) == ("which", "plan"):
        return replace(progress.compare(desk, clause, outlook), explored=outlook.version)
    vague = clause.frame == "move" and not clause.cities("to", "from") and not clause.named_engines
    sooner = clause.force in ("can", "whether") and clause.cued("better")
    if clause.frame in OF_THE_WHOLE or vague or sooner or clause.force == "what":
        return _compared(outlook, clause)
    found = _answer(outlook.finished.proposing(open=False), clause, True)
    return replace(found, explored=found.explored or outlook.version)


def _compared(outlook: Outlook, clause: Clause) -> Answer:
    found = consequences(outlook, clause)
    was, now = outlook.present.timetable.finish, outlook.finished.timetable.finish
    if clause.frame == "faster" or clause.cued("better") or (clause.cued("differ") and not clause.cued("late")):
        before, after = (_delivered(desk, clause.cargo) for desk in (outlook.present, outlook.finished))
        if before is not None and after is not None and len(outlook.present.plan.goals) > 1:
            told = note(
                "would-deliver" if after != before else "would-still-deliver",
                cargo=clause.cargo,
                time=after,
                was=before,
            )
            found, was, now = replace(found, notes=[told, *found.notes]), before, after
        return replace(
            found, holds=None if was is None or now is None else now > was if clause.cued("most") else now < was
        )
    if clause.cued("late") or clause.frame == "late":
        dated = any(goal.by is not None for goal in outlook.finished.plan.goals)
        return replace(found, holds=not found.holds if dated or was is None or now is None else now > was)
    return found


def _delivered(desk: Desk, cargo: str | None) -> float | None:
    return max(
        (d.time for d in desk.timetable.deliveries if d.goal.cargo == cargo and d.time is not None), default=None
    )


def _answer(desk: Desk, clause: Clause, supposed: bool = False) -> Answer:
    lost = clause.force == "how-long" and (clause.cued("cost") or clause.frame == "limits") and not supposed
    if (clause.force == "why" and clause.frame != "change") or (lost and desk.plan.limits and desk.plan.goals):
        return causes.time_lost(desk, clause) if lost else causes.why(desk, clause)
    if (
        clause.frame == "wait"
        and clause.force in ("when", "can", "how-long")
        and clause.has("most")
        and clause.cued("lateness")
    ):
        return latest_start(desk, clause)
    if clause.force == "whether" and clause.cued("dispatched") and not clause.has("by", "time", "to"):
        sent = desk.running.dispatched
        return Answer([note("already-dispatched" if sent else "undispatched")], sent)
    if answerer := FROM_THE_MAP.get(clause.frame) or FROM_THE_PLAN.get(clause.frame):
        return (
            (clause.has("most") and look_up(in_view(desk), clause)) or answerer(desk, clause)
            if clause.frame == "job"
            else answerer(desk, clause)
        )
    if clause.frame in ("plan", "late"):
        return _of_the_plan(desk, clause)
    if clause.frame == "be" or (
        clause.force == "where" and clause.cars and not in_view(desk).plan.stops and not clause.has("to")
    ):
        return whereabouts(in_view(desk), replace(clause, frame="be"), supposed)
    if clause.frame == "pull":
        return rules.pull(in_view(desk), clause)
    if clause.frame == "due":
        return look_up(in_view(desk), clause) or (
            as_order(desk, clause, ()) if clause.force == "can" else progress.goals(desk, clause)
        )
    return _of_work(desk, clause) if clause.frame in ACTIONS else _of_journeys(desk, clause, supposed)


def _of_the_plan(desk: Desk, clause: Clause) -> Answer:
    if clause.force == "which":
        return progress.compare(desk, clause)
    if clause.force in ("what", "how", "where", "how-many"):
        return progress.summary(desk, clause)
    if clause.has("engine", "not", "cars", "via", "to") and clause.force == "can":
        return as_order(desk, replace(clause, frame="move" if clause.has("to") else "use"), ())
    timed = clause.force in ("when", "how-long") or clause.has("time", "by", "hours")
    if timed and desk.dictating and not clause.cued("total") and desk.timetable.finish is None:
        return look_up(desk, replace(clause, frame="move")) or progress.finishing(desk, clause)
    return progress.finishing(desk, clause) if timed else progress.works(desk, clause)


def _of_work(desk: Desk, clause: Clause) -> Answer:
    by_rule = (
        clause.force in ("how-long", "how")
        or clause.has("hours")
        or clause.cued("takes")
        or (clause.force, clause.frame) == ("how-many", "make")
    )
    planned = None if by_rule or clause.force == "can" else look_up(in_view(desk), clause)
    general = (
        not (clause.named_engines or desk.dictating or clause.has("by"))
        and clause.force != "when"
        and clause.frame in ("load", "make")
    )
    return planned or (rules.work(desk, clause) if by_rule or general else as_order(desk, clause, ()))


def _of_journeys(desk: Desk, clause: Clause, supposed: bool) -> Answer:
    seen, counted = (
        in_view(desk),
        any(cars.count == "max" for cars in clause.cars)
        or (clause.has("most") and clause.cued("most") and clause.cargo),
    )
    if clause.frame == "move" and (
        (counted and clause.force != "which")
        or (
            clause.force == "how-many"
            and not clause.engines
            and (clause.cued("able") or clause.has("by") or not desk.plan.goals)
        )
    ):
        return supposing.most(desk, clause, ())
    if (
        clause.engines
        and clause.engines.pick in ("any", "all")
        and not clause.has("to")
        and (clause.cued("need") or (clause.force == "how-many" and not seen.plan.stops))
    ):
        return rules.engines_needed(desk, clause)
    bare = (
        all(_is_pronoun(slot.words) or slot.role in ("time", "by", "hours", "most") for slot in clause.slots)
        and clause.frame == "move"
    )
    if (
        bare
        and clause.force in ("when", "how-long", "whether", "can")
        and (not seen.plan.stops or clause.cued("total") or (seen.timetable.complete and not desk.dictating))
    ):
        return _of_the_plan(desk, clause)
    tries = clause.force == "can" and (
        clause.engines or clause.cars or (clause.frame != "track" and not clause.has("from"))
    )
    if found := None if tries and not supposed else look_up(seen, clause, supposed):
        return found
    origins, ends = clause.cities("from"), clause.cities("to")
    if clause.frame == "move" and origins and ends and not (tries or clause.engines or clause.cars):
        barring = (
            [note("limit-noted", limits=shut)]
            if (shut := desk.plan.bare.limits(Avoid) + desk.plan.bare.limits(Closed))
            else []
        )
        return Answer([note("no-route", origin=origins[0], to=ends[0]), *barring], False)
    if clause.frame == "track":
        return rules.whole_map(desk, clause) if not clause.cities("from", "to") else Answer([note("no-way")], False)
    return _unplanned(desk, clause)


def _unplanned(desk: Desk, clause: Clause) -> Answer:
    """The plan has nothing of the kind."""
    ordered = any(goal.definite and goal.cargo == clause.cargo for goal in desk.plan.goals) or clause.frame == "use"
    if (
        clause.force in ("when", "which")
        and ordered
        and not in_view(desk).plan.stops
        and not clause.has("to", "via", "from", "not")
        and not clause.named_engines
    ):
        best = supposing.finish(desk, desk).finished
        if best.plan.stops and (found := look_up(best, clause)):
            return replace(found, notes=[note("in-best-plan"), *found.notes])
    if clause.force == "can" and clause.frame == "wait" and not clause.has("start", "until", "hours"):
        return Answer([note("rule-wait")], True)
    clause = replace(clause, force="can") if clause.force == "whether" and clause.cued("able") else clause
    if clause.force == "can" or clause.has("to", "via", "back", "not") or (clause.cargo and clause.force != "whether"):
        return (
            as_order(desk, clause, ())
            if clause.frame != "use" or clause.force == "can"
            else progress.finishing(desk, clause)
        )
    if clause.force == "which" and len(clause.named_engines) == len(clause.slots) == 1:
        return Answer([note("unknown")])  # it asks for something other than an engine, since it names that
    return replace(progress.job(desk, clause), holds=False)


def _calls_for_proposal(desk: Desk, question: Question) -> Outcome | None:
    """ "Could we use E3 instead?", said of my proposal, gets another. So does "what's the timetable?" with none."""
    clause, offer = question.clause, desk.proposals.latest
    asked = (clause.force, clause.frame)
    of_a_plan = asked in (("what", "timetable"), ("how", "plan")) or (
        (asked == ("what", "plan") and (desk.proposals.previous is not None or desk.last_question is not None))
        or (asked == ("how", "move") and not clause.has("from", "to", "engine"))
    )
    if of_a_plan and desk.plan.goals and not (offer or desk.plan.stops or question.supposing):
        return Outcome(desk.proposing(whole=True, stalled=False), (say(Kind.INFORM, note("no-steps")),), Seat.ME)
    counters = (
        clause.force == "can"
        and (clause.frame == "use" or clause.cued("instead"))
        and clause.slots
        and not question.supposing
    )
    if not (counters and offer and offer.question.topic == "ask-verdict"):
        return None
    with suppress(Refusal):
        after = suppose(desk, [replace(clause, force="if")]).finished
        if after.timetable.complete and after.plan.stops != offer.plan.stops:
            return proposals.suggest(
                desk.proposing(rejected=()), after, (note("yes"), *terms_changes(desk.plan, after.plan)), []
            )
    return None
