"""Numbers, times of day and durations. Each is read whole, or left as words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, takewhile

from text_to_num import text2num

from domain.descriptions import Span, Time
from nlu.text.tokens import Token

NUMBER_WORDS = frozenset(
    re.findall(
        r"\w+",
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million""",
    )
)
DIGITS = re.compile(r"-?[0-9][0-9,]*(\.[0-9]+)?")
BRITISH_AND = re.compile(r"(hundred|thousand|million) and ")  # text2num 2 does not take it
LONGEST_NUMBER = 8  # in words

PART = r"(?:(?:and )?(?:a|1) (?:half|quarter)|and 3 quarters|1 / [24]|3 / 4) "
AMOUNT = (
    rf"\d+(?:\.\d+)? (?:{PART})?|(?:a )?couple (?:of )?|(?:a )?half (?:an? )?"
    r"|(?:a |3 )?quarters? (?:of )?(?:an )?|1 / 2 (?:an )?|an? |another "
)
UNITS = {"d": 24, "h": 1, "m": 1 / 60}
LENGTH = re.compile(
    rf"(?P<amount>{AMOUNT})(?:(?:more|extra|further|full|whole|additional) )?"
    rf"(?P<unit>hours?|hrs?|h|minutes?|mins?|m|days?) (?P<part>{PART})?"
)
JOIN = re.compile(r"(?:and |, )?")
ODD_MINUTES = re.compile(r"(?:and (?=[1-5][05] ))?([0-5]\d) (?![A-Z]|cars? |loads? |[ap] ?m |oclock )")

DAYPART = r"morning|afternoon|evening|night"
DAY = r"today|tomorrow|(?:the\ )?(?:next|following)\ day|(?:on\ )?day\ \d+"
CLOCK = re.compile(
    rf"""(?: (?P<before> (?:{DAY})\ (?:(?:{DAYPART})\ )? | tonight\ | this\ (?:{DAYPART})\ ) (?:,\ )? (?:at\ |by\ )? )?
    (?: (?P<offset> half | (?:a\ )?quarter | \d+(?:\ minutes?)? )\ (?P<side>past|to)\ | (?P<half>half)\ )?
    (?: (?:12\ (?:oclock\ )?|12:00\ )? (?P<named> noon | midnight | (?:the\ )?end\ of\ (?:the\ )?day )
      | (?P<hour>\d{{1,2}})
        (?: (?P<mark>[:.]|\ (?:0\ |oh\ )(?=\d\ )|\ (?=[1-5][05]\ (?![A-Z]|cars|min))) (?P<minute>\d\d?) )?
      | (?P<military>\d{{3,4}}) )\
    (?P<oclock> oclock\ | (?<=\d{{4}}\ )(?:hours|hrs|h)\ | (?<=:\d\d\ )(?:hours|hrs|h)\ )?
    (?P<after> (?: (?:,\ )?[ap]\ ?m\ | (?:in\ the|at|this)\ (?:{DAYPART})\ | tonight\ |
        (?:{DAY})\ (?:(?:{DAYPART})\ )? )* )
    """.replace("\\\n", "\\ \n"),
    re.VERBOSE,
)
SHIFT = re.compile(r"(before|after) ")
VALUE_WORDS = frozenset(
    re.findall(r"[a-z]{3,}", f"{DAYPART} {DAY} noon midnight tonight hours hour minutes half quarter")
)


def with_numbers(tokens: list[Token]) -> list[Token]:
    """Each number becomes one token. Its norm stays as typed, since "one" is also a pronoun."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        size, value = _number(tokens[index : index + LONGEST_NUMBER])
        run, index = tokens[index : index + size], index + size
        token = Token(" ".join(t.norm for t in run), run[0].start, run[-1].end, "n", value)
        if value is None:
            result.append(run[0])
        elif (
            [t.norm for t in result[-1:] + tokens[index : index + 1]] == ["(", ")"]
            and result[-2:-1]
            and result[-2].value == value
        ):
            result.pop()  # "two (2)"
            index += 1
        else:
            result.append(token)
    return result


def _number(tokens: list[Token]) -> tuple[int, float | None]:
    words = [token.norm for token in tokens]
    if DIGITS.fullmatch(words[0]):
        return 1, float(words[0].replace(",", ""))
    lead = int(words[:2] in (["a", "hundred"], ["a", "thousand"]))
    run = list(takewhile(lambda word: word in NUMBER_WORDS or word == "and", words[lead:]))
    for size in range(len(run) if run and run[0] != "and" else 0, 0, -1):
        with suppress(ValueError):
            value, rest = float(text2num(BRITISH_AND.sub(r"\1 ", " ".join(run[:size])), "en")), words[lead + size :]
            if run[size - 1] == "and" or ("and" in run[:size] and value < 100):
                continue
            if rest[:1] == ["point"] and rest[1:] and rest[1] in NUMBER_WORDS:
                return lead + size + 2, float(f"{value:.0f}.{text2num(rest[1], 'en')}")
            return lead + size, value
    return 1, None


def shown(token: Token) -> str:
    """A token as the patterns see it: a number in digits, and a name as its code."""
    if token.code == "n" and token.norm[:1].isalpha():
        return f"{token.value:g}"
    return token.code if token.code in "CEGK" else token.norm.replace(" ", "_")


def times(tokens: list[Token]) -> Iterator[tuple[int, int, Time | Span]]:
    """Each time and duration, with the places of its first token and of the one after its last."""
    words = [shown(token) + " " for token in tokens]
    line, starts = "".join(words), [0, *accumulate(map(len, words))]
    places, index = {start: n for n, start in enumerate(starts)}, 0
    while index < len(tokens):
        ranged = index and tokens[index - 1].norm in ("from", "between")
        end, value = _value(line, starts[index], spelt=tokens[index].norm[:1].isalpha() and not ranged)
        if value:
            yield index, places[end], value
        index = places[end] if value else index + 1


def _value(line: str, start: int, spelt: bool) -> tuple[int, Time | Span | None]:
    end, span = _span(line, start)
    if span and (shift := SHIFT.match(line, end)):
        after, time = _clock(line, shift.end(), False)
        if time:
            hours = time.hours + (span.hours if shift[1] == "after" else -span.hours)
            return after, _on_the_dial(Time(hours, time.period, time.day))
    after, time = _clock(line, start, spelt)
    return (after, time) if time and after >= end else (end, span)


def _span(line: str, start: int) -> tuple[int, Span | None]:
    hours, end, unit = 0.0, start, 99.0
    while (join := JOIN.match(line, end)) and (match := LENGTH.match(line, join.end() if end > start else end)):
        if UNITS[match["unit"][0]] >= unit or match[0] in ("a m ", "an m "):
            break
        unit = UNITS[match["unit"][0]]
        hours, end = hours + unit * (_amount(match["amount"]) + _fraction(match["part"] or "")), match.end()
    if unit == 1 and (minutes := ODD_MINUTES.match(line, end)):
        hours, end = hours + int(minutes[1]) / 60, minutes.end()
    return end, Span(hours) if end > start else None


def _fraction(words: str) -> float:
    if re.search(r"3 (quarters|/ 4)", words):
        return 0.75
    return 0.5 if re.search(r"half|1 / 2", words) else 0.25 if re.search(r"quarter|1 / 4", words) else 0


def _amount(words: str) -> float:
    whole = re.match(r"[\d.]+(?= (?!quarter|/))", words)
    if whole:
        return float(whole[0]) + _fraction(words[whole.end() :])
    return _fraction(words) or (2 if "couple" in words else 1)


def _clock(line: str, start: int, spelt: bool) -> tuple[int, Time | None]:
    match = CLOCK.match(line, start)
    if match is None:
        return start, None
    around = f" {match['before'] or ''} {match['after']}"
    offset = _offset(match, spelt)
    marked = around.strip() or match["named"] or match["oclock"] or offset or match["mark"] not in (None, ".")
    if offset is None or not (marked or (match["military"] or "x")[0] == "0"):
        return start, None
    digits = match["military"] or f"{match['hour']}{(match['minute'] or '').zfill(2)}"
    time = Time(12 if match["named"] == "noon" else 24) if match["named"] else face(digits, around)
    day = re.search(r"day (\d+)|(tomorrow|today)|(next|following) day", around)
    number = None if not day else int(day[1]) if day[1] else day[2] or 2
    number = number or ("today" if "end" in (match["named"] or "") else None)  # and never the midnight just gone
    return match.end(), time and _on_the_dial(Time(time.hours + offset, time.period, number))  # type: ignore[arg-type]


def _on_the_dial(time: Time) -> Time:
    """Half past midnight is 0:30, and a quarter to one 12:45."""
    hours = round(time.hours * 60) / 60
    hours = hours if 0 <= hours <= 24 else hours % 24
    return Time(
        hours + 12 * (time.period == 12 and hours < 1) - 12 * (time.period == 12 and hours >= 13), time.period, time.day
    )


def _offset(match: re.Match[str], spelt: bool) -> float | None:
    """The hours that "ten past" adds. None if it is no offset after all: "2 to 4" is a range."""
    words = match["offset"] or match["half"]
    if not words:
        return 0
    minutes = _fraction(words) * 60 or int(words.split()[0])
    if match["side"] != "to":
        return minutes / 60 if minutes < 60 else None
    plain = not words[0].isdigit() or "minute" in words or (spelt and minutes in (5, 10, 20, 25))
    return -minutes / 60 if plain else None


def face(digits: str, around: str = "") -> Time | None:
    """The time for digits such as 830 or 1845, given the words around them."""
    hour, minute = int(digits[:-2]), int(digits[-2:])
    if hour > 24 or minute > 59:
        return None
    hours = (60 * hour + minute) / 60
    if hour > 12 or digits[0] == "0":
        return Time(hours) if not re.search(r" p ?m ", around) or hour > 12 else Time(hours + 12)
    if re.search(r" a ?m |morning", around):
        return Time(hours % 12 or 24)
    if re.search(r" p ?m |afternoon|evening", around):
        return Time(hours % 12 + 12)
    if "night" in around:
        return Time(hours + 12 if hour > 5 else hours)
    return Time(hours, 12)


def as_time(token: Token) -> Time | None:
    """A bare number where a time belongs: 8, 830 or 18.45."""
    match = re.fullmatch(r"(\d{3,4})|(\d\d?)(?:\.(\d\d))?", shown(token))
    return face(match[1] or match[2] + (match[3] or "00")) if match else None
