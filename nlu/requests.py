"""Requests that the assistant do the planning, or run the plan."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from domain.acts import Act, Kind
from domain.meaning import Command, Do, View
from nlu.clause import Clause
from nlu.frames import roles
from nlu.talk import Acts, is_plain
from nlu.words import EDGE, Word


@dataclass(frozen=True)
class Request:
    do: Do
    remainder: tuple[Clause, ...] = ()  # what else the clause says, as in "plan two boxcars to Bath"


def read_plan_request(clause: Clause, view: View) -> Request | None:
    if clause.has("cue", "myself") or (clause.has("adv", "alone") and clause.has("we", "i") and is_plain(clause)):
        return Request(Do.I_LEAD)
    creates_plan = clause.has("verb", "create") and clause.has("cue", "plan")
    other_topic = clause.has("cue", "summary") or (clause.has("cue", "goal", "limit", "original") and not creates_plan)
    if other_topic or clause.has("neg") or clause.has("wh", "why", "when", "how-long", "where", "how-many"):
        return None
    if is_plain(clause) and _wants_another(clause, view):
        return Request(Do.ALTERNATIVE)
    return Request(Do.PLAN, _remainder(clause)) if any(way(clause, view) for way in WAYS_TO_ASK) else None


def _head(clause: Clause) -> Word:
    return next((word for word in clause.words if word.tag not in ("modal", "we", "adv")), EDGE)


def _wants_another(clause: Clause, view: View) -> bool:
    other = clause.has("quant", "other", "more") or any(
        w.tag == "cars" and ("other" in w.form or w.value.more) for w in clause.words
    )
    of_plans = clause.has("cue", "plan", "route") or clause.has("wh", "ask") or clause.has("verb", "use", "create")
    bare = view.proposal_open and _head(clause) is clause.last
    return (
        clause.has("cue", "alternative")
        or (other and (of_plans or bare))
        or (clause.has("verb", "create") and clause.has("cue", "left"))
    )


def _plan_it(clause: Clause, view: View) -> bool:
    return (
        _head(clause).norm in ("plan", "schedule", "planning")
        and not clause.has("be")
        and not clause.has("cue", "complete", "good", "works")
    )


def _work_it_out(clause: Clause, view: View) -> bool:
    head = _head(clause)
    if (head.isa("cue", "works") or head.norm in ("sort", "figure")) and clause.has("cue", "out"):
        return True
    return (clause.has("verb", "create") or head.norm == "work") and (
        clause.has("cue", "plan", "route") or is_plain(clause)
    )


def _make_a_plan(clause: Clause, view: View) -> bool:
    makes = clause.has("verb", "make", "get") or clause.has("want") or _head(clause).isa("cue", "complete")
    return makes and clause.has("cue", "plan") and not clause.inverted


def _what_is_your_plan(clause: Clause, view: View) -> bool:
    yours = (
        clause.has("we", "you") and (clause.asks or len(clause.words) == 2) and set(clause.values("cue")) == {"plan"}
    )
    sought = yours or clause.has("cue", "best", "fast") or clause.has("quant", "any")
    return sought and clause.has("cue", "plan") and not clause.has("cue", "seem") and not clause.has("be", "is-there")


def _names_cargo(clause: Clause) -> bool:
    return any(cars.cargo for cars in clause.values("cars"))


def _what_is_the_best_way(clause: Clause, view: View) -> bool:
    about_goal = (view.has_goal and is_plain(clause)) or (_names_cargo(clause) and not clause.has("prep", "from"))
    return (
        about_goal
        and clause.has("wh", "what", "which")
        and clause.has("cue", "best", "fast")
        and "way" in clause.norm.split()
    )


def _how_do_we(clause: Clause, view: View) -> bool:
    acts = (_names_cargo(clause) or is_plain(clause)) if clause.verb else clause.has("do")
    return acts and clause.has("wh", "how") and not clause.has("cue", "seem", "works") and not clause.has("be")


def _do_it_with(clause: Clause, view: View) -> bool:
    return (
        clause.has("modal", "please")
        and clause.has("do")
        and clause.has("cars")
        and clause.has("engines")
        and not clause.verb
    )


def _in_other_words(clause: Clause, view: View) -> bool:
    """A proposal commits nobody, so here alone unknown words may be guessed at: "kindly conjure a plan"."""
    if not view.has_goal or view.proposal_open or clause.names_something or clause.has("verb", "cancel", "change"):
        return False
    shows = (clause.has("wh", "ask") or clause.has("want")) and clause.last.norm.startswith(
        ("solution", "proposal", "suggestion", "recommendation")
    )
    about_planning = clause.has("cue", "plan") or (clause.has("wh", "how") and clause.has("modal"))
    return shows or (clause.has("unknown") and about_planning and not clause.has("be", "is", "was"))


WAYS_TO_ASK: tuple[Callable[[Clause, View], bool], ...] = (
    _plan_it,
    _work_it_out,
    _make_a_plan,
    _what_is_your_plan,
    _what_is_the_best_way,
    _how_do_we,
    _do_it_with,
    _in_other_words,
)


def _remainder(clause: Clause) -> tuple[Clause, ...]:
    def spent(word: Word) -> bool:
        if word.tag == "cars":
            return bool(word.value.pronoun) and "noun" not in word.form
        if word.tag == "verb":
            return word.value in ("create", "make") or (
                word.value == "get" and clause.words.index(word) < 2 and clause.has("cue", "plan")
            )
        return word.tag in ("wh", "do", "we", "modal", "want", "be", "cue") and not word.isa("cue", "deadline")

    rest = replace(
        clause,
        words=[word for word in clause.words if not spent(word)],
        links=clause.links | {"planned"},
        tagged=False,
        end="",
    )
    return (rest,) if rest.names_something or rest.has("clock") or rest.has("adv", "round-trip") else ()


def read_run(clause: Clause, view: View) -> Acts:
    """ "Run until five", "advance the clock two hours", "skip to the end"."""
    head = next((word for word in clause.words if word.tag not in ("modal", "we", "want", "cars")), EDGE)
    timed = clause.has("clock") or clause.has("cue", "end")
    runs = head.norm in ("run", "play", "simulate", "advance", "fast", "tick") or (
        timed and head.norm in ("skip", "continue", "carry on", "keep going")
    )
    if (
        not (runs or (clause.has("cue", "clock") and clause.verb))
        or clause.names_something
        or clause.has("neg")
        or clause.asks
    ):
        return []
    if any(word.tag == "unknown" and word is not head for word in clause.words):
        return []
    said = roles(clause, view)[0]
    time = next((time.hours for time in said.times.values()), None if said.hours is None else view.now + said.hours)
    return [Act(Kind.REQUEST, Command(Do.RUN, time))]
