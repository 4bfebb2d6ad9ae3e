"""From one line to its best few readings."""

import re
from unicodedata import normalize

from domain.commands import Reading, Situation, Trouble
from domain.world import World
from nlu.guard import guarded
from nlu.pipeline import process, tokens_of
from nlu.reader.network import Network
from nlu.typed import parse

MAX_LINE = 4000
MAX_COMMANDS = 80
WORDLIKE = re.compile(r"[^\W_]|\?")


def keeps_turn(text: str) -> bool:
    return (
        text.rstrip().endswith(("...", "\u2026", ",")) and not text.lstrip().startswith("/") and len(text) <= MAX_LINE
    )


def read(text: str, world: World, situation: Situation | None = None, network: Network | None = None) -> list[Reading]:
    """The likeliest first. A typed command has only one."""
    if max(len(text), len(normalize("NFKC", text[:MAX_LINE]))) > MAX_LINE:  # a ligature counts as its letters
        return [Reading(troubles=(Trouble("too-long", str(MAX_LINE)),))]
    readings = [parse(text, world)] if text.lstrip().startswith("/") else _english(text, world, situation, network)
    if len(readings[0].commands) > MAX_COMMANDS:
        return [Reading(troubles=(Trouble("too-many-commands", str(MAX_COMMANDS)),))]
    return readings


def _english(text: str, world: World, situation: Situation | None, network: Network | None) -> list[Reading]:
    text = text.rstrip().rstrip(".\u2026") if keeps_turn(text) else text
    wordy = WORDLIKE.search(text) or any(WORDLIKE.search(token.norm) for token in tokens_of(text))
    parses = process(text, world, situation, network).user_data["reader"] if wordy else []
    values: dict[object, object] = {}  # the readings share most of their commands
    return [guarded(found, text, world, values) for found in parses] or [Reading(troubles=(Trouble("words", text),))]
