"""`trains analyse`: the obligations in a transcript of two people."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from domain.world.errors import quoted
from trains.cli.app import need_terminal
from trains.cli.output import NEW_FILE, write

if TYPE_CHECKING:
    from trains.research.analysis.transcript import Line

SUFFIXES = {".txt": "table", ".jsonl": "json", ".json": "json", ".csv": "csv", ".html": "html"}
MOST_WARNINGS = 20
MOST_WATCHED = 5_000


@click.command("analyse")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object for each utterance.")
@click.option(
    "--format",
    "-f",
    "form",
    type=click.Choice(list(dict.fromkeys(SUFFIXES.values())), case_sensitive=False),
    help="html is the dialogue chart. By default it follows the file's suffix, or is a table.",
)
@click.option("--output", "-o", type=NEW_FILE, help="A new file to write.")
@click.option("--summary", is_flag=True, help="Report on each dialogue, and not on each utterance.")
@click.option("--tags", "own_tags", multiple=True, metavar="FILE", help="Your own mapping of tags to acts.")
@click.option("--watch", is_flag=True, help="Step through it in the app.")
def command(
    file: str,
    as_json: bool,
    form: str | None,
    output: Path | None,
    summary: bool,
    own_tags: tuple[str, ...],
    watch: bool,
) -> None:
    """Trace the obligations in a transcript of two people.

    FILE is CSV or TSV, with the columns speaker and text, and perhaps act and dialogue; or lines of "A: text".
    """
    from trains.research.analysis.analysis import analyse
    from trains.research.analysis.reports import REPORTS
    from trains.research.analysis.tags import Tags
    from trains.research.analysis.transcript import read_transcript, survey

    if (watch and (as_json or form or output or summary)) or (as_json and form not in (None, "json")):
        raise click.UsageError("Choose one form of output.")
    form = "json" if as_json else form or SUFFIXES.get(output.suffix.lower() if output else "", "table")
    if summary and form == "html":
        raise click.UsageError("The chart is of utterances, so it can't go with --summary.")
    tags, (count, casts), seen = Tags(own_tags), survey(file), Counter[str]()

    def unknown(line: "Line", tag: str) -> None:
        seen[tag] += 1
        if seen[tag] == 1 or seen.total() <= MOST_WARNINGS:
            click.echo(f"trains: line {line.place}: the tag {quoted(tag)} is unknown, and raises nothing.", err=True)

    if watch:
        need_terminal()
        if count > MOST_WATCHED:
            raise click.ClickException(f"--watch takes up to {MOST_WATCHED:,} utterances, and this has {count:,}.")
        from trains.tui.shell.transcript import watch_transcript

        watch_transcript([said for _, own in analyse(read_transcript(file), casts, tags, unknown) for said in own])
        return
    hidden = not sys.stderr.isatty() or (output is None and sys.stdout.isatty())
    with click.progressbar(
        read_transcript(file), count, file=sys.stderr, hidden=hidden, update_min_steps=count // 200 + 1
    ) as lines:
        write(REPORTS[form](analyse(lines, casts, tags, unknown), summary), output, spreadsheet=form == "csv")
    if seen.total() > MOST_WARNINGS:
        click.echo(f"trains: {seen.total():,} tags in all were unknown. --tags can map them.", err=True)
