"""Make a world from a spreadsheet's CSV of tracks."""

import itertools
import re
from dataclasses import dataclass, replace

from domain.world import fields
from domain.world.checks import check_world
from domain.world.durations import travel_hours
from domain.world.errors import WorldError, quoted, within
from domain.world.railway import Cargo, Cars, City, Track, World
from domain.world.sheet import FAILED_FORMULA, HEADING_FIX, HOURS, MINUTES, Row, Sheet, read_sheet


@dataclass(frozen=True)
class Imported:
    """A world, with a note of everything that was skipped or assumed on the way."""

    world: World
    notes: tuple[str, ...]


def import_tracks(text: str, name: str, source: str = "tracks") -> Imported:
    """The first city gets a token engine, cars and cargo, so that the world can be tried at once."""
    with within("name"):
        name = fields.name(name)
    with within(source):
        reader = _TrackReader(read_sheet(text))
        reader.read()
        world = _stocked(name, list(reader.cities.values()), tuple(track for track, _ in reader.tracks.values()))
        check_world(world)
    return Imported(world, tuple(dict.fromkeys(reader.notes)))


class _TrackReader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.cities: dict[str, str] = {}
        self.tracks: dict[frozenset[str], tuple[Track, int]] = {}
        self.notes: list[str] = []

    def read(self) -> None:
        sheet = self.sheet
        skipped = list(sheet.titles)
        for row in sheet.body:
            if self._is_remark(row):
                skipped.append(row)
            elif sheet.heading is None or row.cells != sheet.heading.cells:
                with within(f"line {row.line}"):
                    self._add(row)
        if not self.tracks:
            raise WorldError("no tracks were found under the heading. Add a row for each, such as Avon,Bath,4.")
        for row in skipped:
            self._refuse_broken_track(row)
            self.notes.append(f"Line {row.line} is not a track and was skipped: {row.text}.")
        if sheet.heading:
            self._refuse_broken_track(sheet.heading)
        if not sheet.heading or sheet.time not in sheet.heading.mentions(f"{HOURS}|{MINUTES}"):
            self._assume_hours(skipped)

    def _assume_hours(self, remarks: list[Row]) -> None:
        for row in remarks:
            if row.mentions(MINUTES):
                raise WorldError(
                    f"line {row.line}: {row.text} speaks of minutes, but no heading gives the unit. "
                    'Head the columns "from", "to" and either "minutes" or "hours".'
                )
        self.notes.append("No heading gives the unit, so plain numbers were read as hours.")
        if heading := self.sheet.heading:
            self.notes.append(f"Line {heading.line} was taken as the heading: {heading.text}.")

    def _is_remark(self, row: Row) -> bool:
        first = row.cells[row.filled[0]].casefold()
        is_total = first.rstrip(":") in ("total", "grand total", "sum") and not all(map(row.cell, self.sheet.ends))
        is_lone_time = row.filled == [self.sheet.time] and row is not self.sheet.body[-1]
        return row.is_comment or is_total or (len(row.filled) == 1 and not is_lone_time)

    def _refuse_broken_track(self, row: Row) -> None:
        """A row that was passed over must not be a track with a slip in it."""
        first = row.cells[row.filled[0]]
        # A row saved with another separator is one cell.
        pieces = first.translate(str.maketrans(";\t|", ",,,")).split(",")
        named = [*map(row.cell, self.sheet.ends), *(pieces if len(pieces) > 2 else ())]
        if not row.is_comment and any(fields.as_typed(cell) in self.cities for cell in named):
            raise WorldError(
                f"line {row.line}: {row.text} names a city but is not a whole track. "
                "Give it two cities and the hours, laid out like the other rows, or remove it."
            )

    def _add(self, row: Row) -> None:
        self._check_width(row)
        if not all(map(row.cell, (*self.sheet.ends, self.sheet.time))):
            raise WorldError(f"{row.text} is not a whole track. Fill in two cities and the hours.")
        a, b = (self._city(row.cell(column)) for column in self.sheet.ends)
        if a == b:
            raise WorldError(f"both ends are {a}. Name two different cities.")
        cell = row.cell(self.sheet.time)
        with within(quoted(cell)):
            track = Track(a, b, travel_hours(cell, self.sheet.in_minutes))
        earlier, line = self.tracks.setdefault(frozenset((a, b)), (track, row.line))
        if earlier.hours != track.hours:
            raise WorldError(
                f"{a} to {b} takes {track.hours:g} hours here and {earlier.hours:g} on line {line}. "
                "A track takes the same time both ways, so keep one."
            )
        if line != row.line:
            self.notes.append(f"Line {row.line} repeats the track on line {line}, which runs both ways.")

    def _check_width(self, row: Row) -> None:
        """An unquoted 1,5 between commas splits in two, and would be read as 1."""
        sheet = self.sheet
        model = sheet.heading or sheet.body[0]
        whole, rest = row.cell(sheet.time), row.cell(sheet.time + 1)
        spills = row.filled[-1] > model.filled[-1]
        longer = spills or len(row.cells) > len(model.cells)
        if longer and sheet.separator == "," and whole.isdigit() and rest.isdigit():
            raise WorldError(f"{quoted(f'{whole},{rest}')} is split by its comma. Write decimals with a point.")
        if spills:
            raise WorldError(
                f"{row.text} has more cells than line {model.line}. Quote any comma in a name. {HEADING_FIX}"
            )

    def _city(self, cell: str) -> str:
        if re.fullmatch(FAILED_FORMULA, cell):
            raise WorldError(f"{quoted(cell)} is a formula that failed. Put the city's name there.")
        name = fields.name(cell)
        first = self.cities.setdefault(fields.as_typed(name), name)
        if first != name:
            self.notes.append(f"{quoted(name)} was read as {quoted(first)}.")
        return first


def _stocked(name: str, names: list[str], tracks: tuple[Track, ...]) -> World:
    taken = set(map(fields.as_typed, names))
    engine = next(f"E{number}" for number in itertools.count(1) if f"e{number}" not in taken)
    first, *others = map(City, names)
    depot = replace(first, engines=(engine,), cars=(Cars("boxcar", None, 3),), warehouses=("goods",))
    cargoes = (Cargo("goods", "boxcar"),)
    return World(name, (depot, *others), tracks, cargoes, max_loaded_cars=3, load_hours=1, unload_hours=1)
