"""From starting the process to the first paint and the first reply, on a real pseudo-terminal, beside the floors."""

import sys
import tempfile
from statistics import median
from time import perf_counter

from tests.stress.terminal import Terminal

ROUNDS = 9
APP = "import sys; from trains.cli import main; sys.exit(main([]))"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Label
class Empty(App):
    def compose(self): yield Label("Dialogue")
Empty().run()
"""
BARE_SPACY = "import spacy; spacy.blank('en'); print('loaded', flush=True)"
# The line is typed at the first paint. Its reply is known by the pass that only a question sets off.
PAINTED, LINE, REPLIED = b"Dialogue", b"where is E1?\r", b"address obligations"


def times_until(cache: str, code: str, *signs: bytes) -> list[float]:
    """When each sign appears on the terminal, in seconds from the start."""
    # An installed package has its bytecode compiled, so a checkout must be allowed to cache it too.
    settings, start, times = {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}, perf_counter(), []
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal([sys.executable, "-c", code], TRAINS_HOME=home, **settings) as app,
    ):
        for sign in signs:
            if times:
                app.type(LINE)
            app.until(sign)
            times.append(perf_counter() - start)
    return times


def main() -> None:
    if sys.platform == "win32":
        print("skipped: it needs a pseudo-terminal")
        return
    # Taken in rotation, so that other load falls on all alike. The first round only warms the caches.
    starts = ((APP, PAINTED, REPLIED), (EMPTY_APP, PAINTED), (BARE_SPACY, b"loaded"))
    with tempfile.TemporaryDirectory() as cache:
        rounds = [[time for start in starts for time in times_until(cache, *start)] for _ in range(ROUNDS + 1)]
    paint, reply, empty, spacy = map(median, zip(*rounds[1:], strict=True))
    print(f"medians of {ROUNDS} starts at 120x40")
    print(f"first paint {paint:.2f} s, an empty Textual app {empty:.2f} s: {paint / empty:.2f} times (target 2)")
    print(f"first reply {reply:.2f} s, bare spaCy {spacy:.2f} s: {reply / spacy:.2f} times (target 1.6)")
