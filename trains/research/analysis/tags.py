"""From the tags of an annotation scheme to our acts. The mappings are the files in data/tags/."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files

from domain.world.errors import printable, quoted, suggestion
from domain.world.file import read_file
from trains.research.analysis.line import TranscriptError, folded
from trains.research.analysis.overhearing import MOVES, Move

SCHEMES = ("iso", "swbd-damsl", "mrda", "map-task")
# ISO's dependences, qualifiers and relations, and Switchboard's quotations and marks of faulty transcription.
ASIDES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|[*@]")


def _key(tag: str) -> str:
    return re.sub("[_-]", "", folded(tag))


OURS: dict[str, list[Move]] = {_key(name): [move] for name, move in MOVES.items()} | {"none": []}


class Tags:
    def __init__(self, own: Iterable[str] = ()) -> None:
        """The user's `own` files outrank the built-in ones."""
        self._moves, self.read = dict(OURS), lru_cache(4096)(self._read)
        for name in SCHEMES:
            self._moves |= _mapping((files("trains_data") / "tags" / f"{name}.toml").read_text(encoding="utf-8"), name)
        for path in own:
            self._moves |= _mapping(read_file(path), path)

    def _read(self, cell: str) -> tuple[tuple[Move, ...], list[str]]:
        """The acts of one utterance, and those of its tags that are unknown."""
        moves, unknown = [], []
        for tag in filter(None, map(str.strip, re.split(r";(?![^(\[{]{0,80}[)\]}])", cell))):
            whole = self._moves.get(_key(tag))
            found = [whole] if whole is not None else list(map(self._find, re.split("[,|]", ASIDES.sub("", tag))))
            moves += [move for each in found for move in each or ()]
            unknown += [tag] * (None in found)
        return tuple(moves), unknown

    def _find(self, tag: str) -> list[Move] | None:
        """Without ISO's dimension, and with the first of Switchboard's suffixes that makes a tag of its own."""
        base, *suffixes = re.split(r"(?<=.)(?=\^)", _key(tag.rpartition(":")[2]))
        return next((self._moves[base + end] for end in (*suffixes, "") if base + end in self._moves), None)


def _mapping(text: str, source: str) -> dict[str, list[Move]]:
    """Each key is one of our acts, and its value the tags that carry it."""
    mapping: dict[str, list[Move]] = {}
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TranscriptError(f"{printable(source)}: this is not TOML. {error}.") from None
    for act, value in table.items():
        tags = value if isinstance(value, list) else [value]
        if _key(act) not in OURS:
            fix = suggestion(act, [*map(str, MOVES), "none"])
            raise TranscriptError(f"{printable(source)}: {quoted(act)} is not one of our acts. {fix}")
        if not all(isinstance(tag, str) for tag in tags):
            raise TranscriptError(f'{printable(source)}: {quoted(act)} needs a list of tags, such as ["qy", "q"].')
        for tag in tags:
            mapping[_key(tag)] = list(dict.fromkeys([*mapping.get(_key(tag), ()), *OURS[_key(act)]]))
    return mapping
