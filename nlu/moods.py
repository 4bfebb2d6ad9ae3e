"""Stage 9: clauses that belong together, and in what mood: told, asked, supposed, or made conditional."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from nlu.clause import MOTION, Clause
from nlu.words import PLACES, Word

EDITING = ("cancel", "change", "swap", "lift", "create", "avoid", "keep")


@dataclass
class Move:
    mood: Literal["told", "asked", "supposed", "conditional"]
    clauses: list[Clause]
    premises: list[Clause] = field(default_factory=list)
    polite: bool = False  # its sentence has a "please"

    @property
    def first(self) -> Clause:
        return (self.clauses or self.premises)[0]


def moves(clauses: list[Clause]) -> list[Move]:
    result: list[Move] = []
    for _, group in groupby(clauses, key=lambda clause: clause.sentence):
        sentence = list(group)
        polite = any("please" in clause.links for clause in sentence)
        for clause in sentence:
            clause.links.discard("please")
        if not (found := [replace(move, polite=polite) for move in _sentence(_settings(sentence))]):
            continue
        # "Suppose E1 went to Bath. When would it arrive?"
        talk = [move for move in result[-1:] if move.mood == "told" and not move.clauses[0].names_something]
        earlier = result[: len(result) - len(talk)]
        if earlier and earlier[-1].mood == "supposed" and found[0].mood == "asked":
            found[0].premises[:0] = result.pop(len(earlier) - 1).premises
        result += found
    return result


def _settings(sentence: list[Clause]) -> list[Clause]:
    """ "When E1 reaches Bath, load it" is "at Bath, E1 loads it". An "if" that says nothing is a false start."""
    result: list[Clause] = []
    for clause, following in zip(sentence, [*sentence[1:], None], strict=True):
        arrives = clause.has("verb", *MOTION) or clause.has("be")
        if (
            "while" in clause.links
            and following
            and following.verb
            and not following.asks
            and arrives
            and not clause.has("neg")
            and not any(c.asks for c in result)
        ):
            setting = [word for word in clause.words if word.tag == "engines" and not following.has("engines")]
            setting += [
                part for word in clause.words[::-1] if word.tag in PLACES for part in (Word("prep", "at"), word)
            ][:2]
            following.words[:0] = setting
        elif (
            "suppose" in clause.links
            and following
            and not clause.names_something
            and not clause.verb
            and not clause.asks
            and not clause.has("clock")
        ):
            following.links.add("suppose")
            result += [clause] if clause.has("act") else []
        elif "if" in clause.links and following and "hard" in following.links and not clause.names_something:
            following.links.add("suppose")  # "if we made it four"
        elif not ("if" in clause.links and _is_idle(clause, following, sentence)):
            result.append(clause)
    return result


def _is_idle(condition: Clause, following: Clause | None, sentence: list[Clause]) -> bool:
    """Whether an "if" is a false start, a courtesy, or a hedge on a question."""
    if condition.names_something or condition.has("clock") or condition.has("hours"):
        return False
    broken_off = following is not None and following.has("we") and all(w.tag in ("we", "verb") for w in condition.words)
    courteous = (
        not condition.verb
        and (not condition.has("unknown") or condition.words[0].norm in ("that", "you"))
        and not condition.has("cue", "down", "closed", "late", "fast")
    )
    return broken_off or courteous or (not condition.verb and any(other.asks for other in sentence))


def _asks(clause: Clause, sentence: list[Clause]) -> bool:
    if clause.has("act") or (clause.has("modal", "please", "let") and not clause.has("wh")):
        return False
    if clause.inverted and clause.has("modal", "can") and clause.has("we") and not clause.has("wh"):
        return not clause.has("verb", *EDITING) and not clause.has("adv", "instead") and bool(clause.words[2:])
    polite = any(other.has("modal", "please", "let") or other.has("verb", *EDITING) for other in sentence)
    bare_query = (
        not clause.verb
        and clause.has("cue", "summary", "limit", "goal", "rules", "cities")
        and all(word.tag in ("cue", "adv", "quant") or word.isa("prep", "of") for word in clause.words)
    )
    return clause.asks or bare_query or (clause.end == "?" and not polite)


def _has_subject(clause: Clause) -> bool:
    return clause.words[0].tag in (
        "we",
        "engines",
        "cars",
        "modal",
        "be",
        "wh",
        "act",
        "want",
        "have",
        "neg",
        "unknown",
    )


def _belongs(clause: Clause, question: Move) -> bool:
    """Whether a clause carries on the question before it: "how long to go to Avon and load"."""
    if clause.has("act") or clause.has("wh") or (clause.inverted and "or" not in clause.links):
        return False
    if clause.links & {"purpose", "while"} or ("or" in clause.links and not clause.inverted):
        return True
    about_action = any(other.verb for other in question.clauses)
    return (
        not _has_subject(clause)
        and clause.links <= {"and", "then", "comma"}
        and (about_action or not clause.verb)
        and not clause.has("hours")
    )


def _sentence(sentence: list[Clause]) -> list[Move]:
    found: list[Move] = []
    supposing = False
    for clause in sentence:
        last = found[-1] if found else None
        opens = bool(clause.links & {"if", "suppose"}) and not clause.has("act")
        if opens and not clause.has("wh") and not clause.inverted:
            if not (last and last.mood in ("asked", "supposed")):
                found.append(Move("supposed", []))
            found[-1].premises.append(clause)
            supposing = True
        elif last and last.mood == "asked" and not supposing and _belongs(clause, last):
            last.clauses.append(clause)
        elif last and supposing and not clause.asks and not clause.has("act") and not _estimates(clause):
            last.premises.append(clause)
        elif _asks(clause, sentence) or (supposing and _estimates(clause)):
            premises = found.pop().premises if last and last.mood == "supposed" else []
            # In "we need an engine to move it, right?" the tag questions the whole.
            joins = (
                found
                and found[-1].mood == "told"
                and (
                    ("purpose" in clause.links and not clause.has("wh"))
                    or (
                        _is_topic(found[-1].clauses[0], clause)
                        and not any(move.clauses and move.clauses[0].verb for move in found[:-1])
                    )
                )
            )
            earlier = found.pop().clauses if joins else []
            found.append(Move("asked", [*earlier, clause], premises))
            supposing = False
        else:
            found.append(Move("told", [clause]))
    if any(move.mood == "supposed" and _is_condition(move, found) for move in found):
        return [Move("conditional", sentence)]
    return found


def _is_topic(fragment: Clause, question: Clause) -> bool:
    """Whether a fragment says what the question after it is about: "Avon to Bath, how long?"."""
    unspoken = not fragment.verb or ("purpose" in fragment.links and not fragment.has("we"))
    bare = not any(word.tag in ("engines", "be", "want", "have", "act", "modal") for word in fragment.words)
    return unspoken and bare and fragment.names_something and not question.names_something and question.has("wh")


def _estimates(clause: Clause) -> bool:
    return (
        not clause.verb
        and (clause.has("lasts") or clause.has("be"))
        and (clause.has("hours") or clause.has("clock"))
        and not clause.has("cue", "deadline", "late", "closed")
    )


def _is_condition(move: Move, sentence: list[Move]) -> bool:
    """ "If" with no question is thinking aloud when it is all about the speaker's own moves; else a real condition."""
    if "suppose" in move.premises[0].links or (move.premises[-1].end == "?" and len(sentence) == 1):
        return False
    before = [
        other for other in sentence[: sentence.index(move)] if other.mood == "told" and other.clauses[0].names_something
    ]
    first = move.premises[0]
    consequent = any(
        "comma" in c.links and not c.links & {"and", "then"} and c.verb and not c.has("we") for c in move.premises[1:]
    )
    return (
        (bool(before) and "so" not in first.links)
        or consequent
        or not ((first.verb or not first.words[1:]) and first.words[0].tag in ("we", "engines", "cars"))
    )
