"""The largest world that is accepted. Each limit is far above real use, and keeps a slip from looking like a hang."""

from domain.world.errors import WorldError

MAX_FILE_CHARACTERS = 500_000
MAX_COLUMNS = 100
MAX_CITIES = 200
MAX_TRACKS = 1_000
MAX_ENGINES = 50
MAX_CARS = 2_000
MAX_CARGOES = 50
MAX_ALIASES = 20
MAX_HOURS = 100
MAX_NAME_LENGTH = 60


def at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise WorldError(f"there are {count:,} {things}, and the limit is {limit:,}. Remove some.")
