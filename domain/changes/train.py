"""One engine's train at one call of its journey, and the ways in which it can go on and come by cars."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from domain.binding.draft import Draft
from domain.notes import note
from domain.plan.edits import AddWork, ChangeStop, ChangeWork, DropStop, InsertStop, Refusal
from domain.plan.parts import Stop, Work
from domain.plan.projection import Call, count_of
from domain.plan.steps import WORK, Action
from domain.world import Cars
from domain.world.routes import route


class Train:
    def __init__(self, draft: Draft, engine: str, index: int | None = None) -> None:
        self.draft, self.engine, self.world = draft, engine, draft.world
        self.index = len(draft.view.calls[engine]) - 1 if index is None else index

    @property
    def index(self) -> int:
        """Its stop keeps its place, for cars that are added earlier can change the way there."""
        calls = self.draft.view.calls[self.engine]
        found = (n for n, call in enumerate(calls) if call.stop and call.stop == self._stop)
        return next(found, min(self._index, len(calls) - 1))

    @index.setter
    def index(self, index: int) -> None:
        calls = self.draft.view.calls[self.engine]
        self._index, self._stop = index, calls[index].stop if index < len(calls) else None

    @property
    def call(self) -> Call:
        return self.draft.view.calls[self.engine][self.index]

    @property
    def city(self) -> str:
        return self.call.city

    @property
    def at_end(self) -> bool:
        return self.call.toward is None

    def has(self, car: str | None, cargo: str | None) -> int:
        return count_of(self.call.train, car, cargo)

    def spare(self, car: str | None, cargo: str | None) -> int:
        """How many such cars stand loose here, and are wanted neither by later work nor by a delivery that is made."""
        made = [g for g in self.draft.plan.goals if g.made and (g.to, g.cargo) == (self.city, cargo)]
        kept = sum(goal.count for goal in made if isinstance(goal.count, int))
        yards = (self.call.yard, self.draft.view.timetable.yard(self.city))
        return max(0, min(count_of(yard, car, cargo) for yard in yards) - kept)

    def earlier(self) -> list["Train"]:
        """The same train at each call that it has made and that can still be changed, the latest first."""
        calls = self.draft.view.calls[self.engine]
        return [Train(self.draft, self.engine, n) for n in range(self.index - 1, -1, -1) if not calls[n].past]

    def work(self, action: Action | None = None, car: str | None = None) -> list[Work]:
        done = self.draft.plan.stop(self.call.stop).work if self.call.stop else ()
        return [work for work in done if action in (None, work.action) and car in (None, work.car)]

    def done(self, action: Action, car: str | None, cargo: str | None) -> int:
        ids = {work.id for work in self.work(action, car) if work.cargo == cargo}
        return sum(step.count for step in self.draft.view.flat.steps if step.part in ids)

    def stop(self) -> int:
        """The id of its stop here. A city that it only passed becomes one."""
        if self.call.stop:
            return self.call.stop
        calls, onward = self.draft.view.calls[self.engine], self.call.toward
        stop = Stop(self.engine, self.city)
        if onward and self.index and calls[self.index - 1].toward == onward:  # it cuts a leg in two
            leg = self.draft.plan.stop(onward)
            passed = {call.city for call in calls[: self.index + 1] if call.toward == onward}
            via = tuple(c for c in leg.via if c in passed - {self.city})
            stop = replace(stop, leave=leg.leave, avoid=leg.avoid, via=via)
            self.draft.make(ChangeStop(replace(leg, leave=0, via=tuple(c for c in leg.via if c not in passed))))
        return self.draft.make(InsertStop(stop, onward))

    def do(self, action: Action, car: str | None, cargo: str | None, count: int | None) -> None:
        last = next(iter(self.work()[-1:]), None)
        alike = last and (last.action, last.car, last.cargo) == (action, car, cargo)
        if last and alike and count and last.count and not self.draft.plan.has_begun(last):
            self.draft.make(ChangeWork(replace(last, count=last.count + count)))
            self.draft.mention(last.id)
        else:
            waits = [e.end for e in self.draft.view.timetable.events if last and e.step.part == last.id]
            start = max(waits, default=0) if last and last.action is Action.WAIT and action in WORK else 0
            self.draft.make(AddWork(self.stop(), Work(action, car, cargo, count, start)))

    def go(self, city: str, via: Sequence[str] = (), avoid: Sequence[str] = (), leave: float = 0) -> None:
        """If the journey already goes on to that city, the speaker is retelling it. Any other ending is replaced."""
        onward = self.draft.view.path(self.engine)[self.index :]
        there = onward.index(city) if city in onward else None
        if there is not None and set(via) <= set(onward[: there + 1]) and not set(avoid) & set(onward[1:there]):
            if leave and there and self.call.toward:
                self.stop()
                self.draft.make(ChangeStop(replace(self.draft.plan.stop(self.call.toward or 0), leave=leave)))
            self.index += there
            self.draft.mention(*filter(None, [self.call.stop]))
            return
        if route(self.world, (self.city, *via, city), avoid) is None:
            raise Refusal(note("no-route", origin=self.city, to=city))
        self._cut()
        self.leave_deliveries()
        self.draft.make(InsertStop(Stop(self.engine, city, leave=leave, via=tuple(via), avoid=tuple(avoid))))
        self.index = len(self.draft.view.calls[self.engine]) - 1

    def follow(self, stops: Sequence[Stop]) -> None:
        """Go on as another engine was to. The stops are made anew, so that they come after all that has been said."""
        for stop in stops:
            id = self.draft.make(InsertStop(replace(stop, engine=self.engine, work=(), tracks=(), planned=False)))
            for work in stop.work:
                self.draft.make(AddWork(id, work))

    def _cut(self) -> None:
        if self.at_end:
            return
        self.draft.leap = True
        kept = self.stop() if self.index or self.call.stop else None
        ids = [stop.id for stop in self.draft.plan.itinerary(self.engine)]
        for id in ids[ids.index(kept) + 1 if kept else 0 :]:
            self.draft.make(DropStop(id))

    def leave_deliveries(self) -> None:
        """Cargo that has been brought to where it is wanted is not hauled away again."""
        for cars in self.call.train if self.index else ():
            due = [g for g in self.draft.plan.goals if cars.cargo and (g.to, g.cargo) == (self.city, cars.cargo)]
            wanted = sum(g.count if isinstance(g.count, int) else cars.count for g in due)
            steps = (event.step for event in self.draft.view.timetable.events)
            gone = sum(s.count for s in steps if (s.action, s.at, s.cargo) == (Action.UNLOAD, self.city, cars.cargo))
            short = min(cars.count, wanted - gone - count_of(self.call.yard, cars.car, cars.cargo))
            if short > 0 and not self.work(Action.COUPLE, cars.car):
                self.do(Action.UNCOUPLE, cars.car, cars.cargo, short)

    def couple(self, car: str, cargo: str | None, count: int | None) -> None:
        if (there := self.spare(car, cargo)) < (count or 1):
            raise self.too_few(Cars(car, cargo, there))
        self.do(Action.COUPLE, car, cargo, count)

    def too_few(self, cars: Cars) -> Refusal:
        table = self.draft.view.timetable
        elsewhere = [c for c in self.world.city if c != self.city and count_of(table.yard(c), cars.car, cars.cargo)][:3]
        topic = "too-few-cars" if cars.count else "no-cars-here" if elsewhere else "no-cars"
        return Refusal(note(topic, cars=cars, city=self.city, elsewhere=elsewhere))

    def gather(self, car: str, count: int, toward: str | None = None, detour: bool = True) -> None:
        """Have this many empty cars: from here, from a call already made, or else from the least way round."""
        for train in (self, *self.earlier()):
            if (share := min(count - self.has(car, None), train.spare(car, None))) > 0:
                train.couple(car, None, share)
        if (missing := count - self.has(car, None)) > 0:
            table = self.draft.view.timetable
            yards = [c for c in self.world.city if c != self.city and count_of(table.yard(c), car, None) >= missing]
            if not yards or not detour:
                raise self.too_few(Cars(car, None, self.has(car, None)))
            self.seek(yards, toward)
            self.couple(car, None, missing)

    def seek(self, cities: Sequence[str], toward: str | None) -> None:
        """Go to one of some cities that the speaker did not name. Unless it is on the way, that is a leap."""
        city, way = (
            self.nearest(cities, toward),
            self.draft.view.way(self.engine, (self.city, toward)) if toward else None,
        )
        self.draft.leap |= way is None or city not in way.cities
        self.go(city)

    def nearest(self, cities: Sequence[str], toward: str | None = None) -> str:
        def hours(city: str) -> float:
            way = self.draft.view.way(self.engine, filter(None, (self.city, city, toward)))
            return way.hours if way else inf

        return min(cities, key=hours)

    def wanted(self, cargo: str | None) -> int:
        """How many more cars of a cargo the goals call for than the plan has filled, directly or for a factory."""
        uses = {cargo, *(factory.makes for _, factory in self.world.factories() if factory.takes == cargo)}
        needed = sum(goal.count for goal in self.draft.plan.goals if goal.cargo in uses and isinstance(goal.count, int))
        fills = [step for step in self.draft.view.flat.steps if step.action in (Action.LOAD, Action.MAKE)]
        return max(0, needed - sum(step.count for step in fills if step.cargo == cargo))
