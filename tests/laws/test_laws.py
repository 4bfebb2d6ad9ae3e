"""The eight laws, on generated conversations. `python -m tests.bench laws` tries many more."""

from itertools import cycle
from random import Random

import pytest

from domain.verbs import FLAGS, FORMS, VALUED
from tests.laws.commands import CARDS, Speaker
from tests.laws.replies import reads_back
from tests.laws.running import breaches_of, examine
from tests.laws.worlds import some_world
from trains import Conversation

SEED, COMMANDS = 1, 760


def test_no_law_is_broken_and_no_exception_is_logged():
    found = examine(SEED, COMMANDS)
    assert not found.breaches, "\n".join(f"law {breach.law}: {breach}" for breach in found.breaches)
    assert {(mood, verb) for mood, verb, _ in found.cards} == set(FORMS)
    assert {role for _, _, role in found.cards} >= {*VALUED, *FLAGS}
    counts = found.counts
    assert counts["refused"] < counts["lines"] / 3
    assert min(counts["proposals"], counts["dispatches"], counts["lines under way"]) > 20


def test_every_role_of_every_form_prints_and_reads_back():
    random = Random(SEED)
    speakers = [Speaker(random, c.world, c.greeting.plan) for c in (Conversation(some_world(random)) for _ in range(6))]
    lines = [(speaker, speaker.command(card)) for speaker, card in zip(cycle(speakers), CARDS)]
    assert [why for speaker, command in lines for why in reads_back(f"/{command}", speaker.world)] == []


ORDER = "do deliver cars=2 oranges to=Bath by=noon"


@pytest.mark.parametrize(
    "lines",
    [
        [ORDER, "dont drop", "do plan"],
        [ORDER, "do deliver cars=1 juice to=Avon", "do plan", "dont drop", "say yes"],
        ["do deliver cars=1 bananas to=Bath", "do use engine=E2", "do use engine=E1 also=yes", "do plan"],
        [ORDER, "do deliver cars=1 bananas to=Corning", "do use engine=E3", "do plan"],
        [ORDER, "do plan", "can drop cars=boxcar at=Bath"],
        [ORDER, "do plan", "when deliver by=3am", "why load start=1pm", "when plan ref=rule 1"],
        [ORDER, "do plan", "cancel use by=1pm"],
        [ORDER, "do dispatch", "say you-lead"],
        ["do load engine=E2 and E3 cars=oranges"],
        ["do deliver cars=1 oranges to=Bath", "do unload by=noon", "do plan"],
        [ORDER, "do plan", "do go engine=E2", "do go engine=E3 via=Elmira not=Avon"],
        [ORDER, "do plan", "can end engine=the engine at Bath"],
        ["do make cars=juice time=8pm"],
        ["dont go to=Bath via=Dansville"],
    ],
)
def test_lines_that_are_hard_to_come_upon_keep_the_laws(lines):
    assert breaches_of(lines) == {}
