"""The discourse core's task protocol, for freight."""

from dataclasses import dataclass
from typing import Any

from domain.acts import VERDICTS, Act, Kind
from domain.commands import Message, Trouble
from domain.notes import Notes
from domain.offers import Offer
from domain.questions import ABOUT_THE_RAILWAY
from domain.questions.review import missing_part
from trains.discourse import Reaction, Seat
from trains.freight.answering import answer
from trains.freight.editing.changing import change
from trains.freight.editing.checking import check_first
from trains.freight.outcome import Outcome
from trains.freight.proposing.leading import pursue
from trains.freight.proposing.verdicts import verdict
from trains.freight.settings import Initiative
from trains.freight.state import FreightState
from trains.freight.talk import commitments, repairs
from trains.freight.talk.moves import MOVES, made
from trains.freight.talk.restating import restated


@dataclass(frozen=True)
class Freight:
    state: FreightState

    @property
    def goals(self) -> tuple[str, ...]:
        state = self.state
        unmet = {
            "get-goal": not state.plan.goals or not all(goal.definite for goal in state.plan.goals),
            "build-plan": not state.running.dispatched,
            "execute-plan": not state.delivered,
        }
        return tuple(goal for goal, holds in unmet.items() if holds)

    def answer(self, question: Act[Any]) -> Reaction["Freight"]:
        message = question.content
        assert isinstance(message, Message)
        if message.last.form in MOVES:
            return _reaction(made(self.state, message.last))
        return _reaction(answer(self.state, message.commands, question.kind))

    def consider(self, proposal: Act[Any]) -> Reaction["Freight"]:
        if proposal.kind in VERDICTS:
            return _reaction(verdict(self.state, proposal, on_proposal=False))
        message = proposal.content
        assert isinstance(message, Message)
        if message.doubtful:
            return _reaction(check_first(self.state, message.commands))
        if message.last.is_change:
            return _reaction(commitments.explaining(change(self.state, message), message.commands))
        return _reaction(made(self.state, message.last))

    def believe(self, statement: Act[Any]) -> "Freight | None":
        command = statement.content.last if isinstance(statement.content, Message) else None
        if command and command.says("unsure"):
            return Freight(commitments.declined(self.state))
        if command and command.form == ("tell", "be") and not command.has("anew"):
            state = repairs.believed(self.state, command)
            return Freight(state) if state else None
        return self

    def repair(self, faulty: Act[Any]) -> Reaction["Freight"]:
        if isinstance(faulty.content, Trouble):
            return _reaction(repairs.not_understood(self.state, faulty.content))
        assert isinstance(faulty.content, Message)
        return _reaction(repairs.contradict(self.state, faulty.content.last))

    def restate(self, request: Act[Any], said: tuple[Act[Any], ...]) -> Notes | None:
        return restated(request.content.last, said, self.state.world) if request.content else None

    def settle(self, proposal: Act[Any], verdict_on_it: Act[Any]) -> Reaction["Freight"]:
        return _reaction(verdict(self.state, verdict_on_it, on_proposal=proposal.content == self.state.open_offer))

    def pursue(self, leading: bool) -> Reaction["Freight"] | None:
        outcome = pursue(self.state, leading)
        return _reaction(outcome) if outcome else None

    def stands(self, mine: Act[Any]) -> bool:
        state, content = self.state, mine.content
        waiting = state.pending.kind if state.pending else None
        if isinstance(content, Offer):
            return content == state.open_offer
        if mine.kind is Kind.PROMISE:
            return state.running.committed
        if mine.kind is not Kind.WHQ or not content:
            return mine.kind in (Kind.CHECK, Kind.YNQ) and waiting == "check"
        if content[0].topic in ("ask-choice", "ask-goal"):
            return waiting == "choice" if content[0].topic == "ask-choice" else not state.plan.goals
        if state.pending and state.pending.role:
            return True
        return (question := missing_part(state.plan.goals)) is not None and content[0] == question[0]

    def builds_on_proposals(self, act: Act[Any]) -> bool:
        last = act.content.last if isinstance(act.content, Message) else None
        lookup = last and last.form in (("whether", "be"), ("where", "be")) and not (last.has("time") or last.engines())
        return not (last and (lookup or last.verb in ABOUT_THE_RAILWAY))


def _reaction(outcome: Outcome) -> Reaction[Freight]:
    outcome = commitments.recalling(outcome)
    initiative = Seat.ME if outcome.state.settings.mode is Initiative.LEAD else outcome.initiative
    return Reaction(Freight(outcome.state), outcome.acts, initiative)
