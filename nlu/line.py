"""Stage 11: the moves of one line, each read in the light of those around it."""

from dataclasses import replace

from domain.acts import VERDICTS, Act, Kind
from domain.meaning import Course, Do, Drop, Lift, Limit, Meaning, Question, Trouble, View
from nlu.clause import Clause
from nlu.merging import add, only_supposed, settled
from nlu.moods import Move
from nlu.reading import read
from nlu.talk import Acts, command
from nlu.trouble import ASIDE
from nlu.words import THINGS


def acts_of(moves: list[Move], view: View) -> Acts:
    acts: Acts = []
    blocked = False
    heads = [Clause(), *(move.first for move in moves), Clause()]
    for index, move in enumerate(moves):
        before, clause, after = heads[index : index + 3]
        if (
            _is_part_of_neighbour(before, clause, after)
            or _governs(clause, after)
            or (blocked and move.mood == "told" and _hangs_on(before, clause))
        ):
            continue
        if _cancels_what_was_named(before, clause, acts):
            named = [
                word for word in before.words if word.tag in THINGS and not (word.tag == "cars" and word.value.pronoun)
            ]
            clause.words = [*(word for word in clause.words if word.tag != "cars"), *named[:1]]
            acts = [act for act in acts if not isinstance(act.content, Trouble)]
        if before.has("cue", "bad") and not before.names_something:
            clause.links.add("no")  # "wrong, Avon"
        new = _within(before, clause, read(move, view))
        blocked = any(isinstance(act.content, Trouble) for act in new) and (
            clause.has("unknown") or clause.has("strange")
        )
        if clause.has("act", "aside"):
            acts = only_supposed(acts)
        if new and new[0].kind in VERDICTS and not _is_verdict(clause, heads[1:-1], view):
            continue
        for act in new:
            acts = add(acts, act, clause)
        view = _after(move, new, view)
    return settled(acts, view)


def _is_part_of_neighbour(before: Clause, clause: Clause, after: Clause) -> bool:
    """The end of "I'm not sure how many", and the starts of "leave it as it was" and "give me a hint"."""
    disclaims = before.has("act", "unsure") or (before.has("neg") and before.has("want", "let"))
    if disclaims and not before.end and clause.has("wh") and not clause.has("wh", "how"):
        return True
    if clause.end or not after.words:
        return False
    bare_verb = all(word.tag in ("modal", "we", "prep") or word.isa("verb", "create") for word in clause.words)
    return (after.has("act", "keep-as-is") and not clause.names_something) or (bare_verb and not after.has("wh", "how"))


def _governs(clause: Clause, after: Clause) -> bool:
    """Whether a clause is only a "don't" or a "forget about" for the next."""
    if clause.end or after.links or not after.words or clause.sentence != after.sentence:
        return False
    denies = clause.has("neg") and all(word.tag in ("neg", "do", "modal", "we", "adv") for word in clause.words)
    cancels = all(word.tag in ("modal", "we") or word.isa("verb", "cancel") for word in clause.words) and clause.has(
        "verb"
    )
    return (denies and after.has("act") and not after.has("act", "yes", "okay", "no", "thanks", "unsure")) or (
        cancels and after.words[0].form == "ing"
    )


def _within(before: Clause, clause: Clause, acts: Acts) -> Acts:
    """The acts of a clause that the one before it negates or cancels."""
    if not _governs(before, clause):
        return acts
    if before.has("neg"):
        return [command(Do.HOLD if clause.has("act", "dispatch", "adopt") else Do.KEEP_AS_IS)]
    engines = tuple(name for described in clause.values("engines") for name in described.names)
    lifts = [
        Act[Meaning](Kind.REQUEST, Lift(engines, tuple(clause.values("city"))))
        for act in acts
        if isinstance(act.content, Limit)
    ]
    drops = [Act[Meaning](Kind.REQUEST, Drop(act.content.orders[0])) for act in acts if isinstance(act.content, Course)]
    return [*lifts, *drops][:1] or acts


def _hangs_on(before: Clause, clause: Clause) -> bool:
    """What hangs on a clause that was not understood is not acted on either: "get a taxi to take me to Bath"."""
    return (
        clause.sentence == before.sentence
        and clause.links <= {"purpose", "relative"}
        and not (clause.has("we") or clause.has("act"))
    )


def _cancels_what_was_named(before: Clause, clause: Clause, acts: Acts) -> bool:
    """ "The bananas are off; cancel them" says what "them" is."""
    ordered = any(isinstance(act.content, Course) and act.kind is not Kind.INFORM for act in acts)
    return (
        clause.has("verb", "cancel")
        and clause.has("cars")
        and not clause.names_something
        and before.names_something
        and not ordered
    )


def _after(move: Move, acts: Acts, view: View) -> View:
    """What "there", "it" and a fragment refer to changes within a line too."""
    for word in (word for clause in (*move.premises, *move.clauses) for word in clause.words):
        if word.tag == "city":
            view = replace(view, city=word.value)
        elif word.tag == "engines" and word.value.names:
            view = replace(view, engine=word.value.names[0])
        elif word.tag == "cars" and word.value.cargo:
            view = replace(view, cargo=word.value.cargo)
    for act in acts:
        if isinstance(act.content, Question) and act.kind not in (Kind.INFORM, ASIDE):
            view = replace(view, last_question=act.content)
        elif isinstance(act.content, Course):
            last = act.content.orders[-1]
            stated = bool(last.cargo and last.to and not last.engines)
            view = replace(
                view, has_goal=view.has_goal or stated, dictating=not stated and (view.dictating or bool(last.engines))
            )
    return view


def _is_verdict(clause: Clause, line: list[Clause], view: View) -> bool:
    """A lead-in is not assent: "okay, so where is E1?". Nor is "yes, but", or "no, I'd like that we..."."""
    sentence = [other for other in line if other.sentence == clause.sentence]
    index = next(n for n, other in enumerate(sentence) if other is clause)
    earlier, later = sentence[:index], sentence[index + 1 :]
    if clause.has("act", "no") or clause.has("neg") or clause.has("cue", "bad"):
        # After a what-if, "no, leave it at three" turns down the what-if, and not my proposal.
        after_what_if = view.last_question is not None and bool(view.last_question.supposing)
        return (view.proposal_open and not after_what_if) or not later
    if any("but" in other.links for other in later):
        return False
    if not any(map(_says_more, later)):
        return True
    weak = clause.has("act", "okay") or all(word.isa("cue", "good") for word in clause.words)
    set_off = bool(clause.end) or (bool(later[0].links) and not clause.has("act", "yes"))
    return set_off and not weak and not any(other.has("act", "no") for other in earlier)


def _says_more(clause: Clause) -> bool:
    if clause.names_something or clause.asks or any(word.tag in ("clock", "neg", "unknown") for word in clause.words):
        return True
    replans = clause.has("verb", "create", "cancel", "change") or (
        clause.has("cue", "plan", "alternative") and not clause.verb
    )
    return replans or clause.has("act", "plan", "hint", "undo", "repeat", "no", "start-over", "unsure")
