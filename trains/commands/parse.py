"""`trains parse`: what each stage of the interpreter makes of a line."""

import click

from domain.world.errors import printable


@click.command("parse")
@click.argument("text")
@click.option("--world", default="trains93", metavar="NAME_OR_FILE", help="The railway whose names to know.")
def command(text: str, world: str) -> None:
    """Show how TEXT is interpreted, stage by stage."""
    from domain.meaning import View
    from domain.world.file import load_world
    from nlu.interpreter import MAX_LINE
    from nlu.stages import stages

    if len(text) > MAX_LINE:
        raise click.ClickException(f"TEXT has {len(text)} characters; the limit is {MAX_LINE}.")
    railway = load_world(world)
    for name, lines in stages(text, View(railway, railway.start)).items():
        for number, line in enumerate(lines or ["-"]):
            click.echo(f"{'' if number else name:<11} {printable(line)}")
