"""Each form has one meaning, and the words of a line play no part in it."""

import ast
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from domain import changes, questions
from domain.verbs import FORMS
from tests.laws.commands import deck
from tests.laws.running import trials
from trains import listening
from trains.freight.answering import OF_THE_TALK
from trains.freight.hearing.line_acts import OF_THE_CORE
from trains.freight.talk.moves import MOVES

ROOT = Path(__file__).parents[2]
# All that lies between a reading and the notes of the reply.
DECIDING = [path for room in ("domain", "trains/freight", "trains/discourse") for path in (ROOT / room).rglob("*.py")]
TIDYING = ("strip",)


def test_every_form_has_exactly_one_handler():
    core = [("say", verb) for verb in OF_THE_CORE]
    tables = (changes.HANDLERS, questions.HANDLERS, OF_THE_TALK, MOVES, core, [("again", "")])
    assert Counter(form for table in tables for form in table) == Counter(FORMS)


def _is_words(node):
    return getattr(node, "attr", getattr(node, "id", None)) in ("words", "text")


def _looks_at_words(node):
    """To compare them, search them, take them apart or use them as a key. To quote them is not to look."""
    match node:
        case ast.Compare(left, _, others):
            return any(map(_is_words, (left, *others)))
        case ast.Call(ast.Attribute(ast.Name("re" | "process" | "fuzz"), _), arguments):
            return any(map(_is_words, arguments))
        case ast.Call(ast.Attribute(owner, method)):
            return _is_words(owner) and method not in TIDYING
        case ast.Match(key) | ast.DictComp(key) | ast.Subscript(_, key):
            return _is_words(key)
    return False


def test_no_code_behind_the_reader_tests_a_word():
    # A world's files are text, but they are no line of the user's.
    paths = [path for path in DECIDING if path.parent.name != "world"]
    nodes = [(path, node) for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    found = [
        (path.name, ast.unparse(n.func if isinstance(n, ast.Call) else n)) for path, n in nodes if _looks_at_words(n)
    ]
    assert found == [("repairs.py", "process.extract")]  # it offers the names that are spelt like one that is unknown
    assert _looks_at_words(ast.parse('"please" in command.words', mode="eval").body)


def _wordless(reading):
    def blank(command):
        return replace(command, words="?", arguments=tuple(replace(a, words="?") for a in command.arguments))

    return replace(reading, commands=tuple(map(blank, reading.commands)))


def test_other_words_for_the_same_commands_have_the_same_effect(monkeypatch):
    random = Random(2)
    cards = deck(random)
    said = [trial for _ in range(2) for trial in trials(random, cards)]
    monkeypatch.setattr(listening, "read", lambda *line, read=listening.read: list(map(_wordless, read(*line))))
    for trial in said:
        again = trial.before.say(*trial.line)
        assert (again.agreed, again.offered, again.topics) == (
            trial.after.agreed,
            trial.after.offered,
            trial.after.topics,
        )
