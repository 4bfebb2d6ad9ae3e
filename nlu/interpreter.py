"""From one typed line to conversation acts. Of its context, the reader knows only whether a name is wanted."""

import re
from unicodedata import normalize

from domain.acts import Act, Kind, Utterance
from domain.meaning import Clause, Meaning, Trouble
from domain.world import World
from nlu.acts import TAKING_BACK, acts_of
from nlu.clauses import clauses_from
from nlu.pipeline import process, tokens_of

MAX_LINE = 4000
MAX_CLAUSES = 80
WORDLIKE = re.compile(r"[^\W_]|\?")


def keeps_turn(text: str) -> bool:
    return text.rstrip().endswith(("...", "\u2026", ","))


def clauses_of(text: str, world: World, name_wanted: bool = False) -> list[Clause]:
    readings = process(text, world, name_wanted=name_wanted).user_data["reader"]
    return [clause for ranked in readings for clause in clauses_from(ranked, text, world)]


def interpret(text: str, world: World, held: str = "", name_wanted: bool = False) -> Utterance[Meaning]:
    """A line that continues a held turn is read together with what was `held`."""
    whole = " ".join(filter(None, (held.rstrip(".\u2026 "), text))).strip()
    if max(len(whole), len(normalize("NFKC", whole[:MAX_LINE]))) > MAX_LINE:  # a ligature counts as its letters
        return Utterance(trouble=(Trouble("too-long", str(MAX_LINE)),))
    if not text.strip():
        return Utterance()
    if not (WORDLIKE.search(whole) or any(WORDLIKE.search(token.norm) for token in tokens_of(whole))):
        return Utterance(keeps_turn=True) if keeps_turn(text) else Utterance(trouble=(Trouble("words", whole),))
    if held and all(clause.frame in (*TAKING_BACK, "no") for clause in clauses_of(text, world)):
        return Utterance((Act(Kind.CANCEL, words=text.strip()),))
    clauses = clauses_of(whole.rstrip(".\u2026") if keeps_turn(text) else whole, world, name_wanted)
    if len(clauses) > MAX_CLAUSES:
        return Utterance(trouble=(Trouble("too-many-clauses", str(MAX_CLAUSES)),))
    acts, troubles = acts_of(clauses)
    if keeps_turn(text):
        # The rest may be on its way, so only a name that does not exist is worth an interruption.
        return Utterance(tuple(acts), tuple(t for t in troubles if t.kind in ("city", "cargo", "engine")), True)
    return Utterance(tuple(acts), tuple(troubles if acts or troubles else [Trouble("words", whole)]))
