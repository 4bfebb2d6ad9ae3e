"""`trains chat`: the conversation in plain lines, or in JSON for other programs."""

import io
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from domain.world.errors import WorldError
from trains.commands.options import conversation_options, saving_options
from trains.store import check_resume, open_conversation
from trains.store.text import harmless

if TYPE_CHECKING:
    from trains import Turn

LONGEST_READ = 10_000  # well past what the interpreter takes


@click.command("chat")
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object for the greeting and for each line.")
@conversation_options
@saving_options
@click.pass_context
def command(context: click.Context, /, as_json: bool, resume: str | None, no_save: bool, **options: Any) -> None:
    """Talk in plain lines, with no screen. "/new [WORLD]" starts another conversation."""

    def show(turn: "Turn") -> "Turn":
        if notice := conversation.take_notice():
            _tell(notice)
        click.echo(json.dumps(turn.to_json()) if as_json else "\n".join(map(harmless, turn.reply.split("\n"))))
        return turn

    check_resume(resume)
    conversation = open_conversation(resume=resume, save=not no_save, **options)
    last = conversation.greeting
    if resume is not None:
        given = {k: v for k, v in options.items() if context.get_parameter_source(k) is not ParameterSource.DEFAULT}
        _tell(f"Resumed conversation {conversation.id}." + " It keeps its own world and settings." * bool(given))
        options = conversation.heading.options() | ({"problem": None} if "world" in given else {}) | given
        # The last reply says where things stood, and often holds the open question.
        last = replace(last, reply=next((turn.reply for turn in reversed(conversation.history) if turn.reply), ""))
    show(last)
    for line in _lines(prompt=not as_json and sys.stdin.isatty() and sys.stdout.isatty()):
        if line.split(maxsplit=1)[:1] != ["/new"]:
            last = show(conversation.say(line))
            continue
        world = line.strip().removeprefix("/new").strip()
        changed: dict[str, Any] = {"world": world, "problem": None} if world else {}
        try:
            fresh = open_conversation(resume=None, save=not no_save, **options | changed)
        except WorldError as error:
            show(replace(last, user=line, understood="none", reply=str(error)))
            continue
        conversation.close()
        conversation = fresh
        last = show(conversation.greeting)
    conversation.close()


def _tell(notice: str) -> None:
    click.echo(f"trains: {notice}", err=True)


def _lines(prompt: bool) -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    while True:
        click.echo("> " * prompt, nl=False)
        if not (line := sys.stdin.readline(LONGEST_READ)):
            click.echo("\n" * prompt, nl=False)
            return
        if len(line) == LONGEST_READ and not line.endswith("\n"):
            while (rest := sys.stdin.readline(LONGEST_READ)) and not rest.endswith("\n"):
                pass
            # Marked at any blank end, or stripping could leave a short line that would be acted on.
            line = "\u2026" * line[0].isspace() + line + "\u2026"
        yield line.rstrip("\r\n")
