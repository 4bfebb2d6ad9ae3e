"""`trains problems`: the classic problems."""

import textwrap

import click

from trains.problems import problem, problems

WIDTH = 80


@click.command("problems")
@click.argument("id", required=False)
def command(id: str | None) -> None:
    """List the classic problems, or show the one called ID."""
    chosen = problems() if id is None else (problem(id),)
    paragraphs = (
        textwrap.fill(each.task, WIDTH, initial_indent=f"{each.id:<5}", subsequent_indent=" " * 5) for each in chosen
    )
    click.echo("\n\n".join(paragraphs))
