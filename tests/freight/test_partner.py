"""Sharing the floor, and the settings for initiative and cooperation."""

import pytest

from tests.freight.talk import goals, held, kinds, routes
from trains.discourse.operators import OPERATORS
from trains.protocol import LINES

ORDER = "/do deliver cars=2 oranges to=Avon need=yes"
TWO_TRAINS = "/do deliver cars=1 oranges to=Bath | do deliver cars=1 bananas to=Corning"


def talk(*lines, **options):
    conversation, turns = held(lines, **options)
    return conversation, turns[-1]


def route(steps, engine):
    return [step["to"] for step in steps if step["action"] == "move" and step["engine"] == engine]


def test_news_waits_while_the_user_types():
    conversation = talk(ORDER, "/do dispatch")[0]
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
    first = conversation.say("/do plan", instalments=True)
    assert (first.context["turn"], first.context["unaccepted"]) == ("system", [])
    rest = conversation.say("/where be cars=tankers", instalments=True)
    assert ("three tankers" in rest.reply, "Timetable" in rest.reply, "reaches Bath" in rest.reply) == (
        True,
        True,
        False,
    )
    assert conversation.say("/say yes").plan["dispatched"]


def test_and_its_question_is_asked_once():
    conversation, _ = talk(TWO_TRAINS)
    conversation.say("/do plan", instalments=True)
    assert conversation.say("/where be cars=tankers", instalments=True).reply.count("?") == 1


def test_assent_to_half_a_proposal_accepts_nothing():
    conversation, _ = talk(TWO_TRAINS)
    conversation.say("/do plan", instalments=True)
    assert conversation.say("/say yes", instalments=True).plan["steps"] == []


def test_a_leader_puts_the_choice_and_then_goes_step_by_step():
    conversation, turn = talk("/do deliver cars=1 oranges to=Bath", initiative="lead")
    assert turn.context["obligations"]["user"]
    conversation.say("/again engine=E1")
    sizes = []
    while not (turn := conversation.say("/say yes")).plan["dispatched"] and len(sizes) < 10:
        sizes.append(len(turn.plan["steps"]))
    assert sizes == [1, 3, 5]
    assert route(turn.plan["steps"], "E1") == ["Dansville", "Corning", "Bath"]


def test_a_leaders_choice_stays_open_through_a_question():
    assert talk("/do deliver cars=1 oranges to=Bath", "/where be cars=tankers", initiative="lead")[1].context[
        "obligations"
    ]["user"]


def test_the_lead_changes_hands_in_words():
    conversation, turn = talk(ORDER, "/say you-lead")
    assert turn.context["initiative"] == "system"
    assert conversation.say("/say i-lead").context["initiative"] == "user"


def test_the_terse_persona_gives_bare_replies():
    conversation, turn = talk(ORDER, persona="terse")
    assert turn.reply == "Okay."
    assert conversation.say("/whether be engine=E1 at=Avon check=yes").reply == "Right."


def test_the_reluctant_persona_declines_but_meets_its_obligations():
    conversation, turn = talk("/do go engine=E3 to=Bath", persona="reluctant")
    assert ("reject" in kinds(turn), turn.plan["steps"]) == (True, [])
    turn = conversation.say("/where be engine=E3")
    assert ("Elmira" in turn.reply, "inform" in kinds(turn), turn.context["obligations"]["system"]) == (False, True, [])
    conversation.say("/do deliver cars=4 oranges to=Elmira")
    proposed = conversation.say("/do plan").plan["proposed"]
    assert proposed
    assert route(proposed, "E3") == []


def test_putting_goals_first_proposes_nothing_on_terms_that_have_changed():
    lines = ORDER, "/fix deliver cars=1", "/where be engine=E1", "/where be engine=E2", "/say yes"
    *_, proposed, asked, agreed = held(lines, policy="goals-first")[1]
    assert "picks up a boxcar" in proposed.reply and "picks up" not in asked.reply
    assert (goals(agreed), routes(agreed)) == ("1 oranges Avon", "E2 Elmira Corning Dansville Avon")


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        (["/where be engine=E1"], ["I owed you an answer", "whq", "inform-ref", "Line 3"]),
        ([ORDER], ["agreed", "Line 10"]),
        ([ORDER, ""], ["needed a plan", "Line 12"]),
    ],
)
def test_why_did_you_say_that_names_the_act_its_effect_and_the_line(lines, facts):
    reply = talk(*lines, "/say explain")[1].reply
    assert [fact for fact in facts if fact not in reply] == []


def test_one_dialogue_fires_every_line_rule_and_operator_that_a_typist_can_reach():
    conversation = talk()[0]
    turns = [conversation.greeting]
    for line in (
        "/do deliver cars=oranges need=yes",
        "Send E1 to Atlantis...",
        "/again cars=2",
        "/again to=Avon",
        "/whether be engine=E1 at=Avon",
        "/whether be engine=E2 at=Elmira check=yes",
        "/where be engine=E3",
        "/say repeat",
    ):
        turns.append(conversation.say(line))
    turns += [conversation.say("/cancel plan"), conversation.say(TWO_TRAINS), conversation.pause()]
    turns += [
        conversation.say("/do plan", instalments=True),
        conversation.say("/where be engine=E1"),
        conversation.say(""),
        conversation.say("/say yes"),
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
