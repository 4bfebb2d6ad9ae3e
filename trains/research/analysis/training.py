"""`make guesser`: softmax regression on the dialogues in data/guesser/, with and without their punctuation."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from trains.research.analysis.guessing import BUCKETS, LABELS, SCALE, features, final_mark
from trains.research.analysis.overhearing import MOVES, Floor
from trains.research.analysis.transcript import Transcript

EPOCHS, RATE, DROPOUT = 12, 0.1, 0.25


def examples(folder: Path) -> Iterator[tuple[list[int], int]]:
    for path in sorted(folder.glob("*.txt")):
        floor, last = Floor(), ""
        for line in Transcript(str(path), print, {}).lines():
            owed, label = floor.owed_by(line.speaker), LABELS.index(line.act or "")
            for mark in (final_mark(line.text), ""):
                yield features(line.text, mark, owed, line.speaker == last), label
            last = line.speaker
            floor.hear(line.place, line.speaker, (MOVES[line.act],) if line.act in MOVES else ())


def train(folder: Path) -> NDArray[np.int8]:
    rows, random, weights = list(examples(folder)), Random(0), np.zeros((BUCKETS, len(LABELS)))
    for epoch in range(EPOCHS):
        for row, label in random.sample(rows, len(rows)):
            kept = [bucket for bucket in row if random.random() > DROPOUT]
            scores = weights[kept].sum(0)
            odds = np.exp(scores - scores.max())
            weights[kept] -= RATE / (1 + epoch) * (odds / odds.sum() - (np.arange(len(LABELS)) == label))
    return np.asarray(np.round(weights * SCALE).clip(-127, 127), np.int8)


if __name__ == "__main__":
    np.savez_compressed(Path(sys.argv[1], "weights.npz"), weights=train(Path(sys.argv[1])))
