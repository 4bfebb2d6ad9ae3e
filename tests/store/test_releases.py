"""The databases of each release open in every later one. Beside each is what that release showed on resuming."""

import json
import shutil

import pytest

from tests.store.talks import FIXTURES, SEQUEL, resume
from trains.store.exports import EXPORTS

SAVED = [
    pytest.param(path, shown, id=f"{path.stem}-{name}")
    for path in sorted(FIXTURES.glob("*.db"))
    for name, shown in json.loads(path.with_suffix(".json").read_text()).items()
]
pytestmark = pytest.mark.parametrize(("path", "shown"), SAVED)


@pytest.fixture(autouse=True)
def installed(path, database):
    shutil.copyfile(path, database)


def comparable(plan, context):
    """Steps may be listed in another order, and what the user meant may be glossed in other words."""
    steps = {name: sorted(plan[name], key=json.dumps) for name in ("steps", "proposed")}
    goals = [goal | {"id": None} for goal in plan["goals"]]
    acts = {
        name: [act | {"content": bool(act["content"])} if act["by"] == "user" else act for act in context[name]]
        for name in ("ungrounded", "unaccepted")
    }
    return plan | steps | {"goals": goals}, context | acts


def cut_to(today, then):
    """Today's value, without the fields that have been added since."""
    if isinstance(today, dict):
        return {name: cut_to(today[name], value) for name, value in then.items()}
    return [cut_to(*pair) for pair in zip(today, then, strict=True)] if isinstance(today, list) else today


def test_it_resumes_with_the_same_plan_and_context(shown):
    greeting = resume(shown["id"]).greeting
    plan = {name: greeting.plan[name] for name in shown["plan"]}
    context = cut_to(greeting.context, shown["context"])
    assert comparable(plan, context) == comparable(shown["plan"], shown["context"])


def test_its_turns_are_shown_and_exported_with_every_field(shown, trains):
    exports = {form: trains("log", "export", shown["id"], "--format", form) for form in EXPORTS}
    assert {status for status, *_ in (*exports.values(), trains("log", "show", shown["id"]))} == {0}
    conversation = resume(shown["id"])
    today = conversation.greeting.to_json()
    for turn in (*map(json.loads, exports["jsonl"][1].splitlines()), *(t.to_json() for t in conversation.history)):
        assert turn.keys() >= today.keys() and turn["plan"].keys() == today["plan"].keys()


def test_it_goes_on_saved(shown, caplog):
    conversation = resume(shown["id"])
    for cue in SEQUEL:
        cue.give(conversation)
        assert resume(shown["id"], save=False)._state == conversation._state
    assert (conversation.take_notice(), caplog.records) == (None, [])
