"""Where the user's own data is kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder that TRAINS_HOME names, or else the platform's. It may not exist yet."""
    chosen = os.environ.get("TRAINS_HOME")
    return (
        Path(os.path.expanduser(chosen)).absolute() if chosen else user_data_path("trains-assistant", appauthor=False)
    )


def make_private(folder: Path) -> None:
    """Whoever writes there first, the folder will hold what the user typed."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
