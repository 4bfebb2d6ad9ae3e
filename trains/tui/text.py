"""Text from the user or a world file, made fit to show."""

import unicodedata

# Controls and surrogates act on the terminal or fail to encode; the rest reverse or break the line.
UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
DIRECTION_OVERRIDES = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def visible(text: str) -> str:
    """Spell out control characters, which Textual would pass to the terminal. Newlines stay."""
    return "".join(repr(char)[1:-1] if _unsafe(char) else char for char in text)


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def _unsafe(char: str) -> bool:
    return char != "\n" and (unicodedata.category(char) in UNSAFE_CATEGORIES or char in DIRECTION_OVERRIDES)
