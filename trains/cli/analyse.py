"""`trains analyse`: the obligations in a transcript."""

import sys
from pathlib import Path

import click

from domain.world.errors import quoted, suggestion
from trains.cli.app import need_terminal
from trains.output import NEW_FILE, write
from trains.research.analysis.columnar import HEADINGS

SUFFIXES = {".txt": "table", ".jsonl": "json", ".json": "json", ".csv": "csv", ".html": "html"}
MOST_WARNINGS = 20
MOST_WATCHED = 5_000


def _columns(context: click.Context, option: click.Parameter, value: str | None) -> dict[str, str] | list[str]:
    parts = [part.partition("=") for part in value.split(",")] if value else []
    keys = [key.strip().lower().replace("reply-to", "reply_to") for key, _, _ in parts]
    ours, named = [key for key in keys if key not in ("", "-")], {bool(sign) for _, sign, _ in parts}
    if strange := [key for key in ours if key not in HEADINGS]:
        raise click.BadParameter(f"{quoted(strange[0])} is not one of our columns. {suggestion(strange[0], HEADINGS)}")
    if len(set(ours)) < len(ours) or len(named) > 1 or (named == {False} and not {"speaker", "text"} <= set(ours)):
        raise click.BadParameter('Write "speaker=who,text=talk", or with no heading "speaker,-,text". Name each once.')
    return keys if named == {False} else {key: part[2] for key, part in zip(keys, parts, strict=True) if key in ours}


class Warnings:
    """After the first few, only those that say something new. Each begins with its place and a colon."""

    def __init__(self) -> None:
        self.count, self.shown, self.seen = 0, 0, set[str]()

    def __call__(self, message: str) -> None:
        self.count, fault = self.count + 1, message.partition(": ")[2]
        if self.count <= MOST_WARNINGS or (fault not in self.seen and self.shown < 3 * MOST_WARNINGS):
            self.seen.add(fault)
            self.shown += 1
            click.echo(f"trains: {message}", err=True)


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
@click.option(
    "--columns",
    callback=_columns,
    metavar="LIST",
    help='Which column is which: "speaker=who,text=talk", or with no heading "speaker,text,-,act".',
)
@click.option("--tier", "tiers", multiple=True, metavar="NAME", help="A tier of an ELAN file that holds speech.")
@click.option("--no-lapse", is_flag=True, help="Follow the paper: nothing lapses, and a response meets one obligation.")
@click.option("--watch", is_flag=True, help="Step through it in the app.")
def command(
    file: str,
    as_json: bool,
    form: str | None,
    output: Path | None,
    summary: bool,
    own_tags: tuple[str, ...],
    columns: dict[str, str] | list[str],
    tiers: tuple[str, ...],
    no_lapse: bool,
    watch: bool,
) -> None:
    """Trace the obligations in a transcript.

    FILE is WebVTT (.vtt), ELAN (.eaf), CHAT (.cha), lines of "A: text", or a table or JSON lines with the columns
    speaker and text, and perhaps act, dialogue, reply_to and id.
    """
    from trains.research.analysis.analysis import Analysis
    from trains.research.analysis.reports import REPORTS, agreed
    from trains.research.analysis.tags import Tags
    from trains.research.analysis.tally import agreement
    from trains.research.analysis.transcript import Transcript

    if (watch and (as_json or form or output or summary)) or (as_json and form not in (None, "json")):
        raise click.UsageError("Choose one form of output.")
    form = "json" if as_json else form or SUFFIXES.get(output.suffix.lower() if output else "", "table")
    if summary and form == "html":
        raise click.UsageError("The chart is of utterances, so it can't go with --summary.")
    tags, warn = Tags(own_tags), Warnings()
    transcript = Transcript(file, warn, columns, tiers)
    count = transcript.count
    if watch:
        need_terminal()
        if count > MOST_WATCHED:
            raise click.ClickException(f"--watch takes up to {MOST_WATCHED:,} utterances, and this has {count:,}.")
        from trains.tui.shell.stepping import watch_transcript

        analysis = Analysis(transcript, transcript.lines(), tags, not no_lapse, warn)
        watch_transcript([said for _, own in analysis for said in own])
        return
    hidden = not sys.stderr.isatty() or (output is None and sys.stdout.isatty())
    with click.progressbar(
        transcript.lines(), count, file=sys.stderr, hidden=hidden, update_min_steps=count // 200 + 1
    ) as lines:
        analysis = Analysis(transcript, lines, tags, not no_lapse, warn)
        write(REPORTS[form](analysis, summary), output, spreadsheet=form == "csv")
    if warn.count > warn.shown:
        click.echo(f"trains: there were {warn.count:,} warnings in all. --tags can map unknown tags.", err=True)
    if transcript.linked and (form != "table" or len(transcript.casts) > 1):
        click.echo(f"trains: the whole file against reply_to: {agreed(agreement(analysis.links))}", err=True)
