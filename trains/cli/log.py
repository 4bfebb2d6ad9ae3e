"""`trains log`: list, read, search, export and delete saved conversations."""

import sys
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from trains.output import NEW_FILE, write
from trains.text import harmless

if TYPE_CHECKING:
    from trains.store.archive import Archive

SUFFIXES = {
    ".md": "markdown",
    ".jsonl": "jsonl",
    ".dialogue": "script",
    ".csv": "csv",
    ".html": "html",
    ".tex": "latex",
}
TABLES = ("turns", "conversations")
OPENING_LENGTH = 40


@click.group("log")
def command() -> None:
    """Read, search, export and delete saved conversations. An ID is a number from the list, or "last"."""


@command.command("list")
def list_() -> None:
    """List the conversations, the latest first."""
    from nlg.tabulation import aligned

    with _archive() as archive:
        summaries = archive.summaries()
    if not summaries:
        click.echo("There is no saved conversation yet.", err=True)
        return
    rows = [("ID", "Last turn", "Lines", "Participant", "World", "Opening")]
    for row in summaries:
        when = f"{datetime.fromisoformat(row['updated']).astimezone():%Y-%m-%d %H:%M}"
        world, opening = f"{row['world']} {row['problem'] or ''}".strip(), harmless(row["opening"] or "")
        opening = opening if len(opening) <= OPENING_LENGTH else f"{opening[: OPENING_LENGTH - 3]}..."
        participant = harmless(row["participant"] or "-")
        rows.append((str(row["id"]), when, str(row["said"]), participant, harmless(world), opening))
    write(aligned(rows))


@command.command()
@click.argument("id", default="last")
def show(id: str) -> None:
    """Print a conversation (by default, the last)."""
    from trains.research.exports import transcript

    with _archive() as archive:
        found = archive.find(id)
        write(transcript(archive.heading(found), archive.entries(found)))


@command.command()
@click.argument("text", nargs=-1, required=True)
def search(text: tuple[str, ...]) -> None:
    """Print each line that holds TEXT, in any letter case, after its ID and turn. Exits with 1 if none does."""
    wanted = " ".join(text)
    with _archive() as archive:
        rows = archive.search(wanted)
    if not rows:
        raise click.ClickException("no saved line holds that text.")
    write(
        f"{row['conversation']}:{row['number']}  {speaker}> {harmless(said)}"
        for row in rows
        for speaker, said in (("U", row["user"]), ("S", row["reply"]))
        if said and wanted.casefold() in said.casefold()
    )


@command.command()
@click.argument("id", required=False)
@click.option(
    "--format",
    "-f",
    "form",
    type=click.Choice([*SUFFIXES.values(), *TABLES], case_sensitive=False),
    help="csv is the plan's timetable, and html the dialogue chart. turns and conversations are CSV for a study. "
    "By default it follows the file's suffix, or is markdown.",
)
@click.option("--output", "-o", type=NEW_FILE, help="A new file to write.")
def export(id: str | None, form: str | None, output: Path | None) -> None:
    """Write a conversation in another form. With no ID it is the last, or for a study, all of them."""
    from trains.research.exports import EXPORTS
    from trains.research.study import STUDIES

    form = form or SUFFIXES.get(output.suffix.lower() if output else "", "markdown")
    with _archive() as archive:
        if form in TABLES:
            chosen = sorted(row["id"] for row in archive.summaries()) if id is None else [archive.find(id)]
            write(STUDIES[form](archive, chosen), output, spreadsheet=True)
        else:
            found = archive.find("last" if id is None else id)
            write(EXPORTS[form](archive.heading(found), archive.entries(found)), output, spreadsheet=form == "csv")


@command.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first. It asks only on a terminal.")
def delete(ids: tuple[str, ...], yes: bool) -> None:
    """Delete conversations for good."""
    with _archive() as archive:
        found = list(dict.fromkeys(map(archive.find, ids)))
        named = f"conversation{'s' * (len(found) > 1)} {', '.join(map(str, found))}"
        if yes or not sys.stdin.isatty() or click.confirm(f"Delete {named} for good?"):
            if not archive.delete(found):
                raise click.ClickException(
                    f"removed {named} from the list, but another program is reading the database, "
                    "so the words stay on disk until that program and TRAINS have closed it."
                )
            click.echo(f"Deleted {named}.")


def _archive() -> AbstractContextManager["Archive"]:
    from trains.store.archive import open_archive

    return open_archive()
