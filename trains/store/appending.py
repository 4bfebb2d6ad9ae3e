"""Appending one conversation's turns to the database."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from trains.store.archive import Archive
from trains.store.database import connect, writing
from trains.store.errors import StoreError, database_path
from trains.store.rows import Entry, Heading, act_rows, compact, turn_row


class Writer:
    def __init__(self, heading: Heading, conversation: int | None = None, patient: bool = True) -> None:
        """With no id, the conversation gets one when its first turns are written."""
        self.conversation = conversation
        self._heading = heading
        self._path = database_path()
        self._db = connect(self._path, patient)
        self._plan: tuple[int, str] | None = None

    def write(self, entries: Sequence[Entry], parts: Mapping[str, str]) -> None:
        """The turns and the state after them, all or nothing. After a failure the writer is of no more use."""
        with writing(self._db, self._path):
            for entry in (*self._claim(entries[0].number), *entries):
                self._append(entry)
            self._replace_state(parts)

    def close(self) -> None:
        self._db.close()

    def _claim(self, number: int) -> list[Entry]:
        """Make sure that turn `number` is ours to write. Gives the earlier turns that must be written first.

        If another process has resumed the same conversation and got there first, this one branches off as a copy.
        """
        earlier = []
        if self.conversation is not None:
            query = "SELECT max(number) FROM turns WHERE conversation = ?"
            latest = self._db.execute(query, [self.conversation]).fetchone()[0]
            if latest is None:
                raise StoreError(f"conversation {self.conversation} has been deleted.")
            if latest < number:
                return []
            earlier = [e for e in Archive(self._db, self._path).entries(self.conversation) if e.number < number]
        self.conversation, self._plan = self._insert("conversations", asdict(self._heading)), None
        return earlier

    def _append(self, entry: Entry) -> None:
        owner, plan = {"conversation": self.conversation}, compact(entry.turn["plan"])
        if self._plan is None or self._plan[1] != plan:
            self._plan = self._insert("plans", owner | {"json": plan}), plan
        turn = self._insert("turns", owner | turn_row(entry) | {"plan": self._plan[0]})
        for row in act_rows(entry):
            self._insert("acts", {"turn": turn} | row)

    def _replace_state(self, parts: Mapping[str, str]) -> None:
        owner = self.conversation
        stored = {key for (key,) in self._db.execute("SELECT key FROM state_parts WHERE conversation = ?", [owner])}
        # Every key but the root's is a digest, so a part that is there already is the same.
        kept = (stored & parts.keys()) - {"root"}
        for key in stored - kept:
            self._db.execute("DELETE FROM state_parts WHERE conversation = ? AND key = ?", [owner, key])
        for key in (key for key in parts if key not in kept):
            self._insert("state_parts", {"conversation": owner, "key": key, "json": parts[key]})

    def _insert(self, table: str, row: dict[str, Any]) -> int:
        """Not `Table.insert`, which looks the table up each time, and so would cost more than the turn."""
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self._db.execute(sql, list(row.values())).lastrowid or 0
