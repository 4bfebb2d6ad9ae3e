"""The paper view: Figure 3 with the line that fired, beside the context as Figures 4 to 6 lay it out."""

from collections.abc import Iterator
from itertools import zip_longest

from textual.content import Content

from trains.text import one_line
from trains.tui.display import Scene
from trains.tui.indented import Panel, Row, Span, mark
from trains.turn import Json

FIGURE_3 = """\
until the talk is over
  do I owe something?
    address obligations
  else, is the turn mine?
    do I intend any acts?
      generate
    else, any ungrounded?
      address grounding
    else, any unaccepted?
      consider proposals
    else, any goal unmet?
      address goals
    else release the turn
  else, is the turn free?
    take the turn
  else, a long pause?
    take the turn"""
WIDTH = max(map(len, FIGURE_3.splitlines())) + 1
MOST_ITEMS = 3


def paper_fields(context: Json) -> dict[str, str | list[str]]:
    def acts(name: str) -> list[str]:
        return [f"[{act['kind'].upper()}-{act.get('id') or ''}] {act['content']}" for act in context[name]]

    stacks = context["obligations"].items()
    return {
        "Discourse Obligations": [
            f"{who.title()}: ({o['type'].upper()}) {o['content']}" for who, stack in stacks for o in stack
        ],
        "Turn Holder": context["turn"].title(),
        "Intended Speech Acts": acts("intended"),
        "Unack'd Speech Acts": acts("ungrounded"),
        "Unaccepted Proposals": acts("unaccepted"),
        "Discourse Goals": [" ".join(goal.title() for goal in context["goals"])],
    }


def _context(scene: Scene) -> Iterator[list[Span]]:
    before = paper_fields(scene.context_before)
    for name, value in paper_fields(scene.context).items():
        changed, items = value != before[name], [] if isinstance(value, str) else value
        yield [
            mark(changed),
            (f"{name}: ", "changed" if changed else "heading"),
            ("" if items or not value else str(value), "plain"),
        ]
        shown = (
            items if len(items) <= MOST_ITEMS else [*items[: MOST_ITEMS - 1], f"and {len(items) - MOST_ITEMS + 1} more"]
        )
        for item in shown:
            yield [(f"    {one_line(item)}", "plain")]


def paper_rows(scene: Scene) -> Iterator[Row]:
    turn, fired = scene.turns[-1], scene.passes[-1]["line"] if scene.passes else 0
    said = "(silence)" if turn.user is None else turn.user or "(an empty line)"
    yield Row([("U: ", "heading")], [(one_line(said), "plain")])
    yield Row([("S: ", "heading")], [(one_line(turn.reply) if scene.replied else "…", "plain")])
    yield Row()
    for number, (line, field) in enumerate(zip_longest(FIGURE_3.splitlines(), _context(scene)), 1):
        label = f"{'▶' if number == fired else ' '}{number:>2} {line:<{WIDTH}}" if line else " " * (WIDTH + 4)
        yield Row([(label, "lit" if number == fired else "plain"), ("│", "quiet")], field or ())


class PaperPanel(Panel):
    """It is shown only when it is enlarged."""

    def on_mount(self) -> None:
        self.sheet.clipped = True

    def show(self, scene: Scene) -> None:
        self.sheet.show(list(paper_rows(scene)))
        policy = scene.context["policy"]
        self.border_title = Content("Figure 3, and the context" + f" · in the order of {policy}" * (policy != "paper"))
        where = f"pass {len(scene.passes)} of {len(scene.turns[-1].passes)}" if scene.passes else "as heard"
        self.border_subtitle = f"turn {len(scene.turns)} · {where} · ←→ pass · ↑↓ turn · Esc"
