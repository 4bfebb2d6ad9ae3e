"""Scoring a reader by effect: a reading is right if its commands do what the true ones do."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import groupby

from domain.commands import Commands
from nlg.typed_spelling import typed
from nlu import read
from nlu.reader.network import Network
from nlu.training.lines import Line, true_reading
from trains.conversation import Conversation
from trains.freight.hearing.choosing import Choice, Stake, choices, weighed
from trains.freight.state import FreightState


@dataclass(frozen=True)
class Verdict:
    line: Line
    choice: Choice
    right: bool


class _Rehearsal(Conversation):
    @property
    def freight(self) -> FreightState:
        return self._state.listening

    def obey(self, commands: Commands) -> object:
        """What comes of them: the reply, and the plan."""
        turn = self.say("/" + " | ".join(typed(command.plain)[1:] for command in commands))
        return turn.reply, turn.plan


def verdicts(lines: list[Line], network: Network) -> Iterator[Verdict]:
    """Each live line is read in its own conversation, which the true commands keep on course."""
    for _, conversation in groupby((line for line in lines if line.conversation), key=lambda line: line.conversation):
        own = list(conversation)
        talk = _Rehearsal(own[0].world)
        for line in own:
            state, true = talk.freight, true_reading(line, network.words)
            choice = choices(state, read(line.labelled.text, line.world, state.situation, network))[0]
            alike = choice.effect == weighed(state, true).effect
            whole = not (choice.reading.troubles or true.troubles)
            outcome = copy(talk).obey(choice.reading.commands) if whole and not alike else None
            yield Verdict(line, choice, talk.obey(true.commands) == outcome or alike)


def report(found: list[Verdict]) -> str:
    changes = [verdict for verdict in found if verdict.choice.stake > Stake.ANSWER]
    shares = {
        "held-out live lines right by effect": [verdict.right for verdict in found],
        "changes checked first": [verdict.choice.doubtful for verdict in changes],
        "changes wrong and not checked": [not (verdict.right or verdict.choice.doubtful) for verdict in changes],
    }
    return "\n".join(f"{sum(of)} of {len(of)} {name} ({sum(of) / len(of):.1%})" for name, of in shares.items() if of)
