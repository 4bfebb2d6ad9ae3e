"""Where a command's lines go."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

NEW_FILE = click.Path(dir_okay=False, path_type=Path)


def write(lines: Iterable[str], path: Path | None = None, spreadsheet: bool = False) -> None:
    """To standard output, or to a new file. A file that could not be finished is removed."""
    if path is None:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        return
    # Without a byte-order mark, Excel misreads accents.
    file = path.open("x", encoding="utf-8-sig" if spreadsheet else "utf-8", errors="replace")
    try:
        with file:
            file.writelines(f"{line}\n" for line in lines)
    except BaseException:
        path.unlink()
        raise
