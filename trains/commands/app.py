"""Bare `trains`: open the app."""

import sys
from typing import TYPE_CHECKING

import click

from domain.world_file import load_world
from trains.problems import problem as find_problem

if TYPE_CHECKING:
    from trains.conversation import Conversation


def open_app(world: str | None, problem: str | None) -> int:
    # Checked before the screen opens, so that a mistake is one line in the shell.
    railway = load_world("trains93" if world is None else world)
    chosen = None if problem is None else find_problem(problem).id
    if chosen and railway != load_world("trains93"):
        raise click.UsageError("The classic problems are set on trains93, so --problem takes no other --world.")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException('the app needs a terminal. For pipes and files, use "trains chat".')

    def opener() -> "Conversation":
        from trains.conversation import Conversation

        return Conversation(railway, problem=chosen)

    from trains.tui.app import run

    return run(opener, chosen)
