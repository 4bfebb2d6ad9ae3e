"""Whether "and", a comma or "sorry" joins two phrases of one clause, or two clauses."""

from itertools import dropwhile

from nlu.clause import MOTION, Clause, is_inversion
from nlu.words import FINITE, NOUNS, PLACES, THINGS, Word, at


def continues(clause: Clause, joint: Word, rest: list[Word]) -> bool:
    joins = (
        joint.isa("link", "and", "comma", "colon", "or", "but")
        or joint.tag == "edit"
        or joint.isa("act", "no", "yes", "okay")
    )
    if not clause.words or not joins or _is_heading(clause, joint):
        return False
    if joint.isa("link", "and") and at(clause.words, len(clause.words) - 2).isa("prep", "between"):
        return True
    rest, repairing = _after_editing(joint, rest)
    first = at(rest, 0)
    if joint.isa("link", "but"):  # "not Bath but Avon"
        phrase = first.tag in (*NOUNS, "clock") or (first.tag == "prep" and not subject_follows(rest[1:]))
        return clause.has("neg") and phrase and not subject_follows(rest)
    if first.tag == "neg":  # "Avon, not Bath"
        return at(rest, 1).tag in (*NOUNS, "prep", "clock") and not (
            repairing or joint.tag == "act" or subject_follows(rest[1:])
        )
    if first.isa("cue", "deadline") or first.isa("adv", "soon", "no-deadline", "on-the-way", "instead"):
        return not clause.asks and not any(word.tag in ("verb", *FINITE) for word in rest[1:3])
    if first.tag == "prep":
        return _takes_preposition(clause, joint, rest)
    if joint.isa("act", "yes", "okay"):
        return False
    if first.tag in (*NOUNS, "clock", "hours"):
        return _takes_noun(clause, joint, rest, repairing)
    # A place or a time put first: "At Corning, load them".
    return joint.isa("link", "comma", "colon") and clause.only_sets_scene and first.tag in ("verb", "we", "modal", "wh")


def _is_heading(clause: Clause, joint: Word) -> bool:
    """ "Two jobs: ..." and "It's urgent, ..." are over before the order begins."""
    remark = joint.isa("link", "comma") and not (clause.names_something or clause.verb or clause.has("want"))
    return (clause.has("unknown") or clause.has("be", "there")) and (joint.isa("link", "colon") or remark)


def _after_editing(joint: Word, rest: list[Word]) -> tuple[list[Word], bool]:
    """The words after any "no, sorry, just", and whether the speaker is taking something back."""
    kept = list(dropwhile(lambda w: w.tag == "edit" or w.isa("link", "comma") or w.isa("act", "no"), rest))
    repairing = any(word.tag == "edit" or word.isa("act", "no") for word in (joint, *rest[: len(rest) - len(kept)]))
    return list(dropwhile(lambda word: word.isa("adv", "just", "only", "also"), kept)), repairing


def _takes_preposition(clause: Clause, joint: Word, rest: list[Word]) -> bool:
    beyond = rest[3:] if at(rest, 2).isa("link", "comma") else rest[2:]
    fronted = rest[0].isa("prep", "at", "from") and (
        at(beyond, 0).tag in ("verb", "we", "modal") or subject_follows(beyond)
    )
    new_journey = rest[0].isa("prep", "to", "from") and clause.verb is not None and clause.verb.value not in MOTION
    new_question = clause.asks and joint.isa("link", "and") and not clause.has("wh")
    return not (fronted or new_journey or new_question) and at(rest, 1).tag not in ("verb", "unknown", "edge")


def _takes_noun(clause: Clause, joint: Word, rest: list[Word], repairing: bool) -> bool:
    noun, verb = rest[0], clause.verb
    # In "have E1 and E2 go", the bare verb is for both.
    joint_subject = (
        clause.last.tag in THINGS
        and (clause.has("want") or clause.has("have"))
        and not (verb or clause.has_destination or clause.has("be"))
    )
    if subject_follows(rest, finite_only=joint_subject):
        remark = not joint.isa("link", "and") and (clause.has("unknown") or clause.has("cue"))
        return not (clause.has_predicate or remark)
    goes_to = at(rest, 1).isa("prep", "to")
    if repairing:
        return clause.has(noun.tag) and not (noun.tag in THINGS and goes_to and clause.has_destination)
    at_work = verb is not None and verb.value not in MOTION
    if noun.tag in PLACES:
        return not at_work or clause.last.tag in PLACES
    goes_to |= at(rest, 1).isa("adv", "back") and at(rest, 2).isa("prep", "to")
    return noun.tag != "engines" or not ((goes_to and at_work) or clause.has("cue", "deadline"))


def subject_follows(rest: list[Word], finite_only: bool = False) -> bool:
    """Whether the words start with a noun phrase, perhaps with its place, and then a verb."""
    index = 1
    if at(rest, 0).tag not in (*NOUNS, "det", "unknown"):
        return False
    while (
        rest[0].tag == "engines"
        and at(rest, index).isa("link", "and", "comma")
        and at(rest, index + 1).tag == "engines"
    ):
        index += 2
    while at(rest, index).tag in ("adv", "unknown") or (
        at(rest, index).isa("prep", "at") and at(rest, index + 1).tag in PLACES
    ):
        index += 1 + (rest[index].tag == "prep")
    word = at(rest, index)
    if word.tag == "verb":
        gapped = word.form == "past" and at(rest, index + 1).tag in ("edge", "stop")  # "and a tanker attached"
        return word.form == "s" or gapped or (not finite_only and word.form == "base" and rest[0].tag == "engines")
    return word.tag in FINITE and (not is_inversion(rest[index:]) or (rest[0].tag == "engines" and word.tag == "be"))
