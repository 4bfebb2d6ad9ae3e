"""Opening the database, and its transactions. Nothing is written to a file until it is known to be ours and sound."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlite_utils import Database

from trains.home import create_private, keep_private
from trains.store.errors import DAMAGED, NEWER, explained, unusable
from trains.store.migrations import migrations

PATIENCE_SECONDS = 3.0  # for a lock; another copy of TRAINS holds one for milliseconds
CHECKED_BYTES = 50_000_000  # checking every page of a larger file would delay the greeting


def connect(path: Path, patient: bool = True) -> Database:
    """The database, created or brought up to date if need be."""
    with explained(path), ExitStack() as on_failure:
        create_private(path)
        # Unless told that nobody is writing, SQLite makes WAL files even to read: it fails, or leaves them behind.
        writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        frozen = not writable and not os.path.exists(f"{path}-wal")
        connection = sqlite3.connect(uri(path) + "?immutable=1" * frozen, timeout=PATIENCE_SECONDS * patient, uri=True)
        on_failure.callback(connection.close)
        db = Database(connection, execute_plugins=False)
        with db.atomic():
            _check(db, path)
            behind = migrations.pending(db)
        for suffix in ("", "-wal", "-shm"):
            keep_private(Path(f"{path.resolve()}{suffix}"))
        if behind and frozen:
            with db:
                return _upgraded_copy(connection)
        if behind:
            _enable_wal(db)
            with writing(db, path):
                migrations.apply(db)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
        on_failure.pop_all()
    return db


def uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a UNC path stays in the path."""
    return f"file://{'' if path.as_posix().startswith('/') else '/'}{quote(os.fsencode(path.as_posix()), safe='/:')}"


@contextmanager
def writing(db: Database, path: Path) -> Iterator[None]:
    """One transaction. It takes the lock at once: `atomic` alone fails without waiting if it has read first."""
    with explained(path):
        db.execute("BEGIN IMMEDIATE")
        try:
            _check_version(db, path)  # a newer copy may have migrated the file since it was opened
            yield
            db.commit()
        finally:
            db.rollback()


def _upgraded_copy(connection: sqlite3.Connection) -> Database:
    """An older database that can't be written is read from memory. Like the file, the copy takes no turns."""
    db = Database(memory=True, execute_plugins=False)
    connection.backup(db.conn)
    migrations.apply(db)
    db.execute("PRAGMA query_only = ON")
    return db


def _check(db: Database, path: Path) -> None:
    if db.table_names() and not migrations.applied(db):
        raise unusable(path, DAMAGED)
    _check_version(db, path)
    if path.stat().st_size <= CHECKED_BYTES and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise unusable(path, DAMAGED)


def _check_version(db: Database, path: Path) -> None:
    # sqlite-utils passes over migrations that it does not know, and has no public list of those that it does.
    if {done.name for done in migrations.applied(db)} - {known.name for known in migrations._migrations}:
        raise unusable(path, NEWER)


def _enable_wal(db: Database) -> None:
    """With WAL, a researcher's long query does not hold up a turn. SQLite does not wait for this lock itself."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return db.enable_wal()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
