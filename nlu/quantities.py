"""Stage 4: numbers, clock times, durations, and engines called by number."""

import re
from collections.abc import Callable
from dataclasses import replace

from domain.meaning import HORIZON_HOURS, MAX_COUNT, Time, View
from nlu.words import Word, at, joined

UNITS = {"hour": 1, "hours": 1, "hr": 1, "hrs": 1, "h": 1, "day": 24, "days": 24}
UNITS_IN_MINUTES = ("minute", "minutes", "min", "mins")
DAY_PARTS = {"am": 0, "morning": 0, "pm": 12, "afternoon": 12, "evening": 12, "night": 12, "tonight": 12}
NAMED_TIMES = {"noon": 12, "midday": 12, "midnight": 24, "lunchtime": 12}
UNIT_WORDS = (
    *UNITS,
    *UNITS_IN_MINUTES,
    *DAY_PARTS,
    *NAMED_TIMES,
    "oclock",
    "half",
    "quarter",
    "tomorrow",
    "dozen",
    "hundred",
)

Found = tuple[str, object, int] | None  # a tag, a value, and how many words it took


def _typed(words: list[Word], index: int) -> str:
    return at(words, index).norm


def _number(word: Word) -> float | None:
    return float(word.value) if word.tag == "unknown" and re.fullmatch(r"[0-9]+(\.[0-9]+)?", word.value) else None


def _says(words: list[Word], index: int, phrase: str) -> int:
    """How many words spell out the phrase here, or 0."""
    for size in range(1, len(phrase.split()) + 1):
        if " ".join(_typed(words, index + n) for n in range(size)) == phrase:
            return size
    return 0


def _engine(words: list[Word], index: int, view: View) -> Found:
    """ "Engine two", "number 2", or a name that looks like an engine's but is not one."""
    word = words[index]
    numbered = {int(m[2]): (e, m[1].lower()) for e in view.world.homes if (m := re.fullmatch(r"(\D*?)\W?(\d{1,9})", e))}
    size = 2 if word.isa("loco") and _typed(words, index + 1) in ("number", "#") else 1
    number, after = _number(at(words, index + size)), at(words, index + size + 1)
    lettered = any(prefix and _typed(words, index) == prefix for _, prefix in numbered.values())
    called = word.isa("loco") or (_typed(words, index) in ("number", "#") and after.tag != "prep")
    counts = after.tag in ("kind", "car", "cargo", "state") or _typed(words, index + size + 1) in (*UNITS, *DAY_PARTS)
    if number is None or not (lettered or (called and not counts) or (size == 2 and numbered)):
        return None
    return (
        ("engine", numbered[int(number)][0], size + 1)
        if number < 1e9 and int(number) in numbered
        else ("strange", "engine", size + 1)
    )


def _amount(words: list[Word], index: int) -> tuple[float, int] | None:
    for phrase, amount in (("a couple", 2), ("a pair", 2), ("half a dozen", 6), ("a dozen", 12), ("a hundred", 100)):
        if size := _says(words, index, phrase):
            return amount, size + (_typed(words, index + size) == "of")
    if size := _says(words, index, "couple of"):
        return 2, size
    if (number := _number(words[index])) is None:
        return None
    scale = {"hundred": 100, "dozen": 12, "thousand": 1000, "million": 10**6}.get(_typed(words, index + 1))
    return (number * scale, 2) if scale else (number, 1)


def _duration(words: list[Word], index: int, view: View) -> Found:
    if re.fullmatch("[012][0-9][0-5][0-9]", _typed(words, index)):
        return None  # "1300 hours" is a time of day
    amount, size = _amount(words, index) or (None, 0)
    for phrase, value in (
        ("half an", 0.5),
        ("half a", 0.5),
        ("a quarter of an", 0.25),
        ("an", 1),
        ("a", 1),
        ("another", 1),
    ):
        if amount is None and (size := _says(words, index, phrase)):
            amount = value
    if amount is None:
        return None
    if more := _says(words, index + size, "and a half"):
        amount, size = amount + 0.5, size + more
    size += at(words, index + size).isa("quant", "more")
    unit = _typed(words, index + size)
    if unit not in (*UNITS, *UNITS_IN_MINUTES):
        return None
    hours, size = amount * UNITS.get(unit, 1 / 60), size + 1
    if more := _says(words, index + size, "and a half"):
        hours, size = hours + 0.5, size + more
    elif (minutes := _number(at(words, index + size))) and _typed(words, index + size + 1) in UNITS_IN_MINUTES:
        hours, size = hours + minutes / 60, size + 2
    return ("hours", hours, size) if hours <= HORIZON_HOURS else ("strange", "limit", size)


def _clock(words: list[Word], index: int, view: View) -> Found:
    size, offset = 0, 0.0
    for phrase, shift in (
        ("half past", 0.5),
        ("quarter past", 0.25),
        ("quarter after", 0.25),
        ("quarter to", -0.25),
        ("half", 0.5),
    ):
        if not size and (size := _says(words, index, phrase) or _says(words, index, f"a {phrase}")):
            offset = shift
    sure, typed = bool(size), _typed(words, index + size)
    if (
        day_ends := _says(words, index, "end of day")
        or _says(words, index, "the end of the day")
        or _says(words, index, "end of the day")
    ):
        return "clock", Time(24), day_ends
    if (hour := NAMED_TIMES.get(typed)) is not None:
        return _dated(words, index, size + 1, Time(hour + offset), view)
    match = re.fullmatch(r"([0-9]{1,2})(?::([0-9]{2}))?|([012][0-9])([0-5][0-9])", typed)
    if not match or at(words, index + size).tag != "unknown":
        return None
    hour, minutes, size = int(match[1] or match[3]), int(match[2] or match[4] or 0), size + 1
    if _number(at(words, index + size)) in (15, 30, 45) and not minutes:
        minutes, size, sure = int(words[index + size].value), size + 1, True
    if _typed(words, index + size) in ("oclock", *(("h", "hrs", "hours") if match[3] else ())):
        size, sure = size + 1, True
    if hour == 12 and (named := NAMED_TIMES.get(_typed(words, index + size))):
        return _dated(words, index, size + 1, Time(named), view)
    half = None
    for lead in ("", "in the ", "in ", "this ", "at ", "tomorrow "):
        for part, start in DAY_PARTS.items():
            if taken := _says(words, index + size, lead + part):
                half, size = start if half is None else half, size + taken
    if not (sure or half is not None or match[2] or _is_hour(words, index, size)):
        return None
    if hour > 24 or minutes > 59:
        return "strange", "time", size
    on_24_hour_clock = hour > 12 or hour == 0 or typed.startswith("0") or bool(match[3])
    if half is not None and hour <= 12:
        hour = hour % 12 + half
    return _dated(
        words, index, size, Time(hour + minutes / 60 + offset, 0 if half is not None or on_24_hour_clock else 12), view
    )


def _is_hour(words: list[Word], index: int, size: int) -> bool:
    """A bare number is a time after "by", "at", "until" or "deadline", unless it counts something."""
    before = next((word for word in reversed(words[:index]) if word.tag not in ("filler", "be", "adv")), None)
    after = at(words, index + size)
    counts = after.tag in ("kind", "car", "cargo", "loco", "state", "quant") or after.isa("prep", "of")
    if not before or counts:
        return False
    if before.isa("prep", "to") and any(word.isa("cue", "deadline") for word in words[max(0, index - 4) : index]):
        return True
    return before.isa("cue", "deadline") or (
        before.isa("prep", "by", "at", "until", "after") and before.norm not in ("in", "up to")
    )


def _dated(words: list[Word], index: int, size: int, time: Time, view: View) -> Found:
    for phrase in ("the next day", "next day", "on day 2", "day 2", "the following day"):
        if more := _says(words, index + size, phrase):
            return "clock", replace(time, hours=time.hours + 24), size + more
    stretch = " ".join(_typed(words, n) for n in range(index - 1, index + size + 1))
    if _typed(words, index + size) == "tomorrow":
        size += 1 + (_typed(words, index + size + 1) in DAY_PARTS)
    if "tomorrow" in stretch:
        # Said at midnight, "tomorrow" may well mean the day that is just beginning.
        return "clock", Time(time.hours, 24) if view.now == 0 else Time(time.hours + 24 * (view.now // 24 + 1)), size
    return "clock", time, size


def _count(words: list[Word], index: int, view: View) -> Found:
    if not (found := _amount(words, index)):
        return None
    amount, size = found
    return ("num", int(amount), size) if amount <= MAX_COUNT and amount == int(amount) else ("strange", "limit", size)


READERS: tuple[Callable[[list[Word], int, View], Found], ...] = (_engine, _duration, _clock, _count)


def quantities(words: list[Word], view: View) -> list[Word]:
    result, index = [], 0
    while index < len(words):
        word = words[index]
        may_start = word.tag in ("unknown", "loco", "det", "quant", "verb", "filler", "cue")
        found = next(filter(None, (read(words, index, view) for read in READERS)), None) if may_start else None
        if found:
            tag, value, size = found
            result.append(joined(words[index : index + size], tag, value))
        elif not (word.isa("unknown", "tomorrow") and _clock(words, min(index + 1, len(words) - 1), view)):
            result.append(word)
        index += found[2] if found else 1
    return result
