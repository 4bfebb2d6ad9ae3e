"""`trains demo`: a narrated dialogue, after which the keyboard is the user's."""

import click

from trains.cli.app import need_terminal

LESSONS = ("tour", "figure-1", "nested-questions", "grounding", "initiative", "uncooperative", "turn-taking")


@click.command("demo", epilog=f"\b\nLessons:\n  {', '.join(LESSONS[:4])},\n  {', '.join(LESSONS[4:])}")
@click.argument("name", default="tour", type=click.Choice(LESSONS, case_sensitive=False), metavar="[NAME]")
def command(name: str) -> int:
    """Watch a narrated lesson (by default, the tour), and then carry it on yourself."""
    need_terminal()
    from trains.lessons import load_lesson
    from trains.tui.app import run
    from trains.tui.shell.player import lesson_screen

    return run(lesson_screen(load_lesson(name)))
