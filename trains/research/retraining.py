"""`make train`: the reader's weights from the labelled lines, and its scores on those that were held out."""

from pathlib import Path

import click

from nlu.reader.network import Network
from nlu.training import exactness
from nlu.training.lines import digest, read_lines
from trains.research.scoring import effects


@click.command()
@click.option("--lines", "folder", type=click.Path(exists=True, path_type=Path), default="data/lines")
@click.option("--out", type=click.Path(path_type=Path), default="data/reader/weights.npz")
@click.option("--epochs", default=24, show_default=True, help="With 0, the weights in --out are only scored.")
@click.option("--networks", default=2, show_default=True, help="How many to train side by side, and average.")
@click.option("--every", default=1, help="Use only every Nth line, for a quick trial.")
@click.option("--folds", default=20, show_default=True, help="One line in so many is held out.")
@click.option("--fold", "held", default=0, help="Which of the folds is held out.")
@click.option("--misses", type=click.Path(path_type=Path), help="Write the held-out lines that were misread here.")
@click.option(
    "--add",
    "added",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Go on from the shipped weights, and dwell on the lines of this file.",
)
def main(
    folder: Path,
    out: Path,
    epochs: int,
    networks: int,
    every: int,
    folds: int,
    held: int,
    misses: Path | None,
    added: tuple[Path, ...],
) -> None:
    try:
        lines = read_lines(folder)[::every]
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    if epochs:
        from nlu.training.weights import build  # it needs torch

        fresh = {line.strip() for path in added for line in path.read_text(encoding="utf-8").splitlines()}
        build([line for line in lines if line.fold(folds) != held], out, digest(lines), epochs, networks, fresh)
    with out.open("rb") as file:
        network, unseen = Network(file), [line for line in lines if line.fold(folds) == held]
    summary, missed = exactness.report(unseen, network)
    print(summary, effects.report(list(effects.verdicts(unseen, network))), sep="\n")
    if misses:
        misses.write_text("\n".join(missed), encoding="utf-8")


if __name__ == "__main__":
    main()
