"""From the assistant's English and its tables to the acts that the manager hears."""

import re
from collections.abc import Sequence

from domain.acts import Act, Kind, Utterance
from domain.world import World
from nlg.tabulation import laid_out
from nlg.words import TEMPLATES
from trains.research.simulation.frames import SENTENCE_END, any_of, opening
from trains.research.simulation.itineraries import tabled
from trains.research.simulation.messages import Echo, Gap, Itinerary, Message, News, Table
from trains.research.simulation.speaking import PHRASES

QUOTED = re.compile(r'"[^"]*"')  # the manager's own words, garbled, which may hold a full stop
Heard = dict[str, list[re.Match[str]]]  # by the keys of [hears] in data/manager.toml


def listen(reply: str, tables: Sequence[Table], world: World) -> Utterance[Message]:
    for table in tables:
        reply = reply.replace(laid_out(table), "")
    heard: Heard = {}
    for sentence in SENTENCE_END.split(QUOTED.sub('"words"', reply).strip()):
        for kind, topics in PHRASES["hears"].items():
            if found := opening(topics, sentence, world):
                heard.setdefault(kind, []).append(found)
                break
    steps = tuple(step for table in tables if table["title"] == "Timetable" for step in tabled(table, world))
    idle = re.findall(any_of(world.homes), " ".join(found.string for found in heard.get("idle", ())))
    amends = bool(heard.keys() & {"amends", "idle", "reminder"})
    return Utterance(_acts(heard, Itinerary(steps, amends, tuple(idle))))


def _acts(heard: Heard, told: Itinerary) -> tuple[Act[Message], ...]:
    acts: list[Act[Message]] = [Act(Kind.INFORM, echo)] if (echo := _echo(heard)) else []
    acts += [Act(Kind.INFORM, news) for news in News if news in heard]
    if "dispatch-check" in heard:
        return (*acts, Act(Kind.OFFER, TEMPLATES["form-do-dispatch"]))
    if "check" in heard:
        return (*acts, Act(Kind.OFFER, heard["check"][0].groupdict().get("effects", "")))
    if "unclear" in heard and not acts and "proposal" not in heard:
        # Saying it again also answers any question or proposal that the assistant has come back to.
        return (Act(Kind.REQ_REPAIR),)
    if heard.keys() & {"proposal", "reminder"}:
        acts.append(Act(Kind.SUGGEST, told))
    for part in ("count", "city", "cargo"):
        acts += [Act(Kind.WHQ, Gap(part, found.groupdict().get("what"))) for found in heard.get(part, ())]
    return tuple(acts) or (Act(Kind.ACK),)


def _echo(heard: Heard) -> Echo | None:
    phrases = [found["goals"] for kind in ("noted", "changed") for found in heard.get(kind, ())]
    phrases += [order for found in heard.get("recap", ()) for order in re.findall(r"\(\d+\) ([^;]+)", found["orders"])]
    phrases += [found.string.removesuffix(".") for found in heard.get("term", ())]
    return Echo(tuple(phrases), "term" not in heard, "changed" in heard, "recap" in heard) if phrases else None
