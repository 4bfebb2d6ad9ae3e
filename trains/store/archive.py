"""Finding, reading and deleting saved conversations."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from sqlite_utils import Database

from domain.world.errors import quoted
from domain.world.file import parse_world
from trains.store.database import connect, writing
from trains.store.errors import DAMAGED, StoreError, database_path, explained, unusable
from trains.store.migrations import migrations
from trains.store.old.turns import whole_plan
from trains.store.rows import Entry, Heading, Row, entry_from

# Recency is by row and not by the time of day, since clocks get set back.
SUMMARIES = """
SELECT c.id, c.world, c.problem, c.participant, max(t.at) AS updated, count(t.user) AS said,
    (SELECT user FROM turns WHERE conversation = c.id AND user != '' ORDER BY number LIMIT 1) AS opening
FROM conversations c JOIN turns t ON t.conversation = c.id GROUP BY c.id ORDER BY max(t.id) DESC
"""
MATCHES = """
SELECT conversation, number, user, reply FROM turns
WHERE instr(fold(user), fold(:text)) OR instr(fold(reply), fold(:text)) ORDER BY conversation, number
"""


@dataclass(frozen=True)
class Archive:
    db: Database
    path: Path

    def find(self, wanted: str) -> int:
        """The id of the conversation that the user names: by its id, or as "last"."""
        if wanted.strip().lower() == "last":
            if row := self.db.execute("SELECT conversation FROM turns ORDER BY id DESC LIMIT 1").fetchone():
                return int(row[0])
            raise StoreError("there is no saved conversation yet.")
        number = int(wanted) if re.fullmatch(r" *[0-9]{1,18} *", wanted) else 0
        if not self.db.table("conversations").count_where("id = ?", [number]):
            raise StoreError(f'there is no saved conversation {quoted(wanted)}. "trains log list" shows their ids.')
        return number

    def find_visit(self, visit: str) -> int | None:
        """The id of a visitor's conversation, if they have said anything."""
        found: int | None = self.db.execute("SELECT max(id) FROM conversations WHERE visit = ?", [visit]).fetchone()[0]
        return found

    def summaries(self) -> list[Row]:
        return list(self.db.query(SUMMARIES))

    def search(self, text: str) -> list[Row]:
        """Not LIKE, which has wildcards, and knows the case of ASCII letters only."""
        self.db.register_function(lambda value: value and value.casefold(), deterministic=True, name="fold")
        return list(self.db.query(MATCHES, {"text": text.encode(errors="replace").decode()}))

    def heading(self, conversation: int) -> Heading:
        row = self.db.table("conversations").get(conversation)
        return Heading(*(row[field.name] for field in fields(Heading)))

    def entries(self, conversation: int) -> Iterator[Entry]:
        plan_id, plan = None, {}
        world = cache(lambda: parse_world(self.heading(conversation).world_toml))
        for row in self.db.table("turns").rows_where("conversation = ?", [conversation], order_by="number"):
            try:
                if row["plan"] != plan_id:
                    found = self.db.execute("SELECT id, json FROM plans WHERE id = ?", [row["plan"]]).fetchone()
                    plan_id, plan = found[0], whole_plan(json.loads(found[1]), world)
                yield entry_from(row, plan)
            except (ValueError, LookupError, TypeError) as error:
                raise unusable(self.path, DAMAGED) from error

    def parts(self, conversation: int) -> dict[str, str]:
        return dict(self.db.execute("SELECT key, json FROM state_parts WHERE conversation = ?", [conversation]))

    def delete(self, conversations: Iterable[int]) -> bool:
        """Whether their words are gone from the write-ahead log too, which a reader can hold open."""
        self.db.rollback()  # leave the snapshot that was being read
        with writing(self.db, self.path):
            for conversation in conversations:
                self.db.table("conversations").delete_where("id = ?", [conversation])
        return not self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


@contextmanager
def open_archive() -> Iterator[Archive]:
    """One snapshot, however much another process writes meanwhile. Looking creates no file."""
    path = database_path()
    with explained(path):
        if path.exists():
            db = connect(path)
        else:
            db = Database(memory=True, execute_plugins=False)
            migrations.apply(db)
    # An OSError in the caller's block, such as a closed pipe, is no fault of the database.
    with db, explained(path, system=False):
        db.begin()
        yield Archive(db, path)
