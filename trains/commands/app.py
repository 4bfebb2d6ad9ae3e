"""Bare `trains`: open the app."""

import sys
from typing import TYPE_CHECKING, Any

import click

from domain.world_file import load_world
from trains.commands.options import F, conversation_options
from trains.problems import problem as find_problem

if TYPE_CHECKING:
    from trains.conversation import Conversation

LONG_PAUSE_SECONDS = 30


def app_options(command: F) -> F:
    pause = click.option(
        "--pause",
        type=click.FloatRange(min=0),
        default=LONG_PAUSE_SECONDS,
        metavar="SECONDS",
        help=f"The silence after which the assistant may speak: {LONG_PAUSE_SECONDS} by default, 0 for never.",
    )
    return conversation_options(pause(command))


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException('the app needs a terminal. For pipes and files, use "trains chat".')


def open_app(world: str, problem: str | None, pause: float, **options: Any) -> int:
    # Checked before the screen opens, so that a mistake is one line in the shell.
    railway = load_world(world)
    chosen = None if problem is None else find_problem(problem).id
    if chosen and railway != load_world("trains93"):
        raise click.UsageError("The classic problems are set on trains93, so --problem takes no other --world.")
    need_terminal()

    def opener() -> "Conversation":
        from trains.conversation import Conversation

        return Conversation(railway, problem=chosen, **options)

    from trains.tui.app import run
    from trains.tui.screen import MainScreen

    return run(MainScreen(opener, f"problem {chosen}" if chosen else "", pause))
