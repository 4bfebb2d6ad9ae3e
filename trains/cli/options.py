"""The options that every way of holding a conversation shares."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from trains.policies import BUILT_IN

F = TypeVar("F", bound=Callable[..., Any])
BUILT_IN_READER = "built-in"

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


def _check_reader(context: click.Context, option: click.Parameter, reader: str) -> str:
    if model_of(reader) is not None:
        from nlu.outside import OutsideReader

        try:
            OutsideReader(reader)
        except ValueError as error:
            raise click.ClickException(str(error)) from None
    return reader


def model_of(reader: str) -> str | None:
    return None if reader == BUILT_IN_READER else reader.removeprefix("llm:")


def reader_option(command: F) -> F:
    return click.option(
        "--reader",
        default=BUILT_IN_READER,
        callback=_check_reader,
        metavar="llm:MODEL",
        help="Send your lines to this model of the llm library, in place of the built-in reader.",
    )(command)


def saving_options(command: F) -> F:
    resume = click.option(
        "--resume", is_flag=False, flag_value="last", metavar="[ID|last]", help="Go on with a saved conversation."
    )
    return resume(click.option("--no-save", is_flag=True, help="Keep no record of the conversation.")(command))
