"""From a line to an utterance: reading it, choosing among its readings, and showing them before it is sent."""

from dataclasses import replace
from typing import Any

from domain.acts import Act, Kind, Utterance
from domain.commands import Commands, Reading
from domain.notes import note
from nlg import realise
from nlg.typed_spelling import typed
from nlu import keeps_turn, read
from nlu.outside import ModelFailed, OutsideReader
from trains.freight.hearing.choosing import Choice, choices
from trains.freight.hearing.line_acts import heard
from trains.freight.state import FreightState
from trains.freight.talk.guidance import suggestions
from trains.turn import Preview

BUILT_IN = "built-in"
MOST_PREVIEWS = 4


class Listener:
    def __init__(self, reader: str = BUILT_IN) -> None:
        """Raises ValueError if there is no such reader."""
        self.outside = None if reader == BUILT_IN else OutsideReader(reader)

    def hear(
        self, state: FreightState, text: str, held: str, rank: int
    ) -> tuple[FreightState, Utterance[Any], Commands]:
        if not text.strip():  # handing me the lead asks me to try again
            return (
                replace(
                    state, pending=None if state.pending and state.pending.kind != "value" else state.pending
                ).proposing(stalled=False),
                Utterance(),
                (),
            )
        alone = read(text, state.world, state.situation)[0].commands if held else ()
        if alone and all(command.says("forget", "undo", "no") for command in alone):
            return state, Utterance((Act(Kind.CANCEL, words=text.strip()),)), ()
        whole, readings = _joined(held, text), None
        if self.outside and not (rank or keeps_turn(text) or whole.startswith("/") or _suggested(state, whole)):
            try:
                readings = [self.outside.read(whole, state.world, state.stop)]
            except ModelFailed as failure:
                state = state.remembering(owed=(note("model-failed", model=self.outside.name, why=str(failure)),))
        if held and text.lstrip().startswith("/"):  # each half is read in its own spelling
            first, then = _readings(state, held)[0], _readings(state, text)[0]
            readings = [replace(then, commands=(*first.commands, *then.commands))]
        found = choices(state, readings or _readings(state, whole), every=bool(rank))
        choice = replace(found[rank], odds=1) if 0 < rank < len(found) else found[0]
        state, utterance = heard(state, choice, whole, keeps_turn(text))
        return state, utterance, choice.bound

    def replied(self, text: str | None, reply: str) -> None:
        if self.outside:
            self.outside.remember(text, reply)


def _joined(held: str, text: str) -> str:
    """A line that continues a held turn is read together with it."""
    return " ".join(filter(None, (held.rstrip(".\u2026 "), text))).strip()


def _suggested(state: FreightState, text: str) -> list[Reading]:
    meant = (s.commands for s in suggestions(state) if realise(s.line, state.world) == text)
    return [Reading(tuple(replace(command, words=text) for command in commands)) for commands in meant][:1]


def _readings(state: FreightState, text: str) -> list[Reading]:
    return _suggested(state, text) or read(text, state.world, state.situation)


def previews(state: FreightState, text: str, held: str) -> list[Preview]:
    if not text.strip():
        return []
    whole = _joined(held, text)
    shift = len(text.rstrip()) - len(whole)
    return [
        Preview(
            _gloss(state, choice),
            [typed(command) for command in choice.bound],
            bool(choice.reading.troubles) or (choice.doubtful and not rank),
            [(start + shift, end + shift) for start, end in choice.reading.passed_over if start + shift >= 0],
        )
        for rank, choice in enumerate(choices(state, _readings(state, whole), every=True)[:MOST_PREVIEWS])
    ]


def _gloss(state: FreightState, choice: Choice) -> str:
    sends = state.open_offer and state.open_offer.whole and not state.proposals.unsaid
    named = dict(zip(choice.reading.commands, choice.bound, strict=True))
    parts: list[object] = [
        note("yes-dispatches")
        if sends and command.says("yes") and not command.has("hold")
        else named.get(command, command)
        for command in choice.line.commands or choice.reading.commands
    ]
    parts[:0] = [note("correction")] * choice.line.amends
    parts += [note("unread", words=trouble.words[:40]) for trouble in choice.reading.troubles]
    return "; ".join(realise(part, state.world) for part in parts)
