"""Travel times as people type them into a spreadsheet: 1.5, 1,5, 1:30, 1h30, 90 min, 1 1/2."""

import re
import unicodedata

from domain.world import fields
from domain.world.errors import WorldError

HOURS = r"(?:h|hrs?|hours?)\.?"
MINUTES = r"(?:m|mins?|minutes?)\.?"
DECIMAL = r"\+?((?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d\d?)?)"
FRACTIONS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4", ",": "."})
LONGEST_CELL = 40
NOT_A_TIME = "this is not a travel time. Write it as 1.5, 1:30 or 90 min."


def travel_hours(cell: str, in_minutes: bool) -> float:
    """The hours that a cell stands for. `in_minutes` is the unit of a bare number."""
    text = " ".join(unicodedata.normalize("NFKC", cell.translate(FRACTIONS)).casefold().split())
    if len(text) > LONGEST_CELL:
        raise WorldError(NOT_A_TIME)
    if found := re.fullmatch(DECIMAL, text):
        if not in_minutes and re.fullmatch(r"\d+\.(15|30?|45)", text):
            whole, minutes = text.split(".")
            raise WorldError(f"this is not a multiple of a quarter hour. Did you mean {whole}:{minutes:0<2}?")
        number = float(found[1]) / (60 if in_minutes else 1)
    elif found := re.fullmatch(rf"{DECIMAL} ?{HOURS}", text):
        number = float(found[1])
    elif found := re.fullmatch(rf"{DECIMAL} ?{MINUTES}", text):
        number = float(found[1]) / 60
    elif found := re.fullmatch(rf"(\d+) ?{HOURS} ?([0-5]?\d)(?: ?{MINUTES})?", text):
        number = int(found[1]) + int(found[2]) / 60
    elif in_minutes:
        raise WorldError("the heading says minutes. Write a number of minutes, such as 90.")
    elif found := re.fullmatch(rf"(\d+):([0-5]\d)(?::00)?(?: ?{HOURS})?", text):
        number = int(found[1]) + int(found[2]) / 60
    elif found := re.fullmatch(rf"(?:(\d+) )?([1-3])/([24])(?: ?{HOURS})?", text):
        number = int(found[1] or 0) + int(found[2]) / int(found[3])
    else:
        raise WorldError(NOT_A_TIME)
    return fields.hours(number if number % 1 else int(number))


def looks_like_time(cell: str) -> bool:
    """Loose on purpose: a row with a faulty time must count as a track, so that the fault is reported."""
    return bool(re.match(r"[-+.,]?[\d¼½¾]", cell))
