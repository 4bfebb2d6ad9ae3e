"""Stage 10: the acts in one move. A clause with a word left over that could matter yields trouble instead."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.meaning import Amend, Command, Course, Do, Edit, Limit, Meaning, Order, Question, Topic, Trouble, Verb, View
from nlu.accounting import weighty
from nlu.clauses import Clause
from nlu.corrections import read_revision
from nlu.frames import Roles, roles
from nlu.limits import read_limit
from nlu.moods import Move
from nlu.orders import HARMLESS, claimed_time, is_statement, order_acts, orders_of, read_statement, side_limits
from nlu.questions import continued, read_question
from nlu.talk import Acts, command, read_formula, read_plan_request, read_run, read_verdict
from nlu.words import NOUNS, Word, at, text_of

# Trouble travels as the content of an act until the interpreter sets it apart. As an aside, it matters only
# if the line says nothing else.
TROUBLE, ASIDE = Kind.REQ_REPAIR, Kind.CONTINUE
RULE_TOPICS = (Topic.CAPACITY, Topic.NEEDS_ENGINE, Topic.ENGINES_NEEDED, Topic.RATIO, Topic.SUPPLY, Topic.FITS)


def read(move: Move, view: View) -> Acts:
    if move.mood == "conditional":
        start = next(n for n, clause in enumerate(move.clauses) if "if" in clause.links)
        return [Act(TROUBLE, Trouble("condition", move.clauses[start].text))]
    if (
        move.mood == "told"
        and move.clauses[0].norm.startswith("shall")
        and move.clauses[0].end == "?"
        and not move.clauses[0].names_something
        and not view.proposal_open
    ):
        return [command(Do.EVALUATE)]  # "shall we do that?" asks for a verdict
    if move.mood == "told":
        return read_told(move.clauses[0], view)
    premises = [
        act for clause in move.premises for act in read_told(replace(clause, links=clause.links | {"supposed"}), view)
    ]
    if trouble := [act for act in premises if act.kind is TROUBLE]:
        return [
            replace(act, content=replace(act.content, rest=None)) for act in trouble if isinstance(act.content, Trouble)
        ][:1]
    supposing = tuple(act.content for act in premises if isinstance(act.content, Edit) and act.kind is not Kind.INFORM)
    if move.mood == "asked":
        return _read_asked(move, supposing, view)
    last = view.last_question
    if last and last.supposing and [word.tag for word in move.premises[0].words] == ["clock"]:
        supposing = (Amend(Order(depart=move.premises[0].words[0].value.hours)),)
    if "assume" in move.premises[0].links and all(isinstance(edit, Limit) for edit in supposing):
        return premises  # with no question after it, this is a fact to plan with
    if not supposing:
        return [Act(ASIDE, Trouble("words", move.premises[0].text))]
    if last and last.supposing and not any(c.has("engines") or c.has("prep", "to") for c in move.premises):
        return [Act(Kind.WHQ, replace(last, supposing=(*last.supposing, *map(_as_correction, supposing))))]
    return [Act(Kind.WHQ, Question(Topic.WHAT_IF, supposing=supposing))]


def _as_correction(edit: Edit) -> Edit:
    return Amend(edit.orders[-1]) if isinstance(edit, Course) else edit


def _read_asked(move: Move, supposing: tuple[Edit, ...], view: View) -> Acts:
    first = move.clauses[0]
    if request := read_plan_request(first, view):
        rest = [clause for clause in (request[1], *move.clauses[1:]) if clause]
        return [
            *(Act[Meaning](Kind.SUGGEST, edit) for edit in supposing),
            *(a for c in rest for a in read_told(c, view)),
            *request[0],
        ]
    if all(word.isa("wh", "what") for word in first.words) and not supposing:
        return [Act(Kind.REQ_REPAIR)]
    if first.has("neg") and first.words[-1].tag == "wh" and not first.names_something:
        return []  # "don't ask me why"
    fragment = all(
        word.tag in (*NOUNS, "prep", "clock", "adv", "link")
        or word.isa("wh", "what-about")
        or (word.tag == "verb" and word.form == "ing")
        or (word.tag == "unknown" and word.text in at(first.words, n + 1).text)
        for n, word in enumerate(first.words)
    )
    whole = first.has("engines") and first.has("city") and not first.has("wh")
    if (
        fragment
        and not whole
        and view.last_question
        and (first.names_something or first.has("clock") or first.has("cars"))
    ):
        return [Act(Kind.WHQ, continued(view.last_question, first, view))]
    if first.has("wh", "what-about"):
        told = read_told(replace(first, words=[word for word in first.words if word.tag != "wh"], end=""), view)
        return [*told, *(act for clause in move.clauses[1:] for act in read_told(clause, view))]
    if view.proposal_open and first.has("modal", "can") and not supposing and not first.has("wh"):
        limits = [
            act
            for clause in move.clauses
            for act in read_told(
                replace(
                    clause, words=[w for w in clause.words if w.tag not in ("modal", "we", "do") and w.norm != "it"]
                ),
                view,
            )
        ]
        if limits and all(isinstance(act.content, Limit) for act in limits):
            return limits  # "can we do it with E3?" is a counter-proposal
    question = read_question(move.clauses, supposing, view)
    if isinstance(question, list):
        strange = question[0].tag == "strange"
        return [
            Act(TROUBLE if strange or first.names_something else ASIDE, _trouble(question if strange else first.words))
        ]
    hedged = (
        not first.inverted
        and not first.tagged
        and (
            first.has("modal")
            or first.has("want")
            or not first.has("cars")
            and not first.has("engines")
            or first.words[0].tag == "verb"
        )
    )
    about = question.about
    hedged |= bool(about.cargo and not about.places and first.has("verb", "deliver", "send"))
    hedged |= first.words[0].norm in ("could", "may") and not (
        about.by
        or question.claim
        or first.has("verb", "arrive", "get")
        or (about.cargo and about.to)
        or (view.last_question and view.last_question.supposing)
    )
    if (
        question.topic is Topic.POSSIBLE
        and not supposing
        and not first.has("cue", "possible")
        and not first.has("wh")
        and (move.polite or hedged)
    ):
        # "Could it go to Bath, please?" and "I need to ship some oranges?" ask for action, not for an answer.
        return [act for clause in move.clauses for act in read_told(clause, view)]
    if question.topic is Topic.WORKS and "seem" in question.cues and not supposing and not question.polar:
        return [command(Do.EVALUATE)]
    kind = Kind.WHQ if not question.polar else Kind.YNQ if first.inverted else Kind.CHECK
    return [Act(kind, question)]


def _trouble(words: list[Word], rest: Course | None = None) -> Trouble:
    strange = next((word for word in words if word.tag == "strange" and word.value != "time"), None)
    return Trouble(strange.value, strange.text, rest) if strange else Trouble("words", text_of(words), rest)


def read_told(clause: Clause, view: View) -> Acts:
    if (acts := read_formula(clause)) is not None:
        return acts
    if not clause.words:
        return []
    if (
        clause.words[0].norm == "can you"
        and isinstance(asked := read_question([clause], (), view), Question)
        and asked.topic in RULE_TOPICS
        and not clause.has("engines")
    ):
        return [Act(Kind.YNQ, asked)]  # this "you" is anyone
    if run := read_run(clause):
        said = roles(clause, view)[0]
        time = next((t.hours for t in said.times.values()), None if said.hours is None else view.now + said.hours)
        return [replace(run[0], content=Command(Do.RUN, time))]
    clause = _without_sufficiency(clause, view)
    if not clause.links & {"supposed", "because"} and not clause.has("adv", "no-deadline"):
        if (
            (acts := read_verdict(clause, view)) is not None
            and not clause.has("verb", "cancel")
            and "purpose" not in clause.links
        ):
            return acts
        if request := read_plan_request(clause, view):
            return [*(read_told(request[1], view) if request[1] else []), *request[0]]
    if view.last_question and _continues_question(clause, view.last_question):
        return [Act(Kind.WHQ, continued(view.last_question, clause, view))]
    if clause.has("cue", "summary") and not clause.names_something:
        return [Act(Kind.WHQ, Question(Topic.SUMMARY))]
    acts = _read_content(clause, roles(clause, view), view)
    if "because" in clause.links:  # a reason is not an order, though it may state a goal or a limit
        return [act for act in acts if isinstance(act.content, Limit) or _states_goal(act.content)]
    return acts


def _without_sufficiency(clause: Clause, view: View) -> Clause:
    """ "Three boxcars will do", "Bath is fine" and "it's two tankers" are short answers."""
    nouns = [
        w
        for w in clause.words
        if w.tag in ("city", "clock", "engines") or (w.tag == "cars" and (w.value.count or not w.value.pronoun))
    ]
    rest = [w for w in clause.words if w not in nouns and not (w.tag == "cars" and w.norm in ("it", "that"))]
    suffices = any(w.tag == "do" or w.isa("cue", "good", "works") for w in rest) or (
        len(rest) == 1
        and rest[0] in clause.words[:2]
        and rest[0].isa("be", "is")
        and clause.words[0] not in nouns
        and not view.dictating
        and clause.words[-1].tag != "clock"
    )
    nouns[:0] = [w for w in rest[:1] if w.tag == "prep" and w is clause.words[0]] if len(nouns) == 1 else []
    rest = [w for w in rest if w not in nouns]
    plain = all(
        w.tag in ("modal", "be", "do") or w.isa("cue", "good", "works") or w.isa("adv", "just", "only") for w in rest
    )
    named = len([w for w in nouns if w.tag != "prep"]) == 1 and (nouns[-1].tag != "engines" or nouns[-1].value.names)
    return replace(clause, words=nouns) if named and suffices and plain else clause


def _continues_question(clause: Clause, last: Question) -> bool:
    """Speech has no question mark: after "how far is it?", "and from Bath to Avon" asks again."""
    if not all(word.tag in ("city", "prep", "cars") for word in clause.words) or "supposed" in clause.links:
        return False
    if last.topic in (Topic.WHERE, Topic.HOW_MANY):
        return "and" in clause.links and len(clause.words) == 1
    on_the_map = last.topic in (Topic.HOW_LONG, Topic.ROUTE) and bool(last.about.origin) and not last.about.engines
    return (
        on_the_map
        and not clause.has("cars")
        and (len(clause.values("city")) > 1 or ("and" in clause.links and "then" not in clause.links))
    )


def _states_goal(content: Meaning | None) -> bool:
    return isinstance(content, Course) and all(
        o.cargo and o.to and o.count and "need" in o.marks for o in content.orders
    )


def _read_content(clause: Clause, groups: list[Roles], view: View) -> Acts:
    said = groups[0]
    left_over = [word for group in groups for part in (group, group.old) if part for word in part.left_over]
    left_over = weighty(clause, left_over)
    strange = [word for word in left_over if word.tag == "strange"]
    if not left_over and (rule := _about_the_rules(clause, view)):
        return rule
    if limit := read_limit(clause, said, view):
        # What is wrong with an engine or a track can be told in many words; a stray name or number still stops it.
        stopping = [word for word in strange if word.text[:1].isupper() or word.value not in ("city", "cargo")]
        vivid = clause.has("cue", "down", "closed", "reserved") and len(left_over) <= 3
        return (
            [Act(TROUBLE, _trouble(stopping or left_over))]
            if stopping or (left_over and not vivid)
            else [Act(Kind.SUGGEST, limit)]
        )
    if left_over and not _is_motion(clause, left_over):
        return [_left_over(clause, groups, left_over, view)]
    if (
        view.has_goal
        and not view.dictating
        and "at" in said.times
        and all(word.tag in ("clock", "prep", "adv") or word.isa("cue", "last") for word in clause.words)
    ):
        return [Act(Kind.REQUEST, Amend(Order(by=said.times["at"])))]
    if revision := read_revision(clause, said, view):
        return [Act(Kind.REQUEST, revision)]
    if is_statement(clause) or (
        not clause.verb
        and claimed_time(said)
        and not clause.names_something
        and not clause.has("modal", "need")
        and not said.times.get("by")
        and not clause.has("have")
        and not clause.has("cue", "deadline")
        and not clause.has("want")
    ):
        if claimed_time(said) and not (statement := read_statement(clause, said)):
            return _remark(clause, view)
        if "relative" in clause.links and said.cars and not said.places:
            # "...to Corning, where there are oranges" suggests using those.
            return (
                [Act(Kind.SUGGEST, Course((Order(Verb.USE, cars=tuple(said.cars), marks=("topic",)),)))]
                if said.cars[0].cargo
                else []
            )
        return read_statement(clause, said) if not claimed_time(said) else statement
    orders = orders_of(clause, groups, view)
    if (
        said.hours is not None
        and clause.verb
        and not clause.names_something
        and orders[0].verb is not Verb.WAIT
        and "back" not in said.marks
    ):
        return _remark(clause, view)  # "an hour to load"
    if all(replace(order, marks=(), verb=None) == Order() for order in orders) and not _stands_alone(orders[0], clause):
        return [Act(ASIDE, Trouble("words", clause.text))]
    odd = [
        word
        for word in clause.words
        if word.tag == "cue"
        and word.value not in HARMLESS
        and not (clause.verb and word.value in ("closed", "good", "complete"))
    ]
    reported = (
        clause.verb
        and clause.verb.form == "past"
        and clause.verb.value != "get"
        and not (
            "supposed" in clause.links
            or any(w.tag in ("be", "have", "want", "modal") for w in clause.words)
            or (clause.words[0].tag != "we" and not clause.has("engines"))
        )
    )
    unhandled = clause.verb and orders[0].verb is None and not (clause.verb.value == "create" and orders[0].cargo)
    if odd or reported or unhandled or (clause.has("neg") and not said.old):
        return [Act(TROUBLE if clause.names_something and clause.verb else ASIDE, Trouble("words", clause.text))]
    limits = [limit for group in groups for limit in side_limits(group)]
    return order_acts(clause, orders_of(clause, groups, view), limits)


def _remark(clause: Clause, view: View) -> Acts:
    """A time worked out aloud. It is checked only if the line holds nothing else to respond to."""
    question = read_question([clause], (), view)
    return [] if isinstance(question, list) or not question.claim else [Act(ASIDE, question)]


def _about_the_rules(clause: Clause, view: View) -> Acts:
    """A statement of a rule is a check, with or without "right?": "boxcars need an engine"."""
    general = (
        clause.words[0].tag in ("cars", "engines", "verb")
        and not clause.has("city")
        and not any(e.names for e in clause.values("engines"))
    )
    stated = (
        clause.has("modal", "can")
        or clause.has("want", "need")
        or clause.has("cue", "equals", "unlimited")
        or clause.has("lasts")
    )
    question = read_question([clause], (), view) if general and stated else None
    about_rules = isinstance(question, Question) and (
        question.topic in RULE_TOPICS or (question.topic is Topic.HOW_LONG and clause.verb)
    )
    return [Act(ASIDE, question)] if about_rules and isinstance(question, Question) else []


def _stands_alone(order: Order, clause: Clause) -> bool:
    """Whether an order needs no more words: "unload", "come back"."""
    return (
        order.verb in (Verb.LOAD, Verb.UNLOAD, Verb.MAKE, Verb.PICK_UP, Verb.DROP)
        or bool({"home", "no-deadline", "soon"} & set(order.marks))
        or ("back" in order.marks and (order.verb is not None or "then" in order.marks or "and" in clause.links))
    )


def _is_motion(clause: Clause, left_over: list[Word]) -> bool:
    """One unknown verb between an engine and "to" a place can only be a way of going: "E2 can toddle to Bath"."""
    if len(left_over) != 1 or left_over[0].tag != "unknown" or clause.verb or left_over[0].value.endswith("ed"):
        return False
    words = [word for word in clause.words if word.tag not in ("modal", "adv", "want", "have", "we")]
    return [word.tag for word in words[:2]] == ["engines", "unknown"] and at(words, 2).isa("prep", "to")


def _left_over(clause: Clause, groups: list[Roles], left_over: list[Word], view: View) -> Act[Meaning]:
    orders = orders_of(clause, groups, view)
    named = any(word.tag == "strange" for word in left_over)
    about_trains = clause.has("engines") or any(
        not cars.pronoun or cars.count for order in orders for cars in order.cars
    )
    if named and (
        about_trains
        or any(word.isa("strange", "engine") for word in left_over)
        or (clause.verb and not any(word.tag == "unknown" for word in left_over))
    ):
        return Act(TROUBLE, _trouble(left_over, Course(tuple(orders))))
    commands = clause.words[0].tag == "unknown" and (
        at(clause.words, 1).isa("det", "the")
        or (at(clause.words, 1).tag == "cars" and at(clause.words, 1).form.endswith(("it", "them")))
    )
    counts_other = (
        all(w.tag != "cars" or "headless" in w.form for w in clause.words)
        and not clause.has("engines")
        and not clause.has("city")
        and not clause.verb
    )
    matters = (
        (clause.names_something and not counts_other)
        or commands
        or clause.has("clock")
        or (clause.verb is not None and clause.words[0] is clause.verb)
    )
    usable = (
        all(o.to and (o.named_engines or o.cargo) for o in orders)
        and not clause.has("neg")
        and len(left_over) <= 2
        and not is_statement(clause)
    )
    if usable:
        return Act(TROUBLE, Trouble("words", text_of(left_over), Course(tuple(orders))))
    return Act(TROUBLE if matters else ASIDE, Trouble("words", clause.text))
