"""A plan while it is being edited, with the speaker's focus of attention."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from domain.meaning import Order
from domain.notes import Note, note
from domain.plan.constraints import Avoid, Closed
from domain.plan.simulator import simulate
from domain.plan.steps import Action, FlatPlan, Step
from domain.plan.timetable import Problem, Timetable
from domain.world import Cars, World
from domain.world.routes import Route, route

MAX_STEPS = 500


@dataclass(frozen=True)
class Focus:
    """What pronouns, fragments and corrections refer to."""

    engines: tuple[str, ...] = ()
    stop: int | None = None  # where a retelling of the engine's journey has got to; None for its end
    city: str | None = None
    goals: tuple[int, ...] = ()
    last: str = ""  # what was last edited: goal, deadline, step or limit
    since: int = 0  # the first step of the latest dictation
    guessed: str | None = None  # an engine that the speaker did not name
    chosen: str | None = None  # an engine that the speaker named and gave nothing to do
    pending: tuple[Order, ...] = ()  # orders that wait for a missing or mended part


class Refusal(Exception):
    """An order cannot be carried out. With `asks`, a part of it is missing, and the note is the question."""

    def __init__(self, reason: Note, asks: bool = False) -> None:
        self.reason, self.asks = reason, asks


def count_of(cars: Iterable[Cars], car: str | None, cargo: str | None) -> int:
    return sum(some.count for some in cars if car in (None, some.car) and some.cargo == cargo)


class Draft:
    def __init__(
        self, world: World, plan: FlatPlan, focus: Focus, guessing: bool = False, disrupting: bool = False
    ) -> None:
        self.world, self.plan, self.focus = world, plan, focus
        self.guessing = guessing  # in a what-if, any engine will do
        self.disrupting = disrupting  # a dispatched plan is mended by a proposal, and not on the quiet
        self.notes: list[Note] = []
        self.refusals: list[Refusal] = []
        self.doubtful = False  # the reading took a leap, which the speaker should confirm
        self._simulated: tuple[FlatPlan, Timetable] | None = None

    @property
    def timetable(self) -> Timetable:
        if self._simulated is None or self._simulated[0] is not self.plan:
            self._simulated = (self.plan, simulate(self.world, self.plan))
        return self._simulated[1]

    def attend(self, **changes: object) -> None:
        self.focus = replace(self.focus, **changes)  # type: ignore[arg-type]

    def first_that_works(self, *attempts: Callable[[], object]) -> None:
        """Make the first attempt that is not refused and breaks nothing, or else raise the first refusal."""
        before, refusals = (self.plan, self.focus, list(self.notes), self.doubtful), []
        known = {problem.step for problem in self.timetable.problems}
        for attempt in attempts:
            try:
                attempt()
                if fresh := [problem for problem in self.timetable.problems if problem.step not in known]:
                    raise Refusal(problem_note(self.world, fresh[0]))
                return
            except Refusal as refusal:
                self.plan, self.focus, self.notes, self.doubtful = before[0], before[1], list(before[2]), before[3]
                refusals.append(refusal)
        raise refusals[0]

    def stops(self, engine: str) -> tuple[str, ...]:
        return self.plan.stops(self.world, engine)

    def first_open_stop(self, engine: str) -> int:
        """The stops before this one are in the past."""
        return sum(move.begun for move in self.plan.moves(engine))

    def _slot(self, engine: str, stop: int) -> int:
        """The place in the plan just before the engine leaves a stop."""
        leaves = [n for n, step in enumerate(self.plan.steps) if step.action is Action.MOVE and step.engine == engine]
        return leaves[stop] if stop < len(leaves) else len(self.plan.steps)

    def done_at(self, engine: str, stop: int) -> list[int]:
        """The places in the plan of what an engine does at a stop."""
        first = self._slot(engine, stop - 1) + 1 if stop else 0
        return [n for n in range(first, self._slot(engine, stop)) if self.plan.steps[n].engine == engine]

    def leaving(self, engine: str, stop: int) -> Timetable:
        """The state of things when the engine is about to leave a stop."""
        slot = self._slot(engine, stop)
        if slot == len(self.plan.steps):
            return self.timetable
        return simulate(self.world, replace(self.plan, steps=self.plan.steps[:slot]))

    def train(self, engine: str, stop: int) -> tuple[Cars, ...]:
        return self.leaving(engine, stop).train(engine)

    def spare(self, engine: str, stop: int, car: str | None, cargo: str | None) -> int:
        """How many such cars stand loose at a stop, and are not wanted by a later step."""
        city = self.stops(engine)[stop]
        return min(count_of(state.yard(city), car, cargo) for state in (self.leaving(engine, stop), self.timetable))

    def put(self, engine: str, stop: int, step: Step) -> None:
        slot = self._slot(engine, stop)
        self.set_steps((*self.plan.steps[:slot], step, *self.plan.steps[slot:]))

    def change(self, index: int, step: Step) -> None:
        self.set_steps((*self.plan.steps[:index], step, *self.plan.steps[index + 1 :]))

    def set_steps(self, steps: Iterable[Step]) -> None:
        steps = tuple(steps)
        if len(steps) > max(MAX_STEPS, len(self.plan.steps)):
            raise Refusal(note("too-many-steps", most=MAX_STEPS))
        self.plan = replace(self.plan, steps=steps)

    def cut(self, engine: str, stop: int) -> None:
        """Drop what the engine does once it leaves a stop."""
        slot = self._slot(engine, max(stop, self.first_open_stop(engine)))
        self.set_steps(step for n, step in enumerate(self.plan.steps) if n < slot or step.engine != engine)

    def way(self, engine: str | None, waypoints: Iterable[str], avoid: Iterable[str] = ()) -> Route | None:
        """The quickest route that the constraints leave open."""
        cargoes = {None, *(cars.cargo for cars in (self.timetable.train(engine) if engine else ()))}
        barred = [a.city for a in self.plan.limits(Avoid) if a.engine in (None, engine) and a.cargo in cargoes]
        closed = [frozenset((c.a, c.b)) for c in self.plan.limits(Closed) if c.until is None]
        return route(self.world, waypoints, {*barred, *avoid}, closed)

    def go(self, engine: str, stop: int, city: str, avoid: tuple[str, ...] = (), depart: float | None = None) -> int:
        """Take an engine from a stop to a city, and give the stop that it is then at.

        If the journey already goes on to that city, the speaker is retelling it. Any other ending is replaced.
        """
        stops = self.stops(engine)
        if city in stops[stop:] and not set(avoid) & set(stops[stop:]):
            return stops.index(city, stop)
        self.doubtful |= stop < len(stops) - 1
        self.cut(engine, stop)
        way = self.way(engine, (stops[stop], city), avoid) or route(self.world, (stops[stop], city), avoid)
        if way is None:
            raise Refusal(note("no-route", origin=stops[stop], to=city))
        # A second run over the same track may have been meant as a retelling of the first.
        self.doubtful |= not set(pairwise(stops[: stop + 1])).isdisjoint(pairwise(way.cities)) and not any(
            cars.cargo for cars in self.timetable.train(engine)
        )
        moves = [Step(Action.MOVE, engine, a, b, assumed=b != city) for a, b in pairwise(way.cities)]
        self.set_steps((*self.plan.steps, replace(moves[0], not_before=depart or 0), *moves[1:]))
        return stop + len(moves)


def problem_note(world: World, problem: Problem) -> Note:
    step = problem.step
    sources = world.sources(step.cargo) if step.cargo else ()
    facts = {"engine": step.engine, "city": step.at, "to": step.to, "cargo": step.cargo, "sources": sources}
    short = problem.fault == "no-cars" and problem.cars is not None and problem.cars.count > 0
    topic = "too-few-cars" if short else str(problem.fault)
    return note(topic, cars=problem.cars, constraint=problem.constraint, most=world.max_loaded_cars, **facts)
