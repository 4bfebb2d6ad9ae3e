"""Talk about the talk and about the plan as a whole: formulas and verdicts."""

from domain.acts import Act, Kind
from domain.meaning import Command, Do, Drop, Keep, Meaning, Order, Question, Stock, Topic, View
from nlu.clause import Clause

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


def read_formula(clause: Clause, view: View) -> Acts | None:
    """A clause that is one of the lexicon's ready-made acts."""
    if clause.norm.startswith("shall") and clause.end == "?" and not clause.names_something and not view.proposal_open:
        return [command(Do.EVALUATE)]  # "shall we do that?" asks for a verdict
    if not (clause.has("act") or clause.has("tag")):
        return None
    match clause.words[0].value:
        case "yes" if clause.norm == "why not" and clause.end == "?" and not view.proposal_open:
            return [Act(Kind.WHQ, Question(Topic.WHY))]
        case "yes" | "okay":
            return [] if clause.end == "?" else [Act(Kind.ACCEPT)]
        case "dispatch" | "adopt" | "done" | "insist" as name:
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


def is_plain(clause: Clause) -> bool:
    """Whether the clause is about nothing but "it", "that" or the plan."""
    return not (clause.names_something or any(w.tag in ("unknown", "clock", "hours", "strange") for w in clause.words))


def read_verdict(clause: Clause, view: View) -> Acts:
    """Approval or disapproval, put together from its words: "that sounds fine", "I don't like it"."""
    cues, negated = set(clause.values("cue")), clause.has("neg")
    engines = tuple(name for engines in clause.values("engines") for name in engines.names)
    approves_part = clause.has("verb", "keep") or ("part" in cues and cues & {"good", "accept"})
    approves_part = approves_part or ("part" in cues and clause.has("adv", "just", "only"))
    cargo = next((cars.cargo for cars in clause.values("cars") if "part" in cues), None)
    if (
        (engines or cargo)
        and approves_part
        and view.proposal_open
        and not (negated or clause.has("city") or clause.has("cue", "out"))
    ):
        return [Act(Kind.ACCEPT, Keep(engines, cargo))]
    if not is_plain(clause) or clause.asks or cues - VERDICT_CUES or clause.last.isa("we", "you"):
        return []
    adopts = _adopts(clause, view)
    sounds_good = (
        "good" in cues or ("works" in cues and clause.words[0].norm != "work") or (cues == {"seem"} and _refers(clause))
    )
    approves = adopts or (sounds_good and not clause.verb)
    if negated and clause.has("verb", "send", "carry", "deliver") and _refers(clause) and not view.proposal_open:
        return [command(Do.HOLD)]  # "don't send it yet"
    if negated and clause.has("want") and view.cargo and any(cars.plural for cars in clause.values("cars")):
        return [Act(Kind.REQUEST, Drop(Order(cars=(Stock(cargo=view.cargo),))))]  # "we don't need them"
    if negated and _does_it(clause) and clause.has("we") and not clause.has("modal", "can") and not view.proposal_open:
        return [command(Do.FORGET)]
    if negated:
        unwanted = (clause.has("want") and _refers(clause)) or clause.last.tag == "do"
        return [Act(Kind.REJECT)] if approves or unwanted else []
    if "bad" in cues and not clause.verb:
        return [Act(Kind.REJECT)]
    if "original" in cues and (approves or cues <= {"original", "plan"}):
        return [command(Do.FIRST_PROPOSAL)]
    return [Act(Kind.ACCEPT, Command(Do.ADOPT) if adopts else None)] if approves else []


def _refers(clause: Clause) -> bool:
    return clause.has("cars") or clause.has("cue", "plan", "original")


def _does_it(clause: Clause) -> bool:
    return (
        (clause.has("do") or (clause.has("have") and clause.has("modal", "let")))
        and _refers(clause)
        and not clause.verb
    )


def _adopts(clause: Clause, view: View) -> bool:
    """Firm assent, which takes up a what-if too: "do that", "go with your plan", "that one", "proceed"."""
    verb, words = clause.verb, clause.words
    if _does_it(clause) or clause.has("cue", "accept") or clause.norm in ("that 1", "this 1"):
        return True
    if verb is None:
        return False
    uses_it = verb.value == "use" and set(clause.values("cue")) <= {"good"}
    proceeds = verb.norm in ("proceed", "go") and all(word.tag in ("verb", "modal") for word in words)
    return (
        uses_it
        or (verb.value in ADOPTING and clause.has("cue", "plan", "original"))
        or (proceeds and (view.proposal_open or view.last_question is not None or clause.has("modal", "let")))
    )
