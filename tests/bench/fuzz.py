"""The stress properties on many more seeds than the tests try."""

import signal
import traceback
from time import process_time

from tests.stress import properties

SEEDS = {
    properties.conversation: 300,
    properties.world_file: 3000,
    properties.tracks_sheet: 3000,
    properties.script: 3000,
    properties.transcript: 3000,
    properties.policy: 1000,
}
HANG_SECONDS = 300  # each turn of a conversation may plan up to its time limit


class Hang(BaseException):
    """Not an `Exception`, which a conversation would survive."""


def hang(*_: object) -> None:
    raise Hang


def main() -> None:
    signal.signal(signal.SIGALRM, hang)
    for check, seeds in SEEDS.items():
        faults, slowest = 0, (0.0, 0)
        for seed in range(seeds):
            began = process_time()
            signal.alarm(HANG_SECONDS)
            try:
                check(seed)
            except (Exception, Hang):
                faults += 1
                print(f"{check.__name__}, seed {seed}:\n{traceback.format_exc(-3)}", flush=True)
            finally:
                signal.alarm(0)
            slowest = max(slowest, (process_time() - began, seed))
        summary = f"{seeds} seeds, {faults} faults, the slowest {slowest[0]:.2f} s (seed {slowest[1]})"
        print(f"{check.__name__}: {summary}", flush=True)
