"""From the network's scores to the best few readings of each clause."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from domain.meaning import CHANGING
from nlu.reader.labels import FORCES, FRAMES, NONE, PASSED_OVER, ROLES, allowed
from nlu.reader.network import Array, Scores
from nlu.text.lexicon import WORDS
from nlu.text.phrases import Unit

ALLOWED = np.array([[allowed(force, frame) for frame in FRAMES] for force in FORCES])
MOST_RIVALS = 4
LEAST_ODDS = 0.03
PASSED_COLUMNS = [ROLES.index(role) for role in PASSED_OVER]


@dataclass(frozen=True)
class Reading:
    force: str
    frame: str
    units: tuple[Unit, ...]
    roles: tuple[str, ...]
    odds: float


def readings(units: list[Unit], scores: Scores) -> list[list[Reading]]:
    """For each clause, its best reading and then those that differ from that in one decision."""
    opens, roles = softmax(scores.opens)[:, 1], softmax(scores.roles)
    starts = [0, *(n for n in range(1, len(units)) if opens[n] > 0.5)]
    return [
        _ranked(tuple(units[a:b]), softmax(scores.forces[a:b].mean(0)), softmax(scores.frames[a:b].mean(0)), roles[a:b])
        for a, b in pairwise([*starts, len(units)])
    ]


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds: Array = powers / powers.sum(axis=-1, keepdims=True)
    return odds


def _ranked(units: tuple[Unit, ...], forces: Array, frames: Array, roles: Array) -> list[Reading]:
    joint = (np.outer(forces, frames) * ALLOWED).ravel()
    kinds = [(*divmod(int(n), len(FRAMES)), float(joint[n] / joint.sum())) for n in np.argsort(-joint)[:MOST_RIVALS]]
    force, frame, sure = FORCES[kinds[0][0]], FRAMES[kinds[0][1]], kinds[0][2]
    roles = _merged(units, roles, force in CHANGING)
    chosen = roles.argmax(axis=-1)
    if force == "say" and frame not in ("adopt", "keep"):  # it has no slots, but a rival may need them
        return _as_talk(units, kinds, tuple(ROLES[role] for role in chosen))
    # The doubt about a word such as "of" does not bear on what is done.
    telling = [n for n, u in enumerate(units) if u.kind != "word" or chosen[n] or u.tokens[0].norm in WORDS["there"]]
    odds = sure * float(np.prod([roles[n, chosen[n]] for n in telling])) if force != "say" else sure
    best = Reading(force, frame, units, tuple(ROLES[role] for role in chosen), odds)
    rivals = [replace(best, force=FORCES[a], frame=FRAMES[b], odds=odds * p / sure) for a, b, p in kinds[1:]]
    for n in telling if force != "say" else ():
        second = int(np.argsort(-roles[n])[1])
        changed = (*best.roles[:n], ROLES[second], *best.roles[n + 1 :])
        rivals.append(replace(best, roles=changed, odds=odds * float(roles[n, second] / roles[n, chosen[n]])))
    likely = sorted((rival for rival in rivals if rival.odds >= LEAST_ODDS * odds), key=lambda rival: -rival.odds)
    return [best, *likely[:MOST_RIVALS]]


def _merged(units: tuple[Unit, ...], roles: Array, changing: bool) -> Array:
    """The roles that pass a unit over have one effect, so the likeliest takes the odds of all.

    In a change, a name, number or time is passed over only for a reason: having no role at all counts for little.
    """
    roles = roles.copy()
    for unit, row in zip(units, roles, strict=True):
        doubted = row[0] * 0.75 if changing and unit.weighty else 0
        row[0] -= doubted
        share, likeliest = row[PASSED_COLUMNS].sum(), PASSED_COLUMNS[int(row[PASSED_COLUMNS].argmax())]
        row[PASSED_COLUMNS] = 0
        row[likeliest] = share
    return roles


def _as_talk(units: tuple[Unit, ...], kinds: list[tuple[int, int, float]], roles: tuple[str, ...]) -> list[Reading]:
    return [
        Reading(FORCES[force], FRAMES[frame], units, (NONE,) * len(units) if FORCES[force] == "say" else roles, odds)
        for force, frame, odds in kinds
        if odds >= LEAST_ODDS * kinds[0][2]
    ]
