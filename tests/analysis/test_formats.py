"""Each format, as people save it and as they damage it."""

import json
from random import Random

import pytest

from tests.analysis.talks import CHAT, ELAN, MEETS, PLAIN, ROWS, SAID, TEAMS, TIERS, ZOOM, elan

JSON_LINES = "".join(json.dumps({"Speaker": who, "text": text}) + "\n\n" for who, text in SAID)
LINES = (
    f"On the farm\nDate: in May\n\n[00:01] Ida: Who fed the\n  hens & ducks ?\n Ida: \nMax: I did .\nUna: {SAID[2][1]}"
)
HEADLESS = PLAIN.partition("\n")[2]


def speech(said):
    return [(each["speaker"], each["text"]) for each in said if each["text"]]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (PLAIN, ()),
        ("\ufeffAt the inn\r\n\r\n" + PLAIN.replace("\n", "\r\n\r\n").replace("speaker\ttext", "Speaker\t TEXT "), ()),
        ("".join(",".join(f'"{cell}"' for cell in row) + ",\n,,,\n" for row in ROWS), ()),
        ("".join(";".join(f'"{cell}"' for cell in row[::-1]) + "\n" for row in ROWS), ()),
        ('"From, to",' + "\n1,".join(",".join(f'"{cell}"' for cell in row) for row in ROWS), ()),
        (PLAIN.replace("Guest\tIs it", 'GUEST\t"Is it'), ()),
        (PLAIN.replace("\tack", '\t"').replace("\t", "|"), ()),
        (PLAIN.replace("Just.", '"Only\n""just""."'), ()),
        (PLAIN.replace("Waiter\tMm", "# a pause\tof note\nspeaker\ttext\tact\nWaiter\tMm"), ()),
        (PLAIN.replace("speaker\ttext", "Qui\tRéplique"), ("--columns", "text=réplique, speaker=qui")),
        (HEADLESS, ("--columns", "speaker,text,act")),
        ("At the inn, in May\n" + HEADLESS.replace("\t", "|x|"), ("--columns", "speaker,-,text,,act")),
    ],
    ids=range(12),
)
def test_a_table_reads_the_same_however_it_was_saved(objects, text, options):
    said = objects(text, *options)
    assert [each["meets"] for each in said] == MEETS
    assert [each["speaker"] for each in said] == [row[0] for row in ROWS[1:]]


def test_a_quoted_cell_of_a_tsv_is_unquoted_and_an_open_quote_is_text(objects):
    said = objects('speaker\ttext\nA\t"One\n""two"""\nB\t"Three\nA\tfour"\n')
    assert speech(said) == [("A", 'One\n"two"'), ("B", '"Three'), ("A", 'four"')]


@pytest.mark.parametrize(
    ("text", "suffix"), [(TEAMS, ".vtt"), (ZOOM, ".VTT"), (ELAN, ".eaf"), (JSON_LINES, ".jsonl"), (LINES, ".txt")]
)
def test_each_format_gives_only_the_speakers_and_their_words(objects, text, suffix):
    assert speech(objects(text, suffix=suffix)) == SAID


def test_chat_loses_its_headers_tiers_and_codes(objects):
    said = speech(objects(CHAT.replace("& ducks ", ""), suffix=".cha"))
    assert said == [("Ida", "Who fed the hens ?"), ("Max", "I did ."), ("Una", "shut the gate .")]


def test_a_cue_with_no_name_is_the_last_speakers(objects):
    assert [each["speaker"] for each in objects(ZOOM.replace("Max: ", ""), suffix=".vtt")] == ["Ida", "Ida", "Una"]


def test_json_keys_can_be_nested_and_hold_lists(objects):
    rows = [{"by": {"name": who}, "text": text, "meta": {"tags": tags.split(";")}} for who, text, tags in ROWS[1:]]
    said = objects("\n".join(map(json.dumps, rows)), "--columns", "speaker=by.name,act=meta.tags", suffix=".jsonl")
    assert [each["meets"] for each in said] == MEETS


def test_elan_tiers_that_may_not_be_speech(analyse, objects):
    marked = elan(*TIERS, ('TIER_ID="noises"', [(4, "a cough")]))
    assert speech(objects(marked, suffix=".eaf")) == SAID
    assert 'the tier "noises" has no participant' in analyse(marked, suffix=".eaf")[2]
    doubled = elan(*TIERS, ('TIER_ID="hands" PARTICIPANT="Ida"', [(4, "points")]))
    assert "--tier" in analyse(doubled, suffix=".eaf")[2]
    assert speech(objects(doubled, "--tier", "Ida says", "--tier", "Max says", suffix=".eaf")) == SAID[:2]
    assert speech(objects(elan(('TIER_ID="Ida"', [(1, "Hello.")])), suffix=".eaf")) == [("Ida", "Hello.")]


@pytest.mark.parametrize(
    ("text", "suffix", "options", "cause"),
    [
        (PLAIN.encode("utf-16"), ".csv", (), "not UTF-8"),
        ("speaker,text,act\nA,Well, no,inform\n", ".csv", (), "line 2 has more cells"),
        ('speaker,text\nA,"Well\nB,So\n', ".csv", (), "line 2: a quotation mark"),
        ("speaker,text\nA,So\n,Well\n", ".csv", (), 'line 3 ("Well") has no speaker'),
        ("speaker,text,Text\nA,So,Well\n", ".csv", (), "two columns"),
        ("speaker,text\n", ".csv", (), "no utterance"),
        (HEADLESS, ".tsv", (), "--columns"),
        (PLAIN, ".tsv", ("--columns", "act=move"), '"move"'),
        (HEADLESS, ".tsv", ("--columns", "-,-,-,-,speaker,text"), "no line has so many"),
        (PLAIN, ".tsv", ("--tier", "A"), "only for ELAN"),
        ("Tape: three\n" + HEADLESS, ".txt", (), '"speaker" and "text"'),
        ("just words\n", ".txt", (), "no utterance"),
        ("A: " + "x" * 200_000, ".txt", (), "past the limit"),
        (PLAIN, ".vtt", (), "not WebVTT"),
        (ZOOM.replace("00:00:02.000", "00:00:O2"), ".vtt", (), "times are damaged"),
        (TEAMS.replace("<v ", "<c ").replace("one:", "one"), ".vtt", (), "no cue names its speaker"),
        (ELAN[:-30], ".eaf", (), "ELAN's XML"),
        (ELAN, ".eaf", ("--tier", "Ida say"), 'Did you mean "Ida says"?'),
        (ELAN.replace(' TIME_VALUE="2000"', ""), ".eaf", (), "has no time"),
        (CHAT.replace("*Max", "Max"), ".cha", (), "not CHAT"),
        (JSON_LINES + "[1]", ".jsonl", (), "line 7 is not a JSON object"),
        (JSON_LINES.replace("Speaker", "user"), ".jsonl", (), "line 1 lacks"),
    ],
    ids=range(22),
)
def test_a_fault_is_named_before_anything_is_reported(analyse, text, suffix, options, cause):
    status, printed, error = analyse(text, *options, suffix=suffix)
    assert (status, printed, error.count("\n")) == (1, "", 1)
    assert cause in error


@pytest.mark.parametrize("columns", ["speaker", "speakr,text", "speaker,text,text", "speaker,text=talk"])
def test_columns_that_make_no_sense_are_wrong_usage(analyse, columns):
    assert analyse(PLAIN, "--columns", columns)[:2] == (2, "")


@pytest.mark.parametrize(
    ("whole", "suffix"),
    [
        (PLAIN, ".tsv"),
        (PLAIN.replace("\t", ","), ".csv"),
        (TEAMS, ".vtt"),
        (ELAN, ".eaf"),
        (CHAT, ".cha"),
        (JSON_LINES, ".jsonl"),
    ],
    ids=range(6),
)
def test_damaged_files_get_a_report_or_a_message(analyse, whole, suffix):
    random = Random(1)
    for _ in range(60):
        text = list(whole)
        for _ in range(random.randint(1, 6)):
            text[random.randrange(10, len(text))] = random.choice(["", *'"\t,;\n\r:\0#é<[*'])
        status, _, error = analyse("".join(text), "-f", random.choice(["table", "json", "csv", "html"]), suffix=suffix)
        assert "internal error" not in error and status in (0, 1)
