"""The JSON of a turn that an earlier release saved, with the fields that have been added since."""

from collections.abc import Callable

from domain.world import World
from trains.turn import Json


def whole_plan(plan: Json, world: Callable[[], World]) -> Json:
    """Closures were kept only in words, so `closed` is empty."""
    if "closed" in plan:
        return plan
    goals = []
    for number, goal in enumerate(plan["goals"], 1):
        arrives = _arrival(goal, plan["steps"], world())
        added = {"car": world().car_for.get(goal["cargo"]), "start": None, "arrives": arrives}
        goals.append({"id": number} | goal | added | {"delivered": arrives is not None and arrives <= plan["now"]})
    return {"stops": {}} | plan | {"goals": goals, "closed": []}


def _arrival(goal: Json, steps: list[Json], world: World) -> float | None:
    """When the steps bring enough of the cargo to the city, not to take it away or use it up."""
    there, since, city = 0, None, goal["to"]
    for step in sorted(steps, key=lambda step: step["end"]):
        count = sum(cars["count"] for cars in step.get("cars", [step]) if cars["cargo"] == goal["cargo"])
        filled = step["action"] in ("load", "make") and step["at"] == city
        change = count * (filled + (step.get("to", "") == city) - (step.get("from", "") == city))
        factory = world.factory(city, step["cargo"]) if filled and step["action"] == "make" else None
        there += change - (step["count"] if factory and factory.takes == goal["cargo"] else 0)
        if there < (goal["count"] if isinstance(goal["count"], int) else 1):
            since = None
        elif since is None or (change > 0 and goal["count"] == "max"):
            since = step["end"]
    return since if goal["cargo"] and goal["count"] else None


def whole_turn(turn: Json) -> Json:
    if "units" not in turn:  # acts were not linked before format 3
        unlinked: Json = {"id": None, "words": "", "responds_to": []}
        acts = {who: [act | unlinked for act in made] for who, made in turn["acts"].items()}
        turn |= {"acts": acts, "units": [], "obligations": []}
        for holder in (turn, turn["heard"], *turn["passes"]):
            holder["context"] |= {"user_commitments": [], "policy": "paper"}
    return turn | {name: [] for name in ("tables", "commands", "suggestions") if name not in turn}
