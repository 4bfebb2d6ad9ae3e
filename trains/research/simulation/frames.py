"""The assistant's templates as patterns, so that the manager follows any change of wording."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import Formatter

from domain.plan.steps import Action
from domain.world import World
from nlg.words import TEMPLATES, plural

SENTENCE_END = re.compile(r"(?<=[.?])\s+")
CLOCK = r"(?:midnight|(\d+)(?::(\d+))? ([AP])M)(?: on day (\d+))?"
DOINGS = [TEMPLATES[f"does-{doing}"].partition("{")[0] for doing in ("go", "leave", *Action) if doing != Action.MOVE]


def opening(topics: Iterable[str], text: str, world: World) -> re.Match[str] | None:
    """The first of these templates whose question, or else first sentence, opens the text. Groups are its fields."""
    return next(filter(None, (_pattern(topic, world).match(text) for topic in topics)), None)


def any_of(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"


@lru_cache(maxsize=1024)
def _pattern(topic: str, world: World) -> re.Pattern[str]:
    engine, city = any_of(world.homes), any_of(world.city)
    freight = any_of([*world.car_for, *world.car_for.values(), *map(plural, world.car_for.values())])
    # Other fields take any words. These must not, or "That's no problem." would be an order.
    fields = {
        **dict.fromkeys(("city", "origin", "to"), city),
        "engine": engine,
        "engines": f"{engine}(?:(?:, | and ){engine})*",
        "doings": f"{any_of(DOINGS)}.*",
        "goals": f".*{freight}.* to {city}.*",
        "hours": r"(?:\d|from |until ).*",
        "time": CLOCK,
    }
    sentences = SENTENCE_END.split(TEMPLATES[topic])
    telling = next((sentence for sentence in sentences if sentence.endswith("?")), sentences[0])
    pattern = ""
    for words, field, form, _ in Formatter().parse(telling):
        pattern += re.escape(words)
        if form and "|" in form:  # a word that agrees with the field
            pattern += any_of(form.split("|"))
        elif field:
            name = f"P<{field}>" if field.isidentifier() and f"<{field}>" not in pattern else ":"
            pattern += f"(?{name}{fields.get(field, '.+')})"
    return re.compile(pattern, re.IGNORECASE)
