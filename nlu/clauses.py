"""From the reader's labels to clauses, and the guard that stops a clause whose words are not all accounted for."""

from dataclasses import replace
from itertools import groupby

from domain.meaning import CHANGING, Clause, Slot, Trouble, Unknown
from domain.world import World
from nlu.descriptions import values
from nlu.reader.decoding import Reading
from nlu.text.lexicon import CUES, WORDS
from nlu.text.phrases import Unit

PASSED_OVER = ("", "x", "aside", "during")
AUXILIARIES = (
    "is",
    "are",
    "am",
    "was",
    "were",
    "do",
    "does",
    "did",
    "can",
    "could",
    "will",
    "would",
    "has",
    "have",
    "shall",
    "should",
    "may",
)
LEAD_INS = ("okay", "ok", "so", "and", "but", "um", "uh", "well", "now", "then", "oh", ",")
DOUBTFUL = 0.1  # the odds left to a change that the guard can't vouch for, so that it is checked first


def clause_of(ranked: list[Reading], text: str, world: World) -> Clause:
    best, *rivals = (_clause(reading, text, world) for reading in ranked)
    return replace(best, rivals=tuple(rival for rival in rivals if trouble_in(rival) is None))


def _clause(reading: Reading, text: str, world: World) -> Clause:
    slots = []
    for role, run in groupby(zip(reading.roles, reading.units, strict=True), key=lambda pair: pair[0]):
        if role not in PASSED_OVER:
            found = values(role, [unit for _, unit in run], world)
            slots += [Slot(role, value, text[group[0].start : group[-1].end]) for value, group in found]
    meant = [unit for role, unit in zip(reading.roles, reading.units, strict=True) if role not in ("x", "aside")]
    said = text[reading.units[0].start : reading.units[-1].end]
    clause = Clause(reading.force, reading.frame, tuple(slots), _cues(meant), said, reading.odds)
    return replace(clause, odds=clause.odds * DOUBTFUL) if _leaves_out(reading, clause) else clause


def _cues(units: list[Unit]) -> tuple[str, ...]:
    words = [token.norm for unit in units for token in unit.tokens]
    line = f" {' '.join(words)} "
    cues = [cue for cue, phrases in CUES.items() if any(f" {phrase} " in line for phrase in phrases)]
    inverted = next((word for word in words if word not in LEAD_INS), "") in AUXILIARIES
    return (*cues, *["inverted"] * inverted, *["denies"] * _denies(words, inverted))


def _denies(words: list[str], inverted: bool) -> bool:
    """Whether a negation bears on the clause itself, and is not an opening "no", an idiom or a tag."""
    line = f" {' '.join(words)} "
    for phrase in (*CUES["idiom"], *CUES["tag"]):
        line = line.replace(f" {phrase} ", " ")
    rest = line.split()
    while rest and rest[0] in (*LEAD_INS, "no", ".", "!"):
        rest.pop(0)
    # "Isn't it at Avon?" puts forward that it is.
    return any(word in ("not", "no", "never", "neither", "none") for word in rest[2 * inverted :])


def _leaves_out(reading: Reading, clause: Clause) -> bool:
    """Whether a change or an assent holds a negation, a condition or a measure that nothing accounts for."""
    loose = {
        u.tokens[0].norm for role, u in zip(reading.roles, reading.units, strict=True) if not role and u.kind == "word"
    }
    if clause.force == "say":
        return clause.frame in ("yes", "dispatch", "adopt") and ("unless" in loose or clause.cued("denies"))
    denied = (
        clause.force == "do"
        and clause.cued("denies")
        and not clause.has("not", "old", "light", "start", "earliest", "until")
    )
    return clause.force in CHANGING and (denied or bool(loose & WORDS["weighty"]))


def trouble_in(clause: Clause) -> Trouble | None:
    for slot in clause.slots:
        if isinstance(slot.value, Unknown) and (
            clause.force in (*CHANGING, "if") or slot.value.kind in ("city", "cargo", "engine")
        ):
            return Trouble(slot.value.kind, slot.words, (clause,))
        if slot.role in ("cond", "other") and clause.force in (*CHANGING, "say"):
            return Trouble("condition" if slot.role == "cond" else "words", slot.words)
    return None
