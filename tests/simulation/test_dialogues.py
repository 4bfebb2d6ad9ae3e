"""Whole dialogues between the two agents."""

import pytest

from trains.conversation import Conversation
from trains.research.simulation import MAX_TURNS, Result, Simulation, dialogue

WORLDS = ("trains93", "timberline", "provence")


def lines(simulation):
    return [(turn.user, turn.reply) for turn in simulation]


@pytest.mark.parametrize("seed", range(24))
def test_a_noisy_dialogue_succeeds(seed, caplog):
    outcome = Simulation(WORLDS[seed % 3], seed=seed, garble=0.1).run()
    assert outcome.success, outcome
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("problem", ["W", "1-E", "2-A", "2-E", "3-D", "3-E", "3-F"])
def test_a_classic_problem_is_solved(problem):
    assert Simulation(problem=problem).run().result is Result.MET


def test_an_impossible_problem_is_found_so():
    assert Simulation(problem="2-C").run().result is Result.IMPOSSIBLE


def test_the_greeting_comes_first_and_does_not_know_the_task():
    simulation = Simulation(problem="W")
    assert simulation.outcome is None
    (user, greeting), *rest = lines(simulation)
    assert user is None and "Bath by 8" not in greeting and "Problem" not in greeting
    assert all(user for user, _ in rest) and simulation.outcome.turns == sum(bool(reply) for _, reply in rest)


def test_a_seed_fixes_the_dialogue():
    simulation = Simulation(seed=3, garble=0.5)
    assert lines(simulation) == lines(simulation) == lines(Simulation(seed=3, garble=0.5))
    assert lines(simulation) != lines(Simulation(seed=4, garble=0.5))
    assert simulation.task == Simulation(seed=3).task


@pytest.mark.parametrize("seed", range(3))
def test_it_ends_though_every_line_is_garbled(seed):
    outcome = Simulation(seed=seed, garble=1).run()
    assert outcome.garbled == outcome.turns <= MAX_TURNS


def test_an_assistant_that_never_understands_is_cut_off(monkeypatch):
    class Deaf(Conversation):
        def say(self, text):
            return super().say("flibber the wug")

    monkeypatch.setattr(dialogue, "Conversation", Deaf)
    outcome = Simulation().run()
    assert (outcome.result, outcome.turns) == (Result.CUT_OFF, MAX_TURNS)


def test_a_rate_is_a_share():
    with pytest.raises(ValueError, match="from 0 to 1"):
        Simulation(garble=10)
