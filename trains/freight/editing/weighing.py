"""Choosing among the reader's best few readings of a change, by what each would do to the plan."""

from collections.abc import Sequence
from dataclasses import replace

from domain.meaning import CHANGING, Clause
from domain.resolve import Resolution
from trains.freight.desk import Desk
from trains.freight.proposing.review import missing_part

# Set on the development conversations, so that few typed changes are checked.
SURE = 0.6  # the share of the odds that must go to readings with one effect
LEAST = 0.12  # and the odds that those must have in all; twice that, to cancel something
WORTH_TRYING = 0.2  # of the best reading's odds, for a rival to take over where that is refused
PUZZLED = (
    "do-what",
    "nothing-to-change",
    "not-in-plan",
    "no-goal",
    "nothing-to-reorder",
    "where-to",
    "which-engine",
    "by-how-much",
)


def weigh(desk: Desk, clauses: Sequence[Clause]) -> tuple[Resolution, bool]:
    """The resolution to act on, and whether it is sure enough to be made without a check."""
    chosen, sure = list(clauses), True
    best = desk.resolve(chosen)
    for index, clause in enumerate(clauses):
        tried = [
            (rival, desk.resolve([*chosen[:index], rival, *chosen[index + 1 :]]) if rival.is_change else None)
            for rival in clause.rivals
        ]
        tried.insert(0, (clause, best))
        if best.refusals and best.refusals[0].reason.topic in PUZZLED:
            likely = [(c, r) for c, r in tried if c.odds >= WORTH_TRYING * clause.odds]
            chosen[index], best = next(((c, r) for c, r in likely if r and not r.refusals and r.edits), (clause, best))
        agreeing = sum(c.odds for c, r in tried if r and _effect(r) == _effect(best))
        # A reading that can't be carried out is no rival, but a question is.
        differing = sum(c.odds for c, r in tried if r is None or (_effect(r) != _effect(best) and not r.refusals))
        least = 2 * LEAST if chosen[index].force == "cancel" else LEAST
        sure &= agreeing >= least and agreeing >= SURE * (agreeing + differing)
    return best, sure


def _effect(r: Resolution) -> object:
    goals = [replace(goal, id=0) for goal in r.plan.goals]
    return goals, set(r.plan.constraints), r.view.flat.steps


def as_question(desk: Desk, clauses: Sequence[Clause]) -> Clause | None:
    """The reading as a question, of a fragment that follows a question, or of an order that makes no sense as one."""
    clause, *more = clauses
    if more or desk.asked or missing_part(desk.plan.goals):
        return None
    asking = (c for c in clause.rivals if c.force not in (*CHANGING, "say", "if"))
    rival = next((c for c in asking if c.odds >= WORTH_TRYING * clause.odds), None)
    last = None if desk.dictating or desk.proposals.latest else desk.last_question
    way = clause.has("from") and not clause.has("engine", "cars", "by") and not clause.cued("we", "doing")
    if last and last.clause.force == "how-long" and last.clause.has("to") and way and clause.frame in ("any", "move"):
        return replace(clause.without("hours", "old"), force="whether", frame="any")
    if rival is None or (last and (clause.force, clause.frame) == ("do", "any") and not clause.has("by")):
        return rival
    refusals = desk.resolve(clauses).refusals
    return rival if refusals and refusals[0].reason.topic in PUZZLED else None
