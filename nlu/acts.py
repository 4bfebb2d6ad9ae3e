"""The conversation acts that a line's clauses make."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.meaning import CHANGING, Change, Clause, Meaning, Question, Trouble
from nlu.clauses import trouble_in

Acts = list[Act[Meaning]]

ASSENT = ("yes", "dispatch", "adopt", "keep", "done", "insist")
TALK = dict.fromkeys(ASSENT, Kind.ACCEPT) | {"no": Kind.REJECT, "repeat": Kind.REQ_REPAIR}
ASKING_TALK = ("explain", "obligations")
COURTESIES = ("chat", "sorry", "ack", "hello", "thanks", "hold", "unsure", "go-on", "complain", "got-it", "other")
ACTIONS = ("move", "pickup", "drop", "load", "unload", "make", "wait")
SURE_ASSENT = 0.7


def acts_of(clauses: list[Clause]) -> tuple[Acts, list[Trouble]]:
    acts: Acts = []
    troubles: list[Trouble] = []
    groups = _grouped(_worth_acting_on(clauses))
    for group, after in zip(groups, [*groups[1:], []], strict=False):
        made, trouble = _acts(group, after[0] if after else None)
        acts += [act for act in made if act not in acts[-1:]]
        troubles += trouble
    return acts, troubles


def _ends_sentence(clause: Clause) -> bool:
    return clause.text.endswith((".", "!", "?")) and not clause.text.endswith(("..", ".m."))


def _worth_acting_on(clauses: list[Clause]) -> list[Clause]:
    """Courtesies need no response of their own beside real business, and a request for a plan follows its terms."""
    business = [c for c in clauses if c.force != "say" or c.frame not in COURTESIES or _is_refused(c)]
    kept = business or [c for c in clauses if c.frame not in ("chat", "sorry")][-1:] or clauses[-1:]
    requests = [c for c in kept if c.force == "do" and c.frame in ("plan", "faster")]
    terms = [
        replace(c, frame="move" if c.cities("to") else "use", cues=(*c.cues, "terms"), rivals=())
        if c in requests
        else c
        for c in kept
        if c not in requests or c.slots
    ]
    return [*terms, *(replace(c, slots=()) for c in requests[:1])]


def _is_refused(clause: Clause) -> bool:
    return clause.frame == "other" and clause.odds > 0.6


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
        return _asks(last) and not _ends_sentence(last)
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
    if first.force == "if" and any(clause.is_change for clause in group):
        return [], [Trouble("condition", first.text)]
    for index, clause in enumerate(group):
        if trouble := trouble_in(clause):
            # What was said before it stands. What follows may depend on it, and so waits with it.
            done = _change(group[:index]) if index and first.is_change else []
            return done, [
                replace(trouble, rest=tuple(group[index:] if first.is_change else group) if trouble.rest else ())
            ]
    if first.is_change:
        return _change(group), []
    if first.force == "say":
        return _talk(first, after)
    if first.force in CHANGING:
        return [Act(Kind.INFORM if first.force == "tell" else Kind.REQUEST, first)], []
    return _questions(group), []


def _change(clauses: list[Clause]) -> Acts:
    """A need informs and suggests, as in the paper's first utterance. "We should" suggests; the rest request."""
    first, change = clauses[0], Change(tuple(clauses))
    if first.force == "tell" or (first.force == "do" and first.cued("need") and first.cargo):
        return [Act(Kind.INFORM, change), Act(Kind.SUGGEST, change)]
    return [Act(Kind.SUGGEST if first.cued("we", "need") else Kind.REQUEST, change)]


def _talk(clause: Clause, after: Clause | None) -> tuple[Acts, list[Trouble]]:
    if clause.frame in ("other", "chat") and not clause.cued("wh", "inverted"):
        return [], [Trouble("words", clause.text)]
    if clause.frame in ("other", *ASKING_TALK):
        return [Act(Kind.WHQ, Question(clause))], []
    if clause.frame in ASSENT and not _assents(clause, after):
        return ([] if after else [Act(Kind.REQUEST, replace(clause, frame="ack"))]), []
    plain = clause.frame in ("yes", "no", "repeat")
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
    revises = after.force in ("fix", "dont", "cancel", "say") or after.cued("but")
    return clause.frame == "adopt" or (not revises and (clause.frame != "yes" or clause.cued("firm")))


def _questions(group: list[Clause]) -> Acts:
    asked = [clause for clause in group if clause.force != "if"]
    supposing = [clause for clause in group if clause.force == "if"]
    acts: Acts = []
    for clause, after in zip(asked, [*asked[1:], None], strict=False):
        if after and _continues(clause, after):
            supposing.append(replace(clause, force="if"))
        else:
            polar = Kind.YNQ if clause.cued("inverted") or clause.force == "can" else Kind.CHECK
            acts.append(
                Act(polar if clause.force in ("whether", "can") else Kind.WHQ, Question(clause, tuple(supposing)))
            )
    return acts or [Act(Kind.WHQ, Question(Clause("if", "plan"), tuple(supposing)))]
