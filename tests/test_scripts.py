"""The script format: reading it, running it, and what it says about a faulty file."""

from pathlib import Path

import pytest

from domain.world.file import dump_world, load_world
from trains import Conversation, Turn
from trains.cli import main
from trains.scripts import ScriptError, failures, parse_script, read_script, reply_line, run_script
from trains.scripts.cue import Cue
from trains.scripts.reader import MAX_CHARACTERS
from trains.scripts.wildcards import matches, reply_lines
from trains.scripts.writer import script_lines

STEP = "U> Send E1 to Dansville and pick up a boxcar.\n"
TABLE = "U> Show me the timetable.\n"


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("okay.  fine", "Okay.\nFine", True),
        ("Okay.", "Okay. Fine", False),
        ("Ni\u0302mes", "N\xeemes", True),
        ("Okay. *", "Okay.", True),
        ("*a*b*", "b a", False),
        ("ab*ba", "aba", False),
        ("", "Okay.", False),
        ("*", "", True),
        (r"2 \* 3", "2 x 3", False),
        ("[a] (b)?", "[a] (b)?", True),
        ("*a" * 200 + "*b", "a" * 1000, False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_wildcards(pattern: str, text: str, expected: bool) -> None:
    assert matches(pattern, text) is expected


@pytest.mark.parametrize(
    "assertion",
    [
        "understood is full",
        'commands is "/do go engine=E1 to=Dansville", "/do pickup *"',
        "suggestions lacks Yes.",
        "acts.system has ack, accept",
        "acts.system lacks reject, whq",
        "plan.steps is move from=Avon end=3, couple cargo=none",
        'plan.steps has to = "Dans*"',
        "plan.finish is none",
        "plan.complete is false",
        "lines is 8, 3, 6, 13",
        "operators has assert",
        "at line 8: context.obligations.system is address",
        'at pass 2: popped has "system obligation: address"',
        "AT Line 8 : Context.Turn IS System",
    ],
)
def test_an_assertion_that_holds(assertion: str) -> None:
    assert run_script(parse_script(STEP + assertion)) is None


@pytest.mark.parametrize(
    ("assertion", "actual"),
    [
        ("understood is none", "understood is full"),
        ("lines is 8, 3", "lines is 8, 3, 6, 13"),
        ("lines has 3, 8", "lines is 8, 3, 6, 13"),
        ("lines has 8, 8", "lines is 8, 3, 6, 13"),
        ("lines lacks 12, 3", "lines is 8, 3, 6, 13"),
        ("plan.steps has move to=Bath", "plan.steps is move to=Dansville, couple"),
        ("plan.finish is 7", "plan.finish is none"),
        ("at line 12: context.turn is system", "lines is 8, 3, 6, 13"),
        ("at pass 0: context.turn is user", "lines is 8, 3, 6, 13"),
        ("at pass 1: context.turn is user", "at pass 1: context.turn is system"),
        ("at line 3: popped is none", 'at line 3: popped is "system obligation: address"'),
    ],
)
def test_a_failure_gives_a_line_that_would_hold(assertion: str, actual: str) -> None:
    failure = run_script(parse_script(f"{STEP}\n# why\n{assertion}", "a.dialogue"))
    assert failure and (failure.line, failure.expected, failure.actual) == (4, assertion, actual)
    assert str(failure).startswith("a.dialogue: line 4: after U> Send E1")
    assert run_script(parse_script(STEP + actual)) is None


def test_every_failure_can_be_listed_with_its_lines() -> None:
    script = parse_script(f"S> Goodbye\n{STEP}S> Not\nS> this\nlines is 1")
    assert [failure.numbers for failure in failures(script)] == [(1,), (3, 4), (5,)]


def test_a_conversation_written_as_a_script_passes() -> None:
    conversation = Conversation()
    lines = [reply_line(conversation.greeting.reply)]
    for text in ("Ship a boxcar of oranges to Bath,", "by noon", "", r"zorp*fnord \* #1", "yes"):
        lines += [f"U> {text}", reply_line(conversation.say(text).reply)]
    assert run_script(parse_script("\n".join(lines))) is None
    assert matches(reply_line(r"a\* *")[3:], r"a\* *") and not matches(reply_line("a*")[3:], "ab")


def test_the_look_of_a_file_makes_no_difference(tmp_path: Path) -> None:
    path = tmp_path / "a.dialogue"
    path.write_bytes(f"\ufeffWORLD : Trains93\n\n\t{STEP.lower()}\ns>OKAY*\n lines is 1".replace("\n", "\r\n").encode())
    failure = run_script(read_script(str(path)))
    assert failure and failure.line == 6


def test_a_world_file_is_found_beside_the_script(tmp_path: Path) -> None:
    (tmp_path / "mine.toml").write_text(dump_world(load_world("trains93")).replace("Avon", "Aston"))
    (tmp_path / "a.dialogue").write_text(f"world: mine.toml\n{STEP}plan.steps has move from=Aston")
    assert run_script(read_script(str(tmp_path / "a.dialogue"))) is None


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("", 1, "checks nothing"),
        ("U> hello", 1, "checks nothing"),
        ("wrld: trains93", 1, 'Did you mean "world"'),
        ("world:", 1, "has no value"),
        ("world: a\nworld: b", 2, "already set on line 1"),
        ("U> hi\nworld: a", 2, "Move it to the top"),
        ("\nworld: trains39\nS> *", 2, 'Did you mean "trains93"'),
        ("persona: rude\nS> *", 1, "Choose from helpful"),
        ("initiative: leed\nS> *", 1, 'Did you mean "lead"'),
        ("scenario: 1.5\nS> *", 1, "whole number"),
        ("\nproblem: 99\nS> *", 2, "no problem"),
        ("world: provence\nproblem: 2-B\nS> *", 2, "set on trains93"),
        ("# mine\n\nW> name = \nS> *", 3, "not valid TOML"),
        ("world: provence\nW> name = 1\nS> *", 1, "Remove one"),
        ("do tick 0", 1, "can't be done"),
        ("do tick 1,5", 1, "tick 1.5"),
        ('do say "open', 1, "JSON string"),
        ("U: hello", 1, '"U>"'),
        ("hello there \x1b[2J", 1, '"U>" or "S>"'),
        ("S> a\nlines is 1\nS> b", 3, "has a reply already"),
        ("lines: 8", 1, "needs a verb"),
        ("plan.finish = 7", 1, "needs a verb"),
        ("contxt.turn is user", 1, 'Did you mean "context"'),
        ("context.trun is user", 1, 'Did you mean "turn"'),
        ("context is user", 1, "has parts"),
        ("context.turn.who is user", 1, "too deep"),
        ("at line 8 context.turn is user", 1, "Write it like"),
        ("at line 8: plan.finish is 7", 1, "no field"),
        ("pushed is none", 1, "belongs to one pass"),
        ("lines is", 1, "is missing"),
        ("lines is 8,,3", 1, "is missing"),
        ("lines is 8 3", 1, "Put commas"),
        ("lines has none", 1, '"is none"'),
        ('reply is "open', 1, "stray quote"),
        (STEP + "plan.steps lacks move engin=E1", 2, 'Did you mean "engine"'),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_fix(text: str, line: int, fix: str) -> None:
    with pytest.raises(ScriptError) as caught:
        run_script(parse_script(text, "a.dialogue"))
    message = str(caught.value)
    assert message.startswith(f"a.dialogue: line {line}: ") and fix in message and message.isprintable()


@pytest.mark.parametrize(
    ("content", "fault"),
    [(None, "can't be read"), ("S> é".encode("utf-16"), "not UTF-8"), (b"#" * (MAX_CHARACTERS + 1), "The limit")],
    ids=["missing", "utf-16", "large"],
)
def test_a_file_that_cannot_be_read(tmp_path: Path, content: bytes | None, fault: str) -> None:
    path = tmp_path / "a.dialogue"
    if content:
        path.write_bytes(content)
    with pytest.raises(ScriptError, match=rf"a\.dialogue: .*{fault}"):
        read_script(str(path))


def test_the_example_in_the_docs_passes() -> None:
    page = (Path(__file__).parents[1] / "docs" / "scripts.md").read_text(encoding="utf-8")
    assert run_script(parse_script(page.split("```")[1])) is None


def test_a_cue_that_draws_no_turn_is_silence() -> None:
    assert (
        run_script(parse_script(f"{STEP}do tick 1\nS>\nacts.system is none\nplan.steps has move\nDO Go on\nS>")) is None
    )


def test_the_command_shows_the_words_that_differ_and_runs_every_file(tmp_path: Path, capsys) -> None:
    reply = reply_line(Conversation().say(STEP[3:]).reply)
    (tmp_path / "a.dialogue").write_text(STEP + reply.replace("Dansville", "Bath"))
    (tmp_path / "b.dialogue").write_text("nonsense")
    (tmp_path / "c.dialogue").write_text(STEP + reply)
    assert main(["test", str(tmp_path)]) == 1
    output = capsys.readouterr().out
    assert "a.dialogue: line 2" in output and "[-Bath-]{+Dansville+}" in output and "b.dialogue: line 1" in output
    assert output.endswith("1 passed, 2 failed\n")


def test_a_folder_without_scripts_does_not_pass(tmp_path: Path) -> None:
    assert main(["test", str(tmp_path)]) == 1


def test_update_rewrites_the_failing_lines_and_nothing_else(tmp_path: Path) -> None:
    def saved(greeting: str, reply: str, finish: str) -> bytes:
        text = f"\ufeff{greeting}\n# why\n{STEP}{reply}\n\tplan.steps has move\n\tplan.finish is {finish}"
        return text.replace("\n", "\r\n").encode()

    (path := tmp_path / "a.dialogue").write_bytes(saved("S> Go away", "S> Not\nS> this", "7"))
    conversation = Conversation()
    assert main(["test", "--update", str(path)]) == 0
    replies = conversation.greeting.reply, conversation.say(STEP[3:]).reply
    assert path.read_bytes() == saved(*map(reply_line, replies), "none")
    assert list(tmp_path.iterdir()) == [path]


def tabled_turns() -> list[tuple[Cue, Turn]]:
    conversation = Conversation()
    return [(cue, cue.give(conversation)) for cue in (Cue("say", line[3:].strip()) for line in (STEP, TABLE))]


def test_an_exported_table_keeps_its_lines_and_replays() -> None:
    turns = tabled_turns()
    lines = list(script_lines(dump_world(load_world("trains93")), {}, [(cue, t.to_json()) for cue, t in turns]))
    table = turns[-1][1].reply.split("\n")
    assert len(table) > 2 and lines[-len(table) :] == [f"S> {line}" for line in table]
    assert run_script(parse_script("\n".join([*lines, "tables is Timetable", "do tick 1", "tables is none"]))) is None


def test_an_exported_order_of_empty_cars_replays() -> None:
    cue = Cue("say", "/do deliver cars=2 empty boxcars to=Corning by=9am")
    turn = cue.give(Conversation())
    assert turn.plan["goals"][0]["cargo"] is None
    lines = script_lines(dump_world(load_world("trains93")), {}, [(cue, turn.to_json())])
    assert run_script(parse_script("\n".join(lines))) is None


def test_a_reply_of_several_lines_may_be_written_on_one() -> None:
    assert run_script(parse_script(STEP + TABLE + reply_line(tabled_turns()[-1][1].reply))) is None
    reply = "a*  b\\\n\n\x1b\xa0c\u2028d\r"
    lines = reply_lines(reply)
    assert len(lines) == 2 and all(map(str.isprintable, lines)) and matches(" ".join(x[3:] for x in lines), reply)


@pytest.mark.parametrize("rest", ["", "\r\n\tplan.finish is none\r\n"])
def test_update_writes_a_table_line_by_line(tmp_path: Path, rest: str) -> None:
    above = (STEP + TABLE).replace("\n", "\r\n")
    (path := tmp_path / "a.dialogue").write_bytes(f"{above}\tS> Not\r\n\tS> this{rest.replace('none', '7')}".encode())
    assert main(["test", "--update", str(path)]) == 0
    table = "\r\n".join(f"\tS> {line}" for line in tabled_turns()[-1][1].reply.split("\n"))
    assert path.read_bytes().decode().rstrip() == (above + table + rest).rstrip()
