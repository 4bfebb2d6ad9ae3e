"""What was open in a state of format 2 or 3, as the commands that an answer now stands for."""

from dataclasses import replace

from domain.commands import Command, Commands, Trouble
from domain.descriptions import Engines, Place, Stock, Unknown
from domain.plan.parts import Plan
from domain.verbs import FORMS, roles_of
from domain.world import World
from trains.freight.state import FreightState, Pending
from trains.freight.talk.repairs import not_understood
from trains.store.blobs import Sink, Source
from trains.store.old.clauses import commands
from trains.store.snapshot import PENDING, WORLD
from trains.turn import Json


def pending(desk: Json, source: Source) -> tuple[Json | None, str | Json | None]:
    """A check held a version for each answer, and not commands. So "no" is an undo, or "yes" a redo.

    Gives the question, and the version that is to be redone.
    """
    world, offer = WORLD.read(desk["world"], source), source.json(desk["proposals"]["latest"])
    [(kind, asked)] = (desk["asked"] or {"": {}}).items()
    found, redone = None, None
    if kind == "confirmation" and asked["turn"] == desk["memory"]["turn"]:
        yes, no = (source.json(asked[answer])["plan"] != desk["plan"] for answer in ("yes", "no"))
        found = Pending("check", (Command("say", "redo"),) * yes, otherwise=(Command("say", "undo"),) * no)
        redone = asked["yes"] if yes else None
    elif offer and offer["world"] and desk["proposals"]["open"]:
        found = Pending("check", _corrections(world, WORLD.read(offer["world"], source)))
    elif kind == "choice":
        found = Pending("choice")
    elif kind == "missing" and asked["clauses"]:
        found = _value(world, commands(asked["clauses"]), asked["role"])
    return PENDING.write(found, Sink(world, {})), redone


def _value(world: World, waiting: Commands, role: str | None) -> Pending | None:
    for argument in (argument for command in waiting for argument in command.arguments):
        if isinstance(argument.value, Unknown):
            trouble = Trouble(argument.value.kind, argument.words, waiting)
            return not_understood(FreightState(world, Plan()), trouble).state.pending
    if role == "cars" and "with" in roles_of(*waiting[0].form):
        role = "with"
    return Pending("value", waiting, "old" if role == "ref" else role)


def _corrections(world: World, claimed: World) -> Commands:
    found = []
    for old, new in zip(world.cities, claimed.cities, strict=True):
        here = Command("tell", "be").adding("at", Place(new.name)).adding("anew", None)
        counts = {(c.car, c.cargo): 0 for c in old.cars if c not in new.cars}
        counts |= {(c.car, c.cargo): c.count for c in new.cars if c not in old.cars}
        found += [here.adding("cars", Stock(*kind, count, loaded=bool(kind[1]))) for kind, count in counts.items()]
        found += [here.adding("engine", Engines((name,))) for name in new.engines if name not in old.engines]
    return tuple(found)


def supposition(question: Commands) -> Commands:
    """What a question supposed, for "do that" to take up: its own suppositions, or else the thing asked about."""
    if supposed := tuple(command for command in question if command.supposed):
        return supposed
    orders = [command.turned("do") for command in question if ("dont", command.verb) in FORMS]
    return tuple(replace(order.only(*roles_of(*order.form)), supposed=True) for order in orders)
