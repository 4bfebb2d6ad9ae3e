"""From one typed line to conversation acts."""

import re
from dataclasses import replace

from domain.acts import VERDICTS, Act, Kind, Utterance
from domain.meaning import Amend, Command, Course, Do, Drop, Edit, Meaning, Order, Question, Topic, Trouble, Verb, View
from nlu.clauses import Clause, clauses
from nlu.moods import Move, moves
from nlu.phrases import phrases
from nlu.quantities import quantities
from nlu.reading import ASIDE, TROUBLE, read
from nlu.senses import senses
from nlu.tagger import tag
from nlu.talk import Acts
from nlu.words import THINGS

MAX_LINE = 4000
COURTESIES = (Do.THANKS, Do.HELLO, Do.UNSURE)


def keeps_turn(text: str) -> bool:
    return text.rstrip().endswith(("...", "\u2026", ","))


def clauses_of(text: str, view: View) -> list[Clause]:
    words = tag(text, view.world).user_data["words"]
    return clauses(phrases(senses(quantities(words, view)), view))


def interpret(text: str, view: View) -> Utterance[Meaning]:
    """A line that continues a held turn is read together with what was held."""
    whole = f"{view.held} {text}".strip()
    if len(whole) > MAX_LINE:
        return Utterance(trouble=(Trouble("too-long", str(MAX_LINE)),))
    if not text.strip():
        return Utterance()
    acts = _acts(moves(clauses_of(whole, view)), view)
    trouble = tuple(act.content for act in acts if isinstance(act.content, Trouble))
    understood = tuple(act for act in acts if not isinstance(act.content, Trouble))
    if keeps_turn(text):
        # The rest may be on its way, so only a name that does not exist is worth an interruption.
        return Utterance(understood, tuple(t for t in trouble if t.kind in ("city", "cargo", "engine")), True)
    if not acts:
        filler_only = re.search(r"[^\W\d_]", text) is not None
        return (
            Utterance((Act(Kind.REQUEST, Command(Do.NOTHING)),))
            if filler_only
            else Utterance(trouble=(Trouble("words", text.strip()),))
        )
    return Utterance(understood, trouble)


def _acts(found: list[Move], view: View) -> Acts:
    acts: Acts = []
    blocked = False
    for index, move in enumerate(found):
        first = (move.clauses or move.premises)[0]
        # What hangs on a clause that was not understood is not acted on either: "get a taxi to take me to Bath".
        hangs = (
            first.links <= {"purpose", "relative"}
            and not first.has("we")
            and first.sentence == (found[index - 1].clauses or found[index - 1].premises)[0].sentence
        )
        if blocked and hangs and not first.has("act") and move.mood == "told":
            continue
        before = (found[index - 1].clauses or found[index - 1].premises)[0] if index else None
        following = (found[index + 1].clauses or found[index + 1].premises)[0] if index + 1 < len(found) else None
        if (
            before
            and (before.has("act", "unsure") or (before.has("neg") and before.has("want", "let")))
            and first.has("wh")
            and not first.has("wh", "how")
            and not before.end
        ):
            continue  # "I'm not sure how many" asks nothing
        if following and following.has("act", "keep-as-is") and not first.end and not first.names_something:
            continue  # "leave it" belongs to "as it was"
        if (
            following
            and not first.end
            and all(w.tag in ("modal", "we", "prep") or w.isa("verb", "create") for w in first.words)
            and not following.has("wh", "how")
        ):
            continue  # "give me" belongs to "a hint"
        if (
            before
            and before.names_something
            and first.has("verb", "cancel")
            and first.has("cars")
            and not first.names_something
            and not any(isinstance(a.content, Course) and a.kind is not Kind.INFORM for a in acts)
        ):
            # "The bananas aren't needed; cancel them" says what "them" is.
            first.words = [w for w in first.words if w.tag != "cars"] + [
                w for w in before.words if w.tag in THINGS and not (w.tag == "cars" and w.value.pronoun)
            ][:1]
            acts = [act for act in acts if not isinstance(act.content, Trouble)]
        if before and before.has("cue", "bad") and not before.names_something:
            first.links.add("no")
        new = read(move, view)
        blocked = any(isinstance(act.content, Trouble) for act in new) and (
            first.has("unknown") or first.has("strange")
        )
        if first.has("act", "aside"):
            acts = _only_supposed(acts)
        if new and new[0].kind in VERDICTS and not _is_verdict(found, index, view):
            continue
        for act in new:
            acts = _add(acts, act, first)
        view = _after(move, new, view)
    return _tidy(acts, view)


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


def _is_verdict(found: list[Move], index: int, view: View) -> bool:
    """A lead-in is not assent: "okay, so where is E1?". Nor is "yes, but"."""
    clause = found[index].clauses[0]
    later = [(m.clauses or m.premises)[0] for m in found[index + 1 :]]
    later = [other for other in later if other.sentence == clause.sentence]
    if clause.has("act", "no") or clause.has("neg") or clause.has("cue", "bad"):
        return view.proposal_open or not later
    if any("but" in other.links for other in later):
        return False
    substantial = any(
        other.names_something
        or other.asks
        or other.has("clock")
        or other.has("neg")
        or other.has("act", "plan", "hint", "undo", "repeat", "no", "start-over", "unsure")
        or (other.has("cue", "plan", "alternative") and not other.verb)
        or other.has("verb", "create", "cancel", "change")
        or other.has("unknown")
        for other in later
    )
    weak = clause.has("act", "okay") or all(word.isa("cue", "good") for word in clause.words)
    if (
        any(
            m.clauses and m.clauses[0].sentence == clause.sentence and m.clauses[0].has("act", "no")
            for m in found[:index]
        )
        and substantial
    ):
        return False
    return not substantial or (not weak and (bool(clause.end) or bool(later[0].links) and not clause.has("act", "yes")))


def _only_supposed(acts: Acts) -> Acts:
    edits = tuple(act.content for act in acts if isinstance(act.content, Edit) and act.kind is not Kind.INFORM)
    if not edits:
        return acts
    return [
        *(act for act in acts if not isinstance(act.content, Edit)),
        Act(Kind.WHQ, Question(Topic.WHAT_IF, supposing=edits)),
    ]


def _add(acts: Acts, act: Act[Meaning], clause: Clause) -> Acts:
    """Add an act to the line's acts, joining it to the last one or taking that one back where it calls for it."""
    spoken = [
        n
        for n, earlier in enumerate(acts)
        if earlier.kind not in (ASIDE, Kind.INFORM, Kind.REJECT) and not _is_courtesy(earlier)
    ]
    last = acts[spoken[-1]] if spoken else None
    if last and isinstance(last.content, Edit) and act.content in (Command(Do.FORGET), Command(Do.UNDO)):
        return [*(a for a in acts if a.content != last.content), Act(Kind.CANCEL)]
    if (
        last
        and isinstance(last.content, Course)
        and isinstance(act.content, Course)
        and act.kind is not Kind.INFORM
        and "topic" not in act.content.orders[0].marks
    ):
        orders, new = last.content.orders, act.content.orders
        if "no" in clause.links:  # "go to Bath, no, go to Avon"
            orders, new = orders[:-1], (replace(new[0], engines=new[0].engines or orders[-1].engines), *new[1:])
        elif (
            orders[-1].verb is Verb.PICK_UP
            and replace(orders[-1], marks=(), verb=None) == Order()
            and new[0].verb is not Verb.MOVE
        ):
            orders = orders[:-1]  # a verb that broke off before its object
        kind = (
            Kind.REQUEST
            if Kind.REQUEST in (last.kind, act.kind)
            and not any(a.kind is Kind.INFORM for a in acts)
            and clause.sentence
            else last.kind
        )
        return [*acts[: spoken[-1]], *acts[spoken[-1] + 1 :], Act(kind, Course((*orders, *new)))]
    return acts if act in acts and not isinstance(act.content, Course) else [*acts, act]


def _is_courtesy(act: Act[Meaning]) -> bool:
    return isinstance(act.content, Command) and act.content.do in COURTESIES


def _tidy(acts: Acts, view: View) -> Acts:
    main = [act for act in acts if act.kind not in (ASIDE, *VERDICTS) and not _is_courtesy(act)]
    verdicts = [act for act in acts if act.kind in VERDICTS]
    asides = [act for act in acts if act.kind is ASIDE]
    remarks = [replace(act, kind=Kind.CHECK) for act in asides if isinstance(act.content, Question)]
    if remarks and all(act.kind is Kind.INFORM for act in main):
        return [*main, remarks[-1]]
    if not main and not verdicts:
        return [act for act in acts if _is_courtesy(act)][-1:] or [replace(act, kind=TROUBLE) for act in asides[:1]]
    # The last verdict is the speaker's word, in its firmest form. With nothing open, one beside other acts is a lead-in.
    final = [act for act in verdicts if act.kind is verdicts[-1].kind]
    verdict = next((act for act in final if act.content), final[0]) if final else None
    if verdict and main and not view.proposal_open and verdict.content is None:
        verdict = None
    if any(act.content == Command(Do.FIRST_PROPOSAL) for act in main) or (
        verdict
        and verdict.kind is Kind.ACCEPT
        and view.proposal_open
        and any(
            act.kind is TROUBLE and isinstance(act.content, Trouble) and act.content.kind == "condition" for act in main
        )
    ):
        verdict = None
    if verdict and any(
        isinstance(act.content, Question) and act.content.supposing for act in acts[: acts.index(verdict)]
    ):
        verdict = None  # nobody assents to a what-if before hearing the answer
    kept = [act for act in acts if act in main or act is verdict]
    if any(isinstance(act.content, Amend | Drop) for act in kept):
        kept.insert(0, Act(Kind.REPAIR))
    # A plan is asked for once all that it is to achieve has been said.
    requests = [act for act in kept if act.content == Command(Do.PLAN)]
    return [*(act for act in kept if act not in requests), *requests]
