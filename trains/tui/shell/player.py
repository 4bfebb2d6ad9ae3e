"""The screen for watching: it plays a sequence of turns at reading speed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from domain.world import World
from domain.world.file import load_world
from trains.lessons import Lesson
from trains.text import one_line
from trains.tui.shell.keys import WATCHING
from trains.tui.shell.openings import reading_time
from trains.tui.shell.screen import MainScreen
from trains.tui.shell.stage import Clock, Stage
from trains.tui.shell.worker import Worker
from trains.turn import Turn

# Someone who only watches has the panels to take in as well.
LEISURE = 2
Sequel = Callable[[Sequence[Turn]], Stage]


@dataclass
class HandOver(Message):
    screen: Stage


@dataclass
class Drawn(Message):
    turn: Turn | None  # None after the last


class Reel(Worker[bool]):
    """Draws a turn each time it is asked, since the next one may need the planner."""

    def __init__(self, turns: Iterable[Turn], post: Callable[[Message], object]) -> None:
        super().__init__(post)
        self._turns = turns

    def _serve(self) -> None:
        turns = iter(self._turns)
        while self._jobs.get():
            self._report(Drawn(next(turns, None)))


class PlayerScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = WATCHING
    AUTO_FOCUS = ""
    MODE = "watching"

    def __init__(
        self,
        turns: Iterable[Turn],
        world: World,
        narration: Sequence[str] = (),
        clock: Clock = monotonic,
        sequel: Sequel | None = None,
    ) -> None:
        """`sequel` is given the turns that were played, and makes the screen that takes over at the end."""
        super().__init__(clock)
        self.worker = Reel(turns, self.post_message)
        self.world, self._sequel = world, sequel
        self.playing, self.ended, self.busy = True, False, False
        self._narration = iter(narration)
        self._notes: dict[int, str] = {}  # by the place in `turns`; a silent turn has the one after the last
        self._caption = Static(id="caption", markup=False)
        self._due = 0.0
        self._asked = 0  # presses of Next that have not been served

    def under_dialogue(self) -> Iterable[Widget]:
        return [self._caption]

    def on_mount(self) -> None:
        assert self.world
        self.status.show_setting(self.world.name, "watching")
        self.action_next()

    def beat(self) -> None:
        if self.playing and not (self.busy or self.place) and self.is_active and self.clock() >= self._due:
            self.action_next()

    def action_next(self) -> None:
        if not self.ended:
            self.busy, self._asked = True, self._asked + 1
            self.worker.submit(True)
            self.show_status()

    def action_play(self) -> None:
        self.playing = not self.playing
        self.show_status()

    def action_step(self, direction: int) -> None:
        before = self.place
        super().action_step(direction)
        if direction > 0 and self.place == before and not self.busy:
            self.action_next()

    def on_drawn(self, drawn: Drawn) -> None:
        self._asked -= 1
        self.busy = self._asked > 0
        if turn := drawn.turn:
            note, spoken = next(self._narration, ""), turn.user is not None or turn.reply
            self._notes[len(self.turns)] = note
            self._due = self.clock() + LEISURE * reading_time(f"{turn.user or ''} {turn.reply} {note}")
            self.show_turn(turn, self.dialogue.add(turn.user) if spoken else None)
        elif not self.ended:
            self.ended = True
            if self._sequel:
                self.post_message(HandOver(self._sequel(self.turns)))
        self.show_status()

    def show_status(self) -> None:
        note = self._notes.get(self.place.turn if self.place else max(self._notes, default=0), "")
        self._caption.update(Content(one_line(note)))
        self._caption.display = bool(note)
        mode = "STEP" if self.place else "■ the end" if self.ended else "▶ playing" if self.playing else "‖ paused"
        self.status.show_state(("thinking" if self.turns else "starting") if self.busy else "", mode)


def lesson_screen(lesson: Lesson, clock: Clock = monotonic) -> PlayerScreen:
    def sequel(turns: Sequence[Turn]) -> Stage:
        return MainScreen(lesson.begun, "not saved", clock=clock, earlier=turns, exercise=lesson.exercise)

    return PlayerScreen(lesson.turns(), load_world("trains93"), lesson.narration, clock, sequel)
