"""The lexicon of data/lexicon.toml, with its verbs inflected, and the names that a world adds to it."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from domain.meaning import Verb
from domain.world import World
from nlu.words import Word


@dataclass(frozen=True)
class Frame:
    verb: Verb | None
    bare: str = "to"
    at: str = "at"
    marks: tuple[str, ...] = ()


def _listed(phrases: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in phrases.split(",")]


_DATA = tomllib.loads(files("trains_data").joinpath("lexicon.toml").read_text(encoding="utf-8"))
HESITATIONS = frozenset(_listed(_DATA["hesitations"]))
INTENSIFIERS = frozenset(_listed(_DATA["intensifiers"]))
WEIGHTY = frozenset(_listed(_DATA["weighty"]))
SHORTHAND: dict[str, str] = _DATA["shorthand"]
NUMBERS = {word: n for n, word in enumerate(_listed(_DATA["numbers"]["units"]))}
NUMBERS |= {word: 20 + 10 * n for n, word in enumerate(_listed(_DATA["numbers"]["tens"]))}
FRAMES = {
    name: Frame(
        Verb(frame["verb"]) if "verb" in frame else None,
        frame.get("bare", "to"),
        frame.get("at", "at"),
        tuple(frame.get("marks", ())),
    )
    for name, frame in _DATA["frames"].items()
}


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh", "o")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"


def _inflections(verb: str) -> Iterator[tuple[str, str]]:
    """Too many forms do no harm, so both "stoped" and "stopped" are made."""
    stems = [verb.removesuffix("e"), *([verb + verb[-1]] if verb[-1] in "bdglmnpt" else [])]
    irregular = _listed(_DATA["irregular"][verb]) if verb in _DATA["irregular"] else []
    for past in irregular or [verb[:-1] + "ied", *(stem + "ed" for stem in stems)]:
        yield past, "past"
    for stem in stems:
        yield stem + "ing", "ing"
    yield _with_s(verb), "s"
    yield verb, "base"


@cache
def common_phrases() -> dict[str, Word]:
    """Every phrase that does not depend on the world. A word listed by itself outranks a form of a verb."""
    phrases: dict[str, Word] = {}
    for name, frame in _DATA["frames"].items():
        for phrase in _listed(frame["words"]):
            verb, *rest = phrase.split()
            for inflected, form in _inflections(verb):
                phrases[" ".join([inflected, *rest])] = Word("verb", name, form=form)
    for tag, values in _DATA["words"].items():
        for value, listed in values.items():
            phrases |= dict.fromkeys(_listed(listed), Word(tag, value))
    return phrases


def world_phrases(world: World) -> dict[str, Word]:
    phrases: dict[str, Word] = {}
    for kind in world.car_kinds:
        synonyms = _listed(_DATA["car_synonyms"][kind.lower()]) if kind.lower() in _DATA["car_synonyms"] else []
        for name in (*synonyms, kind):
            phrases[name] = Word("kind", kind)
            phrases[_with_s(name)] = phrases[name + "s"] = Word("kind", kind, form="many")
    for cargo in world.cargoes:
        for name in (cargo.name, *cargo.aliases):
            forms = (_with_s(name), name.removesuffix("es"), name.removesuffix("s"), name)
            phrases |= {
                form: Word("cargo", cargo.name) for form in forms if len(form) >= len(name) - 1 or form[-1:] in "ox"
            }
    phrases |= {kind: Word("kind", kind) for kind in world.car_kinds}
    phrases |= {engine: Word("engine", engine) for engine in world.homes}
    return phrases | {city: Word("city", city) for city in world.city}
