"""From the assistant's English and its tables to the acts that the manager hears."""

import re
from collections.abc import Sequence

from domain.acts import Act, Kind, Utterance
from domain.plan import constraints
from domain.plan.steps import Goal
from domain.world import World
from nlg.tabulation import aligned
from trains.research.simulation.frames import Facts, fit, fit_list
from trains.research.simulation.itineraries import narrated, tabled
from trains.research.simulation.messages import Echo, Gap, Itinerary, Message, News, Table, Term
from trains.research.simulation.speaking import PHRASES

# Quoted words are the manager's own, garbled, and may hold a full stop.
QUOTED = re.compile(r'"[^"]*"')
ECHOES = ("noted", "changed", "recap")
NEWS = {
    "stray": News.STRAY,
    "cleared": News.CLEARED,
    "impossible": News.IMPOSSIBLE,
    "dispatched": News.DISPATCHED,
    "goodbye": News.GOODBYE,
}


def listen(reply: str, tables: Sequence[Table], world: World) -> Utterance[Message]:
    frames: dict[str, Facts] = {}
    terms: list[Term] = []
    others = []
    for sentence in _sentences(reply, tables):
        if rules := fit_list(PHRASES["rules"], sentence, world):
            terms += [getattr(constraints, kind)(**facts) for kind, facts in rules]
        elif found := fit(PHRASES["hears"], sentence, world):
            frame, facts = found
            goals = _goals(facts["rest"], world) if frame in ECHOES else []
            frames["stray" if frame in ECHOES and not goals else frame] = facts
            terms += goals
        else:
            others.append(sentence)
    steps = list(narrated(others, world))
    for table in tables:
        if table["title"] == "Timetable":
            steps += tabled(table, world)
        elif table["title"] == "Orders":
            frames["recap"] = {}
            terms += [goal for row in table["rows"] for goal in _goals(row[table["columns"].index("What")], world)]
    echo = Echo(tuple(terms), "changed" in frames, "recap" in frames) if terms else None
    return Utterance(_acts(frames, echo, Itinerary(tuple(steps))))


def _sentences(reply: str, tables: Sequence[Table]) -> list[str]:
    for table in tables:
        reply = reply.replace(aligned(table), "")
    return [sentence.removesuffix(".") for sentence in re.split(r"(?<=[.?])\s+", QUOTED.sub('""', reply).strip())]


def _goals(phrase: str, world: World) -> list[Goal]:
    goals = []
    for _, facts in fit_list(PHRASES["goals"], phrase, world):
        terms = {name: value for name, value in facts.items() if name != "cars"}
        for cars in facts["cars"]:
            goals.append(Goal(cars.cargo, cars.number or cars.count, unload="unload_by" in terms, **terms))
    return goals


def _acts(frames: dict[str, Facts], echo: Echo | None, told: Itinerary) -> tuple[Act[Message], ...]:
    if "check" in frames:  # all that it tells is its reading, and none of that is in the plan yet
        return (Act(Kind.OFFER, News.STRAY if told.steps or "stray" in frames else echo),)
    acts: list[Act[Message]] = []
    if "offer" in frames:
        acts.append(Act(Kind.OFFER, told if told.steps else echo))
    else:
        acts += [Act(Kind.INFORM, echo)] if echo else []
        acts += [Act(Kind.INFORM, told)] if told.steps and "proposal" not in frames else []
    acts += [Act(Kind.INFORM, news) for frame, news in NEWS.items() if frame in frames]
    if "proposal" in frames:
        acts.append(Act(Kind.SUGGEST, News.SAME_PLAN if "same" in frames else told))
    elif "unclear" in frames and not acts:
        # Saying it again also answers any question or proposal that the assistant has come back to.
        return (Act(Kind.REQ_REPAIR),)
    elif "reminder" in frames:
        acts.append(Act(Kind.SUGGEST, News.SAME_PLAN))
    gaps = [Gap(part, frames[part].get("cargo")) for part in ("count", "city", "cargo") if part in frames]
    return (*acts, *(Act(Kind.WHQ, gap) for gap in gaps)) or (Act(Kind.ACK),)
