"""`trains world`: check, show and start worlds."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import click

from domain.world import City, World
from domain.world.checks import oddities
from domain.world.file import built_in_worlds, dump_world, load_world, read_file
from domain.world.importing import import_tracks

IMPORT_PREFACE = """\
# The cities and tracks come from a spreadsheet. The rules, the cargo and the first city's stock
# are placeholders: put in your own, then run "trains world check" on this file.
"""


@click.group("world", epilog=f"Built-in worlds: {', '.join(built_in_worlds())}.")
def command() -> None:
    """Check, show and start railways of your own."""


@command.command()
@click.argument("name_or_file")
def check(name_or_file: str) -> None:
    """Say whether a world can be used, and if not, what to fix."""
    world = load_world(name_or_file)
    click.echo(f"{world.name} is ready to use: {_size(world)}.")
    _warn(world)


@command.command()
@click.argument("name_or_file", default="trains93")
@click.option("--toml", is_flag=True, help="Print it as a world file, to copy and change.")
def show(name_or_file: str, toml: bool) -> None:
    """Describe a world (by default, trains93)."""
    world = load_world(name_or_file)
    click.echo(dump_world(world).rstrip() if toml else "\n".join(_description(world)))


@command.command()
@click.argument("file")
def new(file: str) -> None:
    """Write a small, commented world to start from."""
    _create(file, (files("trains_data") / "worlds" / "templates" / "starter.toml").read_text(encoding="utf-8"))
    click.echo(f'Wrote {file}. Edit it, then test it with "trains world check".')


@command.command("import")
@click.argument("csv")
@click.argument("file", required=False)
@click.option("--name", help="The world's name. By default, that of the CSV.")
def import_(csv: str, file: str | None, name: str | None) -> None:
    """Make a world from a spreadsheet's CSV of tracks.

    Each row has two cities and the hours between them. The world is written to FILE, or else printed.
    """
    imported = import_tracks(read_file(csv), name or Path(csv).stem[:40], source=csv)
    text = IMPORT_PREFACE + dump_world(imported.world)
    if file is None:
        click.echo(text, nl=False)
    else:
        _create(file, text)
        click.echo(f"Wrote {file}: {_size(imported.world)}. Edit it to put in your own engines, cars and cargo.")
    for note in imported.notes:
        click.echo(f"Note: {note}", err=True)
    _warn(imported.world)


def _create(path: str, text: str) -> None:
    try:
        with open(path, "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise click.ClickException(f"{path} already exists, and was left as it is. Choose another name.") from None
    except FileNotFoundError:
        raise click.ClickException(f"{path}: there is no such folder. Create it first.") from None


def _warn(world: World) -> None:
    for oddity in oddities(world):
        click.echo(f"Warning: {oddity}", err=True)


def _description(world: World) -> Iterator[str]:
    yield f"{world.name}: {_size(world)}"
    yield "\nCities"
    yield from _columns([(city.name, "; ".join(_contents(city))) for city in world.cities])
    yield "\nTracks"
    yield from _columns([(f"{track.a} to {track.b}", _some(track.hours, "hour")) for track in world.tracks])
    yield "\nCargo"
    yield from _columns(
        [
            (c.name, f"by {c.car}" + (f"; also called {', '.join(c.aliases)}" if c.aliases else ""))
            for c in world.cargoes
        ]
    )
    yield "\nRules"
    yield f"  Work starts at {int(world.start):02}:{int(world.start % 1 * 60):02}."
    yield f"  An engine pulls at most {_some(world.max_loaded_cars, 'loaded car')}."
    yield f"  Loading takes {_some(world.load_hours, 'hour')}, and unloading {_some(world.unload_hours, 'hour')}."


def _contents(city: City) -> Iterator[str]:
    if city.engines:
        yield f"{'engine' if len(city.engines) == 1 else 'engines'} {', '.join(city.engines)}"
    for cars in city.cars:
        # The plural of a world's own word is not known here.
        yield f"{cars.count} x {cars.car}" + (f" of {cars.cargo}" if cars.cargo else "")
    for cargo in city.warehouses:
        yield f"warehouse of {cargo}"
    for factory in city.factories:
        yield f"factory turns {factory.takes} into {factory.makes} in {_some(factory.hours, 'hour')}"


def _columns(rows: list[tuple[str, str]]) -> list[str]:
    from nlg.tabulation import aligned

    return aligned([("", *row) for row in rows])


def _size(world: World) -> str:
    cars = sum(cars.count for city in world.cities for cars in city.cars)
    counts = (_some(len(world.tracks), "track"), _some(len(world.homes), "engine"), _some(cars, "car"))
    return f"{len(world.cities)} cities, {', '.join(counts)}"


def _some(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"
