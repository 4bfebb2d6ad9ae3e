"""One conversation with the assistant. Every front end goes through this."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from domain.commands import Commands
from domain.notes import note
from domain.plan.parts import Plan
from domain.planner import Cancelled, Stop, never, one_turn
from domain.world import World
from domain.world.file import load_world
from nlg import joined, realise, tables, voiced
from nlg.typed_spelling import typed
from trains import problems, protocol
from trains.discourse import Agent, Context, Kind, Pass, Policy, Seat, hear, run
from trains.discourse.floor import be_given_turn, notice
from trains.discourse.intentions import is_instalment
from trains.discourse.negotiation import prune
from trains.freight import Freight
from trains.freight.running import execution
from trains.freight.settings import Initiative, Persona, Settings
from trains.freight.state import FreightState, Running
from trains.freight.talk.guidance import suggestions
from trains.freight.talk.trace import explanation
from trains.listening import BUILT_IN, Listener, previews
from trains.policies import load_policy
from trains.turn import Preview, Turn

log = logging.getLogger("trains")


@dataclass(frozen=True)
class State:
    """All that a conversation remembers. A turn replaces it whole, or not at all."""

    agent: Agent[Freight]
    held: str = ""  # the lines of a turn that the user has kept
    paused: bool = False  # I have taken the turn after a pause, and the user has not spoken since
    instalments: bool = False  # a long proposal stops after each part
    commands: Commands = field(default=(), compare=False)  # how the line in hand was read

    @property
    def listening(self) -> FreightState:
        """The task's state as the user's next line finds it."""
        context = self.agent.context
        unsaid = tuple(intention.act for intention in context.intended) if context.turn is Seat.ME else ()
        return self.agent.task.state.next_turn().proposing(unsaid=unsaid)


class Conversation:
    def __init__(
        self,
        world: str | World = "trains93",
        *,
        problem: str | None = None,
        initiative: str = "mixed",
        persona: str = "helpful",
        scenario: int | None = None,
        policy: str | Policy = "paper",
        reader: str = BUILT_IN,
    ) -> None:
        """Start on a built-in world or a world file, or on one of the classic problems, which has its own."""
        task = problems.problem(problem) if problem else None
        world = task.world if task else load_world(world) if isinstance(world, str) else world
        settings = Settings(task, Initiative(initiative), Persona(persona))
        freight = FreightState(world, Plan(now=world.start), settings=settings, running=Running(scenario=scenario))
        self._listener = Listener(reader)
        self._state = State(prune(Agent(Freight(freight), Context(policy=load_policy(policy)))))
        self.greeting = self._take(None, lambda state: state, never)

    @property
    def world(self) -> World:
        return self._state.agent.task.state.world

    def say(self, text: str, stop: Stop = never, *, instalments: bool = False, reading: int = 0) -> Turn:
        """Take one line from the user. If `stop` returns True while I am planning, the line is given up.

        With `instalments`, a long proposal stops after each part, and `go_on` gives the next. A `reading` other than
        the first is that one of `preview`'s, and is not checked.
        """

        def hearing(state: State) -> State:
            context, freight = state.agent.context, state.listening
            freight, utterance, commands = self._listener.hear(replace(freight, stop=stop), text, state.held, reading)
            if context.policy.puts_goals_first and freight.plan.goals and not freight.running.dispatched:
                # It does not wait to be asked for a plan, but it makes none for terms that are just being changed.
                changing = any(command.is_change for command in commands)
                context = replace(context, initiative=Seat.OTHER if changing or freight.open_offer else Seat.ME)
            held = f"{state.held} {text}" if utterance.keeps_turn else ""
            return State(hear(Agent(Freight(freight), context), utterance), held, False, instalments, commands)

        return self._take(text, hearing, stop)

    def preview(self, text: str) -> list[Preview]:
        """How a line would be read, the likeliest way first. It plans nothing, changes nothing, and is thread-safe."""
        state = self._state
        return previews(state.listening, text, state.held)

    def go_on(self, stop: Stop = never) -> Turn | None:
        """The next instalment, or what I asked for the turn to say. None if I have nothing waiting."""
        context = self._state.agent.context
        if context.wants_turn:
            return self._take(None, lambda state: replace(state, agent=be_given_turn(state.agent)), stop)
        return self._take(None, _unprompted, stop) if context.turn is Seat.ME else None

    def pause(self, stop: Stop = never) -> Turn | None:
        """The user has been silent for long. I take the turn, once, and unless I only follow, the lead as well."""

        def paused(state: State) -> State:
            agent = _unprompted(state).agent
            freight = agent.task.state
            leads = (
                freight.settings.mode is not Initiative.FOLLOW
                and bool(freight.plan.goals)
                and not freight.running.dispatched
            )
            context = replace(agent.context, initiative=Seat.ME) if leads else agent.context
            return State(Agent(agent.task, context), paused=True, instalments=state.instalments)

        if self._state.paused or self._state.agent.context.turn is not Seat.OTHER:
            return None
        turn = self._take(None, paused, stop, long_pause=True)
        return turn if turn.reply else None

    def tick(self, hours: float, typing: bool = False, stop: Stop = never) -> Turn | None:
        """Move the clock of a dispatched plan. While the user is typing, I only ask for the turn."""

        def ticked(state: State) -> State:
            freight = state.agent.task.state
            task = Freight(execution.advance(freight, min(freight.plan.now + hours, execution.end_of(freight))))
            agent = notice(Agent(task, state.agent.context), typing)
            free = agent.context.wants_turn and not typing and not state.held
            return replace(state, agent=prune(be_given_turn(agent) if free else agent))

        return self._take(None, ticked, stop) if hours > 0 and execution.can_run(self._state.agent.task.state) else None

    def _take(self, text: str | None, event: Callable[[State], State], stop: Stop, long_pause: bool = False) -> Turn:
        try:
            with one_turn():
                agent = self._state.agent
                before = event(replace(self._state, agent=_with_state(agent, discourse=agent.context)))
                state, turn = _respond(text, before, _with_state(before.agent, stop=stop), long_pause)
        except Cancelled:
            state, turn = self._state, self._unchanged(text, "cancelled")
        except Exception:
            log.exception("The turn %r failed", text)
            state, turn = self._state, self._unchanged(text, "fault")
        self._state = state
        self._listener.replied(text, turn.reply)
        self._record(turn)
        return turn

    def _record(self, turn: Turn) -> None:
        """Called with each turn before anyone sees it, once the state has changed, if it does."""

    def _at_rest(self, text: str | None = None, reply: str = "") -> Turn:
        """The present state, as a turn in which nothing is done."""
        agent = _unprompted(self._state).agent
        return replace(_turn(text, agent, agent.context, [])[1], reply=reply)

    def _unchanged(self, text: str | None, why: str) -> Turn:
        return replace(self._at_rest(text, realise(note(why), self.world)), understood="none")


def _unprompted(state: State) -> State:
    return replace(state, agent=replace(state.agent, context=state.agent.context.afresh()))


def _with_state(agent: Agent[Freight], **changes: Any) -> Agent[Freight]:
    return replace(agent, task=Freight(replace(agent.task.state, **changes)))


def _respond(text: str | None, before: State, agent: Agent[Freight], long_pause: bool) -> tuple[State, Turn]:
    heard, passes = agent.context, []
    for done in run(agent, long_pause):
        passes.append(done)
        agent = done.after
        if before.instalments and any(map(is_instalment, agent.context.occurred)):
            break
    memory = agent.task.state.memory
    explaining = any(command.says("explain") for command in before.commands)
    trace = memory.trace if explaining else explanation(passes) or memory.trace
    agent = _with_state(agent, stop=never, discourse=Context(), memory=replace(memory, trace=trace))
    agent, turn = _turn(text, agent, heard, passes)
    taken_up = turn.reply or any(done.line == 8 for done in passes)
    turn = replace(turn, commands=[typed(command) for command in before.commands])
    return replace(before, agent=agent, held="" if taken_up else before.held, commands=()), turn


def _turn(
    text: str | None, agent: Agent[Freight], heard: Context, passes: list[Pass[Freight]]
) -> tuple[Agent[Freight], Turn]:
    """The agent changes too, since the acts that were only implied take numbers."""
    freight, contexts = agent.task.state, [done.after.context for done in passes]
    by_user = heard.occurred if text is not None else ()
    said = [*heard.occurred[len(by_user) :], *(act for context in contexts for act in context.occurred)]
    assuring = any(act.kind is Kind.REQ_ACK for act in by_user)
    spoken = voiced(said, freight.world, freight.settings.persona is Persona.TERSE, assuring)
    worded, numbers = {act.id: act for act in spoken}, count(agent.context.next_id)
    turn = Turn(
        text,
        protocol.understood(by_user),
        joined(spoken),
        {
            "user": protocol.acts_json(by_user, freight.world, numbers),
            "system": protocol.acts_json([worded.get(act.id, act) for act in said], freight.world, numbers),
        },
        protocol.context_json(agent.context, freight.world),
        protocol.plan_json(freight),
        {"operators": list(heard.fired), "context": protocol.context_json(heard, freight.world)},
        [protocol.pass_json(done) for done in passes],
        tables(said, freight.world),
        [protocol.unit_json(u, Seat.OTHER if c is heard else Seat.ME) for c in (heard, *contexts) for u in c.moved],
        [protocol.entry_json(entry) for context in (heard, *contexts) for entry in context.ledger],
        suggestions=[realise(suggestion.line, freight.world) for suggestion in suggestions(freight)],
    )
    return replace(agent, context=replace(agent.context, next_id=next(numbers))), turn
