"""`trains chat`: the conversation in plain lines, or in JSON for other programs."""

import io
import json
import sys
from dataclasses import replace

import click


@click.command("chat")
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object for the greeting and for each line.")
@click.option("--world", default="trains93", metavar="NAME_OR_FILE", help="The railway to plan on.")
@click.option("--problem", metavar="ID", help="Work on a classic problem; `trains problems` lists them.")
@click.option("--no-save", is_flag=True, help="Keep no record of the conversation.")
def command(as_json: bool, world: str, problem: str | None, no_save: bool) -> None:
    """Talk in plain lines, with no screen."""
    from trains import Conversation, Turn, WorldError

    def show(turn: Turn) -> None:
        click.echo(json.dumps(turn.to_json()) if as_json else turn.reply)

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    conversation = Conversation(world, problem=problem)
    show(last := conversation.greeting)
    while line := sys.stdin.readline():
        line = line.rstrip("\r\n")
        if line.split(maxsplit=1)[:1] != ["/new"]:
            show(last := conversation.say(line))
            continue
        try:
            conversation = Conversation(line.strip().removeprefix("/new").strip() or world)
            show(last := conversation.greeting)
        except WorldError as error:
            show(replace(last, user=line, understood="none", reply=str(error)))
