"""From the tags of an annotation scheme to our acts. The mappings are the files in data/tags/."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from domain.acts import Kind
from domain.world.errors import printable, quoted, suggestion
from domain.world.file import read_file
from trains.research.analysis.transcript import TranscriptError, folded

SCHEMES = ("iso", "swbd-damsl")
NOTHING = "none"


class Tags:
    def __init__(self, own: Iterable[str] = ()) -> None:
        """The user's `own` files outrank the built-in ones."""
        self._kinds: dict[str, list[Kind]] = {_key(NOTHING): []} | {_key(kind): [kind] for kind in Kind}
        for name in SCHEMES:
            self._kinds |= _mapping((files("trains_data") / "tags" / f"{name}.toml").read_text(encoding="utf-8"), name)
        for path in own:
            self._kinds |= _mapping(read_file(path), path)

    def read(self, cell: str) -> tuple[list[Kind], list[str]]:
        """The acts of one utterance, and those of its tags that are unknown."""
        kinds, unknown = [], []
        for tag in filter(None, map(str.strip, cell.split(";"))):
            # ISO may put a dimension before the function, and Switchboard further marks after the tag.
            forms = (tag, tag.rpartition(":")[2], re.sub(r"(?<=.)[\^(,*@].*", "", tag))
            found = next((self._kinds[key] for key in map(_key, forms) if key in self._kinds), None)
            kinds += found or []
            unknown += [tag] * (found is None)
        return kinds, unknown


def _key(tag: str) -> str:
    return re.sub("[_-]", "", folded(tag))


def _mapping(text: str, source: str) -> dict[str, list[Kind]]:
    """Each key is one of our acts, and its value the tags that carry it."""
    known: dict[str, list[Kind]] = {_key(kind): [kind] for kind in Kind} | {NOTHING: []}
    mapping: dict[str, list[Kind]] = {}
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TranscriptError(f"{printable(source)}: this is not TOML. {error}.") from None
    for act, value in table.items():
        tags = value if isinstance(value, list) else [value]
        if _key(act) not in known:
            fix = suggestion(act, [*map(str, Kind), NOTHING])
            raise TranscriptError(f"{printable(source)}: {quoted(act)} is not one of our acts. {fix}")
        if not all(isinstance(tag, str) for tag in tags):
            raise TranscriptError(f'{printable(source)}: {quoted(act)} needs a list of tags, such as ["qy", "q"].')
        for tag in tags:
            mapping[_key(tag)] = list(dict.fromkeys([*mapping.get(_key(tag), ()), *known[_key(act)]]))
    return mapping
