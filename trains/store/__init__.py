"""Saved conversations. The database is described in docs/saving.md.

Each function imports what it needs, so that a front end can paint before the reader and sqlite-utils have loaded.
"""

from typing import TYPE_CHECKING, Any

from trains.store.errors import StoreError

if TYPE_CHECKING:
    from trains.store.saved import SavedConversation

__all__ = ["StoreError", "check_resume", "open_conversation"]


def open_conversation(*, resume: str | None = None, save: bool = True, **options: Any) -> "SavedConversation":
    """A new conversation with `Conversation`'s options, or a saved one (an id, or "last"), which keeps its own.

    The `reader` is no setting of a conversation: it is always the one given here.
    Only a conversation that can't be resumed raises `StoreError`. Use the result on the thread that made it.
    """
    from trains.store.saved import SavedConversation

    return SavedConversation(resume, save, options)


def check_resume(resume: str | None) -> None:
    """Raise `StoreError` if there is no such conversation, or the database can't be read."""
    if resume is not None:
        from trains.store.archive import open_archive

        with open_archive() as archive:
            archive.find(resume)
