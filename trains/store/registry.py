"""The types that a saved state can hold, by their tags.

Tags, field names, defaults and enum values are in users' databases, so they never change; the classes may move or be
renamed. A new field needs a default. tests/store/test_registry.py holds all this.
"""

from domain.recognition import Focus

from domain import acts, meaning, notes, world
from domain.plan import constraints
from domain.plan import steps as plan
from trains.conversation import State
from trains.discourse import Agent, context
from trains.freight import Freight, desk, settings
from trains.problems import Problem

TYPES: dict[str, type] = {
    "state": State,
    "agent": Agent,
    "freight": Freight,
    "desk": desk.Desk,
    "version": desk.Version,
    "focus": Focus,
    "problem": Problem,
    "initiative": settings.Initiative,
    "persona": settings.Persona,
    # The discourse
    "context": context.Context,
    "seat": context.Seat,
    "duty": context.Duty,
    "obligation": context.Obligation,
    "intention": context.Intention,
    "unit": context.Unit,
    "proposal": context.Proposal,
    "fact": context.Fact,
    "act": acts.Act,
    "kind": acts.Kind,
    # The world
    "world": world.World,
    "city": world.City,
    "track": world.Track,
    "cargo": world.Cargo,
    "cars": world.Cars,
    "factory": world.Factory,
    # The plan
    "plan": plan.FlatPlan,
    "goal": plan.Goal,
    "subgoal": plan.Subgoal,
    "step": plan.Step,
    "action": plan.Action,
    "ban": constraints.Ban,
    "only-engines": constraints.OnlyEngines,
    "max-engines": constraints.MaxEngines,
    "carrier": constraints.Carrier,
    "avoid": constraints.Avoid,
    "via": constraints.Via,
    "closed": constraints.Closed,
    "hold": constraints.Hold,
    "no-arrival": constraints.NoArrival,
    "make-at": constraints.MakeAt,
    "reserved": constraints.Reserved,
    "round-trip": constraints.RoundTrip,
    # What the user means
    "engines": meaning.Engines,
    "stock": meaning.Stock,
    "verb": meaning.Verb,
    "time": meaning.Time,
    "order": meaning.Order,
    "course": meaning.Course,
    "amend": meaning.Amend,
    "swap": meaning.Swap,
    "drop": meaning.Drop,
    "keep": meaning.Keep,
    "limit": meaning.Limit,
    "lift": meaning.Lift,
    "delay": meaning.Delay,
    "topic": meaning.Topic,
    "question": meaning.Question,
    "do": meaning.Do,
    "command": meaning.Command,
    "trouble": meaning.Trouble,
    # What the assistant means
    "note": notes.Note,
    "offer": notes.Offer,
}

# Large, and held many times over by the undo history, so each is stored once and referred to.
SHARED = (world.World, plan.FlatPlan, desk.Version, notes.Offer)
