"""A conversation as a script that replays it and checks each turn."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from domain.world.file import built_in_worlds, dump_world, load_world
from trains.scripts.assertions import look_up, written
from trains.scripts.cue import Cue
from trains.scripts.script import Item
from trains.scripts.wildcards import reply_lines

DEFAULTS = {"initiative": "mixed", "persona": "helpful", "policy": "paper"}
# Each is checked wherever it changes, with these attributes.
WATCHED = {
    "plan.goals": ("count", "to", "by"),
    "plan.steps": ("engine", "to", "start"),
    "plan.finish": (),
}


def script_lines(
    world_toml: str, settings: Mapping[str, str | None], turns: Iterable[tuple[Cue, dict[str, Any]]]
) -> Iterator[str]:
    if not settings.get("problem"):  # a problem brings its own world
        yield from _world_lines(world_toml)
    yield from (f"{name}: {value}" for name, value in settings.items() if value not in (None, DEFAULTS.get(name)))
    instalments, known = False, dict.fromkeys(WATCHED, "none")
    for cue, turn in turns:
        yield ""
        if cue.kind == "say" and cue.instalments != instalments:
            instalments = cue.instalments
            yield f"do instalments {'on' if instalments else 'off'}"
        if cue.kind != "greeting":
            yield cue.line
        yield from reply_lines(turn["reply"])
        if cue.kind == "say" and turn["understood"] != "full":
            yield f"  understood is {turn['understood']}"
        for field, keys in WATCHED.items():
            values = written(look_up(turn, field), [Item(None, tuple((key, "") for key in keys))])
            if values != known[field]:
                known[field] = values
                yield f"  {field} is {values}"


def _world_lines(toml: str) -> list[str]:
    """A world from a file goes into the script, since the file may change or go."""
    same = [name for name in built_in_worlds() if dump_world(load_world(name)) == toml]
    return [f"world: {same[0]}"] if same else [f"W> {line}".rstrip() for line in toml.rstrip().split("\n")]
