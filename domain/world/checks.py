"""Whether the parts of a world fit together."""

from collections import Counter
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter

from domain.world import limits
from domain.world.errors import WorldError, nearest, quoted, suggestion, within
from domain.world.fields import as_typed
from domain.world.railway import City, World
from domain.world.routes import routes_from

# Close enough for "boxcars" and "boxcar", but not for "flatcar" and "boxcar".
SAME_WORD = 0.85


def check_world(world: World) -> None:
    """Raise WorldError at the first fault. Each check relies on those before it."""
    _check_size(world)
    _check_names(world)
    _check_tracks(world)
    for city in world.cities:
        with within(f"cities.{city.name}"):
            _check_stock(world, city)
            _check_industry(world, city)
    _check_chains(world)
    _check_sources(world)


def oddities(world: World) -> Iterator[str]:
    """What is allowed but probably not meant."""
    reach = max((routes_from(world, home) for home in world.homes.values()), key=len)
    if cut_off := [name for name in world.city if name not in reach]:
        yield f"No track leads from {next(iter(reach))} to {', '.join(cut_off)}."
    standing = {cars.car for city in world.cities for cars in city.cars}
    for kind in world.car_kinds:
        carried = [cargo for cargo, car in world.car_for.items() if car == kind]
        if not carried:
            yield f"No cargo travels in a car of the kind {quoted(kind)}."
        elif kind not in standing:
            yield f"No city has a car of the kind {quoted(kind)}, so nothing can carry {' or '.join(carried)}."


def _check_size(world: World) -> None:
    engines = sum(len(city.engines) for city in world.cities)
    limits.at_most(limits.MAX_CITIES, len(world.cities), "cities")
    limits.at_most(limits.MAX_TRACKS, len(world.tracks), "tracks")
    limits.at_most(limits.MAX_ENGINES, engines, "engines")
    limits.at_most(limits.MAX_CARS, sum(cars.count for city in world.cities for cars in city.cars), "cars")
    limits.at_most(limits.MAX_CARGOES, len(world.cargoes), "kinds of cargo")
    for present, thing, fix in (
        (world.cities, "city", "a heading such as [cities.Avon] for each"),
        (world.tracks, "track", '{ between = ["Avon", "Bath"], hours = 4 } or the like to tracks'),
        (world.cargoes, "cargo", 'coal = { car = "hopper" } or the like under [cargo]'),
        (engines, "engine", 'engines = ["E1"] to a city'),
    ):
        if not present:
            raise WorldError(f"there is no {thing}. Add {fix}.")


def _check_names(world: World) -> None:
    """A typed name must mean one thing."""
    named = [(city.name, f"the city {quoted(city.name)}") for city in world.cities]
    named += [(e, f"the engine {quoted(e)} in {city.name}") for city in world.cities for e in city.engines]
    named += [(kind, f"the car kind {quoted(kind)}") for kind in world.car_kinds]
    named += [(cargo.name, f"the cargo {quoted(cargo.name)}") for cargo in world.cargoes]
    for name, _ in world.aliases:
        with within("aliases"):
            _check_known(name, dict.fromkeys((*world.homes, *world.car_kinds)), "engines and kinds of car")
    own = [(cargo.name, cargo.aliases) for cargo in world.cargoes] + [(c.name, c.aliases) for c in world.cities]
    for name, given in (*own, *world.aliases):
        limits.at_most(limits.MAX_ALIASES, len(given), f"aliases for {name}")
        # One thing may be spelt several ways.
        aliases = {as_typed(alias): alias for alias in given if as_typed(alias) != as_typed(name)}
        named += [(alias, f"the alias {quoted(alias)} of {name}") for alias in aliases.values()]
    seen: dict[str, str] = {}
    for name, thing in named:
        earlier = seen.get(as_typed(name))
        if earlier == thing:
            raise WorldError(f"{thing} is listed twice. Remove or rename one.")
        if earlier:
            raise WorldError(f"{earlier} and {thing} can't be told apart when typed. Rename one.")
        seen[as_typed(name)] = thing


def _check_tracks(world: World) -> None:
    seen: dict[frozenset[str], int] = {}
    for number, track in enumerate(world.tracks, 1):
        with within(f"tracks, entry {number}"):
            for end in (track.a, track.b):
                _check_known(end, world.city, "cities")
            if track.a == track.b:
                raise WorldError(f"both ends are {track.a}. Name two different cities.")
            first = seen.setdefault(frozenset((track.a, track.b)), number)
            if first != number:
                raise WorldError(
                    f"entry {first} already joins {track.a} and {track.b}. A track runs both ways, so remove one."
                )


def _check_stock(world: World, city: City) -> None:
    seen: dict[tuple[str, str | None], int] = {}
    used = world.car_for.values()
    for number, cars in enumerate(city.cars, 1):
        with within(f"cars, entry {number}"):
            if cars.car not in used and (close := nearest(cars.car, used, SAME_WORD)):
                raise WorldError(f"{quoted(cars.car)} is {quoted(close)} under [cargo]. Spell them the same way.")
            if cars.cargo is not None:
                _check_known(cars.cargo, world.car_for, "cargo")
                if cars.car != (right := world.car_for[cars.cargo]):
                    raise WorldError(f"{quoted(cars.car)} can't hold {cars.cargo}. Write car = {quoted(right)}.")
            first = seen.setdefault((cars.car, cars.cargo), number)
            if first != number:
                raise WorldError(f"entry {first} lists the same cars. Give their total in one entry.")


def _check_industry(world: World, city: City) -> None:
    with within("warehouses"):
        for cargo, times in Counter(city.warehouses).items():
            _check_known(cargo, world.car_for, "cargo")
            if times > 1:
                raise WorldError(f"{quoted(cargo)} is listed twice. A warehouse never runs out, so remove one.")
    for number, factory in enumerate(city.factories, 1):
        with within(f"factories, entry {number}"):
            _check_known(factory.takes, world.car_for, "cargo")
            _check_known(factory.makes, world.car_for, "cargo")
            # A step names a factory by its city and its product.
            if any(other.makes == factory.makes for other in city.factories[: number - 1]):
                raise WorldError(f"this city already makes {factory.makes}. Keep one factory for each product.")


def _check_chains(world: World) -> None:
    chains: TopologicalSorter[str] = TopologicalSorter()
    for _, factory in world.factories():
        chains.add(factory.makes, factory.takes)
    try:
        chains.prepare()
    except CycleError as error:
        circle = error.args[1]
        city = next(city for city, factory in world.factories(circle[1]) if factory.takes == circle[0])
        raise WorldError(
            f"cities.{city}: factories: {circle[0]} would be made from itself ({' -> '.join(circle)}). "
            "Change or remove a factory in that circle."
        ) from None


def _check_sources(world: World) -> None:
    # With no circles, every chain of factories starts at a cargo that this check covers.
    loaded = {cars.cargo for city in world.cities for cars in city.cars}
    for cargo in world.car_for:
        if not world.sources(cargo) and cargo not in loaded:
            raise WorldError(
                f"cargo.{cargo}: nothing supplies it. Add warehouses = [{quoted(cargo)}] to a city, "
                "or a factory that makes it, or cars that start loaded with it."
            )


def _check_known(name: str, known: Collection[str], section: str) -> None:
    if name not in known:
        raise WorldError(
            f"{quoted(name)} is not under [{section}]. {suggestion(name, known)} If it is new, add it there."
        )
