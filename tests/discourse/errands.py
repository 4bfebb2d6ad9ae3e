"""A toy task for the discourse core: a shopping list. An act's content is the name of an item."""

from dataclasses import dataclass, replace
from typing import Any

from trains.discourse import Act, Agent, Kind, Pass, Reaction, Seat, Utterance, hear, run, step


@dataclass(frozen=True)
class Errands:
    agreed: frozenset[str] = frozenset()
    ideas: tuple[str, ...] = ()  # what I suggest when I lead
    seen: Act[Any] | None = None  # the latest act that reached the task

    @property
    def goals(self) -> tuple[str, ...]:
        return ("fill-list",) if self.ideas else ()

    def answer(self, question: Act[Any]) -> Reaction["Errands"]:
        if question.content == "everything":
            parts = tuple(Act(Kind.INFORM, part, argument=Kind.ELABORATE) for part in ("first", "second"))
            return Reaction(replace(self, seen=question), parts)
        answer = Act(Kind.INFORM, "yes" if question.content in self.agreed else "no")
        return Reaction(replace(self, seen=question), (answer,))

    def consider(self, proposal: Act[Any]) -> Reaction["Errands"]:
        task, item = replace(self, seen=proposal), proposal.content
        if proposal.kind in (Kind.ACCEPT, Kind.REJECT):
            return Reaction(task)
        replies = {"gravel": Act(Kind.REJECT, item), "fruit": Act(Kind.WHQ, "pears"), "wine": Act(Kind.REQUEST, "cash")}
        if item in replies:
            return Reaction(task, (replies[item],))
        return Reaction(task._with(item), (Act(Kind.PROMISE if item == "cake" else Kind.ACCEPT, item),))

    def believe(self, statement: Act[Any]) -> "Errands | None":
        return None if statement.content == "falsehood" else replace(self, seen=statement)

    def repair(self, faulty: Act[Any]) -> Reaction["Errands"]:
        return Reaction(self, (Act(Kind.REPAIR if faulty.kind is Kind.INFORM else Kind.REQ_REPAIR, faulty.content),))

    def settle(self, proposal: Act[Any], verdict: Act[Any]) -> Reaction["Errands"]:
        task = replace(self, ideas=tuple(idea for idea in self.ideas if idea != proposal.content), seen=verdict)
        return Reaction(task._with(proposal.content) if verdict.kind is Kind.ACCEPT else task)

    def pursue(self, leading: bool) -> Reaction["Errands"] | None:
        return Reaction(self, (Act(Kind.SUGGEST, self.ideas[0]),)) if leading and self.ideas else None

    def stands(self, mine: Act[Any]) -> bool:
        if mine.kind in (Kind.ACCEPT, Kind.PROMISE):
            return mine.content == "cake" and "baker" not in self.agreed
        return mine.content not in self.agreed

    def builds_on_proposals(self, act: Act[Any]) -> bool:
        return act.kind is not Kind.CHECK

    def _with(self, item: Any) -> "Errands":
        return replace(self, agreed=self.agreed | {item}, ideas=tuple(idea for idea in self.ideas if idea != item))


class Talk:
    """Drives one agent, and keeps what happened since the other last spoke."""

    def __init__(self, *ideas: str) -> None:
        self.agent = Agent(Errands(ideas=ideas))
        self.passes: list[Pass[Errands]] = []
        self.fired: list[str] = []

    def hear(self, *acts: Act[Any], trouble: tuple[str, ...] = (), keep: bool = False) -> "Talk":
        self.agent = hear(self.agent, Utterance(acts, trouble, keep))
        self.heard = self.agent.context
        self.passes, self.fired = [], list(self.heard.fired)
        return self

    def say(self, *acts: Act[Any], trouble: tuple[str, ...] = (), keep: bool = False) -> "Talk":
        return self.hear(*acts, trouble=trouble, keep=keep).run()

    def run(self, long_pause: bool = False) -> "Talk":
        for done in run(self.agent, long_pause):
            self._record(done)
        return self

    def step(self, times: int = 1) -> "Talk":
        for _ in range(times):
            if done := step(self.agent):
                self._record(done)
        return self

    def _record(self, done: Pass[Errands]) -> None:
        self.agent = done.after
        self.passes.append(done)
        self.fired += done.after.context.fired
        assert len(self.passes) < 100, "the actor does not halt"

    @property
    def lines(self) -> list[int]:
        return [done.line for done in self.passes]

    @property
    def said(self) -> list[Act[Any]]:
        """My acts, less those that only move the turn or open a unit."""
        acts = [act for done in self.passes for act in done.after.context.occurred]
        return [act for act in acts if act.id]

    @property
    def kinds(self) -> list[Kind]:
        return [act.kind for act in self.said]

    def owed(self, by: Seat = Seat.ME) -> list[str]:
        context = self.agent.context
        return [o.duty for o in (context.my_obligations if by is Seat.ME else context.other_obligations)]
