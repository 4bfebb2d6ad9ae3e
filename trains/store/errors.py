"""What can go wrong with the database, each as one line for the user."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from domain.world.errors import printable
from trains.home import home

DAMAGED = "is damaged, or is not a database of conversations. Move it away to start a new one."
NEWER = "was written by a newer version of TRAINS. Upgrade to use it."
LOCKED = "is locked by another program. Close that program."


class StoreError(Exception):
    """A saved conversation can't be reached. The message is one line that names the cause and the fix."""


class Unavailable(StoreError):
    """A lock or a full disk, say, which may pass."""


def database_path() -> Path:
    return home() / "conversations.db"


def unusable(path: Path, why: str, kind: type[StoreError] = StoreError) -> StoreError:
    return kind(f"{printable(str(path))} {why}")


@contextmanager
def explained(path: Path, system: bool = True) -> Iterator[None]:
    """Turn the faults of SQLite, of unpacking a row and (with `system`) of the file system into `StoreError`."""
    try:
        yield
    except (sqlite3.Error, OSError, zlib.error) as error:
        if isinstance(error, OSError) and not system:
            raise
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise unusable(path, LOCKED, Unavailable) from error
        no_access = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        if isinstance(error, OSError) or code in no_access:
            cause = getattr(error, "strerror", None) or error
            fix = "Check the folder's permissions and free space, or set TRAINS_HOME to another."
            raise unusable(path, f"can't be opened or written ({cause}). {fix}", Unavailable) from error
        raise unusable(path, DAMAGED) from error
