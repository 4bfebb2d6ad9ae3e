"""Format 4: every field of a saved state, as in docs/saving.md.

The names here are in users' databases. The classes behind them may be renamed or moved, and where one changes shape,
its `record` gives way to a pair of functions that keep the stored shape.
"""

from domain import acts, commands, descriptions, notes, world
from domain.binding.draft import Focus
from domain.offers import Offer
from domain.plan import constraints, edits, parts, steps
from domain.plan.patterns import Pattern
from domain.plan.times import Window
from nlg.realiser import realise
from nlg.tabulation import table_of
from trains.conversation import State
from trains.discourse import Agent, context, policy
from trains.freight import Freight, history, settings
from trains.freight.state import FreightState, Memory, Pending, Proposals, Running
from trains.problems import Problem
from trains.store.blobs import Sink, Source
from trains.store.forms import Form, later, one_of, record, shared, word
from trains.turn import Json

CARS = record(world.Cars, "car cargo count")
FACTORY = record(world.Factory, "takes makes hours")
WORLD = shared(
    record(
        world.World,
        "name max_loaded_cars load_hours unload_hours start aliases",
        cities=record(world.City, "name engines warehouses aliases", cars=CARS, factories=FACTORY),
        tracks=record(world.Track, "a b hours"),
        cargoes=record(world.Cargo, "name car aliases"),
    )
)

# The plan
GOAL = record(steps.Goal, "id cargo car count origin to start by not_before unload unload_by made")
SUBGOAL = record(steps.Subgoal, "car cargo count to")
PATTERN = record(Pattern, "verb engine cargo car loaded origin to at yard")
WINDOW = record(Window, "start until daily")
RULES = {
    "forbid": record(constraints.Forbid, "", pattern=PATTERN, window=WINDOW, gaps=WINDOW),
    "require": record(constraints.Require, "", pattern=PATTERN),
    "only-engines": record(constraints.OnlyEngines, "engines"),
    "max-engines": record(constraints.MaxEngines, "count"),
    "carrier": record(constraints.Carrier, "cargo engines to"),
    "load-limit": record(constraints.LoadLimit, "count engine"),
    "end-at": record(constraints.EndAt, "engine city by"),
    "make-at": record(constraints.MakeAt, "cargo time"),
    "precedes": record(constraints.Precedes, "first then"),
    "keep": record(constraints.Keep, "engine"),
    "aim": record(constraints.Aim, "least goal"),
}
RULE = one_of(**RULES)
ACTION = word(steps.Action)
STEP = record(steps.Step, "engine at to car cargo count not_before begun late part", action=ACTION)
WORK = record(parts.Work, "id car cargo count not_before hours", action=ACTION)
PLAN_FIELDS = record(
    parts.Plan,
    "now next_id",
    goals=GOAL,
    limits=record(parts.Limit, "id", rule=RULE),
    subgoals=SUBGOAL,
    stops=record(parts.Stop, "id engine city leave via avoid tracks planned", work=WORK),
    begun=STEP,
)
PLAN = shared(PLAN_FIELDS)
TERMS = record(steps.FlatPlan, "now", goals=GOAL, constraints=RULE, subgoals=SUBGOAL, steps=STEP)

# What the user means
TIME = record(descriptions.Time, "hours period day")
VALUES = {
    "engines": record(descriptions.Engines, "names pick count at cargo number"),
    "stock": record(descriptions.Stock, "car cargo count at definite loaded more"),
    "place": record(descriptions.Place, "city kind cargo"),
    "time": TIME,
    "span": record(descriptions.Span, "hours"),
    "period": record(descriptions.Period, "start until day"),
    "part": record(descriptions.Part, "noun number every city cargo engine pick", time=TIME),
    "asked": record(descriptions.Asked, ""),
    "unknown": record(descriptions.Unknown, "kind count"),
}
ARGUMENT = record(commands.Argument, "role words", value=one_of(**VALUES))
COMMAND = record(commands.Command, "mood verb supposed words", arguments=ARGUMENT)


# What the assistant means
def _write_facts(note: notes.Note, sink: Sink) -> Json:
    return {"topic": note.topic, "facts": {name: _write_fact(fact, sink) for name, fact in note.facts}}


def _write_fact(fact: object, sink: Sink) -> object:
    """Anything can be a fact, and one that has no form is no reason to stop saving."""
    try:
        return FACT.write(fact, sink)
    except TypeError:
        return realise(notes.note("cell", value=fact), sink.world)


def _write_note(note: notes.Note, sink: Sink) -> Json:
    """Its words are kept with it, so that no template is needed to say it again."""
    return _write_facts(note, sink) | {"words": (table_of if note.topic == "table" else realise)(note, sink.world)}


def _read_note(data: Json, source: Source) -> notes.Note:
    facts = tuple((name, FACT.read(fact, source)) for name, fact in data["facts"].items())
    return notes.Note(data["topic"], facts, data.get("words"))


FACT: Form = one_of(
    note=Form(notes.Note, _write_facts, _read_note),
    cars=CARS,
    goal=GOAL,
    subgoal=SUBGOAL,
    command=COMMAND,
    argument=ARGUMENT,
    **RULES,
    **VALUES,
)
NOTE = Form(notes.Note, _write_note, _read_note)
OFFER = shared(record(Offer, "told", plan=PLAN, toward=PLAN, notes=NOTE, question=NOTE))

# The discourse
KIND, SEAT = word(acts.Kind), word(context.Seat)
ACT: Form = record(
    acts.Act, "id about also words volunteered", kind=KIND, argument=KIND, content=later(lambda: CONTENT)
)
CONTENT: Form = one_of(
    message=record(commands.Message, "amends doubtful", commands=COMMAND),
    trouble=record(commands.Trouble, "kind words allowed", rest=COMMAND),
    note=NOTE,
    offer=OFFER,
    act=ACT,
)
OBLIGATION = record(context.Obligation, "", duty=word(context.Duty), act=ACT)
UNIT = record(context.Unit, "state id path", initiator=SEAT, acts=ACT, last=KIND)
CONTEXT = record(
    context.Context,
    "goals reminded turn_began next_id fired",
    my_obligations=OBLIGATION,
    other_obligations=OBLIGATION,
    commitments=OBLIGATION,
    memory=record(context.Fact, "predicate", who=SEAT, act=ACT),
    intended=record(context.Intention, "", act=ACT, cause=OBLIGATION),
    ungrounded=UNIT,
    grounded=UNIT,
    moved=UNIT,
    ledger=record(context.Entry, "met_by dropped", holder=SEAT, obligation=OBLIGATION),
    other_commitments=OBLIGATION,
    policy=record(policy.Policy, "name interrupts", order=word(policy.Source)),
    unaccepted=record(context.Proposal, "", act=ACT, by=SEAT, verdict=ACT),
    initiative=SEAT,
    last_said=ACT,
    occurred=ACT,
)

# The task
FOCUS = record(Focus, "engines call city cargo recent dictating guessed")
VERSION = shared(record(history.Version, "dispatched committed", world=WORLD, plan=PLAN, focus=FOCUS))
DISRUPTION = one_of(
    goal=record(edits.AddGoal, "", goal=GOAL),
    limit=record(edits.AddLimit, "", rule=RULE),
    delay=record(edits.Delay, "hours engine cargo at"),
)
PENDING = record(Pending, "kind role", commands=COMMAND, otherwise=COMMAND)
TASK = record(
    FreightState,
    "",
    world=WORLD,
    plan=PLAN,
    focus=FOCUS,
    settings=record(
        settings.Settings,
        "initiative=mode",
        initiative=word(settings.Initiative),
        persona=word(settings.Persona),
        problem=shared(record(Problem, "id task terms=plan", world=WORLD, terms=TERMS)),
    ),
    history=record(history.History, "just_changed", past=VERSION, future=VERSION, start=VERSION),
    proposals=record(
        Proposals,
        "open stalled asked choice_put failing",
        latest=OFFER,
        shown=PLAN,
        rejected=PLAN,
        previous=PLAN,
        unsaid=ACT,
    ),
    running=record(Running, "dispatched committed assessed held scenario", disruptions=DISRUPTION, news=NOTE),
    memory=record(
        Memory,
        "turn spoken failed_in recalled",
        last=COMMAND,
        before_last=VERSION,
        supposition=COMMAND,
        explored=COMMAND,
        trace=NOTE,
        owed=NOTE,
    ),
    pending=PENDING,
)


def write_state(state: State, sink: Sink) -> Json:
    return {
        "task": TASK.write(state.agent.task.state, sink),
        "context": CONTEXT.write(state.agent.context, sink),
        "held": state.held,
        "paused": state.paused,
        "instalments": state.instalments,
    }


def read_state(data: Json, source: Source) -> State:
    agent = Agent(Freight(TASK.read(data["task"], source)), CONTEXT.read(data["context"], source))
    return State(agent, held=data["held"], paused=data["paused"], instalments=data["instalments"])
