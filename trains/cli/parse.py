"""`trains parse`: what each stage of the reader makes of a line."""

import click

from domain.world.errors import printable
from trains.cli.typed import typed_lines


@click.command("parse")
@click.argument("text", required=False)
@click.option("--world", default="trains93", metavar="NAME_OR_FILE", help="The railway whose names to know.")
@click.option(
    "--markup",
    is_flag=True,
    help="Print only the reading, in the meaning language. With no TEXT, read lines from standard input.",
)
def command(text: str | None, world: str, markup: bool) -> None:
    """Show how TEXT is read, stage by stage."""
    from domain.world.file import load_world
    from nlu.interpreter import MAX_LINE
    from nlu.stages import marked_up, stages

    if text is None and not markup:
        raise click.UsageError("Missing argument 'TEXT'.")
    railway = load_world(world)
    for line in typed_lines() if text is None else [text]:
        if len(typed := line.strip()) > MAX_LINE:
            raise click.ClickException(f"a line is too long; the limit is {MAX_LINE} characters.")
        if markup:
            click.echo(printable(marked_up(typed, railway)))
            continue
        for name, found in stages(typed, railway).items():
            for number, shown in enumerate(found or ["-"]):
                click.echo(f"{'' if number else name:<8} {printable(shown)}")
