"""Whole dialogues between the two agents."""

import pytest

import trains.simulation
from trains.conversation import Conversation
from trains.research.simulation import MAX_TURNS, Result, Simulation, two_agents
from trains.research.simulation.speaking import PHRASES

WORLDS = ("trains93", "timberline", "provence")


def lines(simulation):
    return [(turn.user, turn.reply) for turn in simulation]


@pytest.fixture
def in_commands(monkeypatch):
    """The manager types what it means, so the reader plays no part."""
    monkeypatch.setitem(PHRASES, "says", PHRASES["means"])
    monkeypatch.setattr(two_agents, "HESITATES", 0)


@pytest.mark.parametrize("seed", range(12))
def test_with_no_misreading_nothing_is_refused_or_begun_again(seed, in_commands):
    simulation = Simulation(WORLDS[seed % 3], seed=seed)
    assert not {user for user, _ in lines(simulation)} & {"/cancel plan", "/say no", "/say another"}
    assert simulation.outcome.success


def test_an_order_for_a_factorys_raw_cargo_is_an_order(in_commands):
    simulation = Simulation(seed=69)
    assert [goal.cargo for goal in simulation.task.goals] == ["juice", "oranges"]
    assert simulation.run().result is Result.MET


@pytest.mark.parametrize("seed", range(12))
def test_a_noisy_dialogue_succeeds(seed, caplog):
    outcome = Simulation(WORLDS[seed % 3], seed=seed, garble=0.1).run()
    assert outcome.success, outcome
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("problem", ["W", "1-E", "2-A", "2-E", "3-D", "3-E", "3-F"])
def test_a_classic_problem_is_solved(problem, in_commands):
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
            return super().say("/do go to=Blorft")

    monkeypatch.setattr(two_agents, "Conversation", Deaf)
    outcome = Simulation().run()
    assert (outcome.result, outcome.turns) == (Result.CUT_OFF, MAX_TURNS)


def test_the_last_releases_name_still_imports():
    assert trains.simulation.Simulation is Simulation


def test_a_rate_is_a_share():
    with pytest.raises(ValueError, match="from 0 to 1"):
        Simulation(garble=10)
