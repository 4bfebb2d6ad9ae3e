"""The topics in the source and the templates in data/templates.toml match, both ways."""

import ast
import re
from dataclasses import fields
from itertools import combinations
from pathlib import Path
from string import Formatter
from typing import get_args, get_type_hints

from domain.plan.constraints import Aim, Constraint, Precedes
from nlg.realiser import TEMPLATES, WINDOW

ROOT = Path(__file__).parents[2]
NODES = [
    node
    for room in ("domain", "nlg", "trains")
    for path in sorted((ROOT / room).rglob("*.py"))
    if "format1" not in path.parts  # it has its own templates
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]
NOTES = [node for node in NODES if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "note"]
STRINGS = {node.value for node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


# These patterns would let in topics that are none of theirs.
MEMBERS = {
    "journey-.+": "journey-(does|would)",
    "does-.+": "does-(couple|uncouple|load|unload|make|wait)",
    ".+-takes": "(load|unload|make)-takes",
}


def families():
    """A pattern for each topic that is put together, such as f"because-{cause}"."""
    for node in NODES:
        if isinstance(node, ast.JoinedStr):
            pattern = "".join(part.value if isinstance(part, ast.Constant) else ".+" for part in node.values)
            if re.fullmatch(r"[a-z-]*(\.\+[a-z-]*)+", pattern) and re.search("[a-z]-|-[a-z]", pattern):
                yield MEMBERS.get(pattern, pattern)
    yield "(does|would)-(couple|uncouple|load|unload|make|wait|leave.*)"  # both halves are computed


def constraint_topics():
    yield from (f"Aim-{least}" for least in get_args(get_type_hints(Aim)["least"]))
    for kind in set(get_args(Constraint)) - {Aim, Precedes}:  # the order of goals is worded with the plan at hand
        optional = [field.name for field in fields(kind) if field.default in (None, 0) and field.name not in WINDOW]
        for size in range(len(optional) + 1):
            yield from ("-".join([kind.__name__, *given]) for given in combinations(optional, size))


def test_every_topic_has_a_template():
    topics = {topic for call in NOTES for topic in literals(call.args[0])}
    assert len(topics) > 100
    assert (topics | set(constraint_topics())) - set(TEMPLATES) == {"table"}  # which is laid out, and not worded


def test_every_note_has_the_facts_that_its_template_needs():
    missing = [
        (topic, name)
        for call in NOTES
        if all(keyword.arg for keyword in call.keywords)
        for topic in literals(call.args[0])
        for _, name, _, _ in Formatter().parse(TEMPLATES.get(topic, ""))
        if name and name.split(".")[0] not in [keyword.arg for keyword in call.keywords]
    ]
    assert missing == []


def test_every_template_is_used():
    computed = re.compile("|".join(families()))
    unnamed = set(TEMPLATES) - STRINGS - set(constraint_topics())
    assert sorted(topic for topic in unnamed if not computed.fullmatch(topic)) == []
