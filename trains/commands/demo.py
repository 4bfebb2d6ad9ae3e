"""`trains demo`: a narrated dialogue. Only the user's lines are scripted: the replies are made as it plays."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING

import click

from domain.world import World
from domain.world.file import load_world
from trains.commands.app import need_terminal

if TYPE_CHECKING:
    from trains.conversation import Turn


@dataclass(frozen=True)
class Tour:
    world: World
    lines: list[str]
    narration: list[str]  # for the greeting, and then for each line

    def turns(self) -> Iterator["Turn"]:
        from trains.conversation import Conversation

        conversation = Conversation(self.world)
        yield conversation.greeting
        yield from map(conversation.say, self.lines)


def load_tour() -> Tour:
    tour = tomllib.loads((files("trains_data") / "demo" / "tour.toml").read_text(encoding="utf-8"))
    turns = tour["turns"]
    return Tour(load_world(tour["world"]), [t["say"] for t in turns], [tour["opening"], *(t["note"] for t in turns)])


@click.command("demo")
def command() -> None:
    """Watch a narrated dialogue in the app."""
    need_terminal()
    from trains.tui import watch

    tour = load_tour()
    watch(tour.turns(), tour.world, tour.narration)
