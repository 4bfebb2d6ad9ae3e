"""One engine's train at one stop of its journey, and the ways in which it can come by cars and cargo."""

from dataclasses import replace
from math import inf

from domain.notes import note
from domain.plan.steps import Action, Step
from domain.recognition.draft import Draft, Refusal, count_of
from domain.world import Cars


class Train:
    def __init__(self, draft: Draft, engine: str, stop: int) -> None:
        self.draft, self.engine, self.stop, self.world = draft, engine, stop, draft.world
        self.fills_yard = False  # loose cars are filled where they stand, because a later order picks them up

    @property
    def city(self) -> str:
        return self.draft.stops(self.engine)[self.stop]

    @property
    def cars(self) -> tuple[Cars, ...]:
        return self.draft.train(self.engine, self.stop)

    def has(self, car: str | None, cargo: str | None) -> int:
        return count_of(self.cars, car, cargo)

    def spare(self, car: str | None, cargo: str | None) -> int:
        return self.draft.spare(self.engine, self.stop, car, cargo)

    def earlier(self) -> list["Train"]:
        """The same train at each stop that it has passed and that can still be changed, the latest first."""
        stops = range(self.stop - 1, self.draft.first_open_stop(self.engine) - 1, -1)
        return [Train(self.draft, self.engine, stop) for stop in stops]

    def go(self, city: str, avoid: tuple[str, ...] = (), depart: float | None = None) -> None:
        self.stop = self.draft.go(self.engine, self.stop, city, avoid, depart)

    def did(self, action: Action, car: str | None = None, cargo: str | None = None) -> int | None:
        """Where in the plan it already does such a thing at this stop."""
        steps = self.draft.plan.steps
        done = self.draft.done_at(self.engine, self.stop)
        return next(
            (n for n in done if (steps[n].action, steps[n].cargo) == (action, cargo) and car in (None, steps[n].car)),
            None,
        )

    def count(self, action: Action, car: str | None = None, cargo: str | None = None) -> int:
        index = self.did(action, car, cargo)
        return 0 if index is None else self.draft.plan.steps[index].count

    def do(
        self,
        action: Action,
        car: str,
        cargo: str | None,
        count: int,
        assumed: bool = False,
        not_before: float | None = None,
    ) -> None:
        """Do something to more cars here. It joins the same step at this stop, so that one hour loads them all."""
        step = Step(action, self.engine, self.city, None, car, cargo, count, not_before or 0, assumed)
        index = self.did(action, car, cargo)
        if index is None or self.draft.plan.steps[index].begun:
            self.draft.put(self.engine, self.stop, step)
            return
        same = self.draft.plan.steps[index]
        joined = replace(same, count=same.count + count, assumed=assumed and same.assumed)

        def do_all_now() -> None:
            self.draft.set_steps(s for n, s in enumerate(self.draft.plan.steps) if n != index)
            self.draft.put(self.engine, self.stop, joined)

        attempts = (
            lambda: self.draft.change(index, joined),
            do_all_now,
            lambda: self.draft.put(self.engine, self.stop, step),
        )
        self.draft.first_that_works(*attempts)

    def couple(self, car: str, cargo: str | None, count: int, assumed: bool = False) -> None:
        if (there := self.spare(car, cargo)) < count:
            raise self.too_few(Cars(car, cargo, there))
        self.do(Action.COUPLE, car, cargo, count, assumed)

    def too_few(self, cars: Cars) -> Refusal:
        yards = [(city, count_of(self.draft.timetable.yard(city), cars.car, cars.cargo)) for city in self.world.city]
        elsewhere = [city for city, count in yards if count and city != self.city][:3]
        topic = "too-few-cars" if cars.count else "no-cars-here" if elsewhere else "no-cars"
        return Refusal(note(topic, cars=cars, city=self.city, elsewhere=elsewhere))

    def gather(self, car: str, count: int, toward: str | None = None, detour: bool = True) -> None:
        """Have this many empty cars: from here, from a stop already passed, or else from the least way round."""
        if self.fills_yard and self.has(car, None) + self.spare(car, None) >= count:
            return
        for train in (self, *self.earlier()):
            if share := min(count - self.has(car, None), train.spare(car, None)) if self.has(car, None) < count else 0:
                train.couple(car, None, share)
        if (missing := count - self.has(car, None)) > 0:
            yards = [
                city
                for city in self.world.city
                if city != self.city and count_of(self.draft.timetable.yard(city), car, None) >= missing
            ]
            if not yards or not detour:
                raise self.too_few(Cars(car, None, self.has(car, None)))
            self.seek(self.nearest(yards, toward), toward)
            self.couple(car, None, missing)

    def seek(self, city: str, toward: str | None) -> None:
        """Go to a city that the speaker did not name. Unless it is on the way, they should confirm it."""
        way = self.draft.way(self.engine, (self.city, toward)) if toward else None
        self.draft.doubtful |= way is None or city not in way.cities
        self.go(city)

    def nearest(self, cities: list[str] | tuple[str, ...], toward: str | None = None) -> str:
        def hours(city: str) -> float:
            way = self.draft.way(self.engine, filter(None, (self.city, city, toward)))
            return way.hours if way else inf

        return min(cities, key=hours)

    def wanted(self, cargo: str | None) -> int:
        """How many more cars of a cargo the goals call for than the plan has filled, directly or for a factory."""
        plan = self.draft.plan
        uses = {cargo, *(factory.makes for _, factory in self.world.factories() if factory.takes == cargo)}
        needed = sum(goal.count for goal in plan.goals if goal.cargo in uses and isinstance(goal.count, int))
        return max(
            0, needed - sum(s.count for s in plan.steps if s.action in (Action.LOAD, Action.MAKE) and s.cargo == cargo)
        )

    def load(self, cargo: str, count: int | None, not_before: float | None = None, detour: bool = False) -> None:
        """Fill this many cars here, or all the empty ones, fetching them if the train has none."""
        car = self.world.car_for[cargo]
        if cargo not in self.world.city[self.city].warehouses:
            raise Refusal(note("no-warehouse", city=self.city, cargo=cargo, sources=self.world.sources(cargo)))
        if not self.has(car, None) and (left := min(self.count(Action.UNCOUPLE, car), self.spare(car, None))):
            step = Step(Action.LOAD, None, self.city, None, car, cargo, count or left, not_before or 0, count is None)
            self.draft.put(self.engine, self.stop, step)
            return
        warehouse = self.city
        self.gather(
            car,
            count or self.has(car, None) or min(self.wanted(cargo), self.world.max_loaded_cars) or 1,
            warehouse,
            detour,
        )
        self.go(warehouse)
        self.do(Action.LOAD, car, cargo, count or self.has(car, None), count is None, not_before)

    def make(self, product: str, count: int | None, not_before: float | None = None) -> None:
        """Make a product here. Its raw cargo and its cars may be added to stops already passed."""
        factory = self.world.factory(self.city, product)
        if factory is None:
            raise Refusal(note("no-factory", city=self.city, cargo=product, sources=self.world.sources(product)))
        car, raw = self.world.car_for[product], factory.takes
        empties, supply = self.has(car, None) + self.spare(car, None), self.has(None, raw) + self.spare(None, raw)
        batch = count or min(empties or self.wanted(product) or supply, supply or empties) or self.wanted(product) or 1
        if supply < batch:
            warehouse = next((t for t in (self, *self.earlier()) if raw in self.world.city[t.city].warehouses), None)
            if warehouse is None:
                raise Refusal(
                    note("no-raw", cargo=raw, product=product, city=self.city, sources=self.world.sources(raw))
                )
            warehouse.load(raw, batch - supply)
            self.draft.doubtful = True
        self.gather(car, batch, detour=False)
        self.do(Action.MAKE, car, product, batch, count is None, not_before)
