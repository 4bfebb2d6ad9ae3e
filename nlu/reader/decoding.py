"""From the network's scores to the best few labellings of a line that the table of verbs allows."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from domain.verbs import FORMS, MANNERS, OF_ANY_KIND, PLACES, TIMES, changes_plan, roles_of
from nlu.reader.labels import MARKS, PASSED_OVER, UNSERVED
from nlu.reader.network import FORM_MOODS, FORM_VERBS, Array, Scores
from nlu.text.phrases import Unit

FREE = (*PASSED_OVER, *UNSERVED)
TAKES = np.array([[mark in (*FREE, *roles_of(*form)) for mark in MARKS] for form in FORMS])
HOLDERS = {
    "city": (*PLACES, "engine", "cars", "ref"),
    "time": (*TIMES, "during", "ref", "hours"),
    "span": (*TIMES, "hours", "during"),
    "engine": ("engine", "ref", "until", "start"),
}
FITS = {kind: np.array([mark in (*FREE, *OF_ANY_KIND, *roles) for mark in MARKS]) for kind, roles in HOLDERS.items()}
ANYTHING = np.ones(len(MARKS), bool)
IDLE = np.array([mark in (*PASSED_OVER, *MANNERS) for mark in MARKS])  # these have no effect, so they pool their odds
MOST_FORMS, MOST_PARSES, MOST_CUTS = 4, 6, 2
LEAST_SHARE = 0.02  # of the best one's odds


@dataclass(frozen=True)
class Clause:
    """The units of one command, with its labels."""

    mood: str
    verb: str
    supposed: bool
    units: tuple[Unit, ...]
    roles: tuple[str, ...]
    odds: float = 1


@dataclass(frozen=True)
class Parse:
    clauses: tuple[Clause, ...]
    odds: float = 1
    is_best: bool = False


def parses(units: list[Unit], scores: Scores) -> list[Parse]:
    """The best way to cut the line and those that differ in one cut, each with the best labels for its pieces."""
    opens = softmax(scores.opens)[:, 1]
    marks = softmax(scores.marks) * np.array([FITS.get(unit.kind, ANYTHING) for unit in units])
    starts, doubts = {0, *np.flatnonzero(opens > 0.5).tolist()}, np.minimum(opens, 1 - opens)
    cuts = [(starts, 1.0)]
    cuts += [
        (starts ^ {int(n)}, float(doubts[n] / (1 - doubts[n])))
        for n in 1 + np.argsort(-doubts[1:])[:MOST_CUTS]
        if doubts[n] > 0.05
    ]
    found, pieces, total = list[Parse](), dict[tuple[int, int], list[Clause]](), sum(odds for _, odds in cuts)
    for cut, odds in cuts:
        beam = [Parse((), odds / total)]
        for a, b in pairwise([*sorted(cut), len(units)]):
            if (a, b) not in pieces:
                pieces[a, b] = _labelled(tuple(units[a:b]), Scores(*(head[a:b] for head in scores)), marks[a:b])
            beam = _best([Parse((*p.clauses, clause), p.odds * clause.odds) for p in beam for clause in pieces[a, b]])
        found += beam
    best, *others = _best(found)
    return [replace(best, is_best=True), *others]


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds: Array = powers / powers.sum(axis=-1, keepdims=True)
    return odds


def _best(found: list[Parse]) -> list[Parse]:
    found.sort(key=lambda parse: -parse.odds)
    return [parse for parse in found[:MOST_PARSES] if parse.odds >= LEAST_SHARE * found[0].odds]


def _labelled(units: tuple[Unit, ...], scores: Scores, marks: Array) -> list[Clause]:
    """A form loses odds by each unit that looks like a role that it does not take."""
    forms = softmax(scores.moods.mean(0)[FORM_MOODS] + scores.verbs.mean(0)[FORM_VERBS])
    likely = np.argsort(-forms)[: 2 * MOST_FORMS]
    room = (marks @ TAKES[likely].T).clip(1e-3) ** 0.5
    odds = forms[likely] * room.prod(axis=0)
    odds *= forms[likely].sum() / odds.sum()
    supposed, found = float(softmax(scores.supposed.mean(0))[1]), list[Clause]()
    for n in np.argsort(-odds)[:MOST_FORMS]:
        if odds[n] >= LEAST_SHARE * odds.max():
            mood, verb = FORMS[likely[n]]
            shares = {True: supposed, False: 1 - supposed} if changes_plan(mood, verb) else {False: 1}
            for roles, share in _roles(units, marks * TAKES[likely[n]]):
                found += [
                    Clause(mood, verb, kind, units, roles, float(odds[n]) * share * p) for kind, p in shares.items()
                ]
    found.sort(key=lambda clause: -clause.odds)
    return [clause for clause in found[:MOST_PARSES] if clause.odds >= LEAST_SHARE * found[0].odds]


def _roles(units: tuple[Unit, ...], marks: Array) -> list[tuple[tuple[str, ...], float]]:
    """The best roles, and those that differ in one unit that bears on what is done."""
    marks = marks / marks.sum(axis=-1, keepdims=True).clip(1e-9)
    pooled, rows = marks * ~IDLE, np.arange(len(units))
    pooled[rows, (marks * IDLE).argmax(axis=-1)] = marks @ IDLE
    second, first = np.argsort(pooled, axis=-1)[:, -2:].T
    best = tuple(MARKS[mark] for mark in first)
    # Doubt about the edge of a phrase, such as its "of", changes nothing.
    edges = [
        u.kind == "word"
        and any(
            MARKS[mark[n]] in best[max(0, n - 1) : n] + best[n + 1 : n + 2]
            for mark in (first, second)
            if not IDLE[mark[n]]
        )
        for n, u in enumerate(units)
    ]
    telling = [n for n in rows if not edges[n] and pooled[n, first[n]] < 0.995]
    odds = float(np.prod([pooled[n, first[n]] for n in telling]))
    rivals = [
        ((*best[:n], MARKS[second[n]], *best[n + 1 :]), odds * float(pooled[n, second[n]] / pooled[n, first[n]]))
        for n in telling
    ]
    return [(best, odds), *(rival for rival in rivals if rival[1] >= LEAST_SHARE * odds)]
