"""What was open in a conversation of format 1 can be taken up. The first release made the databases."""

import json
import shutil
import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from domain.plan.constraints import Ban
from domain.plan.edits import AddGoal, AddLimit, Delay
from nlg.realiser import TEMPLATES
from tests.store.talks import FIXTURES, resume


@pytest.fixture
def old(database, caplog):
    def resumed(name):
        for path in sorted(FIXTURES.glob("first-version*.db")):
            if shown := json.loads(path.with_suffix(".json").read_text()).get(name):
                if not database.exists():
                    shutil.copyfile(path, database)
                return resume(shown["id"], save=False)
        raise LookupError(name)

    yield resumed
    assert caplog.get_records("call") == []


def desk(conversation):
    return conversation._state.agent.task.desk


def ends(turn):
    return {step["engine"]: step["to"] for step in turn.plan["steps"] if step["action"] == "move"}


def goals(turn):
    return [(goal["count"], goal["cargo"], goal["to"]) for goal in turn.plan["goals"]]


@pytest.mark.parametrize(
    ("name", "answer", "ordered", "moved"),
    [
        ("question", "to Bath", [(1, "oranges", "Bath")], {}),
        ("which-engine", "E2", [], {"E2": "Bath"}),
        ("where-to", "Bath", [], {"E1": "Bath"}),
        ("which-goal", "the oranges", [(3, "oranges", "Bath"), (1, "bananas", "Corning")], {}),
        ("no-such-city", "Bath", [], {"E1": "Bath"}),
        ("no-such-engine", "E2", [], {"E2": "Bath"}),
        ("no-such-cargo", "oranges", [(2, "oranges", "Bath")], {}),
        ("check", "yes", [], {"E1": "Bath"}),
        ("check", "no", [], {}),
        ("meant", "yes", [], {"E1": "Bath"}),
        ("hint", "yes", [(1, "oranges", "Bath")], {"E2": "Corning"}),
        ("what-if", "do it that way", [(1, "oranges", "Bath")], {"E1": "Dansville"}),
    ],
)
def test_an_open_question_is_answered(name, answer, ordered, moved, old):
    turn = old(name).say(answer)
    assert (goals(turn), ends(turn), turn.context["obligations"]["user"]) == (ordered, moved, [])


def test_an_order_that_waits_for_its_cargo(old):
    steps = old("which-cargo").say("oranges").plan["steps"]
    assert [(step["at"], step["cargo"]) for step in steps if step["action"] == "load"] == [("Corning", "oranges")]


def test_a_choice_of_engine(old):
    assert {step["engine"] for step in old("choice").say("E1").plan["proposed"]} == {"E1"}


@pytest.mark.parametrize("name", ["proposal", "rejected", "disrupted"])
def test_an_open_proposal_is_accepted(name, old):
    conversation = old(name)
    plan = conversation.say("yes").plan
    assert plan["steps"] == conversation.greeting.plan["proposed"] and plan["dispatched"]


def test_rejected_and_first_proposals(old):
    first = old("rejected").history[2].plan["proposed"]
    assert old("rejected").say("go with your first plan").plan["steps"] == first
    conversation = old("rejected")
    assert conversation.say("no").plan["proposed"] not in (first, conversation.greeting.plan["proposed"])


def test_a_proposal_half_told(old):
    turn = old("instalment").go_on()
    assert [act["kind"] for act in turn.context["unaccepted"]] == ["suggest"] and "Shall we do that?" in turn.reply


def test_a_proposal_that_was_broken_into(old):
    assert "Shall we do that?" in old("broken-into").say("now?").reply


def test_an_offer_to_change_the_map(old):
    conversation = old("insist")
    conversation.say("yes")
    assert [(cars.car, cars.count) for cars in conversation.world.city["Avon"].cars] == [("boxcar", 5)]


def test_a_question_is_followed_up(old):
    assert "3 hours" in old("follow-up").say("and to Dansville?").reply


def test_a_held_line_is_continued(old):
    assert ends(old("held").say("to Avon"))["E1"] == "Avon"


def test_a_held_line_is_acted_on_after_a_pause(old):
    assert desk(old("held-limit")).plan.constraints == ()
    conversation = old("held-limit")
    conversation.pause()
    assert desk(conversation).plan.constraints == (Ban("E3"),)
    steps = old("held-order").pause().plan["steps"]
    assert [(step["action"], step.get("count")) for step in steps] == [("couple", 2), ("move", None), ("load", 2)]


def test_undo_and_redo_give_the_plans_that_were_shown_and_tell_only_what_changes(old):
    def parts(turn):
        return goals(turn), turn.plan["constraints"], turn.plan["steps"]

    conversation = old("history")
    assert parts(conversation.say("redo")) == parts(conversation.history[7])
    undone = [conversation.say("undo") for _ in range(7)]
    assert list(map(parts, undone)) == list(map(parts, conversation.history[6::-1]))
    assert "E3" in undone[1].reply and "E2" not in undone[1].reply
    assert "oranges" in undone[2].reply and "bananas" not in undone[2].reply


def test_settings(old):
    settings = desk(old("follow-up")).settings
    assert (settings.mode, settings.persona) == ("follow", "reluctant")


def test_a_problem(old):
    problem = desk(old("problem")).settings.problem
    assert problem.id == "2-B" and problem.plan.goals


def test_a_running_plan_with_news_and_a_delay_to_come(old):
    conversation = old("running")
    assert desk(conversation).running.disruptions == ((5, Delay("E2", 2)),)
    assert "loaded at Corning by 3 AM" in conversation.go_on().reply
    assert conversation.tick(4).plan["finish"] == 14


@pytest.mark.parametrize(("name", "kind"), [("order", AddGoal), ("ban", AddLimit), ("closure", AddLimit)])
def test_a_disruption_strikes(name, kind, old):
    conversation = old(f"coming-{name}")
    [(time, edit)] = desk(conversation).running.disruptions
    plan = conversation.tick(12).plan
    assert (type(edit), plan["now"], len(plan["goals"] + plan["constraints"])) == (kind, time, 2)


def test_what_was_delivered_is_made_and_the_rest_runs_on(old):
    conversation = old("half-delivered")
    assert [goal.made for goal in desk(conversation).plan.goals] == [True, False]
    turn = conversation.tick(24)
    assert turn.plan["steps"] == conversation.greeting.plan["steps"] and turn.context["goals"] == []


@pytest.mark.parametrize("name", ["proposal", "meant"])
def test_notes_keep_their_words_when_the_templates_have_gone(name, old, monkeypatch):
    conversation = old(name)
    for topic in [topic for topic in TEMPLATES if topic.startswith(("journey-", "does-", "done-", "ask-"))]:
        monkeypatch.delitem(TEMPLATES, topic)
    question = conversation.history[-1].reply.rpartition(". ")[2]
    assert question in conversation.say("Pardon?").reply


def test_the_realiser_still_has_the_formats_of_the_old_templates():
    def formats(templates):
        return {spec for text in templates.values() for *_, spec, _ in Formatter().parse(text) if "|" not in str(spec)}

    assert formats(tomllib.loads((files("trains_data") / "format-1-templates.toml").read_text())) <= formats(TEMPLATES)
