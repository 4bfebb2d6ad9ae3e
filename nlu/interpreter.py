"""From one typed line to conversation acts."""

import re

from domain.acts import Act, Kind, Utterance
from domain.meaning import Command, Do, Meaning, Trouble, View
from nlu.clause import Clause
from nlu.clauses import clauses
from nlu.line import acts_of
from nlu.moods import moves
from nlu.phrases import phrases
from nlu.quantities import quantities
from nlu.senses import senses
from nlu.tagger import tag

MAX_LINE = 4000
MAX_CLAUSES = 80


def keeps_turn(text: str) -> bool:
    return text.rstrip().endswith(("...", "\u2026", ","))


def clauses_of(text: str, view: View) -> list[Clause]:
    words = tag(text, view.world).user_data["words"]
    return clauses(phrases(senses(quantities(words, view)), view))


def interpret(text: str, view: View) -> Utterance[Meaning]:
    """A line that continues a held turn is read together with what was held."""
    whole = f"{view.held} {text}".strip()
    if len(whole) > MAX_LINE:
        return Utterance(trouble=(Trouble("too-long", str(MAX_LINE)),))
    if not text.strip():
        return Utterance()
    found = clauses_of(whole, view)
    if len(found) > MAX_CLAUSES:
        return Utterance(trouble=(Trouble("too-many-clauses", str(MAX_CLAUSES)),))
    acts = acts_of(moves(found), view)
    trouble = tuple(act.content for act in acts if isinstance(act.content, Trouble))
    understood = tuple(act for act in acts if not isinstance(act.content, Trouble))
    if keeps_turn(text):
        # The rest may be on its way, so only a name that does not exist is worth an interruption.
        return Utterance(understood, tuple(t for t in trouble if t.kind in ("city", "cargo", "engine")), True)
    if not acts:
        filler_only = re.search(r"[^\W\d_]", text) is not None
        return (
            Utterance((Act(Kind.REQUEST, Command(Do.NOTHING)),))
            if filler_only
            else Utterance(trouble=(Trouble("words", text.strip()),))
        )
    return Utterance(understood, trouble)
