"""The main screen: it lays out the panels, sends lines to the worker, and hands each turn to the panels."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from trains.tui.context_panel import ContextPanel
from trains.tui.dialogue import Dialogue, Exchange
from trains.tui.keys import KEYS
from trains.tui.passes_panel import PassesPanel
from trains.tui.plan_panel import PlanPanel
from trains.tui.prompt import Prompt
from trains.tui.sheet import Panel
from trains.tui.status import Activity, StatusBar
from trains.tui.worker import Answered, ConversationWorker, Failed, Line, Opened, Opener

if TYPE_CHECKING:
    from trains.conversation import Turn


class MainScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = KEYS
    AUTO_FOCUS = "Prompt"
    ALLOW_IN_MAXIMIZED_VIEW = "StatusBar, Footer"
    ESCAPE_TO_MINIMIZE = False

    def __init__(self, opener: Opener, problem: str | None) -> None:
        super().__init__()
        self.worker = ConversationWorker(opener, self.post_message)
        self.turns: list[Turn] = []
        self._problem = problem
        self._waiting: dict[Line, Exchange] = {}

    @property
    def busy(self) -> bool:
        return not self.turns or bool(self._waiting)

    def compose(self) -> ComposeResult:
        yield StatusBar()
        with Horizontal(id="columns"):
            with Vertical(id="work"):
                with Container(id="views"):
                    yield PlanPanel()
                    yield Dialogue()
                yield Prompt()
            with Vertical(id="discourse"):
                yield ContextPanel()
                yield PassesPanel()
        yield Footer(compact=True)

    def on_mount(self) -> None:
        # Lines typed during the load go under the greeting, so its place is kept.
        self._greeting = self.query_one(Dialogue).add()
        self._show_activity()
        # Importing spaCy holds the interpreter lock for long stretches, which would delay the first paint.
        self.call_after_refresh(self.worker.start)

    def on_unmount(self) -> None:
        self.worker.close()

    def on_prompt_entered(self, entered: Prompt.Entered) -> None:
        line, dialogue = Line(entered.text), self.query_one(Dialogue)
        self._waiting[line] = dialogue.add(line.text)
        self.worker.submit(line)
        dialogue.follow()
        self._show_activity()

    def on_opened(self, opened: Opened) -> None:
        self.query_one(StatusBar).show_setting(opened.world, self._problem)
        self._show_turn(opened.greeting, self._greeting)

    def on_answered(self, answered: Answered) -> None:
        exchange = self._waiting.pop(answered.line)
        if answered.turn:
            self._show_turn(answered.turn, exchange)
        else:
            exchange.withdraw()
            self._show_activity()

    def on_failed(self, failed: Failed) -> None:
        self.app.exit(failed.error)

    def action_cancel(self) -> None:
        if self.maximized is None:
            # The queued lines go too: a "yes" was meant for an answer that will now not come.
            for line in self._waiting:
                line.cancelled.set()
        self.back_to_prompt()
        self._show_activity()

    def action_enlarge(self, name: str) -> None:
        panel = self.query_one(name)
        if self.maximized is panel:
            self.back_to_prompt()
        else:
            self.maximize(panel, container=False)
            self.set_focus(panel)

    def action_page(self, direction: int) -> None:
        focused = self.focused
        view: Widget = self.query_one(Dialogue) if focused is None or isinstance(focused, Prompt) else focused
        view.scroll_relative(y=direction * max(view.size.height - 1, 1), animate=False)

    def back_to_prompt(self) -> None:
        if self.maximized:
            self.minimize()
        self.set_focus(self.query_one(Prompt))

    def _show_turn(self, turn: "Turn", exchange: Exchange) -> None:
        before = self.turns[-1] if self.turns else turn
        self.turns.append(turn)
        exchange.answer(turn.reply)
        for panel in self.query(Panel):
            panel.show(turn, before)
        self.query_one(Dialogue).follow()
        self._show_activity()

    def _show_activity(self) -> None:
        self.query_one(Activity).doing = self._activity()

    def _activity(self) -> str:
        if not self.turns:
            return "starting"
        if not self._waiting:
            return ""
        if all(line.cancelled.is_set() for line in self._waiting):
            return "cancelling"
        queued = len(self._waiting) - 1
        return f"thinking{f' · {queued} waiting' if queued else ''} · Esc cancels"
