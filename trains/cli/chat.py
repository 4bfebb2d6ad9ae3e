"""`trains chat`: the conversation in plain lines, or in JSON for other programs."""

import json
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from domain.world.errors import WorldError
from trains.cli.app import check_options
from trains.cli.options import conversation_options, model_of, reader_option, saving_options
from trains.cli.piped import typed_lines
from trains.store import check_resume, open_conversation
from trains.text import visible
from trains.turn import Turn

if TYPE_CHECKING:
    from trains import Conversation


@click.command("chat")
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object for the greeting and for each line.")
@conversation_options
@reader_option
@saving_options
@click.pass_context
def command(
    context: click.Context, /, as_json: bool, resume: str | None, no_save: bool, reader: str, **options: Any
) -> None:
    """Talk in plain lines, with no screen. "/new [WORLD]" starts another conversation."""

    def show(turn: Turn) -> Turn:
        if notice := conversation.take_notice():
            _tell(notice)
        click.echo(json.dumps(vars(turn)) if as_json else visible(turn.reply))
        return turn

    check_resume(resume)
    options = options if resume is not None else check_options(options)
    conversation = open_conversation(resume=resume, save=not no_save, reader=reader, **options)
    if model := model_of(reader):
        _tell(f"Your lines are read by the model {model}.")
    last = conversation.greeting
    if resume is not None:
        given = {k: v for k, v in options.items() if context.get_parameter_source(k) is not ParameterSource.DEFAULT}
        _tell(f"Resumed conversation {conversation.id}." + " It keeps its own world and settings." * bool(given))
        options = conversation.heading.options() | ({"problem": None} if "world" in given else {}) | given
        # The last reply says where things stood, and often holds the open question.
        last = replace(last, reply=next((turn.reply for turn in reversed(conversation.history) if turn.reply), ""))
    show(last)
    for line in typed_lines(prompt=not as_json and sys.stdin.isatty() and sys.stdout.isatty()):
        if line.split(maxsplit=1)[:1] != ["/new"]:
            last = show(_said(conversation, line))
            continue
        world = line.strip().removeprefix("/new").strip()
        changed: dict[str, Any] = {"world": world, "problem": None} if world else {}
        try:
            fresh = open_conversation(resume=None, save=not no_save, reader=reader, **options | changed)
        except WorldError as error:
            show(replace(last, user=line, understood="none", reply=str(error)))
            continue
        conversation.close()
        conversation = fresh
        last = show(conversation.greeting)
    conversation.close()
    if notice := conversation.take_notice():
        _tell(notice)


def _tell(notice: str) -> None:
    click.echo(f"trains: {notice}", err=True)


def _said(conversation: "Conversation", line: str) -> Turn:
    """On a terminal, long planning shows on a line that the reply then takes over."""
    if not sys.stderr.isatty():
        return conversation.say(line)
    from trains.waiting import progress

    def show(news: str) -> None:
        click.echo(f"\r{news}\x1b[K", err=True, nl=False)

    try:
        with progress(show) as stop:
            return conversation.say(line, stop)
    finally:
        show("")
