"""Rewriting a script's failing lines to what happened, and nothing else in the file."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from trains.scripts.runner import Failure


def update_script(path: str, failed: Iterable[Failure]) -> None:
    file = Path(path).resolve()
    # Bytes keep the byte-order mark and the line ends as they are.
    lines = file.read_bytes().splitlines(keepends=True)
    ending = re.search(rb"\r\n?|\n", b"".join(lines[:1]))
    newline = ending[0].decode() if ending else "\n"
    for failure in failed:
        old = re.fullmatch(r"([\s\ufeff]*).*?([\r\n]*)", lines[failure.line - 1].decode())
        assert old
        for number in failure.numbers:
            lines[number - 1] = b""
        between = (old[2] or newline) + old[1].replace("\ufeff", "")
        lines[failure.line - 1] = f"{old[1]}{between.join(failure.replacement)}{old[2]}".encode()
    # Replaced whole, so that a full disk or Ctrl+C leaves the old script.
    with TemporaryDirectory(dir=file.parent, prefix=".") as folder:
        draft = Path(folder, file.name)
        draft.write_bytes(b"".join(lines))
        shutil.copymode(file, draft)
        os.replace(draft, file)
