"""The conversation acts that a line's clauses make."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from domain.acts import Act, Kind
from domain.meaning import CHANGING, Change, Clause, Meaning, Question, Slot, Stock, Trouble
from nlu.clauses import trouble_in

Acts = list[Act[Meaning]]

ASSENT = ("yes", "dispatch", "adopt", "keep", "done", "insist")
TALK = dict.fromkeys(ASSENT, Kind.ACCEPT) | {
    "no": Kind.REJECT,
    "promise": Kind.PROMISE,
    "ack": Kind.ACK,
    "repeat": Kind.REQ_REPAIR,
    "got-it": Kind.REQ_ACK,
}
TAKING_BACK = ("forget", "undo")
ASKING_TALK = ("explain", "obligations", "beliefs")
COURTESIES = ("chat", "sorry", "ack", "hello", "thanks", "hold", "unsure", "go-on", "complain", "other")
ACTIONS = ("move", "pickup", "drop", "load", "unload", "make", "wait")
SURE_ASSENT = 0.55
LEAST_GUESS = 0.3  # below these odds, a word or two that name nothing are not understood


def acts_of(clauses: list[Clause]) -> tuple[Acts, list[Trouble]]:
    acts: Acts = []
    troubles: list[Trouble] = []
    groups = _grouped(_within_suppositions(_worth_acting_on(_with_topics(clauses))))
    for before, group, after in zip([None, *groups], groups, [*groups[1:], None], strict=False):
        if before and group[0].frame in TAKING_BACK and (before[0].is_change or before[0].frame in TAKING_BACK):
            # It takes back what this same turn has said, and no more.
            acts = [
                *(act for act in acts if act.content != Change(tuple(before))),
                *[Act[Meaning](Kind.CANCEL, words=words_of(group))] * before[0].is_change,
            ]
            continue
        made, trouble = _acts(group, after[0] if after else None)
        made = [replace(act, words=act.words or words_of(group)) for act in made]
        acts += [act for act in made if (act.kind, _label(act)) not in [(other.kind, _label(other)) for other in acts]]
        troubles += trouble
    return acts, troubles


def words_of(clauses: Sequence[Clause]) -> str:
    """Clauses that share a verb have the same text."""
    texts = [clause.text for clause in clauses]
    return " ".join(text for text, after in zip(texts, [*texts[1:], ""], strict=True) if not after.startswith(text))


def _label(act: Act[Meaning]) -> object:
    """Saying the same kind of thing twice is one act: "yes, go ahead"."""
    return (
        act.content.frame in ("keep", "adopt")
        if act.kind is Kind.ACCEPT and isinstance(act.content, Clause)
        else act.content
    )


def _ends_sentence(clause: Clause) -> bool:
    return clause.text.endswith((".", "!", "?")) and not clause.text.endswith(("..", ".m."))


def _with_topics(clauses: list[Clause]) -> list[Clause]:
    """ "That's tight for the salt. Have it in by noon" is about the salt."""
    result = clauses[:1]
    for before, clause in pairwise(clauses):
        if (topic := before.one(Stock, "topic")) and clause.frame == "due" and not clause.cargo:
            clause = clause.without("cars").adding(Slot("cars", topic, topic.cargo or ""))
        result.append(clause)
    return result


def _worth_acting_on(clauses: list[Clause]) -> list[Clause]:
    """Courtesies need no response of their own beside real business, and a request for a plan follows its terms."""
    business = [c for c in clauses if not _is_empty(c) and (c.force != "say" or not _is_courtesy(c))]
    if any((c.force, c.frame) == ("say", "dispatch") for c in business):  # it says all that a "yes" does, and more
        business = [c for c in business if (c.force, c.frame) != ("say", "yes") or not c.cued("firm", "okay")]
    kept = business or [c for c in clauses if c.frame not in ("chat", "sorry")][-1:] or clauses[-1:]
    requests = [c for c in kept if c.force in ("do", "fix") and c.frame in ("plan", "faster")]
    terms = [
        _terms(c) if c in requests else c
        for c in kept
        if c not in requests or c.without("most", "ref").slots or c.cued("running")
    ]
    return [*terms, *(replace(c, slots=()) for c in requests[:1])]


def _terms(request: Clause) -> Clause:
    goal = request.has("to") and (request.has("cars") or not request.has("from", "not"))
    return replace(request, force="do", frame="move" if goal else "use", cues=(*request.cues, "terms"), rivals=())


def _is_empty(clause: Clause) -> bool:
    """A stretch of thinking aloud that names nothing and asks nothing, or a relative clause on a place."""
    vague = (
        clause.frame in ("move", "any", "use", "pickup")
        and all(slot.value is None for slot in clause.slots)
        and not clause.has("back")
    )
    relative = clause.force == "where" and clause.cued("relative") and not clause.text.endswith("?")
    return relative or (
        vague and (clause.force in ("do", "fix", "if") or (clause.force == "whether" and not clause.text.endswith("?")))
    )


def _is_courtesy(clause: Clause) -> bool:
    """So is a bare "what?" beside an order. A request that is surely out of scope is not, since it must be refused."""
    exclaimed = clause.frame in ("explain", "repeat") and len(clause.text.split()) == 1
    return exclaimed or (clause.frame in COURTESIES and not (clause.frame == "other" and clause.odds > 0.6))


def _within_suppositions(clauses: list[Clause]) -> list[Clause]:
    """Actions that run on from an "if" towards its question, or from "how long to...", are part of it."""
    result: list[Clause] = []
    for index, clause in enumerate(clauses):
        last = result[-1] if result and not _ends_sentence(result[-1]) and clause.is_change else None
        if last and last.force == "if" and any(map(_asks, clauses[index:])):
            clause = replace(clause, force="if")
        elif (
            last
            and last.force == "how-long"
            and clause.force == "do"
            and not clause.cued("we", "polite")
            and not clause.engines
        ):
            clause = replace(clause, force=last.force) if last.has("to") and clause.text.startswith("and") else clause
        elif clause.cued("infinitive") and clause.force == "do" and not index and not _ends_sentence(clause):
            clause = replace(clause, force="if") if any(map(_asks, clauses[1:2])) else clause
        result.append(clause)
    return result


def _grouped(clauses: list[Clause]) -> list[list[Clause]]:
    groups: list[list[Clause]] = []
    for clause in clauses:
        if groups and _goes_with(groups[-1], clause):
            groups[-1].append(clause)
        else:
            groups.append([clause])
    return groups


def _goes_with(group: list[Clause], clause: Clause) -> bool:
    last = group[-1]
    if clause.is_change and last.is_change:
        return clause.force == last.force or not _ends_sentence(last)
    if last.force == "if":  # a supposition holds for the questions after it; an order after it is conditional
        return (
            clause.force == "if"
            or _asks(clause)
            or (clause.is_change and not _ends_sentence(last) and not _asks(group[0]))
        )
    if clause.force == "if":
        return (_asks(last) or (last.is_change and clause.cued("but"))) and not _ends_sentence(last)
    return _asks(last) and _asks(clause) and (_continues(last, clause) or any(c.force == "if" for c in group))


def _asks(clause: Clause) -> bool:
    return clause.force not in (*CHANGING, "if", "say")


def _continues(last: Clause, clause: Clause) -> bool:
    """ "How long to go to Bath and load?" is one question about two actions."""
    actions = last.frame in ACTIONS and clause.frame in ACTIONS and last.force == clause.force
    return (
        actions
        and not _ends_sentence(last)
        and not clause.cued("wh", "inverted")
        and last.force in ("when", "how-long", "can")
    )


def _acts(group: list[Clause], after: Clause | None) -> tuple[Acts, list[Trouble]]:
    first = group[0]
    if (condition := next((c for c in group if c.force == "if"), None)) and any(clause.is_change for clause in group):
        return [], [Trouble("condition", condition.text)]
    for index, clause in enumerate(group):
        if trouble := trouble_in(clause):
            # What was said before it stands. What follows may depend on it, and so waits with it.
            done = _change(group[:index]) if index and first.is_change else []
            return done, [
                replace(trouble, rest=tuple(group[index:] if first.is_change else group) if trouble.rest else ())
            ]
    if first.is_change:
        return _change(group), []
    if (
        (first.odds < LEAST_GUESS or (first.cued("wordless") and first.frame != "repeat"))
        and not first.slots
        and len(first.text.split()) < 3
    ):
        return [], [Trouble("words", first.text)]
    if first.force == "say":
        return _talk(first, after)
    if first.force in CHANGING:
        return [Act(Kind.INFORM if first.force == "tell" else Kind.REQUEST, first)], []
    return _questions(group), []


def _change(clauses: list[Clause]) -> Acts:
    """A need informs and suggests, as in the paper's first utterance. "We should", or a term for the plan, suggests."""
    first, change = clauses[0], Change(tuple(clauses))
    if first.force == "tell" or (first.force == "do" and first.cued("need") and first.cargo):
        return [Act(Kind.INFORM, change), Act(Kind.SUGGEST, change)]
    return [Act(Kind.SUGGEST if first.cued("we", "need") or first.frame == "use" else Kind.REQUEST, change)]


def _talk(clause: Clause, after: Clause | None) -> tuple[Acts, list[Trouble]]:
    likely = next((c for c in clause.rivals if c.is_change and c.slots and c.odds > clause.odds / 3), None)
    if likely and clause.frame in ("other", "chat"):
        return _change([replace(likely, odds=0)]), []  # with no odds of its own, it is checked first
    foreign = any(c.frame == "other" and c.odds > 0.75 * clause.odds for c in clause.rivals)
    if (clause.frame in ("other", "chat") or foreign) and not clause.cued("wh", "inverted"):
        return [], [Trouble("words", clause.text)]
    if clause.frame in ("other", *ASKING_TALK):
        return [Act(Kind.WHQ, Question(clause))], []
    if clause.frame in ASSENT and not _assents(clause, after):
        return ([] if after else [Act(Kind.ACK)]), []
    plain = clause.frame in ("no", "ack", "got-it")
    return [Act(TALK.get(clause.frame, Kind.REQUEST), None if plain else clause)], []


def _assents(clause: Clause, after: Clause | None) -> bool:
    """Only sure assent counts. "Yes, but with E2" is none, nor is praise that a question or an order follows."""
    if sum(c.odds for c in (clause, *clause.rivals) if c.frame in ASSENT) < SURE_ASSENT:
        return False
    if (
        after is None
        or clause.frame in ("keep", "insist")
        or (after.force == "say" and after.frame in (*ASSENT, "bye"))
    ):
        return True
    settled = _ends_sentence(clause) and not after.cued("but")
    revises = (
        after.force in ("fix", "dont", "cancel", "say") and not (settled and after.frame == "due")
    ) or after.cued("but")
    return clause.frame == "adopt" or (
        not revises
        and (
            clause.frame != "yes"
            or clause.cued("firm")
            or (settled and after.force != "if" and (clause.cued("okay") or not _asks(after)))
        )
    )


def _questions(group: list[Clause]) -> Acts:
    asked = [clause for clause in group if clause.force != "if"]
    supposing = [clause for clause in group if clause.force == "if"]
    acts: Acts = []
    for clause, after in zip(asked, [*asked[1:], None], strict=False):
        if after and _continues(clause, after):
            supposing.append(replace(clause, force="if"))
        else:
            polar = Kind.YNQ if clause.cued("inverted") or clause.force == "can" else Kind.CHECK
            kind = polar if clause.force in ("whether", "can") else Kind.WHQ
            acts.append(Act(kind, Question(clause, tuple(supposing)), words=clause.text if len(asked) > 1 else ""))
    return acts or [Act(Kind.WHQ, Question(Clause("if", "plan"), tuple(supposing)))]
