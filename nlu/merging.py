"""The acts of one line, put together: orders joined, slips taken back, and one verdict at most."""

from dataclasses import replace

from domain.acts import VERDICTS, Act, Kind
from domain.meaning import Amend, Command, Course, Do, Drop, Edit, Meaning, Order, Question, Topic, Trouble, Verb, View
from nlu.clause import Clause
from nlu.talk import Acts
from nlu.trouble import ASIDE, TROUBLE

COURTESIES = (Do.THANKS, Do.HELLO, Do.UNSURE)


def only_supposed(acts: Acts) -> Acts:
    edits = tuple(act.content for act in acts if isinstance(act.content, Edit) and act.kind is not Kind.INFORM)
    if not edits:
        return acts
    return [
        *(act for act in acts if not isinstance(act.content, Edit)),
        Act(Kind.WHQ, Question(Topic.WHAT_IF, supposing=edits)),
    ]


def add(acts: Acts, act: Act[Meaning], clause: Clause) -> Acts:
    """Add an act, joining it to the last one or taking that one back where it calls for that."""
    last = next(
        (a for a in reversed(acts) if a.kind not in (ASIDE, Kind.INFORM, Kind.REJECT) and not _is_courtesy(a)), None
    )
    if last and isinstance(last.content, Edit) and act.content in (Command(Do.FORGET), Command(Do.UNDO)):
        return [*(earlier for earlier in acts if earlier.content != last.content), Act(Kind.CANCEL)]
    if last and _takes_back(last) and _takes_back(act):  # said twice, meant once
        firmer = max(last, act, key=_takes_back)
        return [*(earlier for earlier in acts if earlier is not last), firmer]
    if (
        last
        and isinstance(act.content, Drop)
        and (
            last.content == Command(Do.START_OVER)
            or (isinstance(last.content, Drop) and last.content.what.cargo == act.content.what.cargo is not None)
        )
    ):
        return acts
    if not isinstance(act.content, Course):
        return acts if act in acts else [*acts, act]
    if (
        not last
        or not isinstance(last.content, Course)
        or act.kind is Kind.INFORM
        or "topic" in act.content.orders[0].marks
    ):
        return [*acts, act]
    commands = act.kind is Kind.REQUEST and clause.sentence and not any(earlier.kind is Kind.INFORM for earlier in acts)
    joined = Act(act.kind if commands else last.kind, _joined(last.content, act.content, "no" in clause.links))
    return [*(earlier for earlier in acts if earlier is not last), joined]


def _takes_back(act: Act[Meaning]) -> int:
    """How much an act takes back, or 0."""
    ranks: list[Meaning] = [Command(Do.FORGET), Command(Do.UNDO), Command(Do.START_OVER)]
    return ranks.index(act.content) + 1 if act.content in ranks else 0


def _joined(course: Course, more: Course, retracts: bool) -> Course:
    *earlier, last = course.orders
    first, *rest = more.orders
    if retracts:  # "go to Bath, no, go to Avon"
        return Course((*earlier, replace(first, engines=first.engines or last.engines), *rest))
    broke_off = replace(last, marks=()) == Order(Verb.PICK_UP) and first.verb is not Verb.MOVE
    return Course((*earlier, *([] if broke_off else [last]), *more.orders))


def _is_courtesy(act: Act[Meaning]) -> bool:
    return isinstance(act.content, Command) and act.content.do in COURTESIES


def settled(acts: Acts, view: View) -> Acts:
    """Asides and courtesies count only where the line has nothing else."""
    main = [act for act in acts if act.kind not in (ASIDE, *VERDICTS) and not _is_courtesy(act)]
    asides = [act for act in acts if act.kind is ASIDE]
    remarks = [replace(act, kind=Kind.CHECK) for act in asides if isinstance(act.content, Question)]
    if remarks and all(act.kind is Kind.INFORM for act in main):
        return [*main, remarks[-1]]
    if not main and not any(act.kind in VERDICTS for act in acts):
        return [act for act in acts if _is_courtesy(act)][-1:] or [replace(act, kind=TROUBLE) for act in asides[:1]]
    verdict = _verdict(acts, main, view)
    if len(main) > 1:  # "I beg your pardon" before a correction is an apology
        main = [act for act in main if act != Act(Kind.REQ_REPAIR)]
    kept = [act for act in acts if act in main or act is verdict]
    if any(isinstance(act.content, Amend | Drop) for act in kept):
        kept.insert(0, Act(Kind.REPAIR))
    # A plan is asked for once all that it is to achieve has been said.
    return sorted(kept, key=lambda act: act.content == Command(Do.PLAN))


def _verdict(acts: Acts, main: Acts, view: View) -> Act[Meaning] | None:
    """The speaker's last word, in its firmest form."""
    verdicts = [act for act in acts if act.kind in VERDICTS]
    if not verdicts or any(act.content == Command(Do.FIRST_PROPOSAL) for act in main):
        return None
    final = [act for act in verdicts if act.kind is verdicts[-1].kind]
    verdict = next((act for act in final if act.content), final[0])
    if verdict.content == Command(Do.ADOPT) and view.proposal_open and any(act.kind is Kind.REJECT for act in verdicts):
        return next(
            act for act in verdicts if act.kind is Kind.REJECT
        )  # in "I'd rather not do that", "do that" is what is refused
    lead_in = bool(main) and not view.proposal_open and verdict.content is None
    conditional = verdict.kind is Kind.ACCEPT and any(
        isinstance(a.content, Trouble) and a.content.kind == "condition" for a in main
    )
    # Nobody assents to a what-if before hearing the answer.
    unheard = any(isinstance(act.content, Question) and act.content.supposing for act in acts[: acts.index(verdict)])
    return None if lead_in or conditional or unheard else verdict
