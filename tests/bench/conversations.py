"""The scores of tests/conversations, as written and with every name changed. Of the sealed ones, only totals."""

import json
import re
import tempfile
from pathlib import Path

from domain.world.dump import dump_world
from domain.world.file import load_world
from nlu.pipeline import process
from trains.research.scoring.cases import play, read_cases

ROOT = Path(__file__).parents[2]
CLASSIC = load_world("trains93")
NAMES = {
    "Avon": "Quenby",
    "Bath": "Port Isolde",
    "Corning": "Tarvik",
    "Dansville": "Ulmenau",
    "Elmira": "Zarauz",
    "E1": "Kestrel",
    "E2": "Dunlin",
    "E3": "Merlin",
    "oranges": "quinces",
    "bananas": "turnips",
    "juice": "cordial",
}


def renamed(text):
    for old, new in NAMES.items():
        text = re.sub(rf"(?<![a-ac-z]){old}\b", new, text, flags=re.IGNORECASE)
    return text


def retyped(line):
    """A mistyped or shortened name is replaced whole, so slips in names are lost."""
    for token in reversed(process(line, CLASSIC).user_data["names"]):
        if token.code in "CEG" and token.value:
            name = NAMES[token.value].lower() if line[token.start].islower() else NAMES[token.value]
            line = line[: token.start] + name + line[token.end :]
    return line


def renamed_case(case):
    turns = [json.loads(renamed(json.dumps(turn))) | {"user": retyped(turn["user"])} for turn in case["turns"]]
    return case | {"turns": turns, "world": "world.toml"}


def score(name, files, **options):
    results = [play(case, **options) for file in files for case in read_cases(file)]
    passed, silent = sum(not result.failure for result in results), sum(result.silent for result in results)
    misanswered = sum(result.misanswered for result in results)
    print(f"{name}: {passed} of {len(results)} pass, {silent} silently wrong, {misanswered} misanswered", flush=True)


def files_of(name):
    return sorted(ROOT.glob(f"tests/conversations/{name}-[0-9].jsonl"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        world = renamed(re.sub(r", aliases = \[.*?\]|\naliases = .*", "", dump_world(CLASSIC)))
        Path(folder, "world.toml").write_text(world.replace("cities.Port Isolde", 'cities."Port Isolde"'))
        for half in ("development", "sealed"):
            lines = [line for file in files_of(half) for line in file.read_text(encoding="utf-8").splitlines()]
            copy = Path(folder, f"{half}.jsonl")
            copy.write_text("\n".join(json.dumps(renamed_case(json.loads(line))) for line in lines))
            score(half, files_of(half))
            score(f"{half}, renamed", [copy])
    score("sealed jobs, with yes to each check", files_of("sealed-jobs"), confirm=True)
    score("sealed jobs, typed", files_of("sealed-jobs"), typed=True)
