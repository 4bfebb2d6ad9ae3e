"""World files: one railway in TOML. The format is described in docs/worlds.md."""

import os
import re
import tomllib
from importlib.resources import files

from domain.world import fields
from domain.world.checks import check_world
from domain.world.dump import dump_world
from domain.world.errors import WorldError, printable, quoted, suggestion, within
from domain.world.fields import Table
from domain.world.limits import MAX_FILE_CHARACTERS
from domain.world.railway import Cargo, Cars, City, Factory, Track, World

__all__ = ["WorldError", "built_in_worlds", "dump_world", "load_world", "parse_world", "read_file"]

NOT_TEXT = "this is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, as CSV UTF-8)."
TOO_LARGE = f"this is too large. The limit is {MAX_FILE_CHARACTERS:,} characters."

# The usual slips, each known by the look of the line that TOML stops at.
SYNTAX_FIXES = (
    (r"^```", "Remove the lines of backticks."),
    (r"[\xa0\u200b\u202f\ufeff]", "It has an invisible character. Type the line again with ordinary spaces."),
    (r"[\u2018\u2019\u201c\u201d]", 'Use straight quotes (").'),
    (r"=\s*\d+,\d", "Write decimals with a point, as in 1.5."),
    (r"hours\s*=\s*\d+:\d", "Write hours as a number, as in 1.5."),
    (r"start\s*=\s*\d+:\d", 'Put the time in quotes, as in "06:30".'),
    (r"^\[cities\.[^\"']*[^A-Za-z0-9_\"'\]-][^\"']*\]", 'Put the name in quotes, as in [cities."New Town"].'),
    (r"^\{.*\},?$", "Check its quotes and commas, and that the line above ends with a comma."),
    (r"", "Check the quotes, commas and brackets here and on the line above."),
)


def built_in_worlds() -> tuple[str, ...]:
    names = (entry.name for entry in (files("trains_data") / "worlds").iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


def load_world(name_or_path: str) -> World:
    """A built-in world, or else a file. "./trains93" names a file even though "trains93" is built in."""
    name = re.sub(r"[ _-]", "", name_or_path.casefold())
    if name in built_in_worlds():
        return parse_world((files("trains_data") / "worlds" / f"{name}.toml").read_text(encoding="utf-8"), name)
    path = os.path.expanduser(name_or_path)
    if not os.path.lexists(path) and re.fullmatch(r"[\w -]*", path):
        local = [f"{path}.toml"] if os.path.isfile(f"{path}.toml") else []
        fix = suggestion(path, local or built_in_worlds())
        raise WorldError(f"{quoted(path)} is neither a built-in world nor a file. {fix}")
    return parse_world(read_file(path), name_or_path)


def read_file(path: str) -> str:
    """The text of a user's file, up to the size limit."""
    with within(path):
        if os.path.isdir(path):
            raise WorldError("this is a folder. Name a file inside it.")
        try:
            with open(path, encoding="utf-8-sig") as file:
                text = file.read(MAX_FILE_CHARACTERS + 1)
        except UnicodeDecodeError:
            raise WorldError(NOT_TEXT) from None
        except (FileNotFoundError, ValueError):
            raise WorldError("there is no such file. Check the name and the folder.") from None
        except OSError as error:
            raise WorldError(f"this can't be read ({error.strerror}).") from None
        if "\0" in text:
            raise WorldError(NOT_TEXT)
        if len(text) > MAX_FILE_CHARACTERS:
            raise WorldError(TOO_LARGE)
    return text


def parse_world(text: str, source: str = "world") -> World:
    """Read and check a world. `source` names the text in error messages."""
    with within(source):
        top = Table(_toml(text), ("name", "tracks", "rules", "cargo", "cities"), ("start", "aliases"))
        max_loaded_cars, load_hours, unload_hours = top.one("rules", _rules)
        world = World(
            cargoes=top.named("cargo", _cargo),
            cities=top.named("cities", _city),
            name=top.one("name", fields.name),
            tracks=top.many("tracks", _track),
            max_loaded_cars=max_loaded_cars,
            load_hours=load_hours,
            unload_hours=unload_hours,
            start=top.one("start", fields.time_of_day) if "start" in top else 0,
            aliases=top.named("aliases", _aliases) if "aliases" in top else (),
        )
        check_world(world)
    return world


def _toml(text: str) -> object:
    if len(text) > MAX_FILE_CHARACTERS:
        raise WorldError(TOO_LARGE)
    # tomllib needs time and memory that grow with the square of a dotted key's length.
    if re.search(r"^[^#=.\n]*(\.[^#=.\n]*){100}", text, re.MULTILINE):
        raise WorldError("a key has a hundred parts or more. Take out its dots.")
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from None
    except (RecursionError, ValueError):
        raise WorldError("a value is nested too deeply or has too many digits. Simplify it.") from None
    if not table:
        raise WorldError('this is empty. "trains world new FILE" writes a world to start from.')
    return table


def _syntax_error(message: str, text: str) -> WorldError:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message)
    lines = text.split("\n")
    number = int(found[2]) if found else len(text.rstrip().split("\n"))
    line = lines[number - 1].strip(" \t\r")[:200]
    if re.search("twice|overwrite|Duplicate", message):
        return WorldError(f"line {number}: {quoted(line)} repeats a name or a key. Merge the two, or rename one.")
    fix = next(fix for pattern, fix in SYNTAX_FIXES if re.search(pattern, line))
    reason = printable((found[1] if found else message)[:100])
    return WorldError(f"line {number}: {quoted(line)} is not valid TOML ({reason}). {fix}")


def _rules(value: object) -> tuple[int, float, float]:
    rules = Table(value, ("max_loaded_cars", "load_hours", "unload_hours"))
    most = rules.one("max_loaded_cars", fields.count)
    return most, rules.one("load_hours", fields.hours), rules.one("unload_hours", fields.hours)


def _track(value: object) -> Track:
    track = Table(value, ("between", "hours"))
    ends = track.many("between", fields.name)
    if len(ends) != 2:
        raise WorldError(f"between: a track joins two cities, not {len(ends)}. Give each pair an entry of its own.")
    return Track(ends[0], ends[1], track.one("hours", fields.hours))


def _cargo(name: str, value: object) -> Cargo:
    cargo = Table(value, ("car",), ("aliases",))
    return Cargo(name, cargo.one("car", fields.name), cargo.many("aliases", fields.name))


def _city(name: str, value: object) -> City:
    city = Table(value, (), ("engines", "cars", "warehouses", "factories", "aliases"))
    return City(
        name,
        city.many("engines", fields.name),
        city.many("cars", _cars),
        city.many("warehouses", fields.name),
        city.many("factories", _factory),
        city.many("aliases", fields.name),
    )


def _aliases(name: str, value: object) -> tuple[str, tuple[str, ...]]:
    return name, Table({"aliases": value}, ("aliases",)).many("aliases", fields.name)


def _cars(value: object) -> Cars:
    cars = Table(value, ("car", "count"), ("cargo",))
    cargo = cars.one("cargo", fields.name) if "cargo" in cars else None
    return Cars(cars.one("car", fields.name), cargo, cars.one("count", fields.count))


def _factory(value: object) -> Factory:
    factory = Table(value, ("takes", "makes", "hours"))
    takes, makes = factory.one("takes", fields.name), factory.one("makes", fields.name)
    return Factory(takes, makes, factory.one("hours", fields.hours))
