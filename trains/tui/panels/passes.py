"""This turn's passes of the actor. The stacks are mostly empty again by the time of the reply: here is why."""

from collections import Counter
from collections.abc import Iterator, Sequence

from trains.tui.display import Scene
from trains.tui.indented import Panel, Row, Span
from trains.turn import Json

# The same names as in the context panel.
FIELDS = {"system obligation": "obligation", "user obligation": "your obligation", "ungrounded": "unacknowledged"}


def pass_rows(passes: Sequence[Json]) -> Iterator[Row]:
    for done in passes:
        fired: list[Span] = [(f" {_tally(done['operators'])}", "accent")] if done["operators"] else []
        yield Row([(f"{done['line']:>2} ", "changed")], [(done["does"], "heading"), *fired])
        yield from (Row([("   + ", "good")], [(item, "plain")]) for item in _by_field(done["pushed"]))
        yield from (Row([("   - ", "quiet")], [(item, "quiet")]) for item in _by_field(done["popped"]))


def _by_field(items: Sequence[str]) -> list[str]:
    by_field: dict[str, list[str]] = {}
    for item in items:
        field, _, what = item.partition(": ")
        by_field.setdefault(FIELDS.get(field, field), []).append(what)
    return [f"{field}: {_tally(entries)}" for field, entries in by_field.items()]


def _tally(names: Sequence[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} ({count})" for name, count in Counter(names).items())


class PassesPanel(Panel):
    BORDER_TITLE = "This turn, by Figure 3"

    def show(self, scene: Scene) -> None:
        heard = [Row([(" · ", "changed")], [("hear", "heading"), (f" {_tally(scene.hearing)}", "accent")])]
        rows = [*(heard if scene.hearing else ()), *pass_rows(scene.passes)]
        self.sheet.show(rows or [Row(body=[("No line fired.", "quiet")])])
        # On a small screen most passes are scrolled out of sight, but their order still shows.
        self.border_subtitle = " → ".join(str(done["line"]) for done in scene.passes) or None
        self.call_after_refresh(self.scroll_end if scene.stepping else self.scroll_home, animate=False)
