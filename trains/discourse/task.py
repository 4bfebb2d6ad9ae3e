"""The small protocol through which the actor reaches whatever the conversation is about."""

from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, Self, TypeVar, runtime_checkable

from domain.acts import Act, Kind
from trains.discourse.context import Context, Seat

T = TypeVar("T", bound="Task")


@dataclass(frozen=True)
class Reaction(Generic[T]):
    """The task's new state, the acts that it wants made, and who should now have the initiative, if that changes."""

    task: T
    acts: tuple[Act[Any], ...] = ()
    initiative: Seat | None = None


class Task(Protocol):
    """An immutable value: each method leaves it as it was. A subclass writes only the methods that it uses."""

    @property
    def goals(self) -> tuple[str, ...]:
        """The high-level goals that are not yet met."""
        return ()

    def answer(self, question: Act[Any]) -> Reaction[Self]:
        return Reaction(self)

    def consider(self, proposal: Act[Any]) -> Reaction[Self]:
        """Accept, reject or clarify a request or a suggestion; or take a verdict on nothing in particular."""
        return Reaction(self)

    def believe(self, statement: Act[Any]) -> Self | None:
        """Take in a statement. None says that it is incorrect."""
        return self

    def repair(self, faulty: Act[Any]) -> Reaction[Self]:
        """Respond to something that was incorrect or not understood."""
        return Reaction(self, (Act(Kind.REQ_REPAIR, faulty.content),))

    def settle(self, proposal: Act[Any], verdict: Act[Any]) -> Reaction[Self]:
        """Act on the other's verdict on my proposal."""
        return Reaction(self)

    def pursue(self, leading: bool) -> Reaction[Self] | None:
        """Work on the high-level goals. None says that there is nothing to do.

        It is called until it says so, even with no goals left, which is the moment to take leave. When leading, a
        proposal or question ends the calls only if it `stands`.
        """
        return None

    def stands(self, mine: Act[Any]) -> bool:
        """Whether my question is still worth asking, my proposal still apt, or my promise still to be kept."""
        return True

    def builds_on_proposals(self, act: Act[Any]) -> bool:
        """Whether the response to an act depends on what was proposed before it."""
        return True


@runtime_checkable
class Restating(Protocol):
    """A task may also know how to say a part of something again."""

    def restate(self, request: Act[Any], said: tuple[Act[Any], ...]) -> Any:
        """The content of the repair that is asked for, or None to repeat it all."""


@dataclass(frozen=True)
class Agent(Generic[T]):
    task: T
    context: Context = field(default_factory=Context)
