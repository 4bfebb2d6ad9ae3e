"""Where a new clause starts with no conjunction or punctuation to show it."""

from nlu.clause import AUXILIARY, Clause, is_inversion
from nlu.words import FINITE, NOUNS, PLACES, THINGS, Word, at


def starts_clause(clause: Clause, word: Word, rest: list[Word]) -> int | None:
    """None if the word belongs to the clause so far; else how many words the new clause takes from it."""
    if not clause.words:
        return None
    if word.tag in FINITE:
        return _at_auxiliary(clause, word, rest)
    if word.tag == "verb":
        return _at_verb(clause, word)
    starts = {
        "wh": _question_starts,
        "we": _subject_starts,
        "prep": _place_is_resumed,
        "clock": _time_is_remark,
        "hours": _time_is_remark,
    }
    return 0 if word.tag in starts and starts[word.tag](clause, word, rest) else None


def _is_order(clause: Clause) -> bool:
    return bool(clause.verb) or (clause.has_destination and clause.has("engines") and not clause.has("wh"))


def _is_statement(clause: Clause) -> bool:
    linked = any(word.tag in ("be", "lasts", "have") for word in clause.words)
    says_nothing_yet = all(word.tag in ("we", "be", "adv") for word in clause.words)  # "we are only allowed to..."
    return linked and not says_nothing_yet and clause.last.tag in (*NOUNS, "hours", "clock", "adv", "cue", "unknown")


def _question_starts(clause: Clause, word: Word, rest: list[Word]) -> bool:
    """Not in "that's how many hours", nor in "from Avon to Bath how far is it"."""
    last, asks = clause.last, clause.has("wh")
    in_place = last.tag in ("be", "lasts", "prep", "wh") or (last.tag == "verb" and word.value == "how-many")
    listed = last.tag == "link" and asks and not clause.verb
    topic = clause.has_destination and not (clause.verb or clause.has("we") or asks)
    return (clause.has_predicate or asks) and not (in_place or listed or topic)


def _subject_starts(clause: Clause, word: Word, rest: list[Word]) -> bool:
    """Not in "can we", nor in "the most cars we can pull"."""
    last, first_subject = clause.last, not clause.has("we")
    inverted = (last.tag in (*AUXILIARY, "wh", "lasts", "neg", "want") and first_subject) or (
        last.tag in AUXILIARY and clause.has("wh")
    )
    relative = (
        clause.has("wh", "what", "which", "how-many")
        and first_subject
        and not clause.verb
        and last.tag in (*THINGS, "cue")
    )
    is_object = last.tag == "verb" and word.value == "you"
    return not (inverted or relative or is_object or clause.only_sets_scene)


def _place_is_resumed(clause: Clause, word: Word, rest: list[Word]) -> bool:
    """ "...to Bath in Bath they load"."""
    return (
        word.value == "at"
        and clause.last.tag in PLACES
        and clause.has_destination
        and at(rest, 0).value == clause.last.value
    )


def _time_is_remark(clause: Clause, word: Word, rest: list[Word]) -> bool:
    """ "Load the cars six a.m." says at what time that leaves us."""
    untimed = clause.verb is not None and clause.verb.value not in ("leave", "start", "wait")
    return untimed and clause.last.tag in NOUNS and at(rest, 0).tag in ("edge", "act", "tag") and not clause.asks


def _at_auxiliary(clause: Clause, word: Word, rest: list[Word]) -> int | None:
    last, asks = clause.last, clause.has("wh")
    if last.tag in (*AUXILIARY, "neg", "we") and not (clause.verb and word.isa("modal", "let", "please")):
        return None
    # These hold their own subject.
    if (
        word.isa("modal", "let", "please", "must-we")
        or word.isa("be", "there")
        or (word.isa("be", "is-there") and not asks)
    ):
        return None if clause.only_sets_scene or (asks and not clause.has_predicate) else 0
    if word.tag == "lasts" and (
        asks or ((last.tag in PLACES or clause.words[0].form == "ing") and not clause.has("we"))
    ):
        return None  # "going from Avon to Bath takes four hours"
    inverts = is_inversion([word, *rest])
    broken_off = clause.has("we") and word.tag in ("modal", "do") and not clause.has("want") and not clause.has("have")
    if inverts and not asks and (at(rest, 0).tag == "we" or broken_off):
        return 0
    stated = _is_statement(clause) and not (clause.inverted or asks or clause.has("have"))
    if not (_is_order(clause) or stated or (clause.has("want") and clause.has_destination)):
        return None
    after_subject = (
        last.tag == "cars"
        and last.value.pronoun
        and at(clause.words, len(clause.words) - 2).tag not in ("verb", "edge")
    )
    equates = word.tag == "be" and last.tag in THINGS and at(rest, 0).tag == "cars"
    return 0 if inverts and not (after_subject or equates) else _subject_size(clause)


def _at_verb(clause: Clause, word: Word) -> int | None:
    last = clause.last
    if word.value in ("use", "avoid") and word.form == "ing" and clause.has("cars") and last.tag != "be":
        return 0
    stated = (
        _is_statement(clause)
        and not clause.asks
        and not (clause.has("have") and last.tag == "hours")
        and last.tag in (*PLACES, "hours", "clock")
        and word.form != "ing"
    )
    if not (_is_order(clause) or stated):
        return None
    loose_engine = last.tag == "engines" and at(clause.words, len(clause.words) - 2).tag not in ("verb", "prep", "link")
    return _subject_size(clause) if word.form == "s" or loose_engine else 0


def _subject_size(clause: Clause) -> int | None:
    size = 0
    while at(clause.words, len(clause.words) - 1 - size).tag == "adv":
        size += 1
    subject = at(clause.words, len(clause.words) - 1 - size)
    before = at(clause.words, len(clause.words) - 2 - size)
    if subject.norm in ("cargo", "them") and before.isa("prep", "with") and not clause.verb:
        return None  # "only boxcars with cargo can go"
    return size + 1 if subject.tag in THINGS and not before.isa("prep", "with", "of") and before.tag != "verb" else 0
