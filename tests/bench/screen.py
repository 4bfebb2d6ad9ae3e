"""The app on a real pseudo-terminal, resized, pasted into, typed at and quit while it plans, steps and runs a plan."""

import os
import signal
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.store.talks import TRAINS
from tests.stress.terminal import Terminal

RUNS, EVENTS = 30, 60
FUNCTION_KEYS = [b"\x1bOP", b"\x1bOQ", b"\x1bOR", b"\x1bOS", *(b"\x1b[%d~" % code for code in (15, 17, 18, 19))]
KEYS = [
    *FUNCTION_KEYS,
    b"\x1b[A",
    b"\x1b[B",
    b"\x1b[C",
    b"\x1b[D",
    b"\x1b[5~",
    b"\x1b[6~",
    b"\t",
    b"\r",
    b"\x1b",
    b"\x7f",
]
LINES = [
    b"where is E1?\r",
    b"plan it\r",
    b"yes\r",
    b"undo\r",
    b"show me the timetable\r",
    b"E2 has broken down\r",
    b"send E",
]
PASTES = ["[bold]x[/] \u202e\u4e2d\u6587\U0001f682\ttab".encode(), b"send E1 to Bath\nand E2 to Avon\n", b"word " * 150]
SCENES = [
    b"ship 29 boxcars of oranges to Bath\rplan it\r",
    b"ship a tanker of juice to Avon\rplan it\ryes\r" + FUNCTION_KEYS[3],
    b"ship a tanker of juice to Avon\rplan it\ryes\r" + FUNCTION_KEYS[4],
]


def fault_in(seed: int) -> str | None:
    random = Random(seed)
    with TemporaryDirectory() as home, Terminal(TRAINS, TRAINS_HOME=home) as app:
        app.until(b"Hello.")
        app.type(SCENES[seed % len(SCENES)])
        for _ in range(random.randint(1, EVENTS)):
            if (dice := random.random()) < 0.25:
                app.resize(random.choice((1, 12, 40, 80, 120, 220)), random.choice((1, 5, 24, 40, 70)))
            elif dice < 0.35:
                app.type(b"\x1b[200~" + random.choice(PASTES) + b"\x1b[201~")
            else:
                app.type(random.choice(KEYS if dice < 0.8 else LINES))
            for _ in range(20):
                if not app.read(random.choice((0.01, 0.1))):
                    break
        if killed := random.random() < 0.3:
            app.process.send_signal(signal.SIGTERM)
        else:
            app.read(0.3)  # or an Escape just before it would make it another key
            app.type(b"\x11")
        status, log = app.finish(), Path(home) / "trains.log"
        if log.exists():
            return log.read_text()[-1500:]
        restored = b"\x1b[?1049l" in app.seen and b"Traceback" not in app.seen
        return None if restored and status == 143 * killed else f"status {status}: {app.seen[-300:]!r}"


def main() -> None:
    if os.name != "posix":
        print("skipped: it needs a pseudo-terminal")
        return
    faults = 0
    for seed in range(RUNS):
        try:
            fault = fault_in(seed)
        except TimeoutError as error:
            fault = str(error)
        if fault:
            faults += 1
            print(f"seed {seed}: {fault}", flush=True)
    print(f"{RUNS} runs of up to {EVENTS} events, {faults} faults")
