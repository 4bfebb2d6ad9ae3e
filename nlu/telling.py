"""The acts in a clause that asks nothing: talk, a constraint, a revision, a statement, or an order."""

from dataclasses import replace
from itertools import pairwise

from domain.acts import Act, Kind
from domain.meaning import Amend, Course, Limit, Meaning, Order, Question, Topic, Trouble, Verb, View
from nlu.accounting import weighty
from nlu.clause import Clause
from nlu.corrections import read_revision
from nlu.ellipsis import continued, continues_question, short_answer
from nlu.frames import roles
from nlu.limits import read_limit
from nlu.orders import HARMLESS, order_acts, orders_of, side_limits
from nlu.questions import read_question
from nlu.requests import read_plan_request, read_run
from nlu.roles import Roles
from nlu.statements import claimed_time, is_statement, read_statement
from nlu.talk import Acts, command, read_formula, read_verdict
from nlu.trouble import ASIDE, TROUBLE, aside, quoted, unread
from nlu.words import NOUNS, Word, at

RULE_TOPICS = (Topic.CAPACITY, Topic.NEEDS_ENGINE, Topic.ENGINES_NEEDED, Topic.RATIO, Topic.SUPPLY, Topic.FITS)


def read_told(clause: Clause, view: View) -> Acts:
    if not clause.words:
        return []
    if (acts := read_formula(clause, view)) is not None:
        return acts
    if acts := _about_the_rules(clause, view) or read_run(clause, view):
        return acts
    clause = short_answer(clause, view)
    if (acts := _about_the_plan(clause, view)) is not None:
        return acts
    if view.last_question and continues_question(clause, view.last_question):
        return [Act(Kind.WHQ, continued(view.last_question, clause, view))]
    if clause.has("cue", "summary") and not clause.names_something:
        return [Act(Kind.WHQ, Question(Topic.SUMMARY))]
    acts = _about_the_railway(clause, roles(clause, view), view)
    if "because" in clause.links:  # a reason is not an order, though it may state a goal or a limit
        return [act for act in acts if isinstance(act.content, Limit) or _states_goal(act.content)]
    return acts


def _states_goal(content: Meaning | None) -> bool:
    return isinstance(content, Course) and all(
        o.cargo and o.to and o.count and "need" in o.marks for o in content.orders
    )


def _about_the_rules(clause: Clause, view: View) -> Acts:
    """A rule put forward is a check, with or without "right?": "boxcars need an engine"."""
    anyone = clause.words[0].norm == "can you" and not clause.has("engines")
    general = clause.words[0].tag in ("cars", "engines", "verb") and not (
        clause.has("city") or clause.has("unknown") or any(e.names for e in clause.values("engines"))
    )
    stated = (
        clause.has("modal", "can")
        or clause.has("want", "need")
        or clause.has("cue", "equals", "unlimited")
        or clause.has("lasts")
    )
    question = read_question([clause], (), view) if anyone or (general and stated) else None
    if not isinstance(question, Question):
        return []
    about_work = question.topic is Topic.HOW_LONG and clause.verb and not anyone
    return [Act(Kind.YNQ if anyone else ASIDE, question)] if question.topic in RULE_TOPICS or about_work else []


def _about_the_plan(clause: Clause, view: View) -> Acts | None:
    if clause.links & {"supposed", "because"} or clause.has("adv", "no-deadline"):
        return None
    if not clause.has("verb", "cancel") and "purpose" not in clause.links and (verdict := read_verdict(clause, view)):
        return verdict
    if request := read_plan_request(clause, view):
        return [*(act for rest in request.remainder for act in read_told(rest, view)), command(request.do)]
    return None


def _about_the_railway(clause: Clause, groups: list[Roles], view: View) -> Acts:
    said = groups[0]
    left_over = weighty(
        clause, [word for group in groups for part in (group, group.old) if part for word in part.left_over]
    )
    if limit := read_limit(clause, said, view):
        stopping = _against_a_limit(clause, left_over)
        return [Act(TROUBLE, quoted(stopping)) if stopping else Act(Kind.SUGGEST, limit)]
    if left_over and not _is_motion(clause, left_over):
        return [unread(clause, orders_of(clause, groups, view), left_over)]
    only_a_time = all(word.tag in ("clock", "prep", "adv") or word.isa("cue", "last") for word in clause.words)
    if only_a_time and "at" in said.times and view.has_goal and not view.dictating:
        return [Act(Kind.REQUEST, Amend(Order(by=said.times["at"])))]
    if revision := read_revision(clause, said, view):
        return [Act(Kind.REQUEST, revision)]
    if is_statement(clause) or _only_reckons(clause, said):
        return read_statement(clause, said) or (
            _remark(clause, view) if claimed_time(said) else [aside(clause)] * clause.names_something
        )
    return _orders(clause, groups, view)


def _against_a_limit(clause: Clause, left_over: list[Word]) -> list[Word]:
    """What is wrong with an engine or a track can be told in many words; a stray name or number still stops it."""
    stray = [w for w in left_over if w.tag == "strange" and (w.text[:1].isupper() or w.value not in ("city", "cargo"))]
    stray += [
        word
        for word, following in pairwise(clause.words)
        if word in left_over and following.tag in ("clock", "hours", "city")
    ]
    vivid = clause.has("cue", "down", "closed", "reserved") and len(left_over) <= 3
    return stray or ([] if vivid else left_over)


def _is_motion(clause: Clause, left_over: list[Word]) -> bool:
    """One unknown verb between an engine and "to" a place can only be a way of going: "E2 can toddle to Bath"."""
    if len(left_over) != 1 or left_over[0].tag != "unknown" or clause.verb or left_over[0].value.endswith("ed"):
        return False
    words = [word for word in clause.words if word.tag not in ("modal", "adv", "want", "have", "we")]
    return [word.tag for word in words[:2]] == ["engines", "unknown"] and at(words, 2).isa("prep", "to")


def _only_reckons(clause: Clause, said: Roles) -> bool:
    """ "Two hours", "an hour to load": a time worked out aloud, which sets no deadline and no wait."""
    if clause.names_something or not claimed_time(said):
        return False
    if clause.verb:
        arrives = clause.verb.value == "arrive" and "at" in said.times and not clause.has("modal", "need", "should")
        return arrives or (said.hours is not None and clause.verb.value != "wait" and "back" not in said.marks)
    wanted = clause.has("modal", "need") or clause.has("have") or clause.has("want") or clause.has("cue", "deadline")
    return not wanted and "by" not in said.times


def _remark(clause: Clause, view: View) -> Acts:
    """A reckoning is checked only if the line holds nothing else to respond to."""
    question = read_question([clause], (), view)
    return [] if isinstance(question, list) or not question.claim else [Act(ASIDE, question)]


def _orders(clause: Clause, groups: list[Roles], view: View) -> Acts:
    limits = [limit for group in groups for limit in side_limits(group)]
    orders = orders_of(clause, groups, view)
    if all(replace(order, marks=(), verb=None) == Order() for order in orders) and not _stands_alone(orders[0], clause):
        return [aside(clause)]
    verb = clause.verb
    if (
        not verb
        and clause.has("have")
        and not orders[0].by
        and all("headless" in word.form for word in clause.words if word.tag in NOUNS)
    ):
        return [aside(clause)]  # "then it will have three" only keeps count
    cues = set(clause.values("cue")) - HARMLESS - ({"closed", "good", "complete"} if verb else set())
    no_order = verb and orders[0].verb is None and not (verb.value == "create" and orders[0].cargo)
    if cues or no_order or _is_history(clause) or (clause.has("neg") and not groups[0].old):
        return [Act(TROUBLE, Trouble("words", clause.text)) if clause.names_something and verb else aside(clause)]
    return order_acts(clause, orders, limits)


def _stands_alone(order: Order, clause: Clause) -> bool:
    """Whether an order needs no more words: "unload", "come back"."""
    goes_back = "back" in order.marks and (order.verb is not None or bool(clause.links & {"then", "and"}))
    is_work = order.verb in (Verb.LOAD, Verb.UNLOAD, Verb.MAKE, Verb.PICK_UP, Verb.DROP)
    return is_work or goes_back or bool({"home", "no-deadline", "soon"} & set(order.marks))


def _is_history(clause: Clause) -> bool:
    """ "We sent E1 to Bath" orders nothing."""
    if not clause.verb or clause.verb.form != "past" or clause.verb.value == "get" or "supposed" in clause.links:
        return False
    participle = any(word.tag in ("be", "have", "want", "modal") for word in clause.words)
    return not participle and (clause.words[0].tag == "we" or clause.has("engines"))
