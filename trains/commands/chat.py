"""`trains chat`: the conversation in plain lines, or in JSON for other programs."""

import io
import json
import sys
from dataclasses import replace
from typing import Any

import click

from trains.commands.options import conversation_options


@click.command("chat")
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object for the greeting and for each line.")
@conversation_options
@click.option("--no-save", is_flag=True, help="Keep no record of the conversation.")
def command(as_json: bool, no_save: bool, **options: Any) -> None:
    """Talk in plain lines, with no screen."""
    from trains import Conversation, Turn, WorldError

    def show(turn: Turn) -> None:
        click.echo(json.dumps(turn.to_json()) if as_json else turn.reply)

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    conversation = Conversation(**options)
    show(last := conversation.greeting)
    while line := sys.stdin.readline():
        line = line.rstrip("\r\n")
        if line.split(maxsplit=1)[:1] != ["/new"]:
            show(last := conversation.say(line))
            continue
        world = line.strip().removeprefix("/new").strip()
        changed: dict[str, Any] = {"world": world, "problem": None} if world else {}
        try:
            conversation = Conversation(**options | changed)
            show(last := conversation.greeting)
        except WorldError as error:
            show(replace(last, user=line, understood="none", reply=str(error)))
