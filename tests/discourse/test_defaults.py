"""A task that leaves out the methods that it does not use. `Errands` has them all, and no base class."""

from dataclasses import dataclass

import pytest

from trains.discourse import Act, Agent, Kind, Reaction, Task, Utterance, hear, run


@dataclass(frozen=True)
class Idle(Task):
    pass


@dataclass(frozen=True)
class Asking(Task):
    def pursue(self, leading):
        return Reaction(self, (Act(Kind.SUGGEST, "tea"),)) if leading else None


def passes(agent, utterance):
    return [done.after for done in run(hear(agent, utterance))]


def said(agents):
    return [(act.kind, act.content) for agent in agents for act in agent.context.occurred if act.id]


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind.level == "core"])
def test_a_task_with_no_methods_acknowledges_and_owes_nothing(kind):
    agents = passes(Agent(Idle()), Utterance((Act(kind, "tea"),)))
    assert said(agents) == [(Kind.ACK, None)]
    assert not agents[-1].context.my_obligations and not agents[-1].context.goals


def test_it_asks_about_what_it_did_not_understand():
    assert said(passes(Agent(Idle()), Utterance(trouble=("blorp",)))) == [(Kind.REQ_REPAIR, "blorp")]


def test_a_proposal_stands_until_it_gets_a_verdict():
    agents = passes(Agent(Asking()), Utterance())
    assert said(agents) == [(Kind.SUGGEST, "tea")]
    proposal = agents[-1].context.my_proposal
    assert passes(agents[-1], Utterance((Act(Kind.INFORM, "rain"),)))[-1].context.my_proposal == proposal
    assert passes(agents[-1], Utterance((Act(Kind.REJECT),)))[-1].context.my_proposal != proposal
