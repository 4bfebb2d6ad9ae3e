"""The public API is what docs/api.md lists. Add to these pins freely, but remove nothing."""

import inspect
import json
import logging
import re
from importlib import import_module
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from trains import Conversation, WorldError, discourse, scripts, store
from trains.cli import cli

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
ROWS = [
    [cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in PAGE.splitlines() if row.startswith("|")
]

ORDER = "/do deliver cars=1 oranges to=Bath by=8am"

NAMES = {
    "trains": "Conversation Turn WorldError",
    "trains.discourse": "Act Agent Context Kind Pass Policy Reaction Seat Source Task Utterance hear run step",
    "trains.store": "StoreError check_resume open_conversation",
    "trains.scripts": "Failure Script ScriptError failures parse_script read_script reply_line run_script",
}
SIGNATURES = {
    Conversation: "(world='trains93', *, problem=None, initiative='mixed', persona='helpful', scenario=None, "
    "policy='paper', reader='built-in')",
    Conversation.say: "(self, text, stop=..., *, instalments=False, reading=0)",
    Conversation.preview: "(self, text)",
    Conversation.go_on: "(self, stop=...)",
    Conversation.pause: "(self, stop=...)",
    Conversation.tick: "(self, hours, typing=False, stop=...)",
    discourse.Act: "(kind, content=None, id=0, about=0, argument=None, also=(), words='', volunteered=False)",
    discourse.Agent: "(task, context=<factory>)",
    discourse.Pass: "(line, before, after)",
    discourse.Reaction: "(task, acts=(), initiative=None)",
    discourse.Utterance: "(acts=(), trouble=(), keeps_turn=False)",
    discourse.hear: "(agent, utterance)",
    discourse.run: "(agent, long_pause=False)",
    discourse.step: "(agent, long_pause=False)",
    store.check_resume: "(resume)",
    store.open_conversation: "(*, resume=None, save=True, **options)",
    scripts.failures: "(script)",
    scripts.parse_script: "(text, source='script')",
    scripts.read_script: "(path)",
    scripts.reply_line: "(reply)",
    scripts.run_script: "(script)",
}
SETTINGS = "--world --problem --initiative --persona --scenario --policy --participant --condition --no-save"
COMMANDS = {
    "trains": f"{SETTINGS} --reader --resume --pause --no-reading-line --version",
    "trains chat": f"{SETTINGS} --reader --resume --json",
    "trains serve": f"{SETTINGS} --pause --no-reading-line --host --port --visitors --public-url",
    "trains analyse FILE": "--json --format -f --output -o --summary --tags --columns --tier --no-lapse --watch",
    "trains compare": "--policy --garble --world --runs --seed --csv --svg",
    "trains demo [NAME]": "",
    "trains log list": "",
    "trains log show [ID]": "",
    "trains log search TEXT": "",
    "trains log export [ID]": "--format -f --output -o",
    "trains log delete IDS": "--yes -y",
    "trains parse [TEXT]": "--world --markup",
    "trains problems [ID]": "",
    "trains score FILES": "--typed --confirm --at-least --silent-at-most --verbose -v",
    "trains simulate": "--world --problem --policy --seed --garble --runs --watch",
    "trains test PATHS": "--update",
    "trains world check NAME_OR_FILE": "",
    "trains world show [NAME_OR_FILE]": "--toml",
    "trains world new FILE": "",
    "trains world import CSV [FILE]": "--name",
}
FIELDS = {
    "turn": "user understood reply tables acts context plan heard passes units obligations commands suggestions",
    "act": "kind level content id words responds_to",
    "context": "turn initiative wants_turn obligations commitments user_commitments policy "
    "intended ungrounded unaccepted goals",
    "obligation": "type content from",
    "unit": "id by kind state path acts during",
    "entry": "type by from fate met_by reason",
    "plan": "goals steps stops proposed constraints subgoals closed complete finish dispatched now",
    "goal": "id cargo car count to text start by not_before unload unload_by arrives delivered",
    "stop": "id city arrives work",
    "table": "title columns rows",
    "move": "action engine start end from to cars late",
    "work": "action engine start end at car cargo count",
    "pass": "line does operators pushed popped context",
}


def listed(*keys):
    """The names in the second cell of the page's rows whose first cell has one of the keys."""
    cells = " ".join(row[1] for row in ROWS if set(row[0].strip("`").split("`, `")) & set(keys))
    return set(" ".join(re.findall("`(.+?)`", cells.replace("Settings", f"`{SETTINGS}`"))).split())


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def chat(*lines):
    result = CliRunner().invoke(cli, ["chat", "--json", "--no-save"], input="\n".join(lines))
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("name", NAMES)
def test_names(name):
    module = import_module(name)
    assert {each for each in module.__all__ if getattr(module, each)} == set(NAMES[name].split())
    assert set(NAMES[name].split()) <= listed(name)


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda function: function.__name__)
def test_signatures(function):
    bare = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    assert re.sub("<function .*?>", "...", str(inspect.Signature(bare))) == SIGNATURES[function]


def test_a_task_needs_no_new_member():
    members = "goals answer consider believe repair settle pursue stands builds_on_proposals"
    assert {name for name in vars(discourse.Task) if not name.startswith("_")} == set(members.split())


@pytest.mark.parametrize("option", ["world", "problem", "initiative", "persona", "policy", "reader"])
def test_a_wrong_option_is_a_value_error(option):
    with pytest.raises(WorldError if option == "world" else ValueError):
        Conversation(**{option: "no such thing"})


def usages(command, path):
    if not isinstance(command, click.Group) or command.invoke_without_command:
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        words = [p.name.upper() if p.required else f"[{p.name.upper()}]" for p in arguments]
        yield " ".join([path, *words]), {flag for p in command.params if p not in arguments for flag in p.opts}
    for name, child in getattr(command, "commands", {}).items():
        yield from usages(child, f"{path} {name}")


def test_commands():
    pinned = {usage: set(flags.split()) for usage, flags in COMMANDS.items()}
    assert dict(usages(cli, "trains")) == pinned
    assert {usage: {flag for flag in listed(usage) if flag.startswith("-")} for usage in pinned} == pinned
    options = {flag for row in ROWS if row[0].startswith("`--") for flag in row[0].strip("`").split()}
    assert options == {*SETTINGS.split(), "--reader"}


def test_json_fields():
    *_, turn, listing, delayed = chat(
        ORDER, "/do plan", "/say yes", "/what timetable", "/tell late engine=E2 hours=1 time=4am"
    )
    plan = turn["plan"]
    found = {
        "turn": turn,
        "act": turn["acts"]["user"][0],
        "context": turn["context"],
        "obligation": turn["context"]["commitments"][0],
        "unit": turn["units"][0],
        "entry": listing["obligations"][0],
        "plan": plan,
        "goal": plan["goals"][0],
        "stop": next(iter(plan["stops"].values()))[0],
        "table": listing["tables"][0],
        "move": delayed["plan"]["steps"][-1],
        "work": plan["steps"][0],
        "pass": turn["passes"][0],
    }
    for name, fields in FIELDS.items():
        assert set(found[name]) == set(fields.split()) == listed(name, "step" if name in ("move", "work") else name)
    assert set(turn["heard"]) == {"operators", "context"}


def test_the_python_example():
    exec(example("python"), {})


def test_markup_gives_a_line_for_each_line():
    result = CliRunner().invoke(cli, ["parse", "--markup"], input="Send E1 to Bath.\n\nwhere is E2?\n")
    assert result.output == "do go: Send [engine E1] to [to Bath].\n\nwhere be: where is [engine E2]?\n"


def test_a_turn_has_the_fields_of_the_json():
    turn = Conversation().say(ORDER)
    assert json.loads(json.dumps(turn.to_json())) == chat(ORDER)[1]
    assert all(getattr(turn, field) == turn.to_json()[field] for field in FIELDS["turn"].split())


def test_a_preview_has_its_fields():
    (preview,) = Conversation().preview(ORDER)
    assert set(vars(preview)) == {"gloss", "commands", "unsure", "passed_over"}


def test_a_world_can_be_passed_on():
    assert Conversation(Conversation("provence").world).world.name == "Provence"


def test_a_turn_that_is_given_up_changes_nothing():
    talk = Conversation()
    before, stopped = talk.say(ORDER), talk.say("/do deliver cars=9 juice to=Avon | do dispatch", lambda: True)
    assert (stopped.understood, stopped.plan) == ("none", before.plan)


def test_a_turn_that_fails_is_logged_and_changes_nothing(monkeypatch):
    talk, logged = Conversation(), []
    before = talk.say(ORDER)
    monkeypatch.setattr("trains.conversation.hear", lambda *_: 1 / 0)
    monkeypatch.setattr(logging.getLogger("trains"), "handle", logged.append)
    failed = talk.say("/cancel plan")
    assert (failed.understood, failed.plan, logged[0].exc_info[0]) == ("none", before.plan, ZeroDivisionError)


def test_there_is_no_turn_when_nothing_waits_or_runs():
    talk = Conversation()
    assert (talk.go_on(), talk.tick(1)) == (None, None)


def test_each_line_gets_one_object():
    greeting, order, led, sent, fresh = chat(ORDER, "", "/say yes", "/new provence")
    assert [turn["user"] for turn in (greeting, order, led, fresh)] == [None, ORDER, "", None]
    assert (bool(led["plan"]["proposed"]), sent["plan"]["dispatched"], fresh["plan"]["now"]) == (True, True, 6)


def test_the_fields_of_an_order_of_empty_cars():
    lines = "/do deliver cars=2 empty tankers to=Bath", "/do dispatch", "/do clock"
    goals = [turn["plan"]["goals"][0] for turn in chat(*lines)[1:]]
    assert {(goal["cargo"], goal["car"]) for goal in goals} == {(None, "tanker")}
    assert [(goal["arrives"], goal["delivered"]) for goal in goals] == [(None, False), (4, False), (4, True)]


def test_closed_has_the_tracks_that_are_shut_now():
    lines = (
        "/tell out from=Avon to=Bath | tell out from=Elmira | tell out from=Avon to=Dansville start=2am",
        "/tell clock time=3am",
    )
    assert [turn["plan"]["closed"] for turn in chat(*lines)[1:]] == [
        [["Avon", "Bath"], ["Elmira"]],
        [["Avon", "Bath"], ["Elmira"], ["Avon", "Dansville"]],
    ]
