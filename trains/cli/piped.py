"""Lines from standard input."""

import io
import sys
from collections.abc import Iterator

import click

LONGEST_READ = 10_000  # well past what the interpreter takes


def typed_lines(prompt: bool = False) -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    first = True
    while True:
        click.echo("> " * prompt, nl=False)
        if not (line := sys.stdin.readline(LONGEST_READ)):
            click.echo("\n" * prompt, nl=False)
            return
        if first and _is_utf_16(line):
            raise click.ClickException("the input is UTF-16, and must be UTF-8. Save or pipe it as UTF-8.")
        if len(line) == LONGEST_READ and not line.endswith("\n"):
            while (rest := sys.stdin.readline(LONGEST_READ)) and not rest.endswith("\n"):
                pass
            # Marked at any blank end, or stripping could leave a short line that would be acted on.
            line = "\u2026" * line[0].isspace() + line + "\u2026"
        first = False
        yield line.rstrip("\r\n")


def _is_utf_16(line: str) -> bool:
    """Read as UTF-8, its byte-order mark is two bad bytes, and every other byte of English is zero."""
    marked = line.startswith("\ufffd\ufffd") and "\0" in line[2:4]
    return marked or (len(line) > 6 and (set(line[:8:2]) == {"\0"}) != (set(line[1:8:2]) == {"\0"}))
