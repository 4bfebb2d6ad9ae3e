"""What to say next, help that fits the moment, and the last reply put more plainly."""

from dataclasses import dataclass

from domain.changes import apply
from domain.commands import Command, Commands
from domain.descriptions import Engines, Place, Stock
from domain.notes import Note, note
from domain.offers import Offer
from trains.freight.editing.checking import effects
from trains.freight.example import example, example_order
from trains.freight.hearing.expanding import awaited, expanded
from trains.freight.outcome import Outcome, tell
from trains.freight.proposing import proposals
from trains.freight.proposing.telling import orders_told
from trains.freight.running.execution import can_run
from trains.freight.state import FreightState

MOST_SUGGESTED = 3


@dataclass(frozen=True)
class Suggestion:
    """A line that the user might say next, with what it means, so that it is sure to work."""

    line: Note
    commands: Commands


def _stock(mood: str, verb: str) -> Suggestion:
    return Suggestion(note(f"try-{mood}-{verb}"), (Command(mood, verb),))


def suggestions(state: FreightState) -> list[Suggestion]:
    """Taking the first each time leads to a dispatched plan."""
    waiting = awaited(state)
    if state.pending and state.pending.kind == "check":
        return [_stock("say", "yes"), _stock("say", "no")]
    if waiting and waiting.role:
        return [*_values(state, waiting.role)[: MOST_SUGGESTED - 1], _stock("say", "forget")]
    supposed = [_stock("say", "adopt")] * bool(state.memory.supposition or state.memory.explored)
    if offer := state.open_offer:
        others = [_stock("why", "plan"), _stock("say", "another" if offer.question.topic == "ask-dispatch" else "no")]
        found = [_stock("say", "yes"), *supposed, *others]
    elif not state.plan.goals:
        order = Suggestion(note("try-order", example=example(state.world)), (example_order(state.world),))
        first = _stock("do", "plan") if state.settings.problem else order
        found = [first, *supposed, _stock("what", "cargo"), _stock("say", "help")]
    elif state.running.dispatched:
        run = [_stock("do", "clock")] * can_run(state)
        found = [*run, *supposed, _stock("what", "timetable"), _stock("cancel", "plan")]
    elif state.proposals.failing:
        undoable = state.history.past or state.history.start != state.version
        plan = [_stock("do", "plan")] * (not state.proposals.stalled)
        found = [*plan, _stock("say", "undo") if undoable else _stock("cancel", "plan"), _stock("why", "plan")]
    else:
        first = _stock("do", "dispatch" if state.timetable.complete else "plan")
        found = [first, *supposed, _stock("when", "plan"), _stock("what", "orders")]
    return found[:MOST_SUGGESTED]


def _values(state: FreightState, role: str) -> list[Suggestion]:
    """Answers to my question that would be accepted."""
    world = state.world
    counted = any(goal.cargo and goal.count is None for goal in state.plan.goals)
    options: dict[str, list[Engines | Place | Stock]] = {
        "engine": [Engines((engine,)) for engine in world.homes],
        "to": [Place(city) for city in world.city],
        "cars": [Stock(count=1), Stock(count=2)] if counted else [Stock(cargo=cargo) for cargo in world.car_for],
        "with": [Stock(cargo=cargo) for cargo in world.car_for],
    }
    found: list[Suggestion] = []
    for value in options.get(role, [])[: 2 * MOST_SUGGESTED]:
        fragment = Command("again").adding(role, value)
        changes = tuple(command for command in expanded(state, (fragment,)).commands if command.is_change)
        if len(found) < MOST_SUGGESTED - 1 and apply(state.draft(), changes).refusal is None:
            found.append(Suggestion(note("try-value", value=value), (fragment,)))
    return found


def _where_we_are(state: FreightState) -> Note:
    if state.pending and state.pending.kind == "check":
        return note("plainly-check", effects=effects(state, state.pending.commands))
    if awaited(state) and (not state.pending or state.pending.role):
        return note("plainly-question")
    if offer := state.open_offer:
        return note(f"plainly-{offer.question.topic}")
    if state.proposals.failing:
        return note("plainly-failing")
    if state.plan.goals:
        return note("plainly-running" if state.running.dispatched else "plainly-orders")
    return note("plainly-start", example=example(state.world))


def offer_help(state: FreightState, command: Command) -> Outcome:
    engine, home = next(iter(state.world.homes.items()), ("", ""))
    city = next(iter(state.world.neighbours.get(home, ())), home)
    lines = [note("quoted", words=suggestion.line) for suggestion in suggestions(state)]
    general = note("help-more" if state.plan.goals else "help", engine=engine, city=city)
    return tell(state, _where_we_are(state), general, *[note("help-next", lines=lines)] * bool(state.plan.goals))


def clarify(state: FreightState, command: Command) -> Outcome:
    last, view = state.memory.last, state.proposed.view
    taken = [note("took-as", commands=last)] * bool(last and not state.open_offer and not state.pending)
    orders = orders_told(view, [made.goal.id for made in view.timetable.deliveries if made.time is not None])
    return tell(state, *taken, *orders * bool(state.open_offer), _where_we_are(state))


def out_of_scope(state: FreightState, command: Command) -> Outcome:
    return tell(state, note("out-of-scope"))


def offer_example(state: FreightState) -> Outcome:
    draft = state.draft()
    apply(draft, (example_order(state.world),))
    return proposals.put(state, Offer(draft.plan, (note("an-exercise", goals=draft.plan.goals),), note("ask-task")))
