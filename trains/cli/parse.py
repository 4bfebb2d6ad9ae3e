"""`trains parse`: what each stage of the reader makes of a line."""

import click

from domain.world import World
from domain.world.errors import printable
from trains.cli.piped import typed_lines


@click.command("parse")
@click.argument("text", required=False)
@click.option("--world", default="trains93", metavar="NAME_OR_FILE", help="The railway whose names to know.")
@click.option(
    "--markup",
    is_flag=True,
    help="Print only the best reading, as a labelled line to train on. With no TEXT, read lines from standard input.",
)
def command(text: str | None, world: str, markup: bool) -> None:
    """Show how TEXT is read into commands, stage by stage."""
    from domain.world.file import load_world
    from nlu.interpreter import MAX_LINE
    from nlu.stages import marked_up, stages

    if text is None and not markup:
        raise click.UsageError("Missing argument 'TEXT'.")
    railway = load_world(world)
    for line in map(str.strip, typed_lines() if text is None else [text]):
        if len(line) > MAX_LINE:
            raise click.ClickException(f"a line is too long; the limit is {MAX_LINE} characters.")
        is_english = not line.startswith("/")  # the reader never sees a typed command, so that has no label
        if markup:
            click.echo(printable(marked_up(line, railway) if is_english else line))
            continue
        for name, found in ((stages(line, railway) if is_english else {}) | _meaning(line, railway)).items():
            for number, shown in enumerate(found or ["-"]):
                click.echo(f"{'' if number else name:<8} {printable(shown)}")


def _meaning(line: str, world: World) -> dict[str, list[str]]:
    """The best reading's commands, and any words that stopped one."""
    from nlg.typed_spelling import typed
    from nlu import read

    best = read(line, world)[0]
    troubles = [f"{trouble.words} ({trouble.kind})" for trouble in best.troubles if trouble.words]
    return {"commands": [typed(command) for command in best.commands]} | ({"trouble": troubles} if troubles else {})
