"""One conversation with the assistant. Every front end goes through this."""

import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from domain.acts import Act
from domain.notes import note
from domain.plan import Plan
from domain.planner import Cancelled, never
from domain.world import World
from domain.world_file import load_world
from nlg import generate, realise
from nlu import interpret
from trains import problems, protocol
from trains.discourse import Agent, Context, Pass, hear, run
from trains.discourse.negotiation import prune
from trains.freight import Freight
from trains.freight.desk import Desk

log = logging.getLogger("trains")


@dataclass(frozen=True)
class Turn:
    """One exchange, and the state after it, in the plain values of `trains chat --json`."""

    user: str | None
    understood: str
    reply: str
    acts: dict[str, list[dict[str, Any]]]
    context: dict[str, Any]
    plan: dict[str, Any]
    heard: dict[str, Any]
    passes: list[dict[str, Any]]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class Conversation:
    def __init__(self, world: str | World = "trains93", *, problem: str | None = None) -> None:
        """Start on a built-in world or a world file, or on one of the classic problems, which has its own."""
        task = problems.problem(problem) if problem else None
        world = task.world if task else load_world(world) if isinstance(world, str) else world
        self._agent = prune(Agent(Freight(Desk(world, Plan(now=world.start), problem=task))))
        self._held = ""
        self.greeting = self._respond(None, self._agent)

    @property
    def world(self) -> World:
        return self._agent.task.desk.world

    def say(self, text: str, stop: Callable[[], bool] = never) -> Turn:
        """Take one line from the user. If `stop` returns True while I am planning, the line is given up."""
        try:
            desk = replace(self._agent.task.desk.next_turn(), stop=stop)
            agent = replace(self._agent, task=Freight(desk))
            utterance = interpret(text, agent.task.view(self._held, agent.context.my_proposal is not None))
            turn = self._respond(text, hear(agent, utterance))
        except Cancelled:
            return self._unchanged(text, "cancelled")
        except Exception:
            # The state is immutable and only replaced at the end of a turn, so the conversation is as it was.
            log.exception("The turn %r failed", text)
            return self._unchanged(text, "fault")
        self._held = f"{self._held} {text}" if utterance.keeps_turn and not turn.reply else ""
        return turn

    def _respond(self, text: str | None, heard: Agent[Freight]) -> Turn:
        passes = list(run(heard))
        agent = passes[-1].after if passes else heard
        said = [act for done in passes for act in done.after.context.occurred]
        reply = generate(said, agent.task.desk.world)
        turn = _turn(text, reply, agent, heard.context, said, passes)
        self._agent = agent
        return turn

    def _unchanged(self, text: str, why: str) -> Turn:
        return replace(
            _turn(
                text,
                realise(note(why), self.world),
                self._agent,
                replace(self._agent.context, occurred=(), fired=()),
                [],
                [],
            ),
            understood="none",
        )


def _turn(
    text: str | None,
    reply: str,
    agent: Agent[Freight],
    heard: Context,
    said: list[Act[Any]],
    passes: list[Pass[Freight]],
) -> Turn:
    world = agent.task.desk.world
    return Turn(
        text,
        protocol.understood(heard.occurred),
        reply,
        {"user": protocol.acts_json(heard.occurred, world), "system": protocol.acts_json(said, world)},
        protocol.context_json(agent.context, world),
        protocol.plan_json(agent.task.desk),
        {"operators": list(heard.fired), "context": protocol.context_json(heard, world)},
        [protocol.pass_json(done) for done in passes],
    )
