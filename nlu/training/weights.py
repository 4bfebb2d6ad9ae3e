"""From labelled lines to a file of weights."""

from collections import Counter
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from nlu.reader.features import situation_features
from nlu.reader.network import LABELS, Array
from nlu.training.lines import Line, sample, vocabulary
from nlu.training.model import train

EXTRA_VISITS = 3  # an epoch, to lines that are new to the network
LEAST_COUNT, LEAST_LETTERS_COUNT = 2, 6  # rarer features get no weights


def build(lines: list[Line], out: Path, digest: str, epochs: int, networks: int, fresh: Collection[str]) -> None:
    """With `fresh` lines, it goes on from the shipped weights, and dwells on those."""
    words = vocabulary(lines)
    samples = [(line, found) for line in lines if (found := sample(line, words)).units]
    examples = [found for _, found in samples]
    counts = Counter(name for found in examples for unit in found.units for bag in unit.features for name in bag)
    counts.update(name for found in examples for name in situation_features(found.situation))
    known = sorted(name for name in counts if counts[name] >= (LEAST_LETTERS_COUNT if name[0] == "#" else LEAST_COUNT))
    examples += [found for line, found in samples if line.markup in fresh] * EXTRA_VISITS
    rows = {name: n for n, name in enumerate(known)}
    print(f"{len(examples)} lines, {len(known)} features", flush=True)
    with ProcessPoolExecutor(networks, get_context("spawn")) as pool:
        trained = list(pool.map(partial(train, examples, rows, epochs, bool(fresh)), range(networks)))
    stored = {"features": _packed(known), "words": _packed(list(words)), "labels": _packed(LABELS), "lines": digest}
    for name in trained[0]:
        stored[name], stored[f"{name} scale"] = _in_bytes(np.stack([arrays[name] for arrays in trained]))
    np.savez_compressed(out, **stored)  # type: ignore[arg-type]


def _packed(names: list[str]) -> object:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def _in_bytes(weights: Array) -> tuple[object, object]:
    scale = np.maximum(np.abs(weights).max(axis=-1, keepdims=True), 1e-6) / 127
    return np.round(weights / scale).astype(np.int8), scale.astype(np.float32)
