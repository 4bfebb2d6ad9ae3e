"""Stage 10: the acts in one move, by its mood."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.meaning import Amend, Course, Do, Edit, Limit, Meaning, Order, Question, Topic, Trouble, View
from nlu.clause import Clause
from nlu.ellipsis import continued, is_fragment
from nlu.moods import Move
from nlu.questions import read_question
from nlu.requests import read_plan_request
from nlu.talk import Acts, command
from nlu.telling import read_told
from nlu.trouble import ASIDE, TROUBLE, aside, quoted


def read(move: Move, view: View) -> Acts:
    if move.mood == "conditional":
        condition = next(clause for clause in move.clauses if "if" in clause.links)
        return [Act(TROUBLE, Trouble("condition", condition.text))]
    if move.mood == "told":
        return read_told(move.first, view)
    premises = _told([replace(clause, links=clause.links | {"supposed"}) for clause in move.premises], view)
    for act in premises:
        if act.kind is TROUBLE and isinstance(act.content, Trouble):
            return [replace(act, content=replace(act.content, rest=None))]  # a what-if is never offered as an order
    supposing = tuple(act.content for act in premises if isinstance(act.content, Edit) and act.kind is not Kind.INFORM)
    if move.mood == "asked":
        return _asked(move, supposing, view)
    if "assume" in move.first.links and all(isinstance(edit, Limit) for edit in supposing):
        return premises  # with no question after it, this is a fact to plan with
    return _supposed(move, supposing, view)


def _told(clauses: list[Clause], view: View) -> Acts:
    return [act for clause in clauses for act in read_told(clause, view)]


def _supposed(move: Move, supposing: tuple[Edit, ...], view: View) -> Acts:
    """A what-if with no question of its own. If it names no engine and no destination, it varies the last one."""
    last = view.last_question
    varies = last and last.supposing and not any(c.has("engines") or c.has("prep", "to") for c in move.premises)
    if varies and [word.tag for word in move.first.words] == ["clock"]:
        supposing = (Amend(Order(depart=move.first.last.value.hours)),)
    if not supposing:
        return [aside(move.first)]
    if last and varies:
        changes = (Amend(edit.orders[-1]) if isinstance(edit, Course) else edit for edit in supposing)
        return [Act(Kind.WHQ, replace(last, supposing=(*last.supposing, *changes)))]
    return [Act(Kind.WHQ, Question(Topic.WHAT_IF, supposing=supposing))]


def _asked(move: Move, supposing: tuple[Edit, ...], view: View) -> Acts:
    first, *others = move.clauses
    if request := read_plan_request(first, view):
        terms = [Act[Meaning](Kind.SUGGEST, edit) for edit in supposing]
        return [*terms, *_told([*request.remainder, *others], view), command(request.do)]
    if all(word.isa("wh", "what") for word in first.words) and not supposing:
        return [Act(Kind.REQ_REPAIR)]
    if first.has("neg") and first.last.tag == "wh" and not first.names_something:
        return []  # "don't ask me why"
    if view.last_question and is_fragment(first):
        return [Act(Kind.WHQ, continued(view.last_question, first, view))]
    if first.has("wh", "what-about"):
        return _told([replace(first, words=[word for word in first.words if word.tag != "wh"], end=""), *others], view)
    if not supposing and (limits := _counter_proposal(move, view)):
        return limits
    question = read_question(move.clauses, supposing, view)
    if isinstance(question, list):
        strange = question[0].tag == "strange"
        return [
            Act(TROUBLE if strange or first.names_something else ASIDE, quoted(question if strange else first.words))
        ]
    if _asks_for_action(move, question, view):
        return _told(move.clauses, view)
    if question.topic is Topic.WORKS and "seem" in question.cues and not supposing and not question.polar:
        return [command(Do.EVALUATE)]
    return [Act(Kind.WHQ if not question.polar else Kind.YNQ if first.inverted else Kind.CHECK, question)]


def _counter_proposal(move: Move, view: View) -> Acts:
    """ "Can we do it with E3?", said of my proposal."""
    if not view.proposal_open or not move.first.has("modal", "can") or move.first.has("wh"):
        return []
    bare = [
        replace(c, words=[w for w in c.words if w.tag not in ("modal", "we", "do") and w.norm != "it"])
        for c in move.clauses
    ]
    acts = _told(bare, view)
    return acts if all(isinstance(act.content, Limit) for act in acts) else []


def _asks_for_action(move: Move, question: Question, view: View) -> bool:
    """ "Could it go to Bath?" and "I need to ship some oranges?" want no answer, but action."""
    first, about = move.clauses[0], question.about
    if question.topic is not Topic.POSSIBLE or question.supposing or first.has("cue", "possible") or first.has("wh"):
        return False
    ordering = (
        first.has("modal")
        or first.has("want")
        or first.words[0].tag == "verb"
        or not (first.has("cars") or first.has("engines"))
    )
    rising = ordering and not first.inverted and not first.tagged
    goal_to_come = bool(about.cargo) and not about.places and first.has("verb", "deliver", "send")
    in_what_if = view.last_question is not None and bool(view.last_question.supposing)
    tests_ability = (
        about.by or question.claim or first.has("verb", "arrive", "get") or (about.cargo and about.to) or in_what_if
    )
    return move.polite or rising or goal_to_come or (first.words[0].norm in ("could", "may") and not tests_ability)
