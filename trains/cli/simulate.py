"""`trains simulate`: a simulated manager talks to the assistant."""

from collections import Counter
from collections.abc import Iterable
from statistics import mean, median
from typing import TYPE_CHECKING

import click

from domain.world.errors import printable
from trains.cli.app import need_terminal

if TYPE_CHECKING:
    from trains.research.simulation import Simulation

FAILURES_LISTED = 10


@click.command("simulate")
@click.option(
    "--world", "worlds", multiple=True, metavar="NAME_OR_FILE", help="The railway. Repeat it to take several in turn."
)
@click.option("--problem", metavar="ID", help="Give the manager a classic problem, and not a random task.")
@click.option("--policy", default="paper", metavar="NAME_OR_FILE", help="The assistant's policy.")
@click.option("--seed", type=int, default=0, metavar="N", help="Sets the task, the wording and the garbling.")
@click.option("--garble", type=float, default=0.0, metavar="RATE", help="The share of lines to damage, from 0 to 1.")
@click.option("--runs", type=click.IntRange(min=1), default=1, metavar="N", help="Sum up N dialogues, seed by seed.")
@click.option("--watch", is_flag=True, help="Play the dialogue in the app.")
def command(
    worlds: tuple[str, ...], problem: str | None, policy: str, seed: int, garble: float, runs: int, watch: bool
) -> None:
    """Seat a simulated manager opposite the assistant."""
    if not 0 <= garble <= 1:  # click's own range lets "nan" through
        raise click.UsageError("--garble is a share of the lines, from 0 to 1.")
    if watch and runs > 1:
        raise click.UsageError("--watch plays one dialogue, so it can't go with --runs.")
    if problem and worlds:
        raise click.UsageError("A problem has its own world, so --problem can't go with --world.")
    if watch:
        need_terminal()
    from domain.world.file import load_world
    from trains.research.simulation import Simulation

    railways = [load_world(name) for name in worlds or ("trains93",)]
    simulations = (Simulation(railways[n % len(railways)], problem, seed + n, garble, policy) for n in range(runs))
    if watch:
        _watch(next(simulations))
    elif runs == 1:
        _show(next(simulations))
    else:
        _sum_up(simulations)


def _watch(simulation: "Simulation") -> None:
    from trains.tui import watch

    watch(simulation, simulation.world)


def _show(simulation: "Simulation") -> None:
    from nlg import realise

    terms = (*simulation.task.goals, *simulation.task.constraints)
    click.echo(printable(f"Private task: {'; '.join(realise(term, simulation.world) for term in terms)}.") + "\n")
    for turn in simulation:
        if turn.user is not None:
            click.echo(f"Manager:   {printable(turn.user)}")
        click.echo("Assistant: " + "\n           ".join(map(printable, turn.reply.split("\n"))))
    outcome = simulation.outcome
    assert outcome
    click.echo(f"\nOutcome: {outcome.result}, after {outcome.turns} turns ({outcome.garbled} garbled).")


def _sum_up(simulations: Iterable["Simulation"]) -> None:
    runs = [(simulation.world.name, simulation.seed, simulation.run()) for simulation in simulations]
    outcomes = [outcome for _, _, outcome in runs]
    turns, won = [outcome.turns for outcome in outcomes], sum(outcome.success for outcome in outcomes)
    click.echo(f"Success: {won} of {len(runs)} dialogues ({won / len(runs):.1%})")
    for result, count in Counter(outcome.result for outcome in outcomes).most_common():
        click.echo(f"  {result}: {count}")
    click.echo(f"Turns: mean {mean(turns):.1f}, median {median(turns):g}, most {max(turns)}")
    click.echo(f"Garbled: {sum(outcome.garbled for outcome in outcomes)} of {sum(turns)} turns")
    for world, seed, outcome in [each for each in runs if not each[2].success][:FAILURES_LISTED]:
        click.echo(f"Failed: {printable(world)}, seed {seed}: {outcome.result}")
