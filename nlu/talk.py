"""Talk about the talk and about the plan as a whole: verdicts, requests for a plan, and courtesies."""

from dataclasses import replace

from domain.acts import Act, Kind
from domain.meaning import Command, Do, Keep, Meaning, Question, Topic, View
from nlu.clauses import Clause
from nlu.words import at

Acts = list[Act[Meaning]]

COURTESIES = {"thanks": Do.THANKS, "hello": Do.HELLO, "goodbye": Do.GOODBYE, "unsure": Do.UNSURE}
VERDICT_CUES = {
    "good",
    "accept",
    "works",
    "seem",
    "bad",
    "plan",
    "original",
    "alternative",
    "route",
    "best",
    "last",
    "fast",
    "late",
}
ADOPTING = ("use", "carry", "go", "keep", "pick-up", "send")


def command(do: Do) -> Act[Meaning]:
    return Act(Kind.REQUEST, Command(do))


def read_formula(clause: Clause) -> Acts | None:
    """A clause that is one of the lexicon's ready-made acts."""
    if not (clause.has("act") or clause.has("tag")):
        return None
    match clause.words[0].value:
        case "yes" | "okay":
            return [Act(Kind.ACCEPT)]
        case "dispatch" | "done" | "insist" as name:
            return [Act(Kind.ACCEPT, Command(Do(name)))]
        case "no":
            return [Act(Kind.REJECT)]
        case "repeat":
            return [Act(Kind.REQ_REPAIR)]
        case "check" | "tag" if clause.end == "?":
            return [Act(Kind.CHECK, Question(Topic.SUMMARY, polar=True))]
        case "offer":
            return [Act(Kind.OFFER, Command(Do.NOTHING))]
        case "aside" | "tag" | "check":
            return []
        case name:
            return [command(COURTESIES.get(name) or Do(name))]


def _plain(clause: Clause) -> bool:
    """Whether the clause is about nothing but "it", "that" or the plan."""
    return not (clause.names_something or any(w.tag in ("unknown", "clock", "hours", "strange") for w in clause.words))


def read_verdict(clause: Clause, view: View) -> Acts | None:
    """Approval or disapproval, put together from its words: "that sounds fine", "I don't like it"."""
    cues, verb = set(clause.values("cue")), clause.verb
    engines = tuple(name for engines in clause.values("engines") for name in engines.names)
    if (
        engines
        and view.proposal_open
        and not clause.has("neg")
        and (clause.has("verb", "keep") or ("part" in cues and cues & {"good", "accept"}))
    ):
        return [Act(Kind.ACCEPT, Keep(engines))]
    if not _plain(clause) or clause.asks or cues - VERDICT_CUES:
        return None
    refers = clause.has("cars") or "plan" in cues or "original" in cues
    does_it = (clause.has("do") or (clause.has("have") and clause.has("modal", "let"))) and refers and not verb
    goes = (
        verb is not None
        and verb.value in ADOPTING
        and ("plan" in cues or "original" in cues or (verb.value == "use" and not cues - {"good"}))
    )
    proceeds = (
        verb is not None and verb.norm in ("proceed", "go") and all(w.tag in ("verb", "modal") for w in clause.words)
    )
    picks = all(word.tag == "cars" and word.norm in ("that 1", "this 1") for word in clause.words)
    adopts = (
        does_it
        or goes
        or picks
        or (proceeds and (view.proposal_open or clause.has("modal", "let")))
        or "accept" in cues
    )
    approves = adopts or (
        not verb
        and bool(
            "good" in cues or ("works" in cues and clause.words[0].norm != "work") or (cues == {"seem"} and refers)
        )
    )
    if clause.has("neg") and does_it and clause.has("we") and not view.proposal_open:
        return [command(Do.FORGET)]
    if clause.has("neg"):
        return (
            [Act(Kind.REJECT)] if approves or (clause.has("want") and refers) or clause.words[-1].tag == "do" else None
        )
    if "bad" in cues and not verb:
        return [Act(Kind.REJECT)]
    if "original" in cues and (approves or not cues - {"original", "plan"}):
        return [command(Do.FIRST_PROPOSAL)]
    return [Act(Kind.ACCEPT, Command(Do.DISPATCH) if adopts else None)] if approves else None


def read_plan_request(clause: Clause, view: View) -> tuple[Acts, Clause | None] | None:
    """A request that the assistant do the planning, and whatever else the clause says: "plan two boxcars to Bath"."""
    cues, verb = set(clause.values("cue")), clause.verb
    words = [word for word in clause.words if word.tag not in ("modal", "we")]
    first, creates = at(words, 0), clause.has("verb", "create")
    other = any(
        "other" in word.form or (word.tag == "cars" and word.value.more) for word in clause.words if word.tag == "cars"
    ) or clause.has("quant", "other", "more")
    if "myself" in cues or (clause.has("adv", "alone") and clause.has("we", "i") and _plain(clause)):
        return [command(Do.I_LEAD)], None
    if (
        clause.has("neg")
        or "summary" in cues
        or (cues & {"goal", "limit", "original"} and not (creates and "plan" in cues))
        or clause.has("wh", "why", "when", "how-long", "where", "how-many")
    ):
        return None
    wants_one = (
        cues & {"plan", "route"}
        or clause.has("wh", "ask")
        or clause.has("verb", "use", "create")
        or (len(words) == 1 and view.proposal_open)
    )
    if _plain(clause) and ("alternative" in cues or (other and wants_one) or (creates and "left" in cues)):
        return [command(Do.ALTERNATIVE)], None
    imperative = (
        first.isa("cue", "plan")
        and first.norm in ("plan", "schedule", "planning")
        and not clause.has("be")
        and not cues & {"complete", "good", "works"}
    )
    worked_out = (first.isa("cue", "works") or first.norm in ("sort", "working", "figure")) and "out" in cues
    makes_one = (
        "plan" in cues
        and not clause.inverted
        and (clause.has("verb", "make", "get") or clause.has("want") or first.isa("cue", "complete"))
    )
    asks_for_one = (
        "plan" in cues
        and (
            bool(cues & {"best", "fast"})
            or (clause.has("we", "you") and clause.asks and not cues - {"plan"})
            or clause.has("quant", "any")
        )
        and "seem" not in cues
        and not clause.has("be", "is-there")
    )
    about_goal = (view.has_goal and _plain(clause)) or (
        any(cars.cargo for cars in clause.values("cars")) and not clause.has("prep", "from")
    )
    best_way = (
        about_goal
        and clause.has("wh", "what", "which")
        and "route" in cues
        and bool(cues & {"best", "fast"})
        and any(w.norm == "way" for w in clause.words)
    )
    how_to = (
        clause.has("wh", "how")
        and not cues & {"seem", "works"}
        and (not verb or any(cars.cargo for cars in clause.values("cars")) or _plain(clause))
        and (bool(verb) or clause.has("do"))
        and not clause.has("be")
    )
    does_it = (
        clause.has("do") and clause.has("cars") and clause.has("engines") and not verb and clause.has("modal", "please")
    )
    devises = (creates or first.norm == "work") and (bool(cues & {"plan", "route"}) or _plain(clause))
    if not (imperative or worked_out or makes_one or asks_for_one or best_way or how_to or devises or does_it):
        return None
    spent = ("wh", "do", "we", "modal", "want", "be", "cue")
    rest = [
        w
        for w in clause.words
        if (w.tag not in spent or w.isa("cue", "deadline"))
        and not w.isa("verb", "create", "make")
        and not (w.tag == "cars" and w.value.pronoun and "noun" not in w.form)
    ]
    if makes_one:
        rest = [word for word in rest if word.tag != "verb"]
    remainder = replace(clause, words=rest, links=clause.links | {"planned"}, tagged=False, end="")
    return [command(Do.PLAN)], remainder if remainder.names_something or remainder.has("clock") or remainder.has(
        "adv", "round-trip"
    ) else None


def read_run(clause: Clause) -> Acts | None:
    """ "Run until five", "advance the clock two hours", "run it to the end"."""
    first = next((word for word in clause.words if word.tag not in ("modal", "we", "want")), None)
    running = first is not None and first.norm in ("run", "play", "simulate", "advance", "fast", "tick")
    about_clock = clause.has("cue", "clock") and clause.verb is not None
    let_run = clause.has("want", "let") and any(word.norm == "run" for word in clause.words)
    skips = (
        clause.has("verb", "cancel", "go")
        and (clause.has("clock") or clause.has("cue", "end"))
        and clause.words[0].norm in ("skip", "continue", "carry on", "keep going")
    )
    if not (running or about_clock or let_run or skips) or clause.names_something or clause.has("neg") or clause.asks:
        return None
    if any(word.tag == "unknown" and word is not first for word in clause.words):
        return None
    return [Act(Kind.REQUEST, Command(Do.RUN))]
