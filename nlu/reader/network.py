"""The network, run in numpy: two bags of features a unit, two layers of two-way LSTM, and five heads.

nlu/training/model.py is the same network in torch. The file may hold several, whose opinions are averaged.
"""

from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from domain.verbs import FORMS, MOODS, VERBS
from nlu.reader.features import Features
from nlu.reader.labels import MARKS

Array = NDArray[np.float32]
HEAD_LABELS = (("goes on", "opens"), ("real", "supposed"), MOODS, tuple(VERBS), MARKS)
HEADS = tuple(map(len, HEAD_LABELS))
LABELS = [f"{n} {label}" for n, head in enumerate(HEAD_LABELS) for label in head]
# A form's score is that of its mood and that of its verb, so only forms in the table have one.
FORM_MOODS, FORM_VERBS = [MOODS.index(mood) for mood, _ in FORMS], [tuple(VERBS).index(verb) for _, verb in FORMS]
LAYERS = 2
NEVER = -8  # a logit


class Scores(NamedTuple):
    """Logits, a row for each unit."""

    opens: Array
    supposed: Array
    moods: Array
    verbs: Array
    marks: Array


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
        # A label that has come into the table since training is never given, though it can be typed.
        columns = [self.labels.index(label) if label in self.labels else -1 for label in LABELS]
        for name, filler in (("out", 0), ("out bias", NEVER)):
            padded = np.pad(self.weights[name], ((0, 0), (0, 0), (0, 1)), constant_values=filler)
            self.weights[name] = np.ascontiguousarray(padded[..., columns])
        self.rows = {name: row for row, name in enumerate(names)}
        self._blas = ThreadpoolController().select(user_api="blas")

    def __call__(self, units: list[Features], situation: tuple[str, ...]) -> Scores:
        with self._blas.limit(limits=1):  # on a busy machine, threads make such small products ten times slower
            return self._scores(units, situation)

    def _scores(self, units: list[Features], situation: tuple[str, ...]) -> Scores:
        """The situation is added to each unit's first bag."""
        bags = [
            [self.rows[name] for name in bag if name in self.rows]
            for bag in (*(b for u in units for b in u), situation)
        ]
        shares = np.zeros((len(bags), sum(map(len, bags))), np.float32)
        for row, (bag, end) in enumerate(zip(bags, accumulate(map(len, bags)), strict=True)):
            shares[row, end - len(bag) : end] = max(1, len(bag)) ** -0.5
        sums = shares @ self.weights["table"][:, [row for bag in bags for row in bag]]
        sums[:, :-1:2] += sums[:, -1:]
        state = sums[:, :-1].reshape(len(sums), len(units), -1)
        for layer in range(LAYERS):
            state = self._lstm(state, layer)
        logits = (state @ self.weights["out"] + self.weights["out bias"]).mean(axis=0)
        return Scores(*np.split(logits, np.cumsum(HEADS)[:-1], axis=-1))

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
