"""What a speaker's clauses refer to, and the edits that they come to. docs/architecture.md has the ranking."""

from domain.resolve.changes import completed, resolve
from domain.resolve.resolution import Focus, Resolution, problem_note

__all__ = ["Focus", "Resolution", "completed", "problem_note", "resolve"]
