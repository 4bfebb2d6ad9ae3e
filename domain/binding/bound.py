"""A command's arguments, as names and times. It counts those that are taken, so that none is dropped unseen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from domain.binding import engines, spoken_times
from domain.binding.draft import Draft
from domain.commands import Argument, Command
from domain.descriptions import Asked, Engines, Part, Period, Place, Span, Stock, Time, Value
from domain.notes import note
from domain.plan.edits import Refusal
from domain.plan.patterns import ALWAYS, Window
from domain.verbs import MANNERS, PLACES, VERBS
from domain.world import World

V = TypeVar("V")


def nth(things: Sequence[V], number: int) -> Sequence[V]:
    """From 1, and the last is -1. It is empty if there is no such one."""
    return things[number - 1 : number] if number > 0 else things[-1:]


def unused(argument: Argument) -> Refusal:
    return Refusal(note("unused", role=argument.role, argument=argument))


class Bound:
    """`command` is there to be looked at. Each method takes what it returns."""

    def __init__(self, draft: Draft, command: Command) -> None:
        self.draft = draft
        self.command = replace(command, arguments=tuple(_plainer(draft, command, a) for a in command.arguments))
        self._taken = {n for n, argument in enumerate(command.arguments) if argument.role in MANNERS}
        if command.verb != "fit":
            _check_cars(draft.world, command)

    def all(self, kind: type[V], *roles: str, most: int | None = None) -> tuple[V, ...]:
        found = {n: a.value for n, a in enumerate(self.command.arguments) if a.role in roles}
        fitting = [(n, value) for n, value in found.items() if isinstance(value, kind)][:most]
        self._taken.update(n for n, value in found.items() if any(value == taken for _, taken in fitting))
        return tuple(value for _, value in fitting)

    def values(self, *roles: str) -> tuple[Value, ...]:
        """Of whatever kind."""
        self.all(object, *roles)
        return tuple(argument.value for argument in self.command.arguments if argument.role in roles)

    def one(self, kind: type[V], *roles: str) -> V | None:
        return next(iter(self.all(kind, *roles, most=1)), None)

    def flag(self, *roles: str) -> bool:
        return bool(self.all(type(None), *roles))

    def asked(self, *roles: str) -> str | None:
        """The role whose value is wanted."""
        self.all(Asked, *roles)
        return next((a.role for a in self.command.arguments if a.role in roles and a.value == Asked()), None)

    def cities(self, *roles: str, engine: str | None = None, most: int | None = None) -> tuple[str, ...]:
        places = self.all(Place, *roles, most=most)
        if engine is None and any(place.kind == "home" for place in places):
            engine = next(iter(self.command.engines() or self.draft.focus.engines), None)
        home = self.draft.world.homes.get(engine or "")
        cities = [place.city or (home if place.kind == "home" else None) for place in places]
        if None in cities:
            raise Refusal(note("which-place"), asks=next(role for role in roles if self.command.has(role)))
        return tuple(filter(None, cities))

    def city(self, *roles: str) -> str | None:
        return next(iter(self.cities(*roles, most=1)), None)

    def engines(self, role: str = "engine") -> tuple[str, ...]:
        """The engines that are meant. None are, by "any engine" or "every engine"."""
        said = self.all(Engines, role)
        said = tuple(w for w in said if w.names or w.at or w.pick == "other") if self.command.engines(role) else said
        names = [name for wanted in said for name in engines.meant(self.draft, wanted)]
        if names:
            self.name_engines(role, tuple(dict.fromkeys(names)))
        return tuple(dict.fromkeys(names))

    def name_engines(self, role: str, names: tuple[str, ...]) -> None:
        """So that the command prints with names where it had descriptions."""
        named = [a.role == role and isinstance(a.value, Engines) and not a.value.names for a in self.command.arguments]
        arguments = (
            Argument(role, Engines(names)) if n else a for n, a in zip(named, self.command.arguments, strict=True)
        )
        self.command = replace(self.command, arguments=tuple(arguments))

    def said(self, role: str) -> Time | Span | None:
        said = self.one(Time, role) or self.one(Span, role)
        return self._dated(said) if isinstance(said, Time) else said

    def time(self, role: str, near: float | None = None) -> float | None:
        """An end is later than now, where a start may be now: so "midnight" is a different one for each."""
        said, now = self.said(role), self.draft.plan.now
        if said is None:
            return None
        if near is not None:
            found = (spoken_times.nearest(now, said, near), *[spoken_times.moment(now, said)] * (role == "start"))
            return min(found, key=lambda time: abs(time - near))
        return spoken_times.moment(now, said, None if role in ("start", "time", "earliest") else now)

    def hours(self, *roles: str) -> float | None:
        span = self.one(Span, *roles)
        return span.hours if span else None

    def shift(self) -> tuple[int, float]:
        """So many cars more, and hours later. Both may be negative."""
        cars, hours = 0, 0.0
        for role, sign in (("more", 1), ("less", -1)):
            cars += sign * sum(stock.number or 1 for stock in self.all(Stock, role))
            cars += sign * sum(wanted.count or 1 for wanted in self.all(Engines, role) if self.command.verb == "only")
            hours += sign * (self.hours(role) or 0)
        return cars, hours

    def windows(self) -> tuple[Window, ...]:
        """Starts and ends pair off, for "from 2 to 4 and from 6 to 8"."""
        now, daily = self.draft.plan.now, self.flag("daily")
        self.all(Time, "start", "until")
        self.all(Span, "start", "until", "hours")
        edges = [a for a in self.command.arguments if a.role in ("start", "until", "hours")]
        pairs: list[list[Time | Span | None]] = []
        for edge in edges if len(edges) > 2 else sorted(edges, key=lambda edge: edge.role != "start"):
            if isinstance(said := edge.value, Time | Span):
                if edge.role == "start" or not pairs or pairs[-1][1]:
                    pairs.append([None, None])
                pairs[-1][edge.role != "start"] = self._dated(said) if isinstance(said, Time) else said
        found = [spoken_times.window(now, opening, ending, daily) for opening, ending in pairs]
        periods = self.all(Period, "during")
        if found and periods:
            shift = self._into(periods[0], found[0].start or found[0].until or 0, all(_bare(pairs[0])))
            return tuple(
                replace(w, start=w.start and w.start + shift, until=w.until and w.until + shift) for w in found
            )
        found += [spoken_times.period(now, said, daily) for said in periods]
        if not found and daily:
            raise Refusal(note("which-hours"), asks="start")
        return tuple(found) or (ALWAYS,)

    def _into(self, period: Period, edge: float, bare: bool) -> float:
        """Beside a time, the part of the day only says which such hour is meant: so many hours later."""
        now = self.draft.plan.now
        for shift in (0, 12) if bare else (0,):
            if (edge + shift - period.start) % 24 <= period.until - period.start:
                return shift + 24 * bool(period.day and now % 24 and (edge + shift) // 24 == now // 24)
        raise unused(self.command.only("during").arguments[0])

    def _dated(self, said: Time) -> Time:
        """On the stroke of midnight, "tomorrow" is the day that has just begun, unless the line has a "today"."""
        days = [a.value.day for c in self.draft.line for a in c.arguments if isinstance(a.value, Time)]
        begun = said.day == "tomorrow" and self.draft.plan.now % 24 == 0 and "today" not in days
        return replace(said, day="today") if begun else said

    def hand_to(self, command: Command) -> "Bound":
        """For a command that is defined as another: that one answers for all the arguments."""
        self._taken = set(range(len(self.command.arguments)))
        return Bound(self.draft, command)

    def refuse(self, *roles: str) -> None:
        """For roles that mean nothing to this answer or edit, though they have been looked at."""
        for argument in self.command.only(*roles).arguments:
            raise unused(argument)

    def finish(self) -> None:
        for n, argument in enumerate(self.command.arguments):
            if n not in self._taken:
                raise unused(argument)


def _check_cars(world: World, command: Command) -> None:
    """A cargo goes in one kind of car, whether it is named with the cars or apart. A factory takes two kinds."""
    apart = [load.cargo for load in command.all(Stock, "with") if command.verb != "make"]
    for cars in command.all(Stock, "cars", "with"):
        for cargo in filter(None, [cars.cargo] if cars.cargo else apart):
            if cars.car not in (None, world.car_for[cargo]):
                raise Refusal(note("wrong-car", cargo=cargo, car=world.car_for[cargo], said=cars.car))


def _bare(pair: list[Time | Span | None]) -> list[bool]:
    return [isinstance(said, Time) and said.period == 12 for said in pair if said]


def _plainer(draft: Draft, command: Command, argument: Argument) -> Argument:
    """In the role that its kind of value belongs to: "before 5" is a deadline, and "order 2" is no kind of car."""
    role, value = argument.role, argument.value
    allowed = VERBS[command.verb].roles.get(command.mood, ())
    if role in ("before", "after") and isinstance(value, Time):
        proper = (
            "by" if role == "before" else "start" if command.mood == "do" and command.verb != "deliver" else "earliest"
        )
        return replace(argument, role=proper) if proper in allowed else argument
    if role != "cars" or not isinstance(value, Part) or value.noun == "plan":
        return _pointed(draft, argument)
    if "ref" in allowed:
        return replace(argument, role="ref")
    goals = draft.plan.goals
    for goal in nth(goals, value.number) if value.noun == "order" and value.number else ():
        if sum((other.cargo, other.car) == (goal.cargo, goal.car) for other in goals) == 1:
            return replace(argument, value=Stock(goal.car, goal.cargo, definite=True))
    return argument


def _pointed(draft: Draft, argument: Argument) -> Argument:
    """With the city in place of "there" or "the factory", where that is plain."""
    place, world = argument.value, draft.world
    if not isinstance(place, Place) or place.city or place.kind == "home":
        return argument
    if place.kind == "there":
        return replace(argument, value=Place(draft.focus.city)) if draft.focus.city else argument
    made = [(city, f) for city, f in world.factories() if place.cargo in (None, f.makes)]
    made = made or [(city, f) for city, f in world.factories() if place.cargo == f.takes]
    stored = [c.name for c in world.cities if c.warehouses and place.cargo in (None, *c.warehouses)]
    cities = list(dict.fromkeys([city for city, _ in made] if place.kind == "factory" else stored))
    cities = cities or list(world.sources(place.cargo or ""))
    wanted = {city for goal in draft.plan.goals for city in world.sources(goal.cargo or "")}
    cities = cities if len(cities) == 1 else [city for city in cities if city in wanted]
    if len(cities) != 1:
        return argument
    return replace(argument, value=Place(cities[0]) if argument.role in PLACES else replace(place, city=cities[0]))
