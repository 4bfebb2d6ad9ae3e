"""Where the user's own data is kept."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder that TRAINS_HOME names, or else the platform's. It may not exist yet."""
    chosen = os.environ.get("TRAINS_HOME")
    return (
        Path(os.path.expanduser(chosen)).absolute() if chosen else user_data_path("trains-assistant", appauthor=False)
    )


def create_private(file: Path) -> None:
    """Make the file and its folder, if they are missing, for their owner alone."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A file that exists must not be opened here: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        file.touch(mode=0o600, exist_ok=False)


def keep_private(file: Path) -> None:
    """Take away all access but its owner's, if the file is there and ours to change."""
    with suppress(OSError):
        if (mode := file.stat().st_mode) & 0o077:
            file.chmod(mode & 0o700)
