"""From the assistant's English to the acts that the manager hears."""

import re

from domain.recognition import Draft, Focus, recognise

from domain.acts import Act, Kind, Utterance
from domain.meaning import Course, Limit, Meaning, View
from domain.plan.steps import FlatPlan, Goal
from domain.world import World
from nlu import interpret
from trains.simulation.messages import Echo, Gap, Itinerary, Message, News, Term
from trains.simulation.speaking import PHRASES

# Quoted words are the manager's own, garbled, and may hold a full stop.
QUOTED = re.compile(r'"[^"]*"')
NEWS = {
    "dropped": News.DROPPED,
    "cleared": News.CLEARED,
    "impossible": News.IMPOSSIBLE,
    "dispatched": News.DISPATCHED,
    "goodbye": News.GOODBYE,
}


def listen(reply: str, world: World) -> Utterance[Message]:
    frames: dict[str, str] = {}
    terms: list[Term] = []
    journeys: list[Course] = []
    for sentence in re.split(r"(?<=[.?])\s+", QUOTED.sub('""', reply)):
        frame, inside = _frame(sentence)
        frames[frame] = inside
        if frame in ("noted", "changed", "recap"):
            terms += _goals(inside, world)
        elif not frame:
            for meaning in _meanings(sentence, world):
                if isinstance(meaning, Limit):
                    terms += meaning.constraints
                elif isinstance(meaning, Course) and any(order.named_engines or order.at for order in meaning.orders):
                    journeys.append(meaning)
    echo = Echo(tuple(terms), "changed" in frames, "recap" in frames) if terms else None
    return Utterance(_acts(frames, echo, Itinerary(tuple(journeys))))


def _acts(frames: dict[str, str], echo: Echo | None, steps: Itinerary) -> tuple[Act[Message], ...]:
    acts: list[Act[Message]] = []
    if "offer" in frames:  # what it told is only a guess, and not yet in the plan
        acts.append(Act(Kind.OFFER, steps if steps.journeys else echo))
    else:
        acts += [Act(Kind.INFORM, echo)] if echo else []
        acts += [Act(Kind.INFORM, steps)] if steps.journeys and "proposal" not in frames else []
    acts += [Act(Kind.INFORM, news) for frame, news in NEWS.items() if frame in frames]
    if "proposal" in frames:
        acts.append(Act(Kind.SUGGEST, steps))
    elif "unclear" in frames and not acts:
        # Saying it again also answers any question or proposal that the assistant has come back to.
        return (Act(Kind.REQ_REPAIR),)
    elif "reminder" in frames:
        acts.append(Act(Kind.SUGGEST, News.SAME_PLAN))
    acts += [Act(Kind.WHQ, Gap(part, frames[part] or None)) for part in ("count", "city", "cargo") if part in frames]
    return tuple(acts) or (Act(Kind.ACK),)


def _frame(sentence: str) -> tuple[str, str]:
    for name, pattern in PHRASES["hears"].items():
        if match := re.fullmatch(pattern, sentence):
            return name, "".join(match.groups())
    return "", sentence


def _meanings(text: str, world: World) -> list[Meaning]:
    for pattern, words in PHRASES["rewords"].items():
        text = re.sub(pattern, words, text)
    return [act.content for act in interpret(text, View(world, world.start)).acts if act.content]


def _goals(phrase: str, world: World) -> tuple[Goal, ...]:
    draft = Draft(world, FlatPlan(now=world.start), Focus())
    for meaning in _meanings(f"Ship {phrase}", world):
        if isinstance(meaning, Course):
            recognise(draft, meaning)
    return draft.plan.goals
