"""What a plain pattern means in the steps of a turn's JSON, worked out apart from the product's own matching."""

from dataclasses import dataclass
from math import inf

from domain.commands import Command
from domain.descriptions import Engines, Place, Stock, Time
from domain.verbs import TIMES
from tests.laws.commands import ACTIONS
from trains.turn import Json

SLACK = 1e-4


@dataclass(frozen=True)
class Plain:
    """A command with one name for each role, and times that can be read in one way only."""

    verb: str
    names: dict[str, str]
    times: dict[str, float]

    def matches(self, step: Json) -> bool:
        """Times aside. `use` is tried on moves only."""
        names = self.names
        if step["action"] != ACTIONS[self.verb] or names.get("engine") not in (None, step["engine"]):
            return False
        if "cars" in names and not any(names["cars"] == cars["cargo"] for cars in step.get("cars", [step])):
            return False
        if step["action"] != "move":
            return names.get("at") in (None, step["at"])
        if self.verb == "use":
            return {names.get(role) for role in ("from", "to", "at")} <= {None, step["from"], step["to"]}
        return all(names.get(role) in (None, step[role]) for role in ("from", "to"))

    def overlaps(self, step: Json) -> bool:
        """With the window. An arrival or a departure alone is tested at its instant."""
        opens, shuts = self.times.get("start", -inf), self.times.get("until", inf)
        places = self.names.keys() & {"from", "to", "at"}
        if step["action"] == "move" and (places == {"at"} or (self.verb == "go" and len(places) == 1)):
            [city] = (self.names[role] for role in places)
            return opens - SLACK <= step["end" if city == step["to"] else "start"] < shuts - SLACK
        return step["start"] < shuts - SLACK and step["end"] > opens + SLACK


def plain(command: Command, now: float, roles: tuple[str, ...]) -> Plain | None:
    """None unless it has only these roles, each with one plain value."""
    names, times = dict[str, str](), dict[str, float]()
    for argument in command.arguments:
        role, value = argument.role, argument.value
        if role not in roles or role in (*names, *times):
            return None
        match value:
            case Engines((name,)) | Place(str() as name, "city") | Stock(None, str() as name, None, None, _, None):
                names[role] = name
            case Time(hours, 24, None) if role in TIMES and now < hours < 24:
                times[role] = hours
            case _:
                return None
    in_order = times.get("start", -inf) < times.get("until", inf)
    return Plain(command.verb, names, times) if command.verb in ACTIONS and in_order else None
