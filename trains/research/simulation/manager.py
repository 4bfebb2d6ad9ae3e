"""The discourse core's task protocol, for a manager who wants freight delivered."""

from dataclasses import dataclass, replace
from typing import Any

from domain.plan.constraints import Forbid
from domain.plan.steps import Goal, Step
from trains.discourse import Act, Kind, Reaction, Task, Utterance
from trains.research.simulation.briefs import Brief
from trains.research.simulation.checking import recognised, was_meant, works
from trains.research.simulation.messages import Echo, Gap, Itinerary, Line, News, Term

# Lines that may pass with nothing gained, before I ask what the goals are and before I start over.
RECAP_AFTER, RESTART_AFTER = 2, 5
MOST_RESTARTS = 3
NO_STEPS = Itinerary()


@dataclass(frozen=True)
class Manager(Task):
    brief: Brief
    agreed: tuple[tuple[Term | Step, Term | Step], ...] = ()  # each part of my task, and what was said back of it
    astray: bool = False  # the assistant holds something that I never meant
    approved: bool = False  # the latest proposal passed my check
    dispatched: bool = False
    proposal: Itinerary = NO_STEPS  # the latest, which the next may amend
    refused: bool = False  # I was told that the whole task cannot be done
    verified: bool = False  # I have had the goals read back since then
    asked: int = 0
    stalls: int = 0
    restarts: int = 0
    last: Line | None = None
    waiting: bool = False  # my last line has had no response
    gone: bool = False

    def hearing(self, utterance: Utterance[Any]) -> "Manager":
        """A request for repair is no response: the core says the line again, and I go on waiting."""
        return replace(self, waiting=any(act.kind is Kind.REQ_REPAIR for act in utterance.acts))

    def answer(self, question: Act[Any]) -> Reaction["Manager"]:
        gap = question.content
        assert isinstance(gap, Gap)
        goal = next((g for g in self._unsaid if isinstance(g, Goal) and gap.cargo in (None, g.cargo)), None)
        if self.waiting:  # my correction has made the question moot
            return Reaction(self)
        if goal is None or self.astray or self.stalls >= RESTART_AFTER:
            return self._start_over()
        return self._say(Kind.INFORM, Line(gap.part, goal))

    def consider(self, proposal: Act[Any]) -> Reaction["Manager"]:
        content = proposal.content
        told = replace(self, proposal=content.after(self.proposal)) if isinstance(content, Itinerary) else self
        if self.waiting:
            return Reaction(told)
        if self.stalls >= RESTART_AFTER:
            return self._start_over()
        return self._check(content) if isinstance(content, str) else told._weigh_proposal()

    def believe(self, statement: Act[Any]) -> "Manager | None":
        match statement.content:
            case Echo() as echo:
                return self._noting(echo)
            case News.CLEARED:
                return Manager(replace(self.brief, step=None), asked=self.asked, restarts=self.restarts)
            case News.IMPOSSIBLE:
                return replace(self, refused=not self._unsaid and not self.astray)
            case News.DISPATCHED:
                return replace(self, dispatched=True) if self.approved else None
            case News.GOODBYE:
                return replace(self, gone=self.last in (Line("thanks"), Line("give-up")))
        return None  # a change that I never meant

    def repair(self, faulty: Act[Any]) -> Reaction["Manager"]:
        echo, meant = faulty.content, self.last and self.last.term
        if self.waiting or self.last == Line("give-up"):
            return Reaction(replace(self, astray=True))
        # One wrong goal can be mended in place. Anything else is safer from a clean sheet.
        mendable = isinstance(echo, Echo) and len(echo.phrases) == 1 and echo.orders_only
        if mendable and isinstance(meant, Goal) and not self.astray:
            return replace(self, astray=True)._say(Kind.REQUEST, Line("correction", meant), Act(Kind.REPAIR))
        return self._start_over()

    def pursue(self, leading: bool) -> Reaction["Manager"] | None:
        if self.waiting or self.gone:
            return None
        if self.dispatched and not self.astray:
            return self._say(Kind.INFORM, Line("thanks"))
        if self.brief.final and not self._unsaid and not self.astray:
            return self._revise()
        if self.refused and self.verified and not self.astray:
            return self._say(Kind.INFORM, Line("give-up"))
        if self.astray or self.stalls >= RESTART_AFTER:
            return self._start_over()
        if self.refused or self.stalls == RECAP_AFTER:  # before I take no for an answer, was it to my question?
            return self._say(Kind.WHQ, Line("recap"))
        if self._unsaid:
            return self._say(Kind.REQUEST, self._stating(self._unsaid[0]))
        if self.brief.questions and not self.asked:
            return self._ask()
        if (step := self.brief.step) and (step, step) not in self.agreed and self.stalls < 1:
            return self._say(Kind.REQUEST, Line("dictate", step))
        return self._say(Kind.REQUEST, Line("plan"))

    def stands(self, mine: Act[Any]) -> bool:
        return self.waiting and mine.content == self.last

    def builds_on_proposals(self, act: Act[Any]) -> bool:
        return False

    @property
    def _unsaid(self) -> list[Term]:
        task = self.brief.task
        terms: tuple[Term, ...] = (*task.goals, *task.constraints)
        return [term for term in terms if (term, term) not in self.agreed]

    def _check(self, reading: str) -> Reaction["Manager"]:
        same = replace(self, stalls=self.stalls - 1)  # the answer belongs to the line that is being checked
        if self.last and was_meant(reading, self.last, self.brief.world):
            return same._say(Kind.ACCEPT, Line("yes"))
        return same._say(Kind.REJECT, Line("no"))

    def _weigh_proposal(self) -> Reaction["Manager"]:
        if self.brief.final and not self._unsaid:
            return self._revise()
        if self.asked == 1 < len(self.brief.questions):
            return self._ask()
        sound = works(self.proposal, self.brief.world, self.brief.final or self.brief.task)
        if self._unsaid and not sound:  # it has not waited for the rest of the task
            return self._say(Kind.REQUEST, self._stating(self._unsaid[0]))
        after = replace(self, approved=sound, refused=False)
        return after._say(Kind.ACCEPT, Line("accept")) if sound else after._say(Kind.REJECT, Line("reject"))

    def _noting(self, echo: Echo) -> "Manager | None":
        known = [found for phrase in echo.phrases if (found := recognised(phrase, self.brief))]
        if len(known) < len(echo.phrases):
            return None
        held = {part: piece for part, piece in self.agreed if not (echo.whole and isinstance(part, Goal))} | dict(known)
        agreed = tuple(held.items())
        same = set(agreed) == set(self.agreed)
        return replace(
            self,
            agreed=agreed,
            astray=self.astray and not echo.changed,
            refused=self.refused and same,
            verified=echo.whole and same,
            stalls=self.stalls if same else 0,
        )

    def _stating(self, term: Term) -> Line:
        if not isinstance(term, Goal):
            return Line(_kind_of_ban(term) if isinstance(term, Forbid) else type(term).__name__, term)
        if term.by is not None and (term, replace(term, by=None)) in self.agreed and not self.stalls:
            return Line("deadline", term)
        begun = term in dict(self.agreed)
        said = term if begun or self.restarts or self.stalls else self.brief.openings[self.brief.task.goals.index(term)]
        return Line("goal-unloaded" if said.unload_by else "goal" if said.to else "goal-no-city", said)

    def _ask(self) -> Reaction["Manager"]:
        return replace(self, asked=self.asked + 1, stalls=-1)._say(Kind.WHQ, self.brief.questions[self.asked])

    def _revise(self) -> Reaction["Manager"]:
        task = self.brief.final or self.brief.task
        revised = replace(self.brief, task=task, openings=task.goals, final=None)
        agreed = tuple(pair for pair in self.agreed if not isinstance(pair[0], Goal))
        after = replace(self, brief=revised, agreed=agreed, refused=False, verified=False, approved=False, stalls=0)
        return after._say(Kind.REQUEST, Line("revision", task.goals[0]))

    def _start_over(self) -> Reaction["Manager"]:
        restarts = self.restarts + (self.last != Line("start-over"))
        after = replace(self, astray=True, approved=False, dispatched=False, refused=False, restarts=restarts)
        if restarts > MOST_RESTARTS:
            return after._say(Kind.INFORM, Line("give-up"))
        return after._say(Kind.REQUEST, Line("start-over"), Act(Kind.REPAIR))

    def _say(self, kind: Kind, line: Line, *before: Act[Any]) -> Reaction["Manager"]:
        after = replace(self, last=line, waiting=True, gone=False, stalls=self.stalls + 1)
        return Reaction(after, (*before, Act(kind, line)))


def _kind_of_ban(ban: Forbid) -> str:
    subject = "engine" if ban.pattern.engine else "track" if ban.pattern.origin else "city"
    return f"ban-{subject}-until" if ban.window.until else f"ban-{subject}"
