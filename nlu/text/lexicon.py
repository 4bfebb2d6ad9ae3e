"""The closed classes of words, from data/lexicon.toml."""

import tomllib
from importlib.resources import files

_DATA = tomllib.loads(files("trains_data").joinpath("lexicon.toml").read_text(encoding="utf-8"))


def _classes(table: str) -> dict[str, tuple[str, ...]]:
    return {name: tuple(" ".join(p.split()) for p in phrases.split(",")) for name, phrases in _DATA[table].items()}


def _class_of(table: str) -> dict[str, str]:
    return {phrase: name for name, phrases in _classes(table).items() for phrase in phrases}


SHORTHAND: dict[str, str] = _DATA["shorthand"]
ENDINGS: dict[str, str] = _DATA["endings"]
MISCOUNTS: dict[str, int] = _DATA["miscounts"]
WORDS = {name: frozenset(words) for name, words in _classes("words").items()}
CAR_SYNONYMS = _classes("car_synonyms")
ORDINALS = {word: int(number) for word, number in _class_of("ordinals").items()}
PARTS = _class_of("parts")
SITES = _class_of("sites")
CODES = (
    _class_of("codes")
    | dict.fromkeys(ORDINALS, "f")
    | dict.fromkeys(PARTS, "r")
    | dict.fromkeys(WORDS["numbered"], "R")
    | dict.fromkeys(SITES, "y")
)
