"""The screen for talking: it sends lines to the worker, and keeps the floor in real time."""

import math
from collections.abc import Iterable, Sequence
from time import monotonic
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Static

from trains.tui.panels.dialogue import Exchange
from trains.tui.shell import controls
from trains.tui.shell.export import export_timetable
from trains.tui.shell.hints import Hints
from trains.tui.shell.keys import TALKING
from trains.tui.shell.openings import Cue, Floor
from trains.tui.shell.prompt import Prompt
from trains.tui.shell.stage import Clock, Stage
from trains.tui.shell.worker import (
    Answered,
    Chance,
    ConversationWorker,
    Line,
    Noticed,
    Opened,
    Opener,
    Progressed,
    Volunteered,
)
from trains.turn import Turn

WANTS_TURN = "◆ wants to speak"


class MainScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = TALKING
    AUTO_FOCUS = "Prompt"
    MODE = "talking"

    def __init__(
        self,
        opener: Opener,
        setting: str = "",
        pause: float = 0,
        clock: Clock = monotonic,
        earlier: Sequence[Turn] = (),
        exercise: str = "",
        reading_line: bool = True,
        model: str | None = None,
    ) -> None:
        """`opener` builds the conversation, on the worker thread. A lesson gives `earlier` turns and an `exercise`."""
        super().__init__(clock)
        self.worker = ConversationWorker(opener, self.post_message)
        self.floor = Floor(pause)
        self.prompt = Prompt()
        self.hints = Hints(self.prompt, reading_line, model)
        self._setting, self._earlier, self._exercise = setting, earlier, exercise
        self._reading_allowed = reading_line
        self._waiting: dict[Line, Exchange] = {}
        self._progress = ""
        self._chance: Chance | None = None
        self._held: Turn | None = None  # it was ready just as the user began to type

    @property
    def busy(self) -> bool:
        return not self.turns or bool(self._waiting) or self._chance is not None

    def under_dialogue(self) -> Iterable[Widget]:
        return [Static(self._exercise, id="caption", markup=False), self.prompt] if self._exercise else [self.prompt]

    def above_footer(self) -> Iterable[Widget]:
        """In the box's own column, the hints would need twice the rows on a small screen."""
        return [self.hints]

    def make_way_for_typing(self) -> None:
        if self.maximized:
            self.prompt.typed_over = self.maximized.id
        self.restore()

    def on_opened(self, opened: Opened) -> None:
        self.world = self.prompt.world = opened.world
        self.hints.previewer.begin(opened.preview)
        self.status.show_setting(opened.world.name, self._setting, opened.participant)
        *earlier, greeting = self._earlier or opened.turns
        for turn in earlier:
            self.record(turn, self._exchange_for(turn))
        self._hear(greeting, self._exchange_for(greeting))
        self.dialogue.follow()

    def on_prompt_entered(self, entered: Prompt.Entered) -> None:
        self.prompt.in_flight -= 1
        if not controls.is_for_conversation(entered.text):
            self._command(entered.text, entered.typed_over)
            return
        self._give_way()
        self._release()
        line = Line(entered.text, instalments=self.place is None, chosen=entered.chosen)
        self._waiting[line] = self.dialogue.add(line.text)
        self.floor.entered(self.clock())
        self.worker.submit(line)
        self.hints.suggest(())
        self.dialogue.follow()
        self.show_status()

    def on_text_area_changed(self) -> None:
        self.hints.reread()
        self.floor.stir(self.clock())
        if self.prompt.text and self._chance and not self._chance.typing:
            self._give_way()
        self.show_status()

    def on_progressed(self, progressed: Progressed) -> None:
        self._progress = progressed.news
        self.show_status()

    def on_answered(self, answered: Answered) -> None:
        self._progress = ""
        exchange = self._waiting.pop(answered.line)
        if answered.turn:
            self._hear(answered.turn, exchange)
        else:
            exchange.withdrawn = True
            self._suggest()
            self.dialogue.follow()
            self.show_status()

    def on_volunteered(self, volunteered: Volunteered) -> None:
        self._chance, self._progress, chance, turn = None, "", volunteered.chance, volunteered.turn
        if turn and turn.reply and self.prompt.text and not self._waiting:
            self._held = turn
        elif turn:
            self._hear(turn, self._exchange_for(turn))
        elif not chance.cancelled.is_set():
            self.floor.declined(chance.cue)
        self.show_status()

    def on_noticed(self, noticed: Noticed) -> None:
        self.tell(noticed.text, warning=True)

    def beat(self) -> None:
        now, self.floor.typing = self.clock(), bool(self.prompt.text or self.prompt.in_flight)
        if self.place or not self.is_active:
            # Reading the help or an earlier state is not a silence.
            self.floor.stir(now)
        elif self._held:
            if not self.floor.typing:
                self._release()
        elif not self.busy and (cue := self.floor.cue(now)):
            self._chance = Chance(cue, self.floor.typing)
            self.worker.submit(self._chance)
            self.show_status()

    def _give_way(self) -> None:
        if self._chance:
            self._chance.cancelled.set()

    def _release(self) -> None:
        if turn := self._held:
            self._held = None
            self._hear(turn, self._exchange_for(turn))

    def _exchange_for(self, turn: Turn) -> Exchange | None:
        if turn.user is None and not turn.reply:
            return None
        # Lines that still wait were entered after this turn was taken.
        return self.dialogue.add(turn.user, before=next(iter(self._waiting.values()), None))

    def _hear(self, turn: Turn, exchange: Exchange | None) -> None:
        self.floor.heard(turn, self.clock())
        self.show_turn(turn, exchange)
        self._suggest()

    def _suggest(self) -> None:
        """Suggestions are sure to work only as the very next line, and once the assistant has finished speaking."""
        turn = None if self._waiting else self.latest
        self.hints.suggest(turn.suggestions if turn and turn.context["turn"] != "system" else ())

    def _command(self, text: str, typed_over: str | None) -> None:
        if not (command := controls.find(text)):
            self.tell(controls.unknown(text))
        elif not (typed_over and command.name in (typed_over, "zoom")):
            self.call_later(self.run_action, command.call(text[1:].lstrip().partition(" ")[2]))
        elif typed_over == "paper" and self.place:  # typing has already closed the view that the command names
            self.action_step_mode()

    def arrows_are_free(self) -> bool:
        return (self.maximized is not None or not self.prompt.text) and super().arrows_are_free()

    def action_cancel(self) -> None:
        if not self.maximized and (self._waiting or not self.place):
            # The queued lines go at once: a "yes" was not meant for a hurried plan.
            for queued, line in enumerate(self._waiting):
                (line.cancelled if queued or line.hurried.is_set() else line.hurried).set()
            self._give_way()
            self.floor.playing = False
            self.restore()
        else:
            super().action_cancel()
        self.show_status()

    def action_play(self) -> None:
        if self.place:
            self.action_step_mode()
        plan = self.latest.plan if self.latest else None
        if self.floor.playing or (plan and plan["dispatched"] and any(s["end"] > plan["now"] for s in plan["steps"])):
            self.floor.playing = not self.floor.playing
        else:
            self.tell("There is nothing to run. Agree on a plan first.")
        self.show_status()

    def action_next_hint(self) -> None:
        self.restore()
        self.hints.show_next()

    def action_reading_line(self) -> None:
        if self._reading_allowed:
            self.hints.shows_reading = not self.hints.shows_reading
            self.hints.reread()
            self.tell(f"The reading line is {'on' if self.hints.shows_reading else 'off'}.")
        else:
            self.tell("This conversation was started without the reading line.")

    def action_export(self, name: str = "") -> None:
        self.tell(export_timetable(self.latest.plan if self.latest else None, name))

    def action_pause_after(self, seconds: str = "") -> None:
        try:
            wanted = 0 if seconds == "off" else float(seconds or self.floor.pause_seconds)
        except ValueError:
            wanted = math.nan
        if not 0 <= wanted < math.inf:
            self.tell("Give a number of seconds, or off: /pause 45")
            return
        self.floor.pause_seconds = wanted
        self.tell(f"The assistant may speak after {wanted:g} s of silence." if wanted else "Silence is left alone.")

    def show_status(self) -> None:
        wants = self._held is not None or (self.floor.wants_turn and bool(self.prompt.text))
        more = "more to come · type to interrupt" if self.floor.wants_turn and not self.place else None
        self.prompt.border_title = WANTS_TURN if wants else more
        self.prompt.set_class(wants, "-wanted")
        self.status.show_state(self._activity(), "STEP" if self.place else "▶ running" if self.floor.playing else "")

    def _activity(self) -> str:
        if not self.turns:
            return "starting"
        if not self._waiting:
            return self._progress or ("thinking" if self._chance and self._chance.cue is not Cue.TICK else "")
        line, *queued = self._waiting
        if line.hurried.is_set() or line.cancelled.is_set():
            return "cancelling" if line.cancelled.is_set() else "finishing · Esc gives up"
        escape = "Esc takes it" if "best so far" in self._progress else "Esc stops"
        return f"{self._progress or 'thinking'}{f' · {len(queued)} waiting' if queued else ''} · {escape}"
