"""From the reader's labels to clauses, and the guard that stops a clause whose words are not all accounted for."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import dropwhile, groupby, pairwise

from domain.meaning import CHANGING, Clause, Engines, Slot, Stock, Trouble, Unknown
from domain.world import World
from nlu.descriptions import values
from nlu.reader.decoding import Reading
from nlu.reader.labels import PASSED_OVER
from nlu.text.lexicon import CUES, WORDS

LEAD_INS = WORDS["lead_in"] | {","}
ANY_AUXILIARY = "|".join(sorted(WORDS["auxiliary"]))
TAG = re.compile(
    rf"(?: (?:{ANY_AUXILIARY}) (?:not (?:it|they|there|we|that|i)|(?:it|they|there|we|that|i) not)"
    r"(?: so| right| correct)?"
    r"|(?<! all)(?<! is)(?<! that)(?<! sounds)(?<! looks) (?:is that )?(?:right|correct|innit)"
    r"| , (?:no|yes|yeah|eh)| or not)[ ?.]*$"
)
NEGATED = {("say", "dispatch"): ("dont", "plan")} | dict.fromkeys(
    [("say", "undo"), ("say", "redo"), ("cancel", "plan")], ("say", "as-is")
)
PARALLEL = (("do", "move"), ("do", "use"), ("fix", "use"), ("tell", "be"), ("whether", "be"))
RULES = ("speed", "share", "supply", "attend", "rules", "map")  # the answer is the same, whatever is named
DOUBTFUL = 0.1  # the odds left to a change that the guard can't vouch for, so that it is checked first


def clauses_from(ranked: list[Reading], text: str, world: World) -> list[Clause]:
    best, *rivals = (_clause(reading, text, world) for reading in ranked)
    parallel = _parallel(best)
    return parallel if len(parallel) > 1 else [replace(best, rivals=tuple(r for r in rivals if trouble_in(r) is None))]


def _parallel(clause: Clause) -> list[Clause]:
    """Where a verb is left out, as in "E1 to Bath and E2 to Avon", each subject has a clause of its own."""
    if (clause.force, clause.frame) not in PARALLEL:
        return [clause]
    roles = [slot.role for slot in clause.slots]
    place = {"be": "at", "use": "cars"}.get(clause.frame, "to")
    first = next((role for role in roles if role in ("engine", "cars", place)), "")
    subject = next((slot for slot in clause.slots if slot.role == first), Slot(""))
    pair = {place, first if first != place else "cars"}
    starts, seen = [0], set[str]()
    for index, role in enumerate(roles):
        slot = clause.slots[index]
        opens = role == first and (clause.frame == "be" or (_is_named(slot) and not _counts(subject, slot)))
        if opens and pair <= seen and pair <= set(roles[index:]):
            starts, seen = [*starts, index], set()
        seen.add(role)
    if len(starts) == 1 or len(pair) < 2:
        return [clause]
    parts = [
        replace(clause, slots=clause.slots[a:b], text=clause.text.rstrip(".!;,")) for a, b in pairwise([*starts, None])
    ]
    return [*parts[:-1], replace(parts[-1], text=clause.text)]


def _counts(subject: Slot, slot: Slot) -> bool:
    """As "two tankers" does in "juice to Bath, two tankers"."""
    return (
        isinstance(subject.value, Stock)
        and isinstance(slot.value, Stock)
        and not (subject.value.count or slot.value.cargo)
    )


def _is_named(slot: Slot) -> bool:
    value = slot.value
    return bool(
        value.names
        if isinstance(value, Engines)
        else value.cargo or value.number
        if isinstance(value, Stock)
        else value
    )


def _clause(reading: Reading, text: str, world: World) -> Clause:
    slots, reading = [], _as_list(_without_relative(reading))
    for role, run in groupby(zip(reading.roles, reading.units, strict=True), key=lambda pair: pair[0]):
        if role not in PASSED_OVER:
            found = values(role, [unit for _, unit in run], world)
            slots += [Slot(role, value, text[group[0].start : group[-1].end]) for value, group in found]
    if reading.frame == "chat":  # it asks for nothing, but the next clause may point back at its cargo
        cargoes = [token.value for unit in reading.units for token in unit.tokens if token.code == "G"]
        slots += [Slot("topic", Stock(cargo=cargo, definite=True), cargo) for cargo in cargoes[-1:]]
    meant = [
        unit
        for role, after, unit in zip(reading.roles, (*reading.roles[1:], ""), reading.units, strict=True)
        if role not in ("x", "aside") and (after, unit.tokens[0].norm) != ("aside", "no")
    ]
    said = text[reading.units[0].start : reading.units[-1].end]
    cues = _cues(tuple(token.norm for unit in meant for token in unit.tokens))
    if all(token.strange or not token.norm[0].isalpha() for unit in meant for token in unit.tokens):
        cues += ("wordless",)
    runs_on = len(re.split(r"[.!?]", text[: reading.units[0].start])[-1].split()) > 3
    force = reading.force if runs_on and "tag" not in cues and reading.force == "do" else _force(reading, cues, said)
    clause = _by_cues(_consistent(Clause(force, reading.frame, tuple(slots), cues, said, reading.odds)))
    return replace(clause, odds=clause.odds * DOUBTFUL) if _leaves_out(reading, clause) else clause


def _without_relative(reading: Reading) -> Reading:
    """ "To Avon, where there are bananas" says why that city, and orders no bananas."""
    words = [unit.tokens[0].norm for unit in reading.units]
    opens = [
        n for n in range(1, len(words) - 1) if " ".join(words[n : n + 2]) in ("where there", "where we", "where they")
    ]
    if not opens or reading.force not in CHANGING or reading.roles[opens[0] - 1] not in ("to", "at", "from", "via", ""):
        return reading
    return replace(
        reading, roles=tuple("aside" if n > opens[0] and r == "cars" else r for n, r in enumerate(reading.roles))
    )


def _as_list(reading: Reading) -> Reading:
    """Speech has no commas. A load is not taken back by another that follows at once and leads on to "and"."""
    roles, units = list(reading.roles), reading.units
    for n in range(len(units) - 3):
        cargoes = [{token.value for token in unit.tokens if token.code == "G"} for unit in units[n : n + 2]]
        listed = (roles[n], roles[n + 1], units[n + 2].tokens[0].norm) == ("x", "cars", "and")
        if listed and all(cargoes) and cargoes[0] != cargoes[1]:
            roles[n] = "cars"
    for n in range(len(units) - 2):  # "without this or that" rules out both
        if roles[n] == "not" and units[n + 1].tokens[0].norm in ("or", "nor") and units[n + 2].kind == units[n].kind:
            roles[n + 2] = "not"
    return replace(reading, roles=tuple(roles))


def _recast(clause: Clause, old: str, new: str) -> Clause:
    return replace(clause, slots=tuple(replace(s, role=new) if s.role == old else s for s in clause.slots))


def _by_cues(clause: Clause) -> Clause:
    """Where a closed class of words settles what the network often confuses."""
    kind = (clause.force, clause.frame)
    if kind == ("dont", "clock") and clause.has("start", "until"):
        return replace(clause, frame="wait")
    if kind == ("how-long", "wait") and clause.cued("running") and not clause.cued("idle", "without"):
        return replace(clause, frame="move")
    starts_late = clause.named_engines and clause.cued("only") and not clause.cued("denies")
    if clause.frame == "out" and (clause.cued("reopens") or starts_late) and not clause.has("until"):
        return _recast(clause, "start", "until")
    if kind == ("do", "move") and clause.cargo and clause.cued("denies") and not clause.has("earliest"):
        return _recast(clause, "until", "earliest")  # "not until" is no deadline
    if kind == ("if", "use") and clause.cued("lose") and not clause.has("not"):
        return _recast(clause, "engine", "not")
    return clause


def _consistent(clause: Clause) -> Clause:
    """A negation turns a talk move round. "Only" says what may be used, so it neither lifts a ban nor rules out."""
    if clause.cued("dont") and (clause.force, clause.frame) in NEGATED:
        force, frame = NEGATED[clause.force, clause.frame]
        return replace(clause, force=force, frame=frame, slots=())
    if (
        clause.force == "how-many"
        and not clause.cued("wh")
        and "?" not in clause.text
        and any(c.count == "max" for c in clause.cars)
    ):
        return replace(clause, force="do")  # "find the most that we can ship" sets the task
    if (clause.force, clause.frame) == ("dont", "use") and clause.cued("keep") and not clause.cued("away", "denies"):
        return replace(clause, force="allow")  # "no, keep E2"
    if clause.frame != "use" or not clause.cued("only") or clause.cued("denies"):
        return clause
    if clause.force == "allow":
        return replace(clause, force="do").adding(Slot("only"))
    lone = clause.force == "if" and not clause.has("engine", "cars")
    return _recast(clause, "not", "engine") if lone else clause


def _force(reading: Reading, cues: tuple[str, ...], said: str) -> str:
    """What is plainly put as a question is no order: a tag, or a question mark with no polite form to explain it."""
    opening = next((u.tokens[0].norm for u in reading.units if u.tokens[0].norm not in LEAD_INS), "")
    if opening == "if" and reading.force in ("when", "how-long") and "wh" not in cues:
        return "if"
    if reading.force in ("do", "fix") and opening == "why" and "not" not in cues:
        return "why"
    if reading.force in ("do", "fix") and {"puzzled", "reported"} & set(cues):
        return "why" if "puzzled" in cues else "whether"
    if (
        reading.force in ("which", "how-long")
        and "inverted" in cues
        and not {"or", "wh"} & set(cues)
        and (reading.force == "which" or opening in ("do", "does"))
    ):
        return "whether"
    if reading.force not in ("do", "tell"):
        return reading.force
    asked = said.endswith("?") or ("inverted" in cues and said.lower().startswith(("is ", "are ", "does ", "did ")))
    return (
        "whether"
        if ("tag" in cues and said[-1] != ".")
        or (asked and "polite" not in cues and "we" not in cues and reading.frame not in ("any", "plan"))
        else reading.force
    )


@lru_cache(maxsize=8)  # a clause's rivals mostly have the same words
def _cues(words: tuple[str, ...]) -> tuple[str, ...]:
    line = f" {' '.join(words)} "
    cues = [cue for cue, phrases in CUES.items() if any(f" {phrase} " in line for phrase in phrases)]
    opening = next((word for word in words if word not in LEAD_INS), "")
    inverted = opening in WORDS["auxiliary"]
    found = {
        "inverted": inverted,
        "topic": opening == "for",
        "infinitive": opening == "to" and "we" not in cues,
        "tag": TAG.search(line),
        "denies": _denies(TAG.sub(" ", line), inverted),
    }
    return (*cues, *(cue for cue, holds in found.items() if holds))


def _denies(line: str, inverted: bool) -> bool:
    """Whether a negation bears on the clause itself, and is not an opening "no" or part of an idiom."""
    for phrase in CUES["idiom"]:
        line = line.replace(f" {phrase} ", " ")
    line = re.sub(r" no \w+ (?:deadline|rush|hurry) ", " ", line)
    rest = list(dropwhile(lambda word: word in (*LEAD_INS, "no", ".", "!"), line.split()))
    # "Isn't it at Avon?" puts forward that it is.
    return any(word in ("not", "no", "never", "neither", "none") for word in rest[2 * inverted :])


def _leaves_out(reading: Reading, clause: Clause) -> bool:
    """Whether a change or an assent holds a negation, a condition or a measure that nothing accounts for."""
    loose = {
        unit.tokens[0].norm
        for role, unit in zip(reading.roles, reading.units, strict=True)
        if role in ("", "first", "last", "back", "only", "light", "most") and unit.kind == "word"
    }
    if clause.force == "say":
        return clause.frame in ("yes", "dispatch", "adopt") and ("unless" in loose or clause.cued("denies"))
    denied = (
        clause.force == "do"
        and clause.cued("denies")
        and not clause.has("not", "old", "light", "start", "earliest", "until")
    )
    conditional = "if" in loose and not clause.cued("polite", "you")
    # "From 8" and "until 8" differ only in the word that is lost.
    garbled = any(
        unit.tokens[0].strange and role in ("start", "until")
        for unit, role in zip(reading.units, reading.roles[1:], strict=False)
    )
    unplaced = any(
        not role and u.kind in ("span", "time") for role, u in zip(reading.roles, reading.units, strict=True)
    )
    # What is sent is "my" something that is no part of a railway.
    sent = clause.engines or any(cars.car or cars.cargo or cars.count for cars in clause.cars)
    foreign = (clause.frame == "move" and not sent) and any(
        unit.tokens[-1].norm in ("my", "our", "your") and after.kind == "word" and not role
        for unit, after, role in zip(reading.units, reading.units[1:], reading.roles[1:], strict=False)
    )
    doubts = denied, garbled, unplaced, conditional, foreign, loose & WORDS["weighty"]
    return clause.force in CHANGING and any(doubts)


def trouble_in(clause: Clause) -> Trouble | None:
    for slot in clause.slots:
        if isinstance(slot.value, Unknown) and (
            clause.force in (*CHANGING, "if")
            or (slot.value.kind in ("city", "cargo", "engine") and clause.frame not in RULES)
        ):
            return Trouble(slot.value.kind, slot.words, (clause,))
        if slot.role in ("cond", "other") and clause.force in (*CHANGING, "say"):
            return Trouble("condition" if slot.role == "cond" else "words", slot.words)
    return None
