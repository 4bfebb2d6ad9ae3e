"""The value of each argument, from the units that have its role."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from domain.commands import Argument
from domain.descriptions import (
    HORIZON_HOURS,
    MAX_COUNT,
    Asked,
    Engines,
    Part,
    Period,
    Place,
    Span,
    Stock,
    Time,
    Unknown,
    Value,
)
from domain.verbs import ASKING, OF_ANY_KIND, PLACES, TIMES
from domain.world import World
from nlu.text.lexicon import ORDINALS, PARTS, SITES, WORDS
from nlu.text.names import engine_numbered
from nlu.text.phrases import Unit
from nlu.text.tokens import Token
from nlu.text.values import as_time

Units = Sequence[Unit]
FEW_ORDERS = 3
GROUPS = {"couple": 2, "pair": 2, "brace": 2, "dozen": 12}
DAY_PARTS = {"morning": (0, 12), "afternoon": (12, 18), "evening": (18, 24)}
DAY_PARTS |= dict.fromkeys(("night", "tonight", "overnight"), (22, 30)) | dict.fromkeys(
    ("day", "today", "tomorrow"), (0, 24)
)
FRENCH_CLOCK = re.compile(r"(0\d|1[3-9]|2[0-3]|\d\d?(?=h00))h([0-5]\d)")  # where a time belongs, "15h00" is no duration


def arguments(mood: str, verb: str, role: str, run: Units, text: str, world: World) -> list[Argument]:
    """A run of units with one role may describe several things: "E2 and E3". Words with no value give none."""
    heads = ("city", "site") if role in PLACES else ("time", "span", "number") if role in (*TIMES, "hours") else ()
    found = []
    for group in _groups(
        run, heads or ("engine", "cars", "time", "span", "part", *(["number"] if role in ("engine", "ref") else []))
    ):
        value = Asked() if verb in ("repeat", "promise") else _reader(role, group)(group, world)
        if verb == "only" and role == "engine" and _codes(group) == {"n"}:
            value = Engines((), "any", int(_count(group) or 1))
        value = Asked() if mood in (*ASKING, "again") and _is_asked(mood, group, value) else value
        value = (
            None
            if role in ("than", "not")
            and isinstance(value, Stock)
            and value.pronoun
            and (value.definite or not value.count)
            else value
        )
        value = Unknown("amount") if value is None and role in ("more", "less") else value
        if value is not None and (value != Asked() or mood in (*ASKING, "say", "again")):
            found.append(
                Argument(role, Unknown("limit") if _past_limit(value) else value, text[group[0].start : group[-1].end])
            )
    parts = [argument.value for argument in found if isinstance(argument.value, Part)]
    if parts[1:] and parts[0].noun:  # "orders 1 and 2"
        found = [
            replace(a, value=replace(a.value, noun=a.value.noun or parts[0].noun)) if isinstance(a.value, Part) else a
            for a in found
        ]
    return found


def _is_asked(mood: str, group: Units, value: Value) -> bool:
    """A wh-phrase with no name in it. So is "the nearest engine", in a question of which."""
    if mood == "whether" and isinstance(value, Unknown) and _words(group) <= WORDS["some_time"]:
        return True
    if isinstance(value, Engines) and not (value.names or value.at or value.cargo):
        vague = value.pick in ("any", "all") or (value.pick == "the" and mood == "which" and not value.number)
        return bool(_words(group) & WORDS["wh"]) or (mood in ("which", "how-many") and vague and not value.count)
    empty = (
        value is None
        or isinstance(value, Unknown)
        or (isinstance(value, Stock) and value.pronoun and value.loaded is None)
    )
    return bool(_words(group) & WORDS["wh"]) and (
        empty or value == Place(None, "there") or (isinstance(value, Part) and not value.number)
    )


def _groups(run: Units, heads: tuple[str, ...]) -> list[list[Unit]]:
    groups: list[list[Unit]] = [[]]
    for unit in run:
        earlier = {other.kind for other in groups[-1]}
        joined = bool(groups[-1]) and groups[-1][-1].tokens[-1].norm in ("and", "or", ",", "nor", "+", "/", "plus")
        twin = unit.kind in earlier and (unit.kind != "cars" or _codes(groups[-1]) & _codes([unit]) & set("GK"))
        if (unit.kind in heads and (joined or twin) and earlier & set(heads)) or (
            twin and unit.kind == "city" and (joined or not earlier & {"cars", "engine"})
        ):
            groups.append([])
        groups[-1].append(unit)
    return groups


def _reader(role: str, group: Units) -> Callable[[Units, World], Value]:
    kinds = [unit.kind for unit in group]
    if role == "ref":
        return _part
    if role in OF_ANY_KIND:
        typed = {"part": _part, "time": _time, "span": _span, "engine": _engines, "cars": _stock, "city": _place}
        typed |= {"site": _place, "number": _time if _military(group) else _stock}
        another = role in ("more", "less") and _words(group) & {"another", "one"}
        return next((read for kind, read in typed.items() if kind in kinds), _stock if another else _nothing)
    if role in ("cars", "with"):
        return (
            _place
            if "site" in kinds
            else _part
            if "part" in kinds and "cars" not in kinds and role == "cars"
            else _stock
        )
    named = {"engine": _engines, "hours": _span, "during": _period, "count": _times}
    return _place if role in PLACES else _time if role in TIMES else named[role]


def _military(group: Units) -> Time | None:
    """A bare 1700 is a time, since nothing is counted or numbered so high."""
    return next((as_time(token) for token in _tokens(group) if token.code == "n" and token.value > MAX_COUNT), None)


def _past_limit(value: Value) -> bool:
    if isinstance(value, Stock) and isinstance(value.count, int):
        return not 0 <= value.count <= MAX_COUNT
    if isinstance(value, Time) and isinstance(value.day, int):
        return not 0 < value.day * 24 <= HORIZON_HOURS
    return isinstance(value, Span) and value.hours > HORIZON_HOURS


def _tokens(group: Units) -> list[Token]:
    return [token for unit in group for token in unit.tokens]


def _codes(group: Units) -> set[str]:
    return {token.code for token in _tokens(group)}


def _words(group: Units) -> set[str]:
    return {token.norm for token in _tokens(group)}


def _named(group: Units, code: str) -> str | None:
    return next((token.value for token in _tokens(group) if token.code == code), None)


def _count(group: Units) -> float | None:
    """The first number: in "two of the three boxcars" that is two."""
    tokens = _tokens(group)
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        described = before and (before.code in "dtjfwqCGs" or (before.code == "." and tokens[0].code in "dt"))
        pronoun = token.norm == "one" and described and not (after and after.code in "Kke")
        if token.code == "n" and not pronoun:
            return float(token.value * (12 if after and after.norm == "dozen" else 1))
        if token.code == "c":
            return GROUPS[token.norm] / (2 if "half" in _words(group) else 1)
    return 1 if "single" in _words(group) else None


def _nothing(group: Units, world: World) -> None:
    return None


def _engines(group: Units, world: World) -> Value:
    words, codes, count = _words(group), _codes(group), _count(group)
    codes |= {"e"} if words & WORDS["crews"] else set()
    if "E" in codes:
        name = _named(group, "E")
        return Engines((name,)) if name else Unknown("engine")
    if (
        count
        and "e" not in codes
        and not codes & set("qoj")
        and (words != {"one"})
        and ("d" not in codes or "number" in words or (count > 9 and engine_numbered(world, count)))
    ):
        name = engine_numbered(world, count)
        return Engines((name,)) if name else Unknown("engine")
    if not (codes & set("en") or words & WORDS["pronoun"] or codes & set("CG")):
        return Unknown("engine")
    every = bool(words & WORDS["everything"]) or (count is None and bool(words & WORDS["plural_engines"]))
    picks: dict[Literal["it", "the", "any", "other", "all"], object] = {
        "other": words & {"other", "others", "another", "spare", "remaining", "idle", "rest"},
        "all": every,
        "any": codes & set("aw") or words & WORDS["anyone"] or (count and "d" not in codes),
        "the": codes & set("eCG") or count,
    }
    pick = next(filter(picks.get, picks), None) or "it"
    number = next((ORDINALS[word] for word in sorted(words) if word in ORDINALS), None)
    wanted = (
        int(count)
        if count
        else 2
        if "both" in words
        else 1
        if pick == "other" and not every and "others" not in words
        else None
    )
    return (
        Engines((), pick, wanted, _named(group, "C"), _named(group, "G"), number) if pick != "it" else Engines((), pick)
    )


def _stock(group: Units, world: World) -> Value:
    tokens, words, codes, count = _tokens(group), _words(group), _codes(group), _count(group)
    if count is not None and count != int(count):
        return Unknown("limit")
    if words & WORDS["measure"] - ({"half"} if "dozen" in words else set()):
        return Unknown("words")
    if not _is_known(tokens):
        return Unknown("cargo", int(count or 1) if count or "a" in codes else None)
    car, many = next((token.value for token in tokens if token.code == "K"), (None, False))
    nouns = [token.norm for token in tokens if token.code in "kl"]
    plural = many or any(noun.endswith("s") for noun in nouns) or bool(words & WORDS["several"]) or "both" in words
    single = nouns or car or ([token.code for token in tokens] == ["a", "G"] and words & {"a", "an"})
    amounts: dict[int | Literal["all", "rest", "max"], object] = {
        2: "both" in words and bool(car or nouns),
        "max": "m" in codes,
        "rest": "u" in codes or "remaining" in words,
        "all": words & WORDS["everything"],
        1: (single and not plural and not words & WORDS["wh"]) or words in ({"another"}, {"the", "one"}),
    }
    if words & {"all", "both"} and not (car or nouns or "G" in codes) and (count or 0) <= FEW_ORDERS:
        count = None  # "all three" may count orders
    empty, full = words & {"empty", "empties", "unloaded"}, words & {"loaded", "full", "filled", "laden"}
    return Stock(
        car,
        _named(group, "G"),
        int(count) if count is not None else next((amount for amount, holds in amounts.items() if holds), None),
        _named(group, "C"),
        definite="m" not in codes
        and bool(codes & set("dtqu") or words & {"it", "them", "they", "remaining"} or words & WORDS["everything"]),
        loaded=False if empty else True if full and ("G" not in codes or ("d" in codes and not count)) else None,
        more=bool(words & {"more", "another", "extra", "additional", "further"}),
    )


def _times(group: Units, world: World) -> Value:
    count = _count(group) or 2 * bool(_words(group) & {"both", "twice"})
    return Stock(count=int(count)) if count else None


def _is_known(tokens: list[Token]) -> bool:
    """False of "coal" and "two boxcars of coal"."""
    if any(token.code == "G" for token in tokens):
        return True
    last_of = max((n for n, token in enumerate(tokens) if token.code == "o"), default=-1)
    head = [token for token in tokens[last_of + 1 :] if token.code not in "dtaqjs"] or tokens
    if any(token.code == "C" for token in head) and head[0].code == "n":  # "the 3 at Dansville"
        return all(token.code != "." or token.norm in WORDS["located"] for token in head)
    return any(token.code in "KklucmerR" or token.norm in WORDS["pronoun"] for token in head) or all(
        token.code != "." or not token.norm.isalpha() or token.norm in WORDS["hedge"] for token in head
    )


def _place(group: Units, world: World) -> Value:
    words = _words(group)
    site = next((SITES[word] for word in sorted(words) if word in SITES), None)
    if site or "C" in _codes(group):
        return Place(_named(group, "C"), site or "city", _named(group, "G"))  # type: ignore[arg-type]
    if "G" in _codes(group):
        return Place(None, "warehouse", _named(group, "G"))  # "go to the bananas"
    if _codes(group) & set("EK"):
        return Unknown("words")
    if words & WORDS["home"]:
        return Place(None, "home")
    return Place(None, "there") if words & WORDS["there"] else Asked() if words & WORDS["city"] else Unknown("city")


def _time(group: Units, world: World) -> Value:
    words = {unit.tokens[0].norm for unit in group if unit.kind == "word"}
    said = [unit.value or as_time(unit.tokens[-1]) for unit in group if unit.value or unit.kind == "number"]
    if not said:
        return (
            _engines(group, world)
            if "E" in _codes(group)
            else None
            if words & (WORDS["soon"] | {"then"})
            else Unknown("time")
        )
    if words & WORDS["measure"] or said[0] is None:
        return Unknown("time")
    if isinstance(said[0], Span) and (
        clock := FRENCH_CLOCK.fullmatch("".join(t.norm for t in _tokens(group)).replace(" ", ""))
    ):
        return Time(int(clock[1]) + int(clock[2]) / 60, 24)
    if isinstance(said[0], Time) and said[0].period == 12 and words & {"morning", "afternoon", "evening"}:
        return replace(said[0], hours=said[0].hours % 12 + 12 * ("morning" not in words), period=24)
    return said[0]


def _period(group: Units, world: World) -> Value:
    words = _words(group)
    hours = next((hours for word, hours in DAY_PARTS.items() if word in words), None)
    return Period(*hours, "tomorrow" if "tomorrow" in words else None) if hours else Unknown("time")


def _span(group: Units, world: World) -> Value:
    span, count = next((unit.value for unit in group if isinstance(unit.value, Span)), None), _count(group)
    if any(unit.kind == "word" and unit.tokens[0].norm in WORDS["measure"] - {"hour"} for unit in group):
        return Unknown("time")
    hours = 1 if count is None and "hour" in _words(group) else count
    return span or (Unknown("time") if hours is None or hours < 0 else Span(hours))


def _part(group: Units, world: World) -> Value:
    time = next((unit.value for unit in group if isinstance(unit.value, Time)), _military(group))
    words = [token.norm for token in _tokens(group)]
    count = None if _military(group) else _count([unit for unit in group if not unit.value])
    count = None if words[1:] and words[-1] == "one" and words[-2] not in (*PARTS, "number") else count  # a pronoun
    noun = next((word for word in reversed(words) if word in PARTS), "")
    number = next((ORDINALS[word] for word in words if word in ORDINALS), None)
    several = noun.endswith("s") and (not count or words[-1] == noun)  # "the two plans", and not "orders 1 and 2"
    every = several or (bool(WORDS["everything"].intersection(words)) and not (time and "lot" in words))
    number = number or (int(count) if count and not every and "K" not in _codes(group) else None)
    city, cargo, engine = (_named(group, code) for code in "CGE")
    pick: str | None = next(
        (word for word in ("other", "earlier", "later") if word in words and PARTS.get(noun) != "plan"), None
    )
    head = words.index(noun) if noun else words.index("one") if "one" in words else 0
    if any(t.code == "." and t.norm.isalpha() and t.norm not in WORDS["latest"] for t in _tokens(group)[:head]):
        pick = pick or (None if number or time else "particular")
    number = None if pick else number
    return Part(PARTS.get(noun), number, every, city, cargo, engine, time, pick)  # type: ignore[arg-type]
