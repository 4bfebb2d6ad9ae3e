"""The options that every way of holding a conversation shares."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

OPTIONS = (
    click.option("--world", default="trains93", metavar="NAME_OR_FILE", help="The railway to plan on."),
    click.option("--problem", metavar="ID", help="Work on a classic problem; `trains problems` lists them."),
    click.option(
        "--initiative",
        type=click.Choice(["follow", "mixed", "lead"], case_sensitive=False),
        default="mixed",
        help="How much the assistant leads.",
    ),
    click.option(
        "--persona",
        type=click.Choice(["helpful", "terse", "reluctant"], case_sensitive=False),
        default="helpful",
        help="How cooperative it is.",
    ),
    click.option("--scenario", type=int, metavar="SEED", help="Disrupt the running plan with seeded events."),
)


def conversation_options(command: F) -> F:
    """They reach the command under the names of `Conversation`'s arguments."""
    for option in reversed(OPTIONS):
        command = option(command)
    return command
