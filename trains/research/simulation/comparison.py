"""The same seeded dialogues under each policy and rate of garbling, and their measures with 95% intervals."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from math import sqrt
from multiprocessing import get_context
from signal import SIG_IGN, SIGINT, signal
from statistics import NormalDist, fmean, stdev

from domain.world import World
from trains.discourse import Policy
from trains.research.simulation.judge import Outcome, Result
from trains.research.simulation.two_agents import Simulation

Z = NormalDist().inv_cdf(0.975)
Interval = tuple[float, float, float]  # the estimate, and its two ends
Cells = dict[tuple[str, float], list[Outcome]]  # by policy and rate of garbling


@dataclass(frozen=True)
class Trial:
    world: World
    policy: Policy
    garble: float
    seed: int

    def run(self) -> Outcome:
        return Simulation(self.world, None, self.seed, self.garble, self.policy).run()


def outcomes(trials: Sequence[Trial]) -> Iterator[Outcome]:
    """In the order of the trials, held on all cores. Ctrl+C is for this process alone."""
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=signal, initargs=(SIGINT, SIG_IGN))
    try:
        yield from pool.map(Trial.run, trials, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)


def percentage(hits: Sequence[float]) -> Interval:
    """Wilson's interval, which holds near 0 and 100."""
    share, pull = fmean(hits), Z * Z / len(hits)
    middle, half = share + pull / 2, sqrt(pull * share * (1 - share) + pull * pull / 4)
    return 100 * share, max(0, 100 * (middle - half) / (1 + pull)), min(100, 100 * (middle + half) / (1 + pull))


def mean(counts: Sequence[float]) -> Interval:
    middle, half = fmean(counts), Z * stdev(counts) / sqrt(len(counts))
    return middle, max(0, middle - half), middle + half


MEASURES: dict[str, Callable[[Sequence[Outcome]], Interval]] = {
    "Success %": lambda held: percentage([outcome.success for outcome in held]),
    "Turns": lambda held: mean([outcome.turns for outcome in held]),
    "Unanswered": lambda held: mean([outcome.unanswered for outcome in held]),
    "Repairs": lambda held: mean([outcome.repairs for outcome in held]),
    "Wrong plans %": lambda held: percentage([outcome.result is Result.WRONG_PLAN for outcome in held]),
}
