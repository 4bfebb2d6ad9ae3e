"""F1: things to say on this railway, the keys, and what the signs mean."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen

from domain.world import World
from trains.tui.indented import Row, Sheet
from trains.tui.map.picture import CLOSED
from trains.tui.shell import controls

LABEL_WIDTH = 18
TYPING = (
    ("Enter", "Hands over the turn; on an empty line, the lead as well"),
    ("... or ,", "At the end of a line, keeps the turn"),
    ("Tab", "Completes a name or a command, or moves to the next panel"),
    ("Up, Down", "Bring back earlier lines"),
    ("Escape", "Takes the best plan so far, and again gives up; stops the clock, a zoom or step mode"),
    ("/do, /when, /if", "Begin an exact command; Tab offers its words"),
    ("PgUp, PgDn", "Scroll the dialogue"),
    ("Ctrl+P", "Opens the command palette"),
)
WATCHING = (("Space", "Pauses, or plays on"), ("N, Enter", "Shows the next turn"), ("Q", "Quits"))
STEPPING = (("Left, Right", "One decision of the actor back or on"), ("Up, Down", "One turn back or on"))
SIGNS = (
    ("━━━  ╍╍╍", "An agreed run, and one that is only proposed"),
    (f"┄{CLOSED}┄", "A closed track"),
    ("●  ◎  ✓", "A city, one where a delivery is due, and one that has had it"),
    ("⌂  ⚙", "A warehouse, and a factory with what it makes"),
    ("▒▒▒", "Loading, unloading or making"),
    ("···  " + "\N{MULTIPLICATION SIGN}" * 3, "A wait, and a wait for track that another train has"),
    ("▲  ✓  ▼", "A deadline, one that was met, and the time now"),
)

IN_THE_PLAN = (
    ("Order 2, Rule 1", "Say these names to change or drop them"),
    ("A → B via C", 'A stop, with the way there: call it "the B stop"'),
    ("└", "Work at the stop above"),
    ("●  ✓", "Just changed, and done"),
)


def examples(world: World) -> Iterator[tuple[str, str]]:
    """In the world's own names, so that each can be typed as it stands."""
    stocked = [(cargo, city.name) for city in world.cities for cargo in city.warehouses]
    cargo, source = stocked[0] if stocked else (None, None)
    city = next((name for name in reversed(world.city) if name != source), world.cities[0].name)
    if cargo:
        yield "Set a goal", f"Ship one {world.car_for[cargo]} of {cargo} to {city}"
    yield "Ask for a plan", "Plan it"
    for engine, home in list(world.homes.items())[:1]:
        for neighbour in list(world.neighbours[home])[:1]:
            yield "Dictate a step", f"Send {engine} to {neighbour}"
            yield "Ask", f"How long is it from {home} to {neighbour}?"
            yield "Change a stop", f"Skip the {neighbour} stop"
        yield "Suppose", f"What if we only use {engine}?"
    yield "Change an order", "Cancel order 1"
    yield "See a table", "Show me the timetable"
    yield "Take it back", "Undo"
    yield "Run the plan", "Run it to the end"
    for track in world.tracks[:1]:
        yield "Disrupt it", f"The track from {track.a} to {track.b} is closed"
    yield "Hand over", "You lead"
    yield "Look inside", "Why did you say that?"


def help_rows(world: World | None, mode: str) -> Iterator[Row]:
    talking = mode == "talking"
    if talking and world:
        yield from _section("Things to say", examples(world))
    yield from _section("Keys", TYPING if talking else WATCHING)
    named = [(f"/{c.name} {c.argument}" if talking else "", c) for c in controls.available(mode) if talking or c.key]
    yield from _section("Commands", ((f"{name:<13}{c.key}".strip(), c.does) for name, c in named))
    yield from _section("In step mode", STEPPING)
    yield from _section("In the plan", IN_THE_PLAN)
    yield from _section("On the map and the timeline", SIGNS)


def _section(title: str, entries: Iterable[tuple[str, str]]) -> Iterator[Row]:
    yield Row(body=[(title, "changed")])
    yield from (Row([(f"  {label:<{LABEL_WIDTH}}", "accent")], [(text, "plain")]) for label, text in entries)
    yield Row()


class HelpScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,q,enter", "dismiss", "Close")]

    def __init__(self, world: World | None, mode: str) -> None:
        super().__init__()
        self._rows = list(help_rows(world, mode))[:-1]

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="help") as page:
            page.border_title, page.border_subtitle = "Help", "↑↓ scroll · Esc closes"
            yield Sheet(self._rows)
