"""The discourse core takes pizza orders. Run it with `python docs/examples/pizzeria.py`."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from trains.discourse import Act, Agent, Kind, Reaction, Task, Utterance, hear, run

PRICES = {"margherita": 9, "funghi": 11, "diavola": 12, "lemonade": 3}
SOLD_OUT = {"diavola"}


@dataclass(frozen=True)
class Counter(Task):
    """The task. What it hears has items of the menu as content, and what it says has a sentence."""

    order: tuple[str, ...] = ()
    offered_drink: bool = False
    placed: bool = False

    def answer(self, question: Act[Any]) -> Reaction["Counter"]:
        items = (question.content,) if question.content else self.order
        return Reaction(self, (Act(Kind.INFORM, f"That's {sum(PRICES[item] for item in items)} euros."),))

    def consider(self, proposal: Act[Any]) -> Reaction["Counter"]:
        item = proposal.content
        if item is None:  # a yes or a no, with nothing on offer
            return Reaction(self)
        if item in SOLD_OUT:
            return Reaction(self, (Act(Kind.REJECT, f"Sorry, the {item} is sold out."),))
        return Reaction(replace(self, order=(*self.order, item), placed=False), (Act(Kind.ACCEPT, f"One {item}."),))

    def settle(self, proposal: Act[Any], verdict: Act[Any]) -> Reaction["Counter"]:
        agreed = verdict.kind is Kind.ACCEPT
        if proposal.kind is Kind.SUGGEST:
            return Reaction(replace(self, order=self.order + ("lemonade",) * agreed, offered_drink=True))
        if agreed:
            return Reaction(replace(self, placed=True), (Act(Kind.PROMISE, "It will be ready in ten minutes."),))
        return Reaction(Counter(), (Act(Kind.INFORM, "I've torn it up."),))

    def pursue(self, leading: bool) -> Reaction["Counter"] | None:
        return Reaction(self, (self._next_move(),)) if leading and not self.placed else None

    def stands(self, mine: Act[Any]) -> bool:
        return self.placed if mine.kind is Kind.PROMISE else mine.content == self._next_move().content

    def _next_move(self) -> Act[str]:
        if not self.order:
            return Act(Kind.WHQ, "What would you like?")
        if not self.offered_drink and "lemonade" not in self.order:
            return Act(Kind.SUGGEST, "A lemonade with that?")
        return Act(Kind.OFFER, f"Shall I order {' and '.join(self.order)}?")


def interpret(line: str) -> Utterance[str]:
    acts: list[Act[str]] = []
    trouble = []
    for sentence in filter(None, map(str.strip, re.split(r"[.?!]", line.lower()))):
        words = re.findall(r"\w+", sentence)
        items = [word for word in words if word in PRICES]
        if sentence.startswith("how much"):
            acts += [Act(Kind.WHQ, item) for item in items] or [Act(Kind.WHQ)]
        elif kind := {"yes": Kind.ACCEPT, "no": Kind.REJECT, "pardon": Kind.REQ_REPAIR}.get(sentence):
            acts.append(Act(kind))
        elif items and not {"no", "not", "t", "without"} & set(words):  # "don't" ends in the word "t"
            acts += [Act(Kind.REQUEST, item) for item in items]
        else:
            trouble.append(sentence)
    return Utterance(tuple(acts), tuple(trouble))


def sentences(acts: Iterable[Act[Any]]) -> Iterator[str]:
    for act in acts:
        if act.kind is Kind.REPAIR:  # the core's answer to "pardon?" holds the acts to say again
            yield from sentences(act.content or ())
        elif act.kind is Kind.REQ_REPAIR:
            yield f'What do you mean by "{act.content}"?'
        elif act.content:
            yield act.content


def respond(agent: Agent[Counter], line: str) -> tuple[Agent[Counter], str]:
    """Hear one line, and let the actor run until it gives the turn back."""
    agent = hear(agent, interpret(line))
    said: list[Act[Any]] = []
    for done in run(agent):
        agent = done.after
        said += agent.context.occurred
    return agent, " ".join(sentences(said)) or "Okay."


if __name__ == "__main__":
    agent, reply = respond(Agent(Counter()), "")  # silence hands the waiter the initiative
    print(f"We have {', '.join(PRICES)}. {reply}", flush=True)
    for line in sys.stdin:
        agent, reply = respond(agent, line)
        print(reply, flush=True)
