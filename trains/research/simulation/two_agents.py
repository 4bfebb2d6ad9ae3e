"""Two agents, each with its own memory, taking turns."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from domain.world import World
from domain.world.file import load_world
from trains import problems
from trains.conversation import Conversation
from trains.discourse import Act, Agent, Policy, hear, run
from trains.discourse.negotiation import prune
from trains.policies import load_policy
from trains.research.simulation.briefs import brief, random_task
from trains.research.simulation.comprehension import listen
from trains.research.simulation.judge import Outcome, Result, dispatched, judge
from trains.research.simulation.manager import Manager
from trains.research.simulation.messages import Table
from trains.research.simulation.noise import garbled
from trains.research.simulation.speaking import Voice
from trains.research.study import repairs
from trains.turn import Turn

MAX_TURNS = 40
HESITATES = 0.2  # the share of its lines that the manager breaks off, keeping the turn
QUESTIONS = ("answer-if", "check-if", "inform-ref")


class Simulation:
    """The assistant's turns, greeting first. Each iteration holds the same dialogue afresh, and then sets `outcome`."""

    def __init__(
        self,
        world: str | World = "trains93",
        problem: str | None = None,
        seed: int = 0,
        garble: float = 0.0,
        policy: str | Policy = "paper",
    ) -> None:
        if not 0 <= garble <= 1:
            raise ValueError(f"garble is a share of the turns, from 0 to 1, and not {garble}")
        self.problem, self.seed, self.garble, self.policy = problem, seed, garble, load_policy(policy)
        classic = problems.problem(problem) if problem else None
        self.world = classic.world if classic else load_world(world) if isinstance(world, str) else world
        self.task = classic.plan if classic else random_task(self.world, self._random("task"))
        self.outcome: Outcome | None = None

    def __iter__(self) -> Iterator[Turn]:
        # The assistant gets the world and not the problem, which only the manager knows.
        conversation = Conversation(self.world, policy=self.policy)
        manager = Agent(Manager(brief(self.world, self.task, self._random("style"))))
        voice, noise = Voice(self.world, self._random("wording")), self._random("noise")
        turns = damaged = unanswered = mended = 0
        breath = self._random("breath")
        yield (turn := conversation.greeting)
        while True:
            manager, acts = respond(manager, turn.reply, turn.tables)
            if manager.task.gone or turns == MAX_TURNS:
                break
            line = voice.say(acts)
            if line and noise.random() < self.garble:
                line, damaged = garbled(line, self.world, noise), damaged + 1
            turns += 1
            for part in _in_parts(line) if breath.random() < HESITATES else [line]:
                yield (turn := conversation.say(part))
                unanswered, mended = unanswered + _unanswered(turn), mended + repairs(vars(turn))
                if turn.reply:  # it has been interrupted
                    break
        sent = dispatched(turn.plan)
        result = judge(self.world, self.task, sent, manager.task.refused) if manager.task.gone else Result.CUT_OFF
        self.outcome = Outcome(result, turns, damaged, unanswered, mended)

    def run(self) -> Outcome:
        for _ in self:
            pass
        assert self.outcome
        return self.outcome

    def _random(self, purpose: str) -> Random:
        """One stream for each purpose, so that a seed sets the same task at any rate of garbling."""
        return Random(f"{purpose} {self.seed}")


def _in_parts(line: str) -> list[str]:
    """Broken off before its last phrase, if it has one."""
    parts = re.fullmatch(r"(.*\w) ((?:to|by|until|before) .*)", line)
    return [f"{parts[1]}...", parts[2]] if parts else [line]


def _unanswered(turn: Turn) -> int:
    owed = [entry for entry in turn.obligations if entry["by"] == "system" and entry["type"] in QUESTIONS]
    return len({e["from"] for e in owed if e["fate"] == "raised"} - {e["from"] for e in owed if e["fate"] == "met"})


def respond(manager: Agent[Manager], reply: str, tables: Sequence[Table] = ()) -> tuple[Agent[Manager], list[Act[Any]]]:
    utterance = listen(reply, tables, manager.task.brief.world)
    manager = hear(prune(Agent(manager.task.hearing(utterance), manager.context)), utterance)
    acts: list[Act[Any]] = []
    for done in run(manager):
        manager = done.after
        acts += manager.context.occurred
    return manager, acts
