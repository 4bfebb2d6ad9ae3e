"""Running a plan, sharing the floor, and the settings for initiative and cooperation."""

import pytest

from trains import Conversation
from trains.discourse.operators import OPERATORS
from trains.protocol import LINES

ORDER = "Avon wants two boxcars of oranges"
TWO_TRAINS = "Get a boxcar of oranges to Bath and a boxcar of bananas to Corning"


def talk(*lines, **options):
    conversation = Conversation(**options)
    turns = [conversation.say(line) for line in lines]
    return conversation, turns[-1] if turns else conversation.greeting


def dispatched(goal=ORDER, **options):
    return talk(goal, "work it out", "yes", **options)[0]


def kinds(turn):
    return [act["kind"] for act in turn.acts["system"]]


def route(steps, engine):
    return [step["to"] for step in steps if step["action"] == "move" and step["engine"] == engine]


@pytest.mark.parametrize(
    "lines",
    [
        ["run until 2 AM", "the line between Corning and Dansville is shut"],
        ["the Corning-Dansville track closes at 2 AM"],
    ],
)
def test_a_closure_is_met_by_a_detour_and_delivery_discharges_the_commitment(lines):
    conversation = dispatched()
    turn = [conversation.say(line) for line in lines][-1]
    assert route(turn.plan["proposed"], "E2") == ["Corning", "Bath", "Avon"]
    assert "9 AM" in turn.reply
    assert turn.context["commitments"]
    assert conversation.say("yes").plan["finish"] == 9
    end = conversation.say("run it to the end")
    assert (end.plan["now"], end.context["commitments"], end.context["goals"]) == (9, [], [])


def test_what_has_run_stays_and_a_train_between_cities_reaches_the_next():
    conversation = dispatched()
    before = conversation.say("run until 1 AM").plan["steps"][:2]
    turn = conversation.say("E2 has broken down")
    assert (turn.plan["steps"][:2], route(turn.plan["steps"], "E2")) == (before, ["Corning"])
    assert route(turn.plan["proposed"], "E2") == ["Corning"]
    assert conversation.say("undo").plan["now"] == 1


def test_a_delay_that_leaves_time_needs_no_new_plan():
    conversation = dispatched()
    conversation.say("run until 1 AM")
    turn = conversation.say("E2 is delayed by two hours")
    assert (turn.plan["finish"], turn.plan["dispatched"], turn.context["unaccepted"]) == (9, True, [])


def test_it_says_when_it_cannot_keep_its_word_and_offers_a_late_plan():
    conversation = dispatched(ORDER + " by 8 AM")
    turn = conversation.say("the Corning-Dansville track closes at 2 AM")
    assert "can't keep my word" in turn.reply
    assert turn.context["commitments"] == []
    assert conversation.say("yes").plan["finish"] == 9


def test_questions_in_mid_run_are_about_the_present():
    conversation = dispatched()
    conversation.say("run until 5 AM")
    assert "5 AM" in conversation.say("what time is it?").reply
    assert "between Dansville and Avon" in conversation.say("where are the oranges?").reply
    assert conversation.say("have the oranges arrived?").reply.startswith("No")


def test_only_a_complete_plan_can_run():
    _, turn = talk(ORDER, "run until 3 AM")
    assert "reject" in kinds(turn)
    assert turn.plan["now"] == 0


@pytest.mark.parametrize("seed", range(6))
def test_a_scenario_is_repeatable_and_can_be_seen_through(seed):
    def replies():
        conversation = dispatched(TWO_TRAINS, scenario=seed)
        turns = [conversation.say("run it")]
        while turns[-1].context["goals"] and len(turns) < 10:
            turns.append(conversation.say("yes" if turns[-1].context["unaccepted"] else "run it"))
        assert turns[-1].context["goals"] == []
        return [turn.reply for turn in turns]

    assert len(replies()) > 1
    assert replies() == replies()


def test_news_waits_while_the_user_types():
    conversation = dispatched()
    turn = conversation.tick(3, typing=True)
    assert (turn.reply, turn.context["wants_turn"], turn.context["turn"]) == ("", True, "user")
    assert "loaded" in conversation.go_on().reply
    assert conversation.go_on() is None


def test_a_pause_is_taken_once():
    conversation, _ = talk(ORDER)
    assert "suggest" in kinds(conversation.pause())
    assert conversation.pause() is None


def test_a_follower_does_not_propose_after_a_pause():
    assert talk(ORDER, initiative="follow")[0].pause() is None


def test_a_proposal_that_is_broken_into_is_taken_up_where_it_stopped():
    conversation, _ = talk(TWO_TRAINS)
    first = conversation.say("work it out", instalments=True)
    assert (first.context["turn"], first.context["unaccepted"]) == ("system", [])
    rest = conversation.say("where are the tankers?", instalments=True)
    assert "three tankers" in rest.reply
    assert "E2" in rest.reply
    assert "E1" not in rest.reply
    assert conversation.say("yes").plan["dispatched"]


def test_assent_to_half_a_proposal_accepts_nothing():
    conversation, _ = talk(TWO_TRAINS)
    conversation.say("work it out", instalments=True)
    assert conversation.say("yes", instalments=True).plan["steps"] == []


def test_a_leader_puts_the_choice_and_then_goes_step_by_step():
    conversation, turn = talk("Bath wants a boxcar of oranges", initiative="lead")
    assert turn.context["obligations"]["user"]
    assert conversation.say("where are the tankers?").context["obligations"]["user"]
    conversation.say("E1")
    sizes = []
    while not (turn := conversation.say("yes")).plan["dispatched"]:
        sizes.append(len(turn.plan["steps"]))
    assert sizes == [1, 3, 5]
    assert route(turn.plan["steps"], "E1") == ["Dansville", "Corning", "Bath"]


def test_the_lead_changes_hands_in_words():
    conversation, turn = talk(ORDER, "you lead")
    assert turn.context["initiative"] == "system"
    assert conversation.say("let me do it").context["initiative"] == "user"


def test_the_terse_persona_gives_bare_replies():
    conversation, turn = talk(ORDER, persona="terse")
    assert turn.reply == "Okay."
    assert conversation.say("E1 is at Avon, right?").reply == "Right."


def test_the_reluctant_persona_declines_but_meets_its_obligations():
    conversation, turn = talk("send E3 to Bath", persona="reluctant")
    assert ("reject" in kinds(turn), turn.plan["steps"]) == (True, [])
    turn = conversation.say("where is E3?")
    assert ("Elmira" in turn.reply, "inform" in kinds(turn), turn.context["obligations"]["system"]) == (False, True, [])
    conversation.say("Elmira wants seven boxcars of oranges")
    proposed = conversation.say("plan it").plan["proposed"]
    assert proposed
    assert route(proposed, "E3") == []


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        (["where is E1?"], ["I owed you an answer", "whq", "inform-ref", "Line 3"]),
        ([ORDER], ["agreed", "Line 10"]),
        ([ORDER, ""], ["needed a plan", "Line 12"]),
    ],
)
def test_why_did_you_say_that_names_the_act_its_effect_and_the_line(lines, facts):
    reply = talk(*lines, "why did you say that?")[1].reply
    assert [fact for fact in facts if fact not in reply] == []


def test_one_dialogue_fires_every_line_rule_and_operator_that_a_typist_can_reach():
    conversation = Conversation()
    turns = [conversation.greeting]
    for line in (
        "We need to ship oranges",
        "Send E1 to Atlantis...",
        "two boxcars",
        "Avon",
        "Is E1 at Avon?",
        "E2 is in Elmira, right?",
        "where is E3?",
        "pardon?",
    ):
        turns.append(conversation.say(line))
    turns += [conversation.say("start over"), conversation.say(TWO_TRAINS), conversation.pause()]
    turns += [
        conversation.say("plan it", instalments=True),
        conversation.say("where is E1?"),
        conversation.say(""),
        conversation.say("yes"),
    ]
    turns += [conversation.tick(5, typing=True), conversation.go_on(), conversation.tick(20)]
    passes = [done for turn in turns for done in turn.passes]
    assert {done["line"] for done in passes} == set(LINES)
    contexts = [stage["context"] for turn in turns for stage in (turn.heard, *turn.passes)]
    duties = {o["type"] for context in contexts for o in (*context["obligations"]["system"], *context["commitments"])}
    assert duties == {"achieve", "address", "answer-if", "check-if", "inform-ref", "repair"}
    fired = {name for turn in turns for stage in (turn.heard, *turn.passes) for name in stage["operators"]}
    # A typist never asks for the turn, and never takes it from an assistant with nothing left to say. The two agents
    # in tests/discourse do both.
    assert {operator.name for operator in OPERATORS} - fired == {"give-turn-2", "acknowledge-others-turn"}
