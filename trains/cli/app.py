"""Bare `trains`: open the app."""

import sys
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from domain.world.file import load_world
from trains.cli.options import F, conversation_options, model_of, reader_option, saving_options
from trains.policies import load_policy
from trains.problems import problem as find_problem
from trains.store import check_resume, open_conversation

if TYPE_CHECKING:
    from trains.conversation import Conversation

LONG_PAUSE_SECONDS = 30


def screen_options(command: F) -> F:
    unread = click.option("--no-reading-line", is_flag=True, help="Never show how a line is read while it is typed.")
    pause = click.option(
        "--pause",
        type=click.FloatRange(min=0),
        default=LONG_PAUSE_SECONDS,
        metavar="SECONDS",
        help=f"The silence after which the assistant may speak: {LONG_PAUSE_SECONDS} by default, 0 for never.",
    )
    return pause(unread(command))


def app_options(command: F) -> F:
    return conversation_options(reader_option(screen_options(saving_options(command))))


def check_options(options: dict[str, Any]) -> dict[str, Any]:
    """With their files read. That is done before a screen opens, so that a mistake is one line in the shell."""
    world, policy = load_world(options["world"]), load_policy(options["policy"])
    problem = None if options["problem"] is None else find_problem(options["problem"]).id
    if problem and world != load_world("trains93"):
        raise click.UsageError("The classic problems are set on trains93, so --problem takes no other --world.")
    return options | {"world": world, "policy": policy, "problem": problem}


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException('the app needs a terminal. For pipes and files, use "trains chat".')


def open_app(
    pause: float, resume: str | None, no_save: bool, reader: str, no_reading_line: bool, **options: Any
) -> int:
    source = click.get_current_context().get_parameter_source
    for name in options if resume is not None else ():
        if source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"A resumed conversation keeps its own settings, so --resume takes no --{name}.")
    check_resume(resume)
    options = check_options(options)
    need_terminal()

    def opener() -> "Conversation":
        return open_conversation(resume=resume, save=not no_save, reader=reader, **options)

    from trains.tui.app import run
    from trains.tui.shell.screen import MainScreen

    model = model_of(reader)
    setting = (
        model and f"read by {model}",
        options["problem"] and f"problem {options['problem']}",
        resume and "resumed",
        "not saved" if no_save else None,
    )
    return run(
        MainScreen(opener, " · ".join(filter(None, setting)), pause, reading_line=not no_reading_line, model=model)
    )
