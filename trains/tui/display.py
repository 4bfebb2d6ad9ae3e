"""What the panels draw: the state after a turn, or one of the states inside it."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.world import World
from trains.turn import Json, Turn

UTTER = 6  # the line of Figure 3 that speaks


@dataclass(frozen=True)
class Scene:
    world: World
    context: Json
    context_before: Json
    plan: Json
    plan_before: Json
    hearing: Sequence[str]  # the operators that fired before the first pass
    passes: Sequence[Json]
    stepping: bool = False
    replied: bool = True
    turns: Sequence[Turn] = ()  # up to the one that is shown


def after(world: World, turn: Turn, before: Turn) -> Scene:
    return Scene(world, turn.context, before.context, turn.plan, before.plan, turn.heard["operators"], turn.passes)


def within(world: World, turn: Turn, before: Turn, done: int) -> Scene:
    """The state once `done` passes have run. Plans are kept by the turn, so the new one comes with the reply."""
    contexts = [before.context, turn.heard["context"], *(each["context"] for each in turn.passes)]
    replied = not any(each["line"] == UTTER for each in turn.passes[done:]) and done >= min(1, len(turn.passes))
    plan = turn.plan if replied else before.plan
    hearing, passes = turn.heard["operators"], turn.passes[:done]
    return Scene(world, contexts[done + 1], contexts[done], plan, before.plan, hearing, passes, True, replied)


@dataclass(frozen=True)
class Place:
    """Where step mode is: in which turn, and after how many of its passes."""

    turn: int
    done: int = 0

    def step(self, direction: int, turns: Sequence[Turn]) -> "Place":
        if 0 <= self.done + direction <= len(turns[self.turn].passes):
            return Place(self.turn, self.done + direction)
        if not 0 <= (turn := self.turn + direction) < len(turns):
            return self
        return Place(turn, 0 if direction > 0 else len(turns[turn].passes))

    def skip(self, direction: int, turns: Sequence[Turn]) -> "Place":
        turn = self.turn + direction
        return Place(max(turn, 0)) if turn < len(turns) else Place(self.turn, len(turns[self.turn].passes))
