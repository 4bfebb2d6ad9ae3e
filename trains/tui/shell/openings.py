"""When the conversation is offered a chance to speak unasked. Time is passed in, so tests need not wait."""

from dataclasses import dataclass
from enum import Enum, auto

from trains.turn import Turn

TICK_SECONDS = 0.3
TICK_HOURS = 0.25
WORDS_PER_SECOND = 8
SHORTEST_BEAT = 1.0


class Cue(Enum):
    GO_ON = auto()
    PAUSE = auto()
    TICK = auto()


def reading_time(text: str) -> float:
    return max(SHORTEST_BEAT, len(text.split()) / WORDS_PER_SECOND)


@dataclass
class Floor:
    pause_seconds: float = 0  # 0 turns the long pause off
    playing: bool = False
    typing: bool = False
    wants_turn: bool = False
    _pause_spent: bool = False
    _quiet_since: float = 0
    _read_at: float = 0
    _next_tick: float = 0

    def stir(self, now: float) -> None:
        """The user did something, so this is no silence."""
        self._quiet_since = now

    def entered(self, now: float) -> None:
        self._pause_spent = False
        self.stir(now)

    def heard(self, turn: Turn, now: float) -> None:
        self.wants_turn = turn.context["turn"] == "system" or turn.context["wants_turn"]
        self.stir(now)
        if turn.reply:
            self._read_at = now + reading_time(turn.reply)

    def declined(self, cue: Cue) -> None:
        """The conversation had no use for the cue."""
        self.playing &= cue is not Cue.TICK
        self.wants_turn &= cue is not Cue.GO_ON

    def cue(self, now: float) -> Cue | None:
        """What is due now. Asking uses it up."""
        if self.wants_turn and not self.typing:
            return Cue.GO_ON if now >= self._read_at else None
        if self.playing:
            if now < self._next_tick:
                return None
            self._next_tick = now + TICK_SECONDS
            return Cue.TICK
        silence = now - max(self._quiet_since, self._read_at)
        if self.typing or self._pause_spent or not 0 < self.pause_seconds <= silence:
            return None
        self._pause_spent = True
        return Cue.PAUSE
