"""An upper bound: hill climbing, with restarts, on the choices that the construction makes."""

from random import Random

from domain.planner.bounds import Earliest
from domain.planner.construction import Builder, Choice, Score
from domain.planner.railway import NEVER
from domain.planner.schedule import Schedule
from domain.planner.solver import Budget, Undecided
from domain.planner.traffic import Stuck

FAILED: Score = (NEVER, NEVER)
CITIES_A_CHOICE = 60  # on a larger map, a choice is more work and counts as several
PATIENCE = 120  # tries without progress before starting afresh


class Climber:
    """`best` is the best schedule so far that meets every deadline."""

    def __init__(self, earliest: Earliest, budget: Budget, thrifty: bool = False) -> None:
        """If `thrifty`, less running counts for more than an early finish."""
        self.earliest, self.budget, self.thrifty, self.random = earliest, budget, thrifty, Random(0)
        self.best: Schedule | None = None
        self.best_score = self.score = FAILED
        self.ranks: dict[Choice, int] = {}
        self.widths: dict[Choice, int] = {}
        self.tried: set[frozenset[tuple[Choice, int]]] = set()
        self.stale = self.spent = 0
        self.weight = 1 + len(earliest.situation.world.cities) // CITIES_A_CHOICE

    def climb(self, effort: int, enough: int) -> None:
        """Go on for so much effort, counted in choices, or until a schedule finishes by the tick `enough`."""
        limit = self.spent + effort
        while self.spent < limit and self.best_score[1] > enough and (not self.tried or self.budget.seconds() > 0):
            self.budget.poll()
            trial = self._neighbour()
            self.stale += 1
            self.spent += 2
            if (key := frozenset(trial.items())) not in self.tried:
                self.tried.add(key)
                self.spent += self._try(trial)

    def _neighbour(self) -> dict[Choice, int]:
        changes = self.random.choice((1, 1, 2, 3))
        if self.stale > PATIENCE:
            self.score, self.ranks, self.stale, changes = FAILED, {}, 0, 3
        trial = dict(self.ranks)
        for choice in self.random.choices(list(self.widths), k=changes) if self.widths else ():
            near = min(self.widths[choice], self.random.choice((2, 2, 3, 5, 10)))
            trial[choice] = self.random.choice([rank for rank in range(near) if rank != trial.get(choice, 0)])
        return {choice: rank for choice, rank in trial.items() if rank}

    def _try(self, trial: dict[Choice, int]) -> int:
        builder = Builder(self.earliest, trial, self.budget.check, self.thrifty)
        try:
            schedule, score = builder.build()
        except (Stuck, Undecided):
            schedule, score = None, FAILED
        if score < self.score:
            self.stale = 0
        if score <= self.score:
            self.score, self.widths = score, builder.widths
            self.ranks = {choice: rank for choice, rank in trial.items() if choice in builder.widths}
        if score[0] == 0 and score < self.best_score:
            self.best, self.best_score = schedule, score
        return builder.asked.total() * self.weight
