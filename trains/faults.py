"""The log of faults in the program itself."""

import io
import logging
import os
from logging.handlers import RotatingFileHandler
from pathlib import Path

from trains.home import create_private, home, keep_private

LOG_BYTES = 500_000


class _FaultFile(RotatingFileHandler):
    def _open(self) -> io.TextIOWrapper:
        """The log quotes what was typed."""
        create_private(Path(self.baseFilename))
        keep_private(Path(self.baseFilename))
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        """By default, a log that can't be written prints a traceback."""


def log_faults() -> None:
    """To a file, made only when there is a fault. With no handler, Python would print them over the screen."""
    file = _FaultFile(
        home() / "trains.log", maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", errors="replace", delay=True
    )
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger("trains").handlers = [
        file,
        *([logging.StreamHandler()] if os.environ.get("TRAINS_DEBUG") else []),
    ]
