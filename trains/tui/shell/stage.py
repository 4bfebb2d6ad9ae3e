"""What talking and watching share: the layout, the turns so far, and step mode."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from domain.world import World
from trains.tui import display
from trains.tui.canvas import Drawing
from trains.tui.display import Place
from trains.tui.indented import Panel
from trains.tui.map.panel import MapPanel
from trains.tui.panels.chart import ChartPanel
from trains.tui.panels.dialogue import Dialogue, Exchange
from trains.tui.panels.discourse import ContextPanel
from trains.tui.panels.paper import PaperPanel
from trains.tui.panels.passes import PassesPanel
from trains.tui.panels.plan import PlanPanel
from trains.tui.panels.timeline import TimelinePanel
from trains.tui.shell.status import StatusBar
from trains.tui.shell.worker import Failed, Worker
from trains.turn import Turn

Clock = Callable[[], float]
HEARTBEAT_SECONDS = 0.1
VIEWS = ("map", "plan", "timeline")


class Stage(Screen[None]):
    ALLOW_IN_MAXIMIZED_VIEW = "StatusBar, Footer"
    ESCAPE_TO_MINIMIZE = False
    MODE: ClassVar[str]
    worker: Worker[Any]

    def __init__(self, clock: Clock) -> None:
        super().__init__(classes=f"-view-{VIEWS[0]}")
        self.clock = clock
        self.world: World | None = None
        self.turns: list[Turn] = []  # without the ticks of the clock in which nothing happened
        self.latest: Turn | None = None
        self.place: Place | None = None  # None unless in step mode
        self.view = VIEWS[0]
        self._exchanges: list[Exchange | None] = []
        self.dialogue, self.status = Dialogue(), StatusBar()

    def compose(self) -> ComposeResult:
        yield self.status
        with Horizontal(id="columns"):
            with Container(id="work"):
                with Vertical(id="views"):
                    yield MapPanel(id="map")
                    yield PlanPanel(id="plan")
                    yield TimelinePanel(id="timeline")
                with Vertical(id="talk"):
                    yield self.dialogue
                    yield from self.under_dialogue()
            with Vertical(id="discourse"):
                yield ContextPanel(id="context")
                yield PassesPanel(id="passes")
                yield PaperPanel(id="paper")
                yield ChartPanel(id="chart")
        yield from self.above_footer()
        yield Footer(compact=True, show_command_palette=False)

    def above_footer(self) -> Iterable[Widget]:
        return ()

    def under_dialogue(self) -> Iterable[Widget]:
        raise NotImplementedError

    def beat(self) -> None:
        """Do whatever the clock has made due."""
        raise NotImplementedError

    def show_status(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_interval(HEARTBEAT_SECONDS, self.beat)
        self.call_later(self.show_status)
        # Importing spaCy holds the interpreter lock for long stretches, which would delay the first paint.
        self.call_after_refresh(self.worker.start)

    def on_unmount(self) -> None:
        self.worker.close()

    def on_failed(self, failed: Failed) -> None:
        self.app.exit(failed.error)

    def tell(self, text: str, warning: bool = False) -> None:
        self.notify(text, markup=False, severity="warning" if warning else "information", timeout=20 if warning else 4)

    def record(self, turn: Turn, exchange: Exchange | None) -> None:
        self.latest = turn
        if exchange:
            exchange.turn = turn
        if exchange or turn.units or turn.obligations or not self.turns:
            self.turns.append(turn)
            self._exchanges.append(exchange)

    def show_turn(self, turn: Turn, exchange: Exchange | None) -> None:
        self.record(turn, exchange)
        if self.place and exchange:
            self.place = Place(len(self.turns) - 1)
        self.draw()
        if exchange:
            self.dialogue.follow()

    def draw(self) -> None:
        if not (self.world and self.latest):
            return
        index = self.place.turn if self.place else len(self.turns) - 1
        turn, before = self.turns[index], self.turns[max(index - 1, 0)]
        if self.place:
            shown = display.within(self.world, turn, before, self.place.done)
            spoken = next(filter(None, self._exchanges[index::-1]), None)
            self.dialogue.rewind(spoken, shown.replied or spoken is not self._exchanges[index])
            where = f"turn {index + 1}/{len(self.turns)} · pass {self.place.done}/{len(turn.passes)}"
            self.dialogue.border_subtitle = Content(f"{where} · ←→ ↑↓ Esc")
        else:
            shown = display.after(self.world, self.latest, before if self.latest is turn else turn)
        for panel in (*self.query(Panel), *self.query(Drawing)):
            panel.show(replace(shown, turns=self.turns[: index + 1]))
        self.status.show_time(shown.plan)
        self.show_status()

    def arrows_are_free(self) -> bool:
        return not isinstance(self.focused, Panel | Drawing) or self.maximized is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("step", "skip") or (self.place is not None and self.arrows_are_free())

    def action_step_mode(self) -> None:
        self.place = None if self.place or not self.turns else Place(len(self.turns) - 1)
        self.set_class(self.place is not None, "-stepping")
        if not self.place:
            self.dialogue.rewind(None)
            self.dialogue.border_subtitle = None
        self.draw()

    def action_step(self, direction: int) -> None:
        self.place = self.place and self.place.step(direction, self.turns)
        self.draw()

    def action_skip(self, direction: int) -> None:
        self.place = self.place and self.place.skip(direction, self.turns)
        self.draw()

    def action_acts(self) -> None:
        self.dialogue.acts = not self.dialogue.acts
        self.dialogue.follow()

    def action_next_view(self) -> None:
        enlarged = self.maximized is not None
        # A tall screen always has the timeline, so it would be a press that changes nothing.
        views = VIEWS[:2] if self.has_class("-tall") and not enlarged else VIEWS
        self._choose_view(views[(VIEWS.index(self.view) + 1) % len(views)])
        if enlarged:
            self.action_enlarge(self.view)

    def _choose_view(self, view: str) -> None:
        self.remove_class(f"-view-{self.view}").add_class(f"-view-{view}")
        self.view = view

    def action_enlarge(self, name: str = "") -> None:
        if self.maximized and not name:
            self.restore()
            return
        if name in VIEWS:
            self._choose_view(name)
        chosen = self.focused if not name and isinstance(self.focused, Panel | Drawing | Dialogue) else None
        panel = chosen or self.query_one(f"#{name or self.view}")
        self.maximize(panel, container=False)
        self.set_focus(panel)
        self.draw()

    def action_paper(self) -> None:
        """The paper view is for stepping, so it begins and ends step mode."""
        showing = isinstance(self.maximized, PaperPanel)
        if showing == bool(self.place):
            self.action_step_mode()
        self.action_enlarge("" if showing else "paper")

    def action_chart(self) -> None:
        self.action_enlarge("" if isinstance(self.maximized, ChartPanel) else "chart")

    def restore(self) -> None:
        """Put the panels and the focus back as they usually are."""
        if self.maximized:
            self.minimize()
        self.set_focus(next(iter(self.query("Prompt")), None))

    def action_cancel(self) -> None:
        if self.place and (not self.maximized or isinstance(self.maximized, PaperPanel)):
            self.action_step_mode()
        self.restore()

    def action_page(self, direction: int) -> None:
        view = self.focused if isinstance(self.focused, Panel | Drawing) else self.dialogue
        view.scroll_relative(y=direction * max(view.size.height - 1, 1), animate=False)

    def action_help(self) -> None:
        from trains.tui.shell.help import HelpScreen

        self.app.push_screen(HelpScreen(self.world, self.MODE))
