"""Formats 2 and 3: every field of a saved state, as in docs/saving.md.

The names here are in users' databases. The classes behind them may be renamed or moved, and where one changes shape,
its `record` gives way to a pair of functions that keep the stored shape.
"""

from domain import acts, meaning, notes, world
from domain.plan import constraints, edits, parts, steps
from domain.resolve import Focus
from nlg.realiser import realise
from nlg.tabulation import table_of
from trains.conversation import State
from trains.discourse import Agent, context, policy
from trains.freight import Freight, desk, expectation, history, settings
from trains.problems import Problem
from trains.store.forms import Form, later, one_of, record, shared, word
from trains.store.parts import Sink, Source
from trains.turn import Json

CARS = record(world.Cars, "car cargo count")
RAILWAY = record(
    world.World,
    "name max_loaded_cars load_hours unload_hours start",
    cities=record(
        world.City, "name engines warehouses", cars=CARS, factories=record(world.Factory, "takes makes hours")
    ),
    tracks=record(world.Track, "a b hours"),
    cargoes=record(world.Cargo, "name car aliases"),
)
WORLD = shared(RAILWAY)

# The plan
GOAL = record(steps.Goal, "id cargo count to by not_before unload unload_by made")
SUBGOAL = record(steps.Subgoal, "car cargo count to")
RULES = {
    "ban": record(constraints.Ban, "engine start until"),
    "only-engines": record(constraints.OnlyEngines, "engines"),
    "max-engines": record(constraints.MaxEngines, "count"),
    "carrier": record(constraints.Carrier, "cargo engine"),
    "not-carrier": record(constraints.NotCarrier, "cargo engine"),
    "avoid": record(constraints.Avoid, "city engine cargo start until"),
    "via": record(constraints.Via, "city engine cargo"),
    "closed": record(constraints.Closed, "a b start until engine cargo"),
    "hold": record(constraints.Hold, "until engine"),
    "no-arrival": record(constraints.NoArrival, "city before"),
    "no-departure": record(constraints.NoDeparture, "city before"),
    "stoppage": record(constraints.Stoppage, "city cargo start until"),
    "make-at": record(constraints.MakeAt, "cargo time"),
    "reserved": record(constraints.Reserved, "city car"),
    "round-trip": record(constraints.RoundTrip, "engine"),
    "precedes": record(constraints.Precedes, "first then"),
    "aim": record(constraints.Aim, "least"),
}
RULE = one_of(**RULES)
ACTION = word(steps.Action)
STEP = record(steps.Step, "engine at to car cargo count not_before begun late part", action=ACTION)
WORK = record(parts.Work, "id car cargo count not_before hours", action=ACTION)
PLAN = shared(
    record(
        parts.Plan,
        "now next_id",
        goals=GOAL,
        limits=record(parts.Limit, "id", rule=RULE),
        subgoals=SUBGOAL,
        stops=record(parts.Stop, "id engine city leave via avoid tracks", work=WORK),
        begun=STEP,
    )
)

# What the user means
STOCK = record(meaning.Stock, "car cargo count at definite plural loaded more")
VALUE = one_of(
    engines=record(meaning.Engines, "names pick count at cargo number counted"),
    cars=STOCK,
    place=record(meaning.Place, "city kind cargo"),
    time=record(meaning.Time, "hours period day"),
    span=record(meaning.Span, "hours"),
    part=record(meaning.Part, "noun number every city cargo"),
    unknown=record(meaning.Unknown, "kind", amount=STOCK),
)
CLAUSE: Form = record(
    meaning.Clause,
    "force frame cues text odds",
    slots=record(meaning.Slot, "role words", value=VALUE),
    rivals=later(lambda: CLAUSE),
)
QUESTION = record(meaning.Question, "", clause=CLAUSE, supposing=CLAUSE)


# What the assistant means
def _write_facts(note: notes.Note, sink: Sink) -> Json:
    return {"topic": note.topic, "facts": {name: FACT.write(fact, sink) for name, fact in note.facts}}


def _write_note(note: notes.Note, sink: Sink) -> Json:
    """Its words are kept with it, so that no template is needed to say it again."""
    return _write_facts(note, sink) | {"words": (table_of if note.topic == "table" else realise)(note, sink.world)}


def _read_note(data: Json, source: Source) -> notes.Note:
    facts = tuple((name, FACT.read(fact, source)) for name, fact in data["facts"].items())
    return notes.Note(data["topic"], facts, data.get("words"))


FACT: Form = one_of(note=Form(notes.Note, _write_facts, _read_note), cars=CARS, goal=GOAL, subgoal=SUBGOAL, **RULES)
NOTE = Form(notes.Note, _write_note, _read_note)
OFFER = shared(record(notes.Offer, "told", base=PLAN, plan=PLAN, toward=PLAN, world=WORLD, notes=NOTE, question=NOTE))

# The discourse
KIND, SEAT = word(acts.Kind), word(context.Seat)
ACT: Form = record(
    acts.Act, "id about also words volunteered", kind=KIND, argument=KIND, content=later(lambda: CONTENT)
)
CONTENT: Form = one_of(
    clause=CLAUSE,
    change=record(meaning.Change, "", clauses=CLAUSE),
    question=QUESTION,
    trouble=record(meaning.Trouble, "kind words", rest=CLAUSE),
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

# The desk
FOCUS = record(Focus, "engines call city cargo recent last guessed chosen")
VERSION = shared(record(history.Version, "", world=WORLD, plan=PLAN, focus=FOCUS))
TERMS = record(steps.FlatPlan, "now", goals=GOAL, constraints=RULE, subgoals=SUBGOAL, steps=STEP)
DISRUPTION = one_of(
    goal=record(edits.AddGoal, "", goal=GOAL),
    limit=record(edits.AddLimit, "", rule=RULE),
    delay=record(edits.Delay, "engine hours"),
)
DESK = record(
    desk.Desk,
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
        desk.Proposals,
        "open stalled whole choice_put",
        latest=OFFER,
        first=OFFER,
        rejected=PLAN,
        previous=PLAN,
        unsaid=ACT,
    ),
    running=record(desk.Running, "dispatched committed assessed scenario", disruptions=DISRUPTION, news=NOTE),
    memory=record(
        desk.Memory, "turn asked_in failed_in recalled", question=QUESTION, explored=VERSION, trace=NOTE, resting=NOTE
    ),
    asked=one_of(
        missing=record(expectation.Missing, "role", clauses=CLAUSE),
        choice=record(expectation.Choice, ""),
        confirmation=record(expectation.Confirmation, "turn", yes=VERSION, no=VERSION),
    ),
)


def write_state(state: State, sink: Sink) -> Json:
    return {
        "desk": DESK.write(state.agent.task.desk, sink),
        "context": CONTEXT.write(state.agent.context, sink),
        "held": state.held,
        "paused": state.paused,
        "instalments": state.instalments,
    }


def read_state(data: Json, source: Source) -> State:
    agent = Agent(Freight(DESK.read(data["desk"], source)), CONTEXT.read(data["context"], source))
    return State(agent, held=data["held"], paused=data["paused"], instalments=data["instalments"])
