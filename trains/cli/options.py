"""The options that every way of holding a conversation shares."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from trains.policies import BUILT_IN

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
    click.option(
        "--policy",
        default="paper",
        metavar="NAME_OR_FILE",
        help=f"How it ranks its duties and goals: {', '.join(BUILT_IN)}.",
    ),
    click.option("--participant", metavar="ID", help="Who is talking, for a study. It is saved with the conversation."),
    click.option("--condition", metavar="NAME", help="The study's condition. It is saved with the conversation."),
    click.option("--scenario", type=int, metavar="SEED", help="Disrupt the running plan with seeded events."),
)


def conversation_options(command: F) -> F:
    """They reach the command under the names of `open_conversation`'s arguments."""
    for option in reversed(OPTIONS):
        command = option(command)
    return command


def saving_options(command: F) -> F:
    resume = click.option(
        "--resume", is_flag=False, flag_value="last", metavar="[ID|last]", help="Go on with a saved conversation."
    )
    return resume(click.option("--no-save", is_flag=True, help="Keep no record of the conversation.")(command))
