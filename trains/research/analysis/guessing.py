"""Acts for a transcript that has none, from the reader. It was trained on one speaker of freight talk."""

from collections.abc import Collection

from domain.acts import Kind
from domain.meaning import CHANGING, Clause
from domain.world.file import load_world
from nlu.acts import ASSENT, TALK
from nlu.interpreter import MAX_LINE, clauses_of
from trains.discourse.context import Duty

WORLD = load_world("trains93")
QUESTIONS = {Duty.ANSWER_IF, Duty.CHECK_IF, Duty.INFORM_REF}
NO_ACT = ("hello", "thanks", "sorry", "bye", "hold")


def guess(text: str, owed: Collection[Duty], proposed: bool) -> list[Kind]:
    """`owed` is what the speaker owes, and `proposed` says that the other has just suggested something."""
    kinds = (_kind(clause, owed, proposed) for clause in clauses_of(text[:MAX_LINE], WORLD))
    return list(dict.fromkeys(kind for kind in kinds if kind))


def _kind(clause: Clause, owed: Collection[Duty], proposed: bool) -> Kind | None:
    answering = not QUESTIONS.isdisjoint(owed)
    if clause.force == "say" and (clause.frame in TALK or clause.frame in NO_ACT):
        if clause.frame not in (*ASSENT, "no"):
            return TALK.get(clause.frame)
        if answering and not clause.cued("okay"):
            return Kind.INFORM
        return (
            TALK[clause.frame]
            if proposed or Duty.ADDRESS in owed
            else Kind.ACK
            if clause.frame != "no"
            else Kind.INFORM
        )
    asks = clause.force not in (*CHANGING, "say", "if", "whether", "can")
    if clause.force in ("do", "dont") and clause.cued("inverted"):
        return Kind.REQUEST
    if clause.cued("tag"):
        return Kind.CHECK
    if clause.cued("wh") and (asks or clause.text.endswith("?")):
        return Kind.WHQ
    if clause.cued("inverted") or clause.text.endswith("?"):
        return Kind.YNQ if clause.cued("inverted") else Kind.CHECK
    return Kind.SUGGEST if clause.force in CHANGING and clause.force != "tell" and not answering else Kind.INFORM
