"""How well a network reads labelled lines."""

from collections import Counter

from domain.meaning import CHANGING
from domain.world.file import load_world
from nlu.pipeline import names_of, process
from nlu.reader.decoding import Reading
from nlu.reader.labels import NONE, read_markup
from nlu.reader.network import Network
from nlu.stages import markup
from nlu.training.lines import WORLD, Example, example

COMMITTING = ("yes", "dispatch", "adopt", "keep", "undo", "redo")
SURE = 0.9
Gist = list[tuple[str, str, list[tuple[int, str]]]]


def report(lines: list[str], network: Network) -> tuple[str, list[str]]:
    """The scores in words, and each misread line with its reading, the surest first."""
    world, tally, misses = load_world(WORLD), Counter[str](), []
    for line in lines:
        text = read_markup(line)[0]
        best = [ranked[0] for ranked in process(text, world, network).user_data["reader"]]
        found = example(line, names_of(world, network.words))
        gold, read, odds = _gist(found), _gist(_relabelled(found, best)), min((r.odds for r in best), default=1)
        harm = _changes(read) and not _changes(gold)
        facts = {"right": gold == read, "sure": odds >= SURE, "sure and right": odds >= SURE and gold == read}
        facts |= {"harmless": not _changes(gold), "harm": harm, "sure harm": harm and odds >= SURE}
        tally.update(name for name, holds in facts.items() if holds)
        misses += [(odds, f"label {line}\n {odds:.2f} {markup(text, best)}\n")] if gold != read else []
    summary = (
        f"{tally['right']} of {len(lines)} held-out lines read exactly ({tally['right'] / max(1, len(lines)):.1%})\n"
        f"{tally['sure']} read with odds of {SURE} or more, {tally['sure and right']} of them exactly\n"
        f"{tally['harm']} of {tally['harmless']} harmless lines read as changes, {tally['sure harm']} with such odds"
    )
    return summary, [text for _, text in sorted(misses, reverse=True)]


def _relabelled(found: Example, best: list[Reading]) -> Example:
    labels = [(not n, r.force, r.frame, role) for r in best for n, role in enumerate(r.roles)]
    return [type(unit)(unit.features, *label) for unit, label in zip(found, labels, strict=True)]


def _gist(found: Example) -> Gist:
    """Each clause's force and frame, and the roles of its phrases. Asides and retracted words carry no meaning."""
    clauses: Gist = []
    for place, unit in enumerate(found):
        clauses += [(unit.force, unit.frame, [])] if unit.opens else []
        if unit.features.whole[0].startswith("<") and unit.role not in (NONE, "x", "aside"):
            clauses[-1][2].append((place, unit.role))
    return [clause for clause in clauses if clause[1] not in ("chat", "sorry")]


def _changes(gist: Gist) -> bool:
    return any(force in CHANGING or frame in COMMITTING for force, frame, _ in gist)
