"""An upper bound: hill climbing, with restarts, on the choices that the construction makes."""

from collections.abc import Callable
from random import Random

from domain.planner.aims import FAILED, Aims, Score
from domain.planner.budget import Budget, Undecided
from domain.planner.construction import Builder, Choice
from domain.planner.schedule import Schedule
from domain.planner.traffic import Stuck

CITIES_A_CHOICE = 60  # on a larger map, a choice is more work and counts as several
PATIENCE = 120  # tries without progress before starting afresh
Ranks = dict[Choice, int]


class Climber:
    """`best` is the best schedule so far that meets every deadline, and `choices` are those that made it."""

    def __init__(
        self, aims: Aims, budget: Budget, judge: Callable[[Schedule], Score] | None = None, start: Ranks | None = None
    ) -> None:
        """`judge` gives a schedule's true score, where the construction does not know every rule."""
        self.aims, self.budget, self.judge, self.random = aims, budget, judge, Random(0)
        self.best: Schedule | None = None
        self.best_score = self.score = FAILED
        self.ranks = self.choices = start or {}
        self.widths: Ranks = {}
        self.tried: set[frozenset[tuple[Choice, int]]] = set()
        self.stale = self.spent = 0
        self.weight = 1 + len(aims.earliest.situation.world.cities) // CITIES_A_CHOICE

    def climb(self, effort: int, enough: int) -> None:
        """Go on for so much effort, counted in choices, or until a schedule finishes by the tick `enough`.

        With no such tick, it is the rest of the score that is to be bettered.
        """
        limit = self.spent + effort
        while self.spent < limit and self.best_score.finish > enough and (not self.tried or self.budget.seconds() > 0):
            self.budget.poll()
            trial = self._neighbour()
            self.stale += 1
            self.spent += 2
            if (key := frozenset(trial.items())) not in self.tried:
                self.tried.add(key)
                self.spent += self._try(trial)

    def _neighbour(self) -> Ranks:
        changes = self.random.choice((1, 1, 2, 3))
        if self.stale > PATIENCE:
            self.score, self.ranks, self.stale, changes = FAILED, {}, 0, 3
        trial = dict(self.ranks)
        for choice in self.random.choices(list(self.widths), k=changes) if self.widths else ():
            near = min(self.widths[choice], self.random.choice((2, 2, 3, 5, 10)))
            trial[choice] = self.random.choice([rank for rank in range(near) if rank != trial.get(choice, 0)])
        return {choice: rank for choice, rank in trial.items() if rank}

    def _try(self, trial: Ranks) -> int:
        builder, weight = Builder(self.aims, trial, self.budget.check), self.weight
        try:
            schedule, score = builder.build()
        except (Stuck, Undecided):
            schedule, score = None, FAILED
        if schedule and self.judge and score <= self.score:
            score, weight = self.judge(schedule), 3 * weight
        if score < self.score:
            self.stale = 0
        if score <= self.score:
            self.score, self.widths = score, builder.widths
            self.ranks = {choice: rank for choice, rank in trial.items() if choice in builder.widths}
        if score.faults == 0 and score < self.best_score:
            self.best, self.best_score, self.choices = schedule, score, trial
        return builder.asked.total() * weight
