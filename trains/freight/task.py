"""The discourse core's task protocol, for freight."""

from dataclasses import dataclass, replace
from typing import Any

from domain.acts import Act, Kind
from domain.meaning import Command, Do, Edit, Question, Trouble, View
from domain.notes import Offer, note
from trains.discourse import Reaction, Seat
from trains.freight import answers, commands, edits, proposals, repairs
from trains.freight.desk import Desk
from trains.freight.leading import pursue
from trains.freight.outcome import Outcome, tell
from trains.freight.settings import Initiative


@dataclass(frozen=True)
class Freight:
    desk: Desk

    @property
    def goals(self) -> tuple[str, ...]:
        desk = self.desk
        unmet = {
            "get-goal": not desk.plan.goals or not all(goal.definite for goal in desk.plan.goals),
            "build-plan": not desk.dispatched,
            "execute-plan": not desk.delivered,
        }
        return tuple(goal for goal, holds in unmet.items() if holds)

    def view(self, held: str, proposal_open: bool) -> View:
        desk = self.desk
        engine = next(iter(desk.focus.engines), None)
        return View(
            desk.world,
            desk.plan.now,
            held,
            proposal_open,
            desk.last_question,
            desk.city,
            engine,
            desk.cargo,
            bool(desk.plan.goals),
            desk.focus.last == "step",
        )

    def answer(self, question: Act[Any]) -> Reaction["Freight"]:
        assert isinstance(question.content, Question)
        if (kept := self.desk.withheld) and any(kept in order.named_engines for order in question.content.orders):
            return _reaction(tell(self.desk, note("rather-not-say")))  # a refusal discharges the obligation too
        return _reaction(answers.answer(self.desk, question.content, question.kind))

    def consider(self, proposal: Act[Any]) -> Reaction["Freight"]:
        desk, content = self.desk, proposal.content
        if proposal.kind is Kind.ACCEPT:
            return _reaction(proposals.assent(desk, proposal))
        if proposal.kind is Kind.REJECT and desk.checked_last_turn:
            return _reaction(commands.obey(desk, Command(Do.UNDO)))
        if proposal.kind is Kind.REJECT:
            calm = replace(desk, explored=None, focus=replace(desk.focus, pending=()))
            return _reaction(tell(calm, note("what-instead" if desk.changed_last_turn else "as-it-is")))
        if isinstance(content, Edit):
            return _reaction(edits.edit_plan(desk, content))
        assert isinstance(content, Command)
        return _reaction(commands.obey(desk, content))

    def believe(self, statement: Act[Any]) -> "Freight | None":
        desk, content = self.desk, statement.content
        if isinstance(content, Question):
            if repairs.is_false(desk, content):
                return None
            about = content.about
            standing = [p.engine for p in desk.timetable.positions if about.engines and p.city in about.places]
            engines = about.named_engines or tuple(sorted(standing, key=lambda e: bool(desk.plan.moves(e))))[:1]
            focus = (
                replace(desk.focus, engines=engines, stop=None)
                if engines and (about.named_engines or desk.plan.steps)
                else desk.focus
            )
            return Freight(replace(desk, focus=focus).mentioning(about))
        if (
            isinstance(content, Command)
            and content.do is Do.SET_CLOCK
            and content.time is not None
            and not desk.plan.steps
        ):
            # Once there are steps, "now it's three" is the speaker's way of following the plan.
            return Freight(desk.with_plan(replace(desk.plan, now=content.time)))
        return self

    def repair(self, faulty: Act[Any]) -> Reaction["Freight"]:
        if isinstance(faulty.content, Trouble):
            return _reaction(repairs.not_understood(self.desk, faulty.content))
        assert isinstance(faulty.content, Question)
        return _reaction(repairs.contradict(self.desk, faulty.content))

    def settle(self, proposal: Act[Any], verdict: Act[Any]) -> Reaction["Freight"]:
        assert isinstance(proposal.content, Offer)
        return _reaction(proposals.settle(self.desk, proposal.content, verdict))

    def pursue(self, leading: bool) -> Reaction["Freight"] | None:
        outcome = pursue(self.desk, leading)
        return _reaction(outcome) if outcome else None

    def stands(self, mine: Act[Any]) -> bool:
        desk, content = self.desk, mine.content
        if isinstance(content, Offer):
            return content == desk.open_offer
        if mine.kind is Kind.PROMISE:
            return desk.committed
        if mine.kind is not Kind.WHQ:
            return mine.kind is Kind.CHECK and desk.checking
        asked = content[0] if content else None
        if asked and asked.topic == "ask-choice":
            return desk.choosing and not desk.focus.chosen
        if asked and asked.topic == "ask-goal":
            return not desk.plan.goals
        return asked == edits.missing_part(desk.plan.goals) or (
            bool(desk.focus.pending) and not str(asked and asked.topic).startswith("ask-")
        )

    def builds_on_proposals(self, act: Act[Any]) -> bool:
        return not isinstance(act.content, Question) or answers.needs_the_plan(act.content)


def _reaction(outcome: Outcome) -> Reaction[Freight]:
    initiative = Seat.ME if outcome.desk.mode is Initiative.LEAD else outcome.initiative
    return Reaction(Freight(outcome.desk), outcome.acts, initiative)
