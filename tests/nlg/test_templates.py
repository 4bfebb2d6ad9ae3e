"""The topics in the source and the templates in data/templates.toml match, both ways."""

import ast
import tomllib
from dataclasses import fields
from itertools import product
from pathlib import Path
from string import Formatter
from typing import get_args, get_type_hints

from domain.plan import constraints
from domain.plan.timetable import Fault
from domain.planner.reasons import Cause
from domain.verbs import ASKING, CHANGING, FORMS, ROLES, VERBS
from nlg.glosses import FIELDS
from nlg.words import TEMPLATES

ROOT = Path(__file__).parents[2]
# These only recognise topics. An old file's notes keep their words, or have them in format-1-templates.toml.
READERS = (ROOT / "trains" / "store", ROOT / "trains" / "research")
NODES = [
    node
    for room in ("domain", "nlg", "trains")
    for path in sorted((ROOT / room).rglob("*.py"))
    if not any(map(path.is_relative_to, READERS))
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]
CALLS = [node for node in NODES if isinstance(node, ast.Call) and node.args]
NOTES = [call for call in CALLS if ast.unparse(call.func) in ("note", "self.fill")]
STRINGS = {node.value for node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}

WORK = "load unload make"
DOINGS = f"couple uncouple wait {WORK}"
# For each topic that is put together in an f-string, the words that can fill each gap.
FAMILIES = {
    "Aim-{}": [" ".join(get_args(get_type_hints(constraints.Aim)["least"]))],
    "act-{}": [f"track leave enter call pickup drop {WORK}"],
    "ask-{}-cars": ["how-many which"],
    "because-{}": [" ".join([*Cause, "constraints", "delay"])],
    "best-for-{}": ["engines running"],
    "columns-{}": ["timetable stock orders plans"],
    "does-{}": [DOINGS],
    "done-{}": [WORK],
    "journey-{}": ["does would"],
    "no-such-{}": ["city cargo engine"],
    "no-{}-in-plan": [f"go use wait pickup drop {WORK}"],
    "owed-{}": ["inform-ref check-if answer-if address repair"],
    "passive-{}": [WORK],
    "plainly-{}": ["ask-dispatch ask-late ask-skip ask-step ask-task"],
    "rule-{}": ["wait drop speed share traction supply attend delivery"],
    "still-fetch-and-{}": ["load make"],
    "still-{}": ["load make"],
    "title-{}": ["timetable stock orders plans"],
    "trouble-{}": [
        "mood verb no-verb role no-roles argument flag value unsupposable "
        "condition unserved amount limit time too-long too-many-commands"
    ],
    "why-{}": [
        "address answer-if inform-ref check-if repair unclear incorrect "
        "grounding no-verdict get-goal build-plan execute-plan"
    ],
    "would-{}": [DOINGS],
    "yard-{}": [WORK],
    "{}-any": ["ban-work open-work"],
    "{}-city": ["ban open"],
    "{}-go": ["does would"],
    "{}-go-via": ["does would"],
    "{}-leave": ["does would"],
    "{}-leave-after": ["does would"],
    "{}-takes": ["load unload"],
    "{}-track": ["ban open"],
    "{}-tracks": ["ban open"],
    "{}-{}": ["does would", DOINGS],
}
# The same, for those that are used only if there is a template.
OPTIONAL = {
    "form-{}-{}": [f"form-{mood}-{verb}" for mood, verb in FORMS],
    "mood-{}{}": [f"mood-{mood}" for mood in (*CHANGING, "do-deliver", "do-rule")],
    "role-{}": [f"role-{role}" for role in ROLES],
    "role-{}-{}": [f"role-{role}-{verb}" for role in ROLES for verb in VERBS],
    "form-{}-{}-{}": [f"form-{mood}-{verb}-engine" for mood, verb in FORMS],
    "ask-{}": [f"ask-{mood}" for mood in ASKING],
    "ask-{}-{}": [f"ask-which-{role}" for role in ROLES],
    "some-{}": [f"some-{field}" for field in (*ROLES, *FIELDS)],
    "some-{}-{}": [f"some-{field}-{word}" for field in (*ROLES, *FIELDS) for word in (*VERBS, *ROLES)],
    "verb-{}": [f"verb-{verb}" for verb in VERBS],
    "verb-{}-asked": [f"verb-{verb}-asked" for verb in VERBS],
    "{}-again": [f"ask-{offer}-again" for offer in ("dispatch", "late", "skip", "step", "task")],
}
# Single words, which are too common as strings for their presence in the source to show anything.
PASSED_ON = {"welcome", "goodbye", "cancelled", "fault", *Fault}


def spellings(node):
    """The strings that an expression can be, with {} for what an f-string fills in."""
    if isinstance(node, ast.IfExp):
        return spellings(node.body) + spellings(node.orelse)
    if isinstance(node, ast.JoinedStr):
        return ["".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def written():
    """Whatever is given to `note`, looked up in the templates or called a topic."""
    places = [call.args[0] for call in NOTES]
    places += [given for call in CALLS if ast.unparse(call.func) == "_first" for given in call.args]
    places += [n.slice for n in NODES if isinstance(n, ast.Subscript) and ast.unparse(n.value) == "TEMPLATES"]
    places += [n.value for n in NODES if isinstance(n, ast.Assign) and ast.unparse(n.targets[0]) == "topic"]
    return {spelling for place in places for spelling in spellings(place)}


def rule_topics():
    worded_apart = {constraints.Forbid, constraints.Require, constraints.Aim, constraints.EndAt}
    for kind in set(get_args(constraints.Constraint)) - worded_apart:
        yield kind.__name__
        yield from (f"{kind.__name__}-{field.name}" for field in fields(kind) if field.name in ("engine", "to"))


def needed():
    topics = {topic for topic in written() if "{}" not in topic} | set(rule_topics()) | PASSED_ON
    for family, gaps in FAMILIES.items():
        topics |= {family.format(*words) for words in product(*(gap.split() or [""] for gap in gaps))}
    stock = [call.args for call in CALLS if ast.unparse(call.func) == "_stock" and len(call.args) == 2]
    topics |= {f"try-{mood}-{verb}" for args in stock for mood, verb in product(*map(spellings, args))}
    hears = tomllib.loads((ROOT / "data" / "manager.toml").read_text(encoding="utf-8"))["hears"]
    topics |= {topic for listened_for in hears.values() for topic in listened_for}
    return topics - {"", "table"}  # which is laid out, and not worded


def test_every_family_of_topics_is_listed_here():
    assert {topic for topic in written() if "{}" in topic} - {"try-{}-{}", *OPTIONAL} == set(FAMILIES)


def test_every_topic_has_a_template():
    assert sorted(needed() - set(TEMPLATES)) == []


def test_every_template_is_used():
    optional = {topic for family in OPTIONAL.values() for topic in family}
    assert sorted(set(TEMPLATES) - needed() - optional - {text for text in STRINGS if "-" in text}) == []


def test_every_note_has_the_facts_that_its_template_needs():
    missing = [
        (topic, name)
        for call in NOTES
        if all(keyword.arg for keyword in call.keywords)
        for topic in spellings(call.args[0])
        for _, name, _, _ in Formatter().parse(TEMPLATES.get(topic, ""))
        if name and name.split(".")[0] not in [keyword.arg for keyword in call.keywords]
    ]
    assert missing == []
