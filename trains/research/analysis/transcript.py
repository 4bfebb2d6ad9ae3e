"""A transcript's file: the reader for its suffix, and what must be known before the first utterance is reported."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from domain.world.errors import printable, quoted
from trains.research.analysis import columnar, speeches
from trains.research.analysis.line import Line, TranscriptError, folded

__all__ = ["Transcript", "TranscriptError", "Warn"]
Warn = Callable[[str], None]


class Transcript:
    """It is read through once here, so that every fault is found before anything is reported."""

    def __init__(self, path: str, warn: Warn, columns: dict[str, str] | list[str], tiers: Sequence[str] = ()) -> None:
        self.path, self.columns, self.tiers = path, columns, tiers
        self.count, self.tagged, self.linked = 0, False, False
        self.casts: list[tuple[str, ...]] = []  # each dialogue's speakers, as they are first spelt
        for _, lines in groupby(self.lines(warn), attrgetter("dialogue")):
            spellings = dict[str, None]()
            for line in lines:
                self.count, spellings[line.speaker] = self.count + 1, None
                self.tagged |= line.act is not None
                self.linked |= line.reply_to is not None
            first = {folded(name): name for name in reversed(spellings)}
            self.casts.append(tuple(dict.fromkeys(first[folded(name)] for name in spellings)))
        if not self.count:
            raise TranscriptError(f"{printable(path)}: no utterance was found.")

    def lines(self, warn: Warn = lambda _: None) -> Iterator[Line]:
        try:
            yield from self._reader(os.path.splitext(self.path)[1].lower(), warn)
        except UnicodeError:
            fix = 'Save it again as UTF-8, or from a spreadsheet as "CSV UTF-8".'
            raise TranscriptError(f"{printable(self.path)}: this is not UTF-8 text. {fix}") from None
        except TranscriptError as error:
            raise TranscriptError(f"{printable(self.path)}: {error}") from None

    def _reader(self, suffix: str, warn: Warn) -> Iterator[Line]:
        path, columns = self.path, self.columns
        if not os.path.isfile(path):
            raise TranscriptError("there is no such file. Name one that is on disk, since it is read twice.")
        if (self.tiers and suffix != ".eaf") or (columns and suffix in (".vtt", ".eaf", ".cha")):
            raise TranscriptError("--tier is only for ELAN, and --columns for tables and JSON lines.")
        if suffix == ".eaf":
            return speeches.read_elan(path, self.tiers, warn)
        if suffix in (".vtt", ".cha"):
            return speeches.read_vtt(path) if suffix == ".vtt" else speeches.read_chat(path)
        if suffix in (".jsonl", ".ndjson", ".json"):
            if isinstance(columns, list):
                raise TranscriptError("JSON has keys, and no order. Write --columns speaker=KEY,text=KEY.")
            return columnar.read_json_lines(path, columns)
        if layout := columnar.layout(path, columns):
            return columnar.read_table(path, *layout)
        if isinstance(columns, dict) and (columns or suffix in (".csv", ".tsv")):
            wanted = ", ".join(
                quoted(name) for name in ({"speaker": "speaker", "text": "text"} | columns).values() if name
            )
            raise TranscriptError(f"no heading has all of {wanted}. {columnar.FIX}")
        return speeches.read_plain(path)
