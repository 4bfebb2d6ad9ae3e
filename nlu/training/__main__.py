"""`make train`: the reader's weights from the labelled lines, and its scores on those that were held out."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import numpy as np

from nlu.reader.features import situation_features
from nlu.reader.network import LABELS, Array, Network, shipped
from nlu.training.lines import digest, read_lines, sample, vocabulary
from nlu.training.model import train
from nlu.training.scoring import report

EXTRA_VISITS = 3  # an epoch, to lines that are new to the network


@click.command()
@click.option("--lines", "folder", type=click.Path(exists=True, path_type=Path), default="data/lines")
@click.option("--out", type=click.Path(path_type=Path), default="data/reader/weights.npz")
@click.option("--epochs", default=24, show_default=True)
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
    taught = [line for line in lines if line.fold(folds) != held]
    words = vocabulary(taught)
    examples = [found for line in taught if (found := sample(line, words)).units]
    counts = Counter(name for found in examples for unit in found.units for bag in unit.features for name in bag)
    counts.update(name for found in examples for name in situation_features(found.situation))
    known = sorted(name for name, count in counts.items() if count >= (6 if name.startswith("#") else 2))
    fresh = {line.strip() for path in added for line in path.read_text(encoding="utf-8").splitlines()}
    examples += [
        found for line in taught if line.markup in fresh and (found := sample(line, words)).units
    ] * EXTRA_VISITS
    rows, start = {name: n for n, name in enumerate(known)}, shipped() if added else None
    print(f"{len(examples)} lines, {len(known)} features", flush=True)
    with ProcessPoolExecutor(networks, get_context("spawn")) as pool:
        trained = list(pool.map(partial(train, examples, rows, epochs, start), range(networks)))
    stored = {
        "features": _packed(known),
        "words": _packed(list(words)),
        "labels": _packed(LABELS),
        "lines": digest(lines),
    }
    for name in trained[0]:
        stored[name], stored[f"{name} scale"] = _in_bytes(np.stack([arrays[name] for arrays in trained]))
    np.savez_compressed(out, **stored)  # type: ignore[arg-type]
    with out.open("rb") as file:
        summary, missed = report([line for line in lines if line.fold(folds) == held], Network(file))
    print(summary)
    if misses:
        misses.write_text("\n".join(missed), encoding="utf-8")


def _packed(names: list[str]) -> object:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def _in_bytes(weights: Array) -> tuple[object, object]:
    scale = np.maximum(np.abs(weights).max(axis=-1, keepdims=True), 1e-6) / 127
    return np.round(weights / scale).astype(np.int8), scale.astype(np.float32)


if __name__ == "__main__":
    main()
