"""The network, run in numpy: two bags of features a unit, two layers of two-way LSTM, and four heads.

nlu/training/model.py is the same network in torch. The file may hold several, whose opinions are averaged.
"""

from functools import cache
from importlib.resources import files
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlu.reader.features import Features
from nlu.reader.labels import FORCES, FRAMES, ROLES

Array = NDArray[np.float32]
HEADS = (2, len(FORCES), len(FRAMES), len(ROLES))
LABELS = ["goes on", "opens", *(f"{n} {label}" for n, head in enumerate((FORCES, FRAMES, ROLES)) for label in head)]
LAYERS = 2


class Scores(NamedTuple):
    """Logits, a row for each unit."""

    opens: Array
    forces: Array
    frames: Array
    roles: Array


class Network:
    def __init__(self, file: IO[bytes]) -> None:
        with np.load(file, allow_pickle=False) as stored:
            names = stored["features"].tobytes().decode().split("\n")
            self.lines = str(stored["lines"])  # a digest of what it was trained on
            self.labels = stored["labels"].tobytes().decode().split("\n")  # what its outputs stand for
            self.words = tuple(stored["words"].tobytes().decode().split("\n"))
            # Stored as bytes, with a scale for each row.
            self.weights: dict[str, Array] = {
                name: stored[name] * stored[f"{name} scale"] for name in stored.files if f"{name} scale" in stored.files
            }
        self.rows = {name: row for row, name in enumerate(names)}

    def __call__(self, units: list[Features]) -> Scores:
        bags = np.stack([self._bag(bag) for unit in units for bag in unit], axis=1)
        state = bags.reshape(len(bags), len(units), -1)
        for layer in range(LAYERS):
            state = self._lstm(state, layer)
        logits = (state @ self.weights["out"] + self.weights["out bias"]).mean(axis=0)
        return Scores(*np.split(logits, np.cumsum(HEADS)[:-1], axis=-1))

    def _bag(self, names: tuple[str, ...]) -> Array:
        rows = [self.rows[name] for name in names if name in self.rows]
        bag: Array = self.weights["table"][:, rows].sum(axis=1) / np.float32(max(1, len(rows)) ** 0.5)
        return bag

    def _lstm(self, inputs: Array, layer: int) -> Array:
        """All networks and both directions at once. The axes are: network, direction, unit, width."""
        weights = self.weights
        recurrent = weights[f"recurrent {layer}"]
        gates = np.stack([inputs, inputs[:, ::-1]], axis=1) @ weights[f"input {layer}"] + weights[f"bias {layer}"]
        size = recurrent.shape[-2]
        hidden = cell = np.zeros((len(inputs), 2, 1, size), np.float32)
        outputs = []
        for step in range(inputs.shape[1]):
            gate = gates[:, :, step : step + 1] + hidden @ recurrent
            opened = 0.5 + 0.5 * np.tanh(0.5 * gate)
            cell = opened[..., size : 2 * size] * cell + opened[..., :size] * np.tanh(gate[..., 2 * size : 3 * size])
            hidden = opened[..., 3 * size :] * np.tanh(cell)
            outputs.append(hidden)
        both = np.concatenate(outputs, axis=2)
        return np.concatenate([both[:, 0], both[:, 1, ::-1]], axis=-1)


@cache
def shipped() -> Network:
    with files("trains_data").joinpath("reader/weights.npz").open("rb") as file:
        return Network(file)
