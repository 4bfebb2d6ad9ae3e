"""The discourse core's task protocol, for freight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.acts import VERDICTS, Act, Kind
from domain.meaning import Change, Clause, Question, Trouble
from domain.notes import Notes, Offer, note
from trains.discourse import Reaction, Seat
from trains.freight.answers import asking, routing
from trains.freight.desk import Desk
from trains.freight.editing.changing import change
from trains.freight.editing.weighing import as_question
from trains.freight.expectation import Choice, Confirmation, Missing
from trains.freight.outcome import Outcome, tell
from trains.freight.proposing.leading import pursue
from trains.freight.proposing.review import missing_part
from trains.freight.proposing.verdicts import verdict
from trains.freight.settings import Initiative
from trains.freight.talk import commands, repairs, standing
from trains.freight.talk.restating import restated


@dataclass(frozen=True)
class Freight:
    desk: Desk

    @property
    def goals(self) -> tuple[str, ...]:
        desk = self.desk
        unmet = {
            "get-goal": not desk.plan.goals or not all(goal.definite for goal in desk.plan.goals),
            "build-plan": not desk.running.dispatched,
            "execute-plan": not desk.delivered,
        }
        return tuple(goal for goal, holds in unmet.items() if holds)

    def answer(self, question: Act[Any]) -> Reaction["Freight"]:
        assert isinstance(question.content, Question)
        clauses = (question.content.clause, *question.content.supposing)
        if any(self.desk.withheld in clause.named_engines for clause in clauses):
            return _reaction(tell(self.desk, note("rather-not-say")))  # a refusal discharges the obligation too
        return _reaction(asking.answer(self.desk, question.content, question.kind))

    def consider(self, proposal: Act[Any]) -> Reaction["Freight"]:
        if proposal.kind in VERDICTS:
            return self._judged(proposal)
        if isinstance(proposal.content, Change):
            return self._changed(proposal.content.clauses)
        assert isinstance(proposal.content, Clause)
        return _reaction(commands.obey(self.desk, proposal.content))

    def _judged(self, act: Act[Any]) -> Reaction["Freight"]:
        """After "do you mean...?", yes and no are about the name, and not about my proposal."""
        names = repairs.suggested_names(self.desk)
        if names is None or (isinstance(act.content, Clause) and act.content.frame != "yes"):
            return _reaction(verdict(self.desk, act))
        if act.kind is Kind.ACCEPT and len(names) == 1:
            return self._changed((Clause("do", "any", tuple(names)),))
        desk = self.desk.remembering(failed_in=self.desk.memory.turn)
        return _reaction(tell(desk, note("which-name"), kind=Kind.REQ_REPAIR))

    def _changed(self, clauses: Sequence[Clause]) -> Reaction["Freight"]:
        desk = self.desk
        if isinstance(desk.asked, Missing) and not any(clause.is_change for clause in desk.asked.clauses):
            question, desk = repairs.mended_question(desk.asked.clauses, clauses), replace(desk, asked=None)
            if question:
                return Freight(desk).answer(Act(Kind.YNQ, question))
        if clause := as_question(desk, clauses):
            return Freight(desk).answer(Act(Kind.YNQ, Question(clause)))
        return _reaction(standing.explaining(change(desk, clauses), clauses))

    def believe(self, statement: Act[Any]) -> "Freight | None":
        if not isinstance(statement.content, Clause):
            return self
        if statement.content.frame == "unsure":
            return Freight(standing.declined(self.desk, statement))
        desk = repairs.believed(self.desk, statement.content)
        return Freight(desk) if desk else None

    def repair(self, faulty: Act[Any]) -> Reaction["Freight"]:
        if isinstance(faulty.content, Trouble):
            return _reaction(repairs.not_understood(self.desk, faulty.content))
        assert isinstance(faulty.content, Clause)
        return _reaction(repairs.contradict(self.desk, faulty.content))

    def restate(self, request: Act[Any], said: tuple[Act[Any], ...]) -> Notes | None:
        return restated(request.content, said, self.desk.world) if request.content else None

    def settle(self, proposal: Act[Any], verdict_on_it: Act[Any]) -> Reaction["Freight"]:
        overtaken = proposal.content != self.desk.open_offer  # earlier in the same line
        return Reaction(self) if overtaken and verdict_on_it.kind is Kind.REJECT else self._judged(verdict_on_it)

    def pursue(self, leading: bool) -> Reaction["Freight"] | None:
        outcome = pursue(self.desk, leading)
        return _reaction(outcome) if outcome else None

    def stands(self, mine: Act[Any]) -> bool:
        desk, content = self.desk, mine.content
        if isinstance(content, Offer):
            return content == desk.open_offer
        if mine.kind is Kind.PROMISE:
            return desk.running.committed
        if mine.kind is not Kind.WHQ or not content:
            checking = isinstance(desk.asked, Confirmation) and desk.asked.turn == desk.memory.turn
            return mine.kind is Kind.CHECK and checking
        if content[0].topic in ("ask-choice", "ask-goal"):
            return isinstance(desk.asked, Choice) if content[0].topic == "ask-choice" else not desk.plan.goals
        waits = isinstance(desk.asked, Missing) and desk.asked.role is not None
        return content[0] == missing_part(desk.plan.goals) or (waits and not content[0].topic.startswith("ask-"))

    def builds_on_proposals(self, act: Act[Any]) -> bool:
        return not isinstance(act.content, Question) or routing.needs_the_plan(act.content.clause)


def _reaction(outcome: Outcome) -> Reaction[Freight]:
    outcome = standing.recalling(outcome)
    initiative = Seat.ME if outcome.desk.settings.mode is Initiative.LEAD else outcome.initiative
    return Reaction(Freight(outcome.desk), outcome.acts, initiative)
