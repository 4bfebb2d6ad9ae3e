"""Dialogues in one string, with "|" between the turns, and plans in a few words."""

from trains import Conversation

ORANGES = "Ship a boxcar of oranges to Bath by noon"
DICTATED = f"{ORANGES} | Send E2 to Corning with a boxcar | Load it with oranges | Take it to Bath"


def turns(dialogue, world="trains93", problem=None):
    conversation = Conversation(world, problem=problem)
    return [conversation.say(line.strip()) for line in dialogue.split("|")]


def last(dialogue, world="trains93", problem=None):
    return turns(dialogue, world, problem)[-1]


def goals(turn):
    """Such as "2 oranges Bath 8; 1 juice Avon"."""
    parts = ([goal[key] for key in ("count", "cargo", "to", "by")] for goal in turn.plan["goals"])
    return "; ".join(" ".join(str(part) for part in goal if part is not None) for goal in parts)


def routes(turn, steps="steps"):
    """Such as "E1 Avon Bath; E2 Elmira Corning"."""
    cities = {}
    for step in turn.plan[steps]:
        if step["action"] == "move":
            cities.setdefault(step["engine"], [step["from"]]).append(step["to"])
    return "; ".join(" ".join([engine, *cities[engine]]) for engine in sorted(cities))


def work(turn):
    """Such as "couple 1 Bath; load 1 Corning"."""
    return "; ".join(f"{s['action']} {s['count']} {s['at']}" for s in turn.plan["steps"] if s["action"] != "move")


def agreed(turn):
    return {key: turn.plan[key] for key in ("goals", "steps", "constraints", "subgoals")}


def kinds(turn, speaker="system"):
    return [act["kind"] for act in turn.acts[speaker]]
