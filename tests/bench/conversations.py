"""The scores of tests/conversations, as written and with every name changed. Of the sealed half, only totals."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from domain.world.file import load_world
from nlu.pipeline import process

ROOT = Path(__file__).parents[2]
ACCEPTANCE = ROOT.parent / "shared" / "acceptance"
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


def score(*files):
    command = [sys.executable, ACCEPTANCE / "run", *files, "--command", Path(sys.executable).with_name("trains")]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    return " ".join(line for line in lines if "%" in line)


def main() -> None:
    if not ACCEPTANCE.exists():
        print("skipped: the scorer is not part of the project, and is not beside it")
        return
    with tempfile.TemporaryDirectory() as folder:
        world = re.sub(r", aliases = \[.*?\]", "", (ACCEPTANCE.parent / "worlds" / "trains93.toml").read_text())
        Path(folder, "world.toml").write_text(renamed(world).replace("cities.Port Isolde", 'cities."Port Isolde"'))
        for half in ("development", "sealed"):
            files = sorted(ROOT.glob(f"tests/conversations/{half}-*.jsonl"))
            cases = [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
            copy = Path(folder, f"{half}.jsonl")
            copy.write_text("\n".join(json.dumps(renamed_case(case)) for case in cases))
            print(f"{half}: {score(*files)}\n{half}, renamed: {score(copy)}", flush=True)
