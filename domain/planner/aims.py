"""What makes one plan better than another. The construction and the final choice both score by it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.plan.constraints import Aim
from domain.planner.bounds import Dues, Earliest
from domain.planner.needs import Demand
from domain.planner.ticks import NEVER

Move = tuple[str, str, str]  # an engine, and the two ends of a track


class Score(NamedTuple):
    """The less the better, field by field. Times are ticks."""

    faults: int = NEVER  # lateness and broken rules
    aim: int = NEVER  # the user's own: the times of the urgent deliveries
    thrift: int = NEVER  # or the running
    finish: int = NEVER
    times: tuple[int, ...] = ()  # of the deliveries, the most pressing first
    running: int = 0
    engines: int = 0
    work: int = 0  # cars that are filled or emptied
    strayed: int = 0  # moves that the last plan has and this one lacks, and the other way round
    hauled: int = 0
    numbers: int = 0  # of the engines: a dispatcher takes the first that will do
    steps: int = 0


FAILED = Score()


@dataclass(frozen=True)
class Aims:
    earliest: Earliest
    pressing: list[Demand]
    urgent: list[Demand]
    thrifty: bool = False  # the running counts for more than the finish
    last: Counter[Move] = field(default_factory=Counter)  # the moves of the plan that is being changed

    @staticmethod
    def of(earliest: Earliest) -> "Aims":
        """The most pressing order is the first due; and of those, the one that could be soonest."""
        plan = earliest.situation.plan
        pressing = sorted(earliest.finishes, key=lambda demand: (demand.due, earliest.finishes[demand], demand.index))
        named = {aim.goal for aim in plan.limits(Aim) if aim.least == "time"}
        return Aims(earliest, pressing, [demand for demand in pressing if plan.goals[demand.index].id in named])

    def score(self, faults: int, done: Dues, moves: Iterable[Move], work: int, hauled: int, steps: int = 0) -> Score:
        situation, made = self.earliest.situation, Counter(moves)
        rail = situation.railway
        running = sum(rail.tracks[a].get(b, 0) * count for (_, a, b), count in made.items())
        fresh = {engine for engine, _, _ in made} - {*rail.moved}
        return Score(
            faults,
            sum(done[demand] for demand in self.urgent),
            running * self.thrifty,
            max([situation.floor, *done.values()]),
            tuple(done[demand] for demand in self.pressing),
            running,
            len(fresh),
            work,
            (made - self.last).total() + (self.last - made).total() if self.last else 0,
            hauled,
            sum(number for number, engine in enumerate(rail.engines) if engine in fresh),
            steps,
        )
