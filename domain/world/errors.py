"""How a fault in a world is reported: one line with the place, the value and the fix."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

LONGEST_QUOTE = 70
MOST_CHOICES = 8


class WorldError(ValueError):
    """A world that can't be used. The message is one line that names the place and the fix."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put a place in front of any fault raised inside, so that the code that finds it need not know where it is."""
    try:
        yield
    except WorldError as error:
        raise WorldError(f"{printable(place)}: {error}") from None


def printable(text: str) -> str:
    """Spell out control characters, which would otherwise act on the reader's terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    return f'"{printable(text[:LONGEST_QUOTE])}{"..." if len(text) > LONGEST_QUOTE else ""}"'


def nearest(word: str, known: Collection[str], likeness: float = 0.6) -> str | None:
    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(word[:LONGEST_QUOTE].casefold(), spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def suggestion(word: str, known: Collection[str]) -> str:
    """A sentence to follow "there is no such thing": the nearest name, or else the first few."""
    if close := nearest(word, known):
        return f"Did you mean {quoted(close)}?"
    listed = ", ".join(list(known)[:MOST_CHOICES]) + (" and others" if len(known) > MOST_CHOICES else "")
    return f"Choose from {listed}."
