"""The databases of each release open in every later one. Beside each is what that release last showed."""

import json
import shutil

import pytest

from tests.store.talks import FIXTURES, YES, resume
from trains.research.exports import EXPORTS
from trains.store.archive import open_archive

STEPS, WORDING = ("steps", "proposed"), {"id": 0, "text": ""}
pytestmark = pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.db")), ids=lambda path: path.stem)


@pytest.fixture
def shown(path, database):
    shutil.copyfile(path, database)
    return json.loads(path.with_suffix(".json").read_text())


def substance(plan, context, name):
    """Steps may be listed in another order, and anything may be put in other words."""
    steps = {kind: sorted(json.dumps(step | {"late": 0}, sort_keys=True) for step in plan[kind]) for kind in STEPS}
    goals = [[goal[field] for field in ("cargo", "count", "to", "by")] for goal in plan["goals"]]
    owed = {who: [duty["type"] for duty in duties] for who, duties in context["obligations"].items()}
    acts = {kind: [act["kind"] for act in context[kind]] for kind in ("intended", "ungrounded", "unaccepted")}
    whole = [plan[field] for field in ("complete", "finish", "dispatched", "now")]
    # A chosen engine is now a rule, and an offer to change the map a question.
    rules = len(plan["constraints"]) * (not name.startswith("chosen"))
    return steps, goals, whole, rules, context["turn"], context["goals"], name.startswith("insist") or (owed, acts)


def test_each_resumes_as_it_was_and_goes_on_saved(shown, caplog):
    for name, then in shown.items():
        conversation = resume(then["id"])
        today, last = conversation.greeting, conversation.history[-1]
        assert substance(today.plan, today.context, name) == substance(then["plan"], then["context"], name), name
        assert last.plan.keys() == today.plan.keys()
        assert [goal | WORDING for goal in last.plan["goals"]] == [goal | WORDING for goal in today.plan["goals"]], name
        if not name.startswith("rule-"):
            conversation.pause()
            conversation.say(YES)
            assert resume(then["id"], save=False)._state == conversation._state, name
        assert (conversation.take_notice(), caplog.records) == (None, []), name
        conversation.close()


def test_its_turns_are_exported_with_every_field(shown):
    fields = resume(save=False).greeting.to_json().keys()
    with open_archive() as archive:
        for number in (then["id"] for then in list(shown.values())[:7]):
            heading, entries = archive.heading(number), list(archive.entries(number))
            exports = {form: list(export(heading, entries)) for form, export in EXPORTS.items()}
            assert all(exports.values()) and all(json.loads(line).keys() >= fields for line in exports["jsonl"])
