"""The rail map. A world that does not fit is panned to the part in use."""

from contextlib import suppress
from dataclasses import dataclass
from threading import Thread

from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from domain.world import World
from trains.tui.canvas import Canvas, Drawing, Point
from trains.tui.display import Scene
from trains.tui.map.backdrop import Chart, chart
from trains.tui.map.picture import CLOSED, picture

LABEL = Size(14, 3)  # about what a city takes, to the right of its dot and below it


@dataclass
class Charted(Message):
    chart: Chart


class MapPanel(Drawing):
    BORDER_TITLE = "Map"

    chart: Chart | None = None
    _wanted: Size | None = None
    _charting = False
    _followed: list[Point] | None = None

    @property
    def ready(self) -> bool:
        return self.chart is not None and not self._charting

    def paint(self, scene: Scene) -> Canvas:
        if self._wanted != self.size and not self._charting:
            # A big world takes a second or so, which must hold up neither typing nor quitting.
            self._wanted, self._charting = self.size, True
            Thread(target=self._survey, args=(scene.world, self.size), daemon=True).start()
        if not self.chart:
            return Canvas()
        canvas, points = picture(self.chart, scene.world, scene.plan, self.time)
        pans = canvas.width > self.size.width or canvas.height > self.size.height
        legend = Content.assemble(("━", "$text-success"), " agreed  ", ("╍", "$text-accent"), " proposed")
        legend += Content.assemble("  ", (CLOSED, "$text-error"), " closed") if scene.plan["closed"] else ""
        self.border_subtitle = legend + ("  ↔ F6 pans" if pans else "")
        if points != self._followed:
            self._followed = points
            self.call_after_refresh(self._follow, points)
        return canvas

    def _survey(self, world: World, size: Size) -> None:
        charted = Charted(chart(world, *size))
        with suppress(RuntimeError):  # the app has ended meanwhile
            self.post_message(charted)

    def on_charted(self, charted: Charted) -> None:
        self.chart, self._charting, self._followed = charted.chart, False, None
        self.redraw()

    def _follow(self, points: list[Point]) -> None:
        """Centre as many of the points as fit, favouring the first."""
        width, height = self.size.width - LABEL.width, self.size.height - LABEL.height
        xs, ys = [x for x, _ in points[:1]], [y for _, y in points[:1]]
        for x, y in points:
            if max(*xs, x) - min(*xs, x) <= width and max(*ys, y) - min(*ys, y) <= height:
                xs, ys = [*xs, x], [*ys, y]
        if xs:
            self.scroll_to((min(xs) + max(xs) - width) // 2, (min(ys) + max(ys) - height) // 2, animate=False)
