"""`trains compare`: the same simulated dialogues under each policy."""

import sys
from pathlib import Path

import click

from trains.output import NEW_FILE, write
from trains.policies import BUILT_IN, load_policy
from trains.text import csv_line

RATES = (0, 0.15, 0.3)
MOST_RUNS = 100_000
COLUMNS = ("policy", "garble", "world", "seed", "result", "success", "turns", "garbled", "unanswered", "repairs")


@click.command("compare")
@click.option("--policy", "policies", multiple=True, metavar="NAME_OR_FILE", help="Repeat it. By default, all five.")
@click.option(
    "--garble", "rates", type=float, multiple=True, metavar="RATE", help="Repeat it. By default, 0, 0.15 and 0.3."
)
@click.option("--world", "worlds", multiple=True, metavar="NAME_OR_FILE", help="Repeat it to take several in turn.")
@click.option(
    "--runs", type=click.IntRange(2, MOST_RUNS), default=50, show_default=True, help="For each policy and rate."
)
@click.option("--seed", type=int, default=0, metavar="N", help="The first seed.")
@click.option("--csv", "rows_to", type=NEW_FILE, help="A new file, for a row on each dialogue.")
@click.option("--svg", "plot_to", type=NEW_FILE, help="A new file, for the plot.")
def command(
    policies: tuple[str, ...],
    rates: tuple[float, ...],
    worlds: tuple[str, ...],
    runs: int,
    seed: int,
    rows_to: Path | None,
    plot_to: Path | None,
) -> None:
    """Hold the same simulated dialogues under each policy, and compare them."""
    from nlg.tabulation import aligned

    chosen = list(dict.fromkeys(map(load_policy, policies or BUILT_IN)))
    if not all(0 <= rate <= 1 for rate in rates):
        raise click.UsageError("--garble is a share of the lines, from 0 to 1.")
    if len({policy.name for policy in chosen}) < len(chosen):
        raise click.UsageError('Two of the policies have the same name. Give one a "name" of its own.')
    for path in filter(None, (rows_to, plot_to)):  # known now, and not after minutes of work
        if path.exists() or not path.parent.is_dir() or rows_to == plot_to:
            raise click.ClickException(f"{path} must be a new file, in a folder that exists.")

    from domain.world.file import load_world
    from trains.research.simulation.comparison import MEASURES, Cells, Trial, outcomes
    from trains.research.simulation.plot import plot

    railways = [load_world(name) for name in worlds or ("trains93",)]
    trials = [
        Trial(railways[n % len(railways)], policy, rate, seed + n)
        for policy in chosen
        for rate in dict.fromkeys(rates or RATES)
        for n in range(runs)
    ]
    cells: Cells = {}
    rows = [csv_line(COLUMNS)]
    with click.progressbar(outcomes(trials), len(trials), file=sys.stderr, hidden=not sys.stderr.isatty()) as held:
        for trial, outcome in zip(trials, held, strict=True):
            cells.setdefault((trial.policy.name, trial.garble), []).append(outcome)
            setting = (trial.policy.name, trial.garble, trial.world.name, trial.seed)
            rows.append(csv_line((*setting, *(getattr(outcome, name) for name in COLUMNS[len(setting) :]))))
    table = [["Policy", "Garbled", *MEASURES]]
    for (policy, rate), own in cells.items():
        forms = (
            ("{:.1f} ({:.1f}-{:.1f})" if "%" in name or name == "Turns" else "{:.2f} ({:.2f}-{:.2f})")
            for name in MEASURES
        )
        table.append(
            [
                policy,
                f"{rate:.0%}",
                *(form.format(*measure(own)) for form, measure in zip(forms, MEASURES.values(), strict=True)),
            ]
        )
    write(
        [*aligned(table), f"{runs} dialogues a row. Counts are means for a dialogue, and brackets hold 95% intervals."]
    )
    if rows_to:
        write(rows, rows_to, spreadsheet=True)
    if plot_to:
        write(plot(cells), plot_to)
