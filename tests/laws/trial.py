"""One line in a conversation, with the means to go back before it, or on from it, and try another."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from unittest.mock import patch

from domain.commands import Command, Commands
from domain.notes import Note
from domain.plan.edits import Refusal
from nlg.generator import notes_of, voiced
from nlu.typed import parse
from tests.laws.commands import Typed
from trains import Conversation, Turn
from trains.freight.state import FreightState
from trains.turn import Json


@dataclass(frozen=True)
class Moment:
    """A conversation just after a turn. It stays so, whatever is said next."""

    conversation: Conversation
    turn: Turn
    notes: tuple[Note, ...] = ()  # what the reply was made from
    reasons: tuple[Note, ...] = ()  # of the refusals that were raised on the way

    def say(self, *commands: Typed | str) -> "Moment":
        conversation, notes, reasons = copy(self.conversation), list[Note](), list[Note]()

        def listening(acts, *others):
            spoken = voiced(acts, *others)
            notes.extend(fact for act in spoken for fact in notes_of(act))
            return spoken

        def refusing(refusal, reason, asks=None, made=Refusal.__init__):
            made(refusal, reason, asks)
            reasons.append(reason)

        with patch("trains.conversation.voiced", listening), patch.object(Refusal, "__init__", refusing):
            turn = conversation.say("/" + " | ".join(map(str, commands)))
        return Moment(conversation, turn, tuple(notes), tuple(reasons))

    @property
    def state(self) -> FreightState:
        return self.conversation._state.agent.task.state

    @property
    def topics(self) -> set[str]:
        return {fact.topic for fact in self.notes}

    @property
    def agreed(self) -> tuple[object, ...]:
        """All that only a change may alter."""
        return self.state.world, self.state.plan, self.state.running.dispatched

    @property
    def verdict(self) -> bool | None:
        return True if self.topics & {"yes", "right"} else False if "no" in self.topics else None

    @property
    def refused(self) -> bool:
        """The last line was turned down, or waits for an answer of the user's."""
        told = any(reason in self.notes for reason in self.reasons)
        return told or self.state.memory.failed_in == self.state.memory.turn

    @property
    def offered(self) -> Json | None:
        """The open proposal of a whole plan, with the orders that a yes would agree to."""
        offer = self.state.open_offer
        if offer is None or offer.question.topic not in ("ask-dispatch", "ask-late", "ask-skip"):
            return None
        goals = [vars(goal) | {"delivered": goal.made} for goal in offer.plan.goals]
        return {"steps": self.turn.plan["proposed"], "goals": goals}

    @cached_property
    def planned(self) -> "Moment":
        """With a plan on the table, if there can be one."""
        return self if self.offered or self.turn.plan["dispatched"] else self.say("do plan")

    @property
    def on_time(self) -> Json | None:
        """The plan that is offered or dispatched, if no order had to give way for it."""
        offer = self.state.open_offer
        if offer:
            return self.offered if offer.question.topic == "ask-dispatch" else None
        return self.turn.plan if self.turn.plan["dispatched"] else None


@dataclass(frozen=True)
class Trial:
    before: Moment
    line: tuple[Typed, ...]
    after: Moment
    earlier: tuple["Trial", ...] = ()  # of this conversation

    @cached_property
    def commands(self) -> Commands:
        return parse(self.after.turn.user or "", self.before.state.world).commands

    @property
    def sole(self) -> Command | None:
        return self.commands[0] if len(self.commands) == 1 else None

    @property
    def changed(self) -> bool:
        return self.before.agreed != self.after.agreed
