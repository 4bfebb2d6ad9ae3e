"""A grid of characters to draw on, and the panel that shows one. No markup is parsed on the way."""

from itertools import groupby
from typing import ClassVar, Literal, get_args

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from trains.text import one_line
from trains.tui.display import Scene

Ink = Literal["plain", "quiet", "faint", "name", "agreed", "proposed", "engine", "work", "alert", "goal"]
Point = tuple[int, int]
BLANK: tuple[str, Ink] = (" ", "plain")
FRAME_SECONDS = 0.08
GLIDE_FRAMES = 30
SLOWEST_GLIDE_HOURS = 0.125


def clipped(text: str, width: int) -> str:
    text = one_line(text)
    if cell_len(text) <= width:
        return text
    text = text[: max(width, 0)]
    while text and cell_len(text) >= width:
        text = text[:-1]
    return f"{text}…" if width > 0 else ""


class Canvas:
    def __init__(self, width: int = 0, height: int = 0) -> None:
        self.width, self.height = width, height
        self.cells: dict[Point, tuple[str, Ink]] = {}

    def write(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Give the column after the text. A wide character leaves an empty string in its second cell."""
        for char in text:
            if not (width := cell_len(char)):
                self.cells[x - 1, y] = (self.cells.get((x - 1, y), BLANK)[0] + char, ink)
                continue
            # Half a wide character can't be shown, and would shift the rest of the line.
            if self.cells.get((x, y), BLANK)[0] == "":
                self.cells[x - 1, y] = BLANK
            if self.cells.get((x + width, y), BLANK)[0] == "":
                self.cells[x + width, y] = BLANK
            self.cells[x, y] = (char, ink)
            if width > 1:
                self.cells[x + 1, y] = ("", ink)
            x += width
        return x

    def room(self, x: int, y: int, most: int) -> int:
        """How many cells are free from here to the right."""
        most = min(most, self.width - x)
        return next((n for n in range(most) if (x + n, y) in self.cells), most)

    def runs(self, y: int) -> list[tuple[str, Ink]]:
        row = (self.cells.get((x, y), BLANK) for x in range(self.width))
        return [("".join(char for char, _ in run), ink) for ink, run in groupby(row, key=lambda cell: cell[1])]

    @property
    def plain(self) -> str:
        return "\n".join("".join(text for text, _ in self.runs(y)).rstrip() for y in range(self.height))


class Drawing(ScrollView, can_focus=True):
    """A panel that draws a scene at a time of day. When the clock jumps ahead, it glides there."""

    ALLOW_MAXIMIZE = True
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"ink--{ink}" for ink in get_args(Ink)}

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.canvas = Canvas()
        self.scene: Scene | None = None
        self.time = self._stride = 0.0

    def paint(self, scene: Scene) -> Canvas:
        raise NotImplementedError

    def on_mount(self) -> None:
        self._glider = self.set_interval(FRAME_SECONDS, self._glide, pause=True)

    def show(self, scene: Scene) -> None:
        now = scene.plan["now"]
        if self.scene and now > self.time and not scene.stepping and self.app.animation_level != "none":
            self._stride = max((now - self.time) / GLIDE_FRAMES, SLOWEST_GLIDE_HOURS)
            self._glider.resume()
        else:
            self.time = now
        self.scene = scene
        self.redraw()

    def _glide(self) -> None:
        assert self.scene
        self.time = min(self.time + self._stride, self.scene.plan["now"])
        if self.time == self.scene.plan["now"]:
            self._glider.pause()
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if self.scene and self.size.width:
            self.canvas = self.paint(self.scene)
            self.virtual_size = Size(self.canvas.width, self.canvas.height)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        runs = self.canvas.runs(top + y)
        strip = Strip(Segment(text, self.get_component_rich_style(f"ink--{ink}")) for text, ink in runs)
        return strip.crop_extend(left, left + self.size.width, self.rich_style)
