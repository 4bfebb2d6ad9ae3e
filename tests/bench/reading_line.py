"""From a key to its echo and to the new reading line, in the real app on a pseudo-terminal."""

import sys
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.store.talks import TRAINS
from tests.stress.terminal import Terminal
from trains import Conversation
from trains.text import one_line

KEY_SECONDS = 0.12  # 100 words a minute
OPENING = "/do deliver cars=2 oranges to=Bath by=8am | do deliver cars=1 bananas to=Elmira"
LINES = (
    "We also need a tanker of juice in Avon by 3 PM",
    "When does E2 get to Bath?",
    "Make that three boxcars of oranges, by noon",
    "What if the track from Corning to Bath is closed until 6 AM?",
    "Send E1 to Dansville and pick up two boxcars, then go on to Corning",
    "Don't use E3 after 4 AM",
    "How long is it from Avon to Elmira by way of Bath?",
    "Cancel the bananas and plan it",
    "Which engine could take the oranges to Dansville soonest?",
    "E2 has broken down at Corning and will be out for 2 hours",
)


def glosses() -> dict[str, str]:
    """For each beginning of a line, what the screen must come to show."""
    conversation = Conversation()
    conversation.say(OPENING)
    beginnings = [line[:end] for line in LINES for end in range(1, len(line) + 1)]
    return {text: one_line(conversation.preview(text.strip())[0].gloss) for text in beginnings}


def type_lines(expected: dict[str, str], *options: str) -> tuple[list[float], list[float]]:
    """The wait for the echo of each key, and for the reading after each key that changes it."""
    echoes, readings = [], []
    with TemporaryDirectory() as home, Terminal([*TRAINS, *options], TRAINS_HOME=home) as app:
        app.until(b"Hello.")
        app.type(f"{OPENING}\r".encode())
        app.until(b"Plan it.")
        for line in LINES:
            while app.read(KEY_SECONDS):
                pass
            for end in range(1, len(line) + 1):
                text, app.seen, start = line[:end], b"", perf_counter()
                app.type(text[-1].encode())
                app.until(text.split()[-1].encode())
                echoes.append(perf_counter() - start)
                if not options and expected[text] != expected.get(text[:-1]):
                    app.until(f"{expected[text]}\x1b".encode())
                    readings.append(perf_counter() - start)
                while app.read(max(start + KEY_SECONDS - perf_counter(), 0)):
                    pass
            app.type(b"\x15")  # Ctrl+U empties the box
    return echoes, readings


def summary(waits: list[float]) -> str:
    return f"median {median(waits) * 1000:.0f} ms, 95th {quantiles(waits, n=20)[-1] * 1000:.0f} ms, {len(waits)} keys"


def main() -> None:
    if sys.platform == "win32":
        print("skipped: it needs a pseudo-terminal")
        return
    expected = glosses()
    echoes, readings = type_lines(expected)
    print(f"key to reading line at 120x40: {summary(readings)} (target 30 ms)")
    print(f"key to echo: {summary(echoes)}")
    print(f"key to echo with no reading line: {summary(type_lines(expected, '--no-reading-line')[0])}")
