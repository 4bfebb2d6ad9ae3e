"""What a speaker's clauses refer to, and the edits that they come to. docs/architecture.md has the ranking."""

from domain.resolve.changes import resolve
from domain.resolve.pending import completed
from domain.resolve.resolution import Focus, Resolution

__all__ = ["Focus", "Resolution", "completed", "resolve"]
