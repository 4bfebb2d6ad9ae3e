"""What was open in a conversation of format 1, 2 or 3 can be taken up. Those releases made the databases."""

import json
import shutil
import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from domain.plan.constraints import Forbid
from domain.plan.edits import AddGoal, AddLimit, Delay
from domain.plan.patterns import Pattern, Window
from domain.world.dump import dump_world
from domain.world.file import load_world, parse_world
from nlg.words import TEMPLATES
from tests.store.talks import FIXTURES, PLAN, YES, resume
from trains.store.blobs import Source
from trains.store.old.old_rules import rules
from trains.store.snapshot import RULE

SHOWN = {
    (version, name): (path.with_suffix(".db"), shown)
    for version, stem in enumerate(("first-version", "format-2", "format-3"), 1)
    for path in sorted(FIXTURES.glob(f"{stem}*.json"))
    for name, shown in json.loads(path.read_text()).items()
}


def saved(*cases, versions=(1, 2, 3)):
    """Each case, in every format that has a conversation of its name."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    assert all(any((version, name) in SHOWN for version in versions) for name, *_ in rows)
    return [
        pytest.param((version, name), *rest, id=f"{version}-{name}")
        for name, *rest in rows
        for version in versions
        if (version, name) in SHOWN
    ]


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    homes = {}

    def resumed(talk):
        path, shown = SHOWN[talk]
        if path not in homes:
            homes[path] = tmp_path_factory.mktemp("old")
            shutil.copyfile(path, homes[path] / "conversations.db")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TRAINS_HOME", str(homes[path]))
            return resume(shown["id"], save=False)

    return resumed


@pytest.fixture(autouse=True)
def no_turn_fails(caplog):
    yield
    assert caplog.get_records("call") == []


def state(conversation):
    return conversation._state.agent.task.state


def ends(turn):
    return {step["engine"]: step["to"] for step in turn.plan["steps"] if step["action"] == "move"}


def goals(turn):
    return [(goal["count"], goal["cargo"], goal["to"]) for goal in turn.plan["goals"]]


def engines(steps):
    return {step["engine"] for step in steps}


def end(steps):
    return max(step["end"] for step in steps)


ONE, TWO, BANANAS = [(1, "oranges", "Bath")], [(2, "oranges", "Bath")], [(1, "bananas", "Corning")]


@pytest.mark.parametrize("talk", saved(*sorted({name for _, name in SHOWN if name.startswith("rule-")})))
def test_a_rule_binds_a_new_plan_as_it_did_the_old(talk, old):
    conversation = old(talk)
    assert end(conversation.say(f"{PLAN} anew=yes").plan["proposed"]) == end(SHOWN[talk][1]["plan"]["proposed"])


def test_a_stoppage_of_a_whole_city_stops_its_warehouse_and_its_factory():
    text = dump_world(load_world("trains93")).replace("[cities.Elmira]", '[cities.Elmira]\nwarehouses = ["bananas"]')
    found = RULE.read(rules({"stoppage": {"city": "Elmira", "until": 6}}, parse_world(text)), Source({}))
    assert found == tuple(Forbid(Pattern(verb, at="Elmira"), Window(0, 6)) for verb in ("load", "make"))


@pytest.mark.parametrize(
    ("talk", "answer", "ordered", "moved"),
    [
        *saved(
            ("question", "/again to=Bath", ONE, {}),
            ("promise", "/again cars=2", TWO, {}),
            ("which-engine", "/again engine=E2", [], {"E2": "Bath"}),
            ("where-to", "/again to=Bath", [], {"E1": "Bath"}),
            ("which-cargo", "/again cars=oranges", [], {"E1": "Corning"}),
            ("no-such-city", "/again to=Bath", [], {"E1": "Bath"}),
            ("no-such-engine", "/again engine=E2", [], {"E2": "Bath"}),
            ("no-such-cargo", "/again cars=oranges", TWO, {}),
            ("check-first", YES, TWO, {"E1": "Dansville"}),
            ("check-first", "/say no", TWO, {}),
            ("meant", YES, [], {"E1": "Bath"}),
            ("hint", YES, ONE, {"E2": "Corning"}),
        ),
        *saved(
            ("which-goal", "/again cars=the oranges", [(3, "oranges", "Bath"), *BANANAS], {}),
            ("check", YES, [], {"E1": "Bath"}),
            ("check", "/say no", [], {}),
            ("what-if", "/say adopt", ONE, {"E1": "Dansville"}),
            versions=[1],
        ),
        *saved(
            ("which-goal", "/again cars=the oranges", BANANAS, {}),
            ("check", YES, ONE, {"E2": "Avon"}),
            ("check", "/say no", ONE, {}),
            ("what-if", "/say adopt", [(1, "juice", "Avon")], {"E1": "Dansville"}),
            versions=[2, 3],
        ),
    ],
)
def test_an_open_question_is_answered(talk, answer, ordered, moved, old):
    turn = old(talk).say(answer)
    assert (goals(turn), ends(turn), turn.context["obligations"]["user"]) == (ordered, moved, [])


@pytest.mark.parametrize("talk", saved("question", "which-engine", "choice"))
def test_an_open_question_outlasts_an_aside(talk, old):
    assert [owed["type"] for owed in old(talk).say("/say ack").context["obligations"]["user"]] == ["inform-ref"]


@pytest.mark.parametrize(
    ("talk", "line", "engine"),
    saved(("choice", "/again engine=E1", "E1"), ("chosen", PLAN, "E1"), ("without", "/say adopt", "E3")),
)
def test_a_choice_of_engine(talk, line, engine, old):
    assert engines(old(talk).say(line).plan["proposed"]) == {engine}


@pytest.mark.parametrize("talk", saved("proposal", "rejected", "disrupted", "chosen-proposal"))
def test_an_open_proposal_is_accepted(talk, old):
    conversation = old(talk)
    plan = conversation.say(YES).plan
    assert plan["steps"] == conversation.greeting.plan["proposed"] and plan["dispatched"]
    assert plan["constraints"] == conversation.greeting.plan["constraints"]


@pytest.mark.parametrize("talk", saved("rule-carrier"))
def test_the_stops_of_a_proposal_give_way_to_a_better_plan(talk, old):
    conversation = old(talk)
    assert conversation.say(f"{YES} hold=yes").plan["finish"] == 6
    assert end(conversation.say(f"/cancel any ref=rule 1 | {PLAN}").plan["proposed"]) == 5


@pytest.mark.parametrize("talk", saved("rejected"))
def test_rejected_and_first_proposals(talk, old):
    conversation = old(talk)
    first = next(turn.plan["proposed"] for turn in conversation.history if turn.plan["proposed"])
    assert old(talk).say("/say adopt ref=the first plan").plan["steps"] == first
    assert conversation.say("/say no").plan["proposed"] not in (first, conversation.greeting.plan["proposed"])


@pytest.mark.parametrize("talk", saved("instalment", versions=[1]))
def test_a_proposal_half_told(talk, old):
    turn = old(talk).go_on()
    assert [act["kind"] for act in turn.context["unaccepted"]] == ["suggest"] and "Shall we do that?" in turn.reply


@pytest.mark.parametrize("talk", saved("insist"))
def test_an_offer_to_change_the_map(talk, old):
    for answer, cars in ((YES, [("boxcar", 5)]), ("/say no", [])):
        (conversation := old(talk)).say(answer)
        assert [(some.car, some.count) for some in conversation.world.city["Avon"].cars] == cars


def test_an_offer_to_move_an_engine(old):
    (conversation := old((3, "insist-engine"))).say(YES)
    assert conversation.world.homes["E1"] == "Bath"


@pytest.mark.parametrize("talk", saved("follow-up"))
def test_a_question_is_followed_up(talk, old):
    assert "3 hours" in old(talk).say("/again to=Dansville").reply


@pytest.mark.parametrize("talk", saved("held"))
def test_a_held_line_is_continued(talk, old):
    assert ends(old(talk).say("to Avon"))["E1"] == "Avon"


@pytest.mark.parametrize("talk", saved("held-limit"))
def test_a_held_rule_is_made_after_a_pause(talk, old):
    conversation = old(talk)
    assert state(conversation).plan.constraints == ()
    conversation.pause()
    assert state(conversation).plan.constraints == (Forbid(Pattern(engine="E3")),)


def test_a_held_order_is_carried_out_after_a_pause(old):
    steps = old((1, "held-order")).pause().plan["steps"]
    assert [(step["action"], step.get("count")) for step in steps] == [("couple", 2), ("move", None), ("load", 2)]
    assert goals(old((3, "held-order")).pause()) == TWO


@pytest.mark.parametrize(("talk", "last"), [((1, "history"), 7), ((2, "history"), 4), ((3, "history"), 4)])
def test_undo_and_redo_give_the_plans_that_were_shown(talk, last, old):
    def parts(turn):
        return goals(turn), len(turn.plan["constraints"]), turn.plan["steps"]

    conversation = old(talk)
    assert parts(conversation.say("/say redo")) == parts(conversation.history[last])
    undone = [conversation.say("/say undo") for _ in range(last)]
    assert list(map(parts, undone)) == list(map(parts, conversation.history[last - 1 :: -1]))
    assert "oranges" not in undone[1].reply  # only what changes is told


def test_settings_and_a_problem(old):
    settings, problem = state(old((1, "follow-up"))).settings, state(old((1, "problem"))).settings.problem
    assert (settings.mode, settings.persona, problem.id) == ("follow", "reluctant", "2-B") and problem.plan.goals


@pytest.mark.parametrize("talk", saved("running"))
def test_a_running_plan_with_news_and_a_delay_to_come(talk, old):
    conversation = old(talk)
    assert state(conversation).running.disruptions == ((5, Delay(2, "E2")),)
    assert "loaded at Corning by 3 AM" in conversation.go_on().reply
    assert conversation.tick(4).plan["finish"] == 14


@pytest.mark.parametrize(("name", "kind"), [("order", AddGoal), ("ban", AddLimit), ("closure", AddLimit)])
def test_a_disruption_strikes(name, kind, old):
    conversation = old((1, f"coming-{name}"))
    [(time, edit)] = state(conversation).running.disruptions
    plan = conversation.tick(12).plan
    assert (type(edit), plan["now"], len(plan["goals"] + plan["constraints"])) == (kind, time, 2)


@pytest.mark.parametrize("talk", saved("half-delivered", "delayed"))
def test_a_running_plan_runs_to_its_end(talk, old):
    conversation = old(talk)
    turn = conversation.say("/do clock")
    assert turn.plan["steps"] == conversation.greeting.plan["steps"] and turn.context["goals"] == []


@pytest.mark.parametrize("talk", saved("delayed"))
def test_a_running_plan_is_repaired(talk, old):
    conversation = old(talk)
    assert end(conversation.say("/tell out from=Corning to=Bath").plan["proposed"]) == 13


@pytest.mark.parametrize("talk", saved("rejected", "meant", "check", "table", "no-such-city"))
def test_what_was_last_said_is_said_again_in_its_own_words(talk, old):
    conversation = old(talk)
    assert (
        conversation.history[-1].reply.removesuffix("Shall we go with my plan?")[-40:]
        in conversation.say("/say repeat").reply
    )


def test_the_realiser_still_has_the_formats_of_the_old_templates():
    def formats(templates):
        return {spec for text in templates.values() for *_, spec, _ in Formatter().parse(text) if "|" not in str(spec)}

    assert formats(tomllib.loads((files("trains_data") / "format-1-templates.toml").read_text())) <= formats(TEMPLATES)
