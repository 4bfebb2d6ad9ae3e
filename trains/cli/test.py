"""`trains test`: run scripted dialogues."""

import os
from collections import Counter
from pathlib import Path

import click

from domain.world.errors import printable


@click.command("test")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--update", is_flag=True, help="Rewrite each failing line to what happened.")
@click.pass_context
def command(context: click.Context, paths: tuple[str, ...], update: bool) -> None:
    """Run scripted dialogues: files, or the .dialogue files in folders. Exits with 1 if any fails."""
    outcomes = Counter(_run(script, update) for script in [script for path in paths for script in _scripts(path)])
    click.echo(", ".join(f"{outcomes[name]} {name}" for name in ("passed", "updated", "failed") if outcomes[name]))
    context.exit(1 if outcomes["failed"] else 0)


def _scripts(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    found = sorted(str(file) for file in Path(path).rglob("[!.]*") if file.suffix.lower() == ".dialogue")
    if not found:
        raise click.ClickException(f"{path} has no .dialogue files.")
    return found


def _run(path: str, update: bool) -> str:
    from trains.scripts import ScriptError, failures, read_script, run_script
    from trains.scripts.update import update_script

    try:
        changed = list(failures(read_script(path))) if update else []
        if changed:
            click.echo("\n".join(map(str, changed)))
            update_script(path, changed)
        failure = run_script(read_script(path)) if changed or not update else None
    except ScriptError as error:
        click.echo(str(error))
        return "failed"
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        click.echo(f"{printable(path)}: this can't be updated ({error.strerror}).")
        return "failed"
    if failure:
        click.echo(str(failure))
    return "failed" if failure else "updated" if changed else "passed"
