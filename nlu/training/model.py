"""The network of nlu/reader/network.py in torch, and its training."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad

from domain.verbs import FORMS
from nlu.reader.features import situation_features
from nlu.reader.labels import MARKS
from nlu.reader.network import FORM_MOODS, FORM_VERBS, HEADS, LABELS, LAYERS, Array, Network, shipped
from nlu.training.lines import Sample
from nlu.training.variations import Variations

EMBEDDING, HIDDEN = 96, 160
BATCH_UNITS = 640
DROPOUT, SMOOTHING, RATE, DECAY = 0.2, 0.01, 5e-3, 0.1
FORM_NUMBERS, MARK_NUMBERS = ({label: n for n, label in enumerate(labels)} for labels in (FORMS, MARKS))
RESUMED_RATE = 1.2e-3
# Half precision nearly halves the time, where the processor has it.
PRECISION = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32


class Model(nn.Module):
    def __init__(self, rows: dict[str, int]) -> None:
        super().__init__()
        self.rows = rows
        self.table = nn.EmbeddingBag(len(rows), EMBEDDING, mode="sum")
        nn.init.normal_(self.table.weight, std=0.15)
        self.lstm = nn.LSTM(2 * EMBEDDING, HIDDEN, LAYERS, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.drop, self.out = nn.Dropout(DROPOUT), nn.Linear(2 * HIDDEN, sum(HEADS))

    def summed(self, named: list[tuple[str, ...]]) -> Tensor:
        bags = [[self.rows[name] for name in bag if name in self.rows] for bag in named]
        sizes = torch.tensor([len(bag) for bag in bags])
        sums = self.table(torch.tensor([row for bag in bags for row in bag], dtype=torch.long), sizes.cumsum(0) - sizes)
        return sums / sizes.clamp(min=1).sqrt()[:, None]

    def forward(self, batch: list[Sample]) -> Tensor:
        """The samples of a batch are equally long."""
        inputs = self.summed([bag for sample in batch for unit in sample.units for bag in unit.features])
        situations = self.summed([situation_features(sample.situation) for sample in batch])
        inputs = inputs.view(len(batch), len(batch[0].units), -1) + pad(situations, (0, EMBEDDING))[:, None]
        weights = {name: weight.to(PRECISION) for name, weight in self.lstm.named_parameters()}
        states = torch.func.functional_call(self.lstm, weights, self.drop(inputs).to(PRECISION))[0]
        logits: Tensor = self.out(self.drop(states.float()))
        return logits.flatten(0, 1)

    def loss(self, batch: list[Sample]) -> Tensor:
        """A command's form is read from the mean of its units, as the reader does."""
        units = [unit for sample in batch for unit in sample.units]
        gold = torch.tensor([(u.opens, u.supposed, FORM_NUMBERS[u.mood, u.verb], MARK_NUMBERS[u.role]) for u in units])
        logits, heads = self(batch), gold[gold[:, 0] == 1]
        command = gold[:, 0].cumsum(0) - 1
        means = torch.zeros(len(heads), sum(HEADS)).index_add(0, command, logits) / command.bincount()[:, None]
        opens, _, moods, verbs, marks = torch.split(logits, list(HEADS), -1)
        _, supposed, mood, verb, _ = torch.split(means, list(HEADS), -1)
        terms = [
            2 * cross_entropy(opens, gold[:, 0]),
            3 * cross_entropy(marks, gold[:, 3]),
            0.1 * cross_entropy(moods, torch.tensor(FORM_MOODS)[gold[:, 2]]),
            0.1 * cross_entropy(verbs, torch.tensor(FORM_VERBS)[gold[:, 2]]),
            cross_entropy(supposed, heads[:, 1]),
            1.5 * cross_entropy(mood[:, FORM_MOODS] + verb[:, FORM_VERBS], heads[:, 2], label_smoothing=SMOOTHING),
        ]
        return torch.stack(terms).sum()

    def adopt(self, start: Network, number: int) -> None:
        """Take over one of its networks. Features and labels that it lacks keep their random weights."""
        old = {name: torch.from_numpy(array[number % len(array)]) for name, array in start.weights.items()}
        state = self.state_dict()
        shared = [name for name in self.rows if name in start.rows]
        state["table.weight"][[self.rows[n] for n in shared]] = old["table"][[start.rows[n] for n in shared]]
        kept = [n for n, label in enumerate(LABELS) if label in start.labels]
        state["out.weight"][kept], state["out.bias"][kept] = old["out"].T[kept], old["out bias"][0, kept]
        for layer in range(LAYERS):
            for side, way in enumerate([f"l{layer}", f"l{layer}_reverse"]):
                state[f"lstm.weight_ih_{way}"][:] = old[f"input {layer}"][side].T
                state[f"lstm.weight_hh_{way}"][:] = old[f"recurrent {layer}"][side].T
                state[f"lstm.bias_ih_{way}"][:], state[f"lstm.bias_hh_{way}"][:] = old[f"bias {layer}"][side, 0], 0

    def arrays(self) -> dict[str, Array]:
        state = {name: tensor.detach().numpy() for name, tensor in self.state_dict().items()}
        arrays = {"table": state["table.weight"], "out": state["out.weight"].T, "out bias": state["out.bias"][None]}
        for layer in range(LAYERS):
            ways = [f"l{layer}", f"l{layer}_reverse"]
            arrays[f"input {layer}"] = np.stack([state[f"lstm.weight_ih_{way}"].T for way in ways])
            arrays[f"recurrent {layer}"] = np.stack([state[f"lstm.weight_hh_{way}"].T for way in ways])
            arrays[f"bias {layer}"] = np.stack(
                [(state[f"lstm.bias_ih_{w}"] + state[f"lstm.bias_hh_{w}"])[None] for w in ways]
            )
        return arrays


def batches(examples: Iterable[Sample], random: Random) -> list[list[Sample]]:
    by_length = defaultdict(list)
    for found in examples:
        by_length[len(found.units)].append(found)
    cut = []
    for length, alike in by_length.items():
        random.shuffle(alike)
        count = -(-len(alike) // min(64, max(8, BATCH_UNITS // length)))
        cut += [alike[n::count] for n in range(count)]
    return random.sample(cut, len(cut))


def train(examples: list[Sample], rows: dict[str, int], epochs: int, resumed: bool, seed: int) -> dict[str, Array]:
    """One network, on one core."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    model, variations, random = Model(rows).train(), Variations(examples, seed), Random(seed)
    rate = RESUMED_RATE if resumed else RATE
    if resumed:
        model.adopt(shipped(), seed)
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=DECAY, fused=True)
    for epoch in range(epochs):
        todo, total = batches(variations, random), 0.0
        for number, batch in enumerate(todo):
            done = (epoch + number / len(todo)) / epochs
            # A batch of a few long lines must not count as much as a full one.
            fullness = min(1, len(batch) / 8)
            optimiser.param_groups[0]["lr"] = rate * min(done / 0.05 + 0.01, 1 - done) * fullness
            loss = model.loss(batch)
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimiser.step()
            optimiser.zero_grad()
            total += loss.item()
        print(f"network {seed}, epoch {epoch + 1} of {epochs}: loss {total / len(todo):.3f}", flush=True)
    arrays: dict[str, Array] = model.arrays()
    return arrays
