"""Stage 6: noun phrases, as descriptions of engines, cars and places."""

from dataclasses import dataclass, replace
from typing import Literal

from domain.meaning import Engines, Stock, View
from nlu.words import PLACES, THINGS, Word, at, joined

MODIFIERS = ("det", "quant", "num", "state")
HEADS = ("kind", "car", "cargo", "loco", "engine", "site")


@dataclass(frozen=True)
class Site:
    """A warehouse or a factory, and its city if the description leaves only one."""

    kind: str
    cargo: str | None
    city: str | None


def phrases(words: list[Word], view: View) -> list[Word]:
    result: list[Word] = []
    index = 0
    while index < len(words):
        start, index = index, _end_of_modifiers(words, index)
        modifiers = words[start:index]
        phrase, index = _headed(words, index, modifiers, view) or (_headless(modifiers, at(words, index)), index)
        if phrase is None:
            index = max(index, start + 1)
            # An article before some other word is of no further use.
            result += [w for w in words[start:index] if w.tag != "det" or at(words, index).tag == "unknown"]
            continue
        result += [word for word in modifiers if word.tag in ("unknown", "cue")]
        phrase, index = _postmodified(words, index, _as_hours(phrase, result, at(words, index), view))
        _append(result, joined(words[start:index], phrase.tag, phrase.value, phrase.form))
    return result


def _as_hours(phrase: Word, before: list[Word], following: Word, view: View) -> Word:
    """In "that's eleven" and "it takes six" the number is a time."""
    last = [word for word in before[-4:] if word.tag not in ("modal", "adv")][-2:]
    timed = [word.tag for word in last] in (["cars", "be"], ["be", "cars"], ["cars", "lasts"])
    timed = timed and all(word.tag != "cars" or word.norm.startswith(("it", "that")) for word in last)
    counted = phrase.tag == "cars" and "counted headless" in phrase.form and not phrase.value.definite
    corrected = any(word.tag == "edit" or word.isa("act", "no") for word in before[-5:])
    corrected |= view.has_goal and not view.dictating and following.tag in ("edge", "stop") and following.value != "?"
    return (
        Word("hours", phrase.value.count) if timed and counted and not corrected and following.tag != "cue" else phrase
    )


def _end_of_modifiers(words: list[Word], index: int) -> int:
    start = index
    while True:
        word, following, before = at(words, index), at(words, index + 1), words[start:index]
        counted = bool(before) and before[-1].tag in ("num", "quant")
        attributive = following.tag in ("kind", "car", "loco", "site")
        if word.tag == "det" and counted and not before[-1].isa("quant", "all", "both") and not before[-1].isa("num"):
            return index
        if word.isa("det", "that") and (following.tag in ("det", "engine") or following.isa("quant", "all")):
            return index + (not before)
        if not (
            word.tag in MODIFIERS
            or (word.isa("prep", "of") and counted and following.tag != "unknown")
            or (word.isa("pron", "it") and word.norm.endswith("1") and attributive)
            or (word.tag == "cargo" and attributive and not (counted and following.tag == "loco"))
            or (
                word.tag == "city"
                and attributive
                and (before or following.tag == "site")
                and not _named(words, index + 1)
            )
            or (word.tag == "unknown" and before and following.tag in HEADS)
            or (
                word.isa("cue", "fast", "near", "available", "idle", "possible", "best")
                and before
                and (following.tag in HEADS or following.isa("num", 1))
            )
        ):
            return index
        index += 1


def _named(words: list[Word], index: int) -> bool:
    return at(words, index).tag == "loco" and at(words, index + 1).tag == "engine"


def _value(modifiers: list[Word], tag: str) -> str | None:
    return next((word.value for word in modifiers if word.tag == tag), None)


def _has(modifiers: list[Word], tag: str, *values: object) -> bool:
    return any(word.isa(tag, *values) for word in modifiers)


def _stock(modifiers: list[Word], plural: bool) -> Stock:
    """In "one of the three boxcars" the part before "of" gives the count; in "one, two boxcars" the last number."""
    split = next((n for n, word in enumerate(modifiers) if word.isa("prep", "of")), len(modifiers))
    own = modifiers[:split]
    numbers = [word.value for word in own if word.tag == "num"] or [w.value for w in modifiers if w.tag == "num"]
    definite = _has(own, "det", "the", "that", "those") or _has(own, "quant", "both", "all") or _has(own, "pron")
    count: int | Literal["all", "rest", "max"] | None = numbers[-1] if numbers else None
    if _has(own, "quant", "max"):
        count = "max"
    elif _has(own, "quant", "both"):
        count = 2
    elif count is None and (_has(own, "quant", "rest") or (plural and _has(own, "quant", "other"))):
        count = "rest"
    elif count is None and _has(own, "quant", "all"):
        count = "all"
    elif count is None and not plural and (_has(own, "det", "a") or _has(own, "quant", "more", "other")):
        count = 1
    count = 1 if _has(own, "pron") and count is None else count  # "that one tanker"
    loaded = {"full": True, "empty": False, None: None}[_value(modifiers, "state")]
    more = _has(own, "quant", "more")
    return Stock(
        None,
        _value(modifiers, "cargo"),
        count,
        _value(modifiers, "city"),
        definite and count != "max",
        plural,
        loaded,
        more,
    )


def _engines(modifiers: list[Word], plural: bool) -> Engines:
    stock = _stock(modifiers, plural)
    count = stock.count if isinstance(stock.count, int) else 1
    pick: Literal["the", "any", "other", "all", "fastest"] = "the" if stock.definite else "any"
    if _has(modifiers, "quant", "other", "more", "rest"):
        pick, count = "other", count if stock.count != "rest" else 0
    elif _has(modifiers, "cue", "fast", "near", "best"):
        pick = "fastest"
    elif _has(modifiers, "quant", "each") or stock.count == "all" or (plural and not isinstance(stock.count, int)):
        pick = "all"
    return Engines((), pick, count, stock.at, stock.cargo)


def _headed(words: list[Word], index: int, modifiers: list[Word], view: View) -> tuple[Word, int] | None:
    head = at(words, index)
    shade = " ".join(word.value for word in modifiers if word.isa("quant", "each", "same", "any", "other", "all"))
    shade += " counted" * _has(modifiers, "num")
    if head.tag == "engine" or _named(words, index):
        index += head.tag == "loco"
        return Word("engines", Engines((words[index].value,))), index + 1
    if head.tag == "loco":
        return Word("engines", _engines(modifiers, head.value == "many"), form=shade), index + 1
    if head.tag == "site":
        return Word("site", _site(head.value, _value(modifiers, "cargo"), _value(modifiers, "city"), view)), index + 1
    if head.tag in ("kind", "car"):
        stock = _stock(modifiers, head.form == "many" or head.value in ("many", "empty"))
        stock = replace(stock, car=head.value if head.tag == "kind" else None)
        stock = replace(stock, loaded=False) if head.isa("car", "empty") else stock
        return _with_cargo(words, index + 1, Word("cars", stock, form=f"{shade} noun"))
    if head.tag == "cargo":
        stock = replace(_stock(modifiers, plural=True), cargo=head.value)
        return Word("cars", stock, form=shade), index + 1
    if head.isa("pron", "it", "them", "all", "something"):
        stock = _stock(modifiers, head.value != "it")
        count = "all" if head.value == "all" and stock.count is None else stock.count
        definite = head.value != "something" and (stock.definite or not modifiers)
        return Word("cars", replace(stock, count=count, definite=definite), form=f"{shade} {head.value}"), index + 1
    return None


def _headless(modifiers: list[Word], following: Word) -> Word | None:
    """ "Two", "both", "the rest", "that", "the other one"."""
    # "That" is a pronoun in "that works", and an article in "that plan"; so is "both" in "both due at six".
    predicate = following.isa("cue", "works", "seem", "good", "possible", "on-time", "complete", "bad", "fast", "late")
    stands_alone = (
        _has(modifiers, "num")
        or (predicate and _has(modifiers, "det", "that"))
        or (following.isa("cue", "deadline") and _has(modifiers, "quant"))
    )
    if following.tag in ("unknown", "cue", "hours", "clock", "strange") and not stands_alone:
        return None
    if not (
        _has(modifiers, "num")
        or _has(modifiers, "quant")
        or _has(modifiers, "det", "that", "those")
        or _has(modifiers, "state")
    ):
        return None
    if _has(modifiers, "quant", "latter") or (
        _has(modifiers, "cue", "fast", "near", "best") and _has(modifiers, "num", 1)
    ):
        return Word("engines", Engines(pick="fastest" if _has(modifiers, "cue") else "the"))
    plural = _has(modifiers, "det", "those") or any(word.norm == "others" for word in modifiers)
    shade = " ".join(word.value for word in modifiers if word.tag in ("quant", "det"))
    return Word("cars", _stock(modifiers, plural), form=shade + " counted" * _has(modifiers, "num") + " headless")


def _with_cargo(words: list[Word], index: int, phrase: Word) -> tuple[Word, int]:
    end = index
    while at(words, end).isa("state", "full") or at(words, end).isa("prep", "of") or at(words, end).isa("det", "the"):
        end += 1
    holds = at(words, end).tag == "cargo" and at(words, end + 1).tag not in ("site", "kind")
    if holds and not (at(words, index).tag == "det" and end == index + 1):
        return replace(phrase, value=replace(phrase.value, cargo=words[end].value)), end + 1
    if end > index and words[end - 1].tag == "prep" and at(words, end).isa("pron", "them", "it"):
        return replace(phrase, form=phrase.form + " of-them"), end + 1
    return phrase, end if at(words, index).isa("state", "full") else index


def _site(kind: str, cargo: str | None, city: str | None, view: View) -> Site:
    world = view.world
    stores = [c.name for c in world.cities if any(cargo in (None, held) for held in c.warehouses)]
    makers = [name for name, factory in world.factories() if cargo in (None, factory.makes)]
    users = [name for name, factory in world.factories() if cargo == factory.takes]
    cities = list(dict.fromkeys(stores or makers if kind == "warehouse" else makers or users))
    return Site(kind, cargo, city or (cities[0] if len(cities) == 1 else None))


def _postmodified(words: list[Word], index: int, phrase: Word) -> tuple[Word, int]:
    """Attach "that are in Elmira", "at Avon" after an engine, and "with the bananas" after "the one"."""
    if phrase.tag not in THINGS:
        return phrase, index
    end = index
    if relative := at(words, index).isa("det", "that") or at(words, index).isa("wh", "which"):
        end += 1
        while (
            at(words, end).tag in ("be", "we", "have")
            or at(words, end).isa("cue", "available")
            or at(words, end).isa("verb", "pick-up", "wait", "leave", "drop", "go")
        ):
            end += 1
    relative = relative and end > index + 1 and "noun" in phrase.form + " noun" * (phrase.tag == "engines")
    relative = relative or (end > index + 1 and "counted" in phrase.form)
    end = end if relative else index
    unnamed = phrase.tag == "engines" and not phrase.value.names
    went = relative and words[end - 1].form == "past" and at(words, end).isa("prep", "to", "from")
    if (went or ((relative or unnamed) and at(words, end).isa("prep", "at"))) and at(words, end + 1).tag == "city":
        return replace(phrase, value=replace(phrase.value, at=words[end + 1].value)), end + 2
    if relative and at(words, end).isa("adv", "there"):
        return phrase, end + 1
    cargo = next((word for word in words[index + 1 : index + 3] if word.tag != "det"), at(words, -1))
    the_one = phrase.tag == "cars" and phrase.value.definite and phrase.value.count == 1 and "headless" in phrase.form
    hauling = at(words, index).isa("prep", "with") or (
        at(words, index).isa("verb", "carry") and words[index].form == "ing"
    )
    if hauling and cargo.tag == "cargo" and (the_one or (unnamed and phrase.value.pick == "the")):
        return Word("engines", Engines(cargo=cargo.value)), words.index(cargo, index) + 1
    return phrase, index


def _append(result: list[Word], phrase: Word) -> None:
    """A phrase straight after another of its sort renames it or repairs it: "the engine at Avon, engine E1"."""
    end = len(result)
    while at(result, end - 1).tag == "edit" or at(result, end - 1).isa("link", "comma", "colon"):
        end -= 1
    last, adjacent = at(result, end - 1), end == len(result)
    if phrase.tag == last.tag == "engines" and phrase.value.names and not last.value.names and last.value.pick != "all":
        result[end - 1 :] = [replace(phrase, value=replace(phrase.value, at=last.value.at))]
    elif (
        adjacent
        and phrase.tag == last.tag == "cars"
        and phrase.value.car
        and phrase.value.car == last.value.car
        and not last.value.cargo
    ):
        result[-1] = phrase
    elif (
        adjacent
        and last.tag == "cars"
        and "headless" in phrase.form
        and isinstance(phrase.value.count, int)
        and last.value.count is None
        and not last.value.pronoun
    ):
        result[-1] = replace(
            last, value=replace(last.value, count=phrase.value.count), text=f"{last.text} {phrase.text}"
        )
    elif (
        phrase.tag == "site"
        and at(result, len(result) - 1).isa("prep", "to")
        and at(result, len(result) - 2).tag in PLACES
        and result[-2].value == phrase.value.city
    ):
        result.pop()
    else:
        result.append(phrase)
