"""`trains analyse` on a transcript the size of Switchboard, and on a tenth of it, with acts given and guessed."""

import os
import subprocess
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.store.talks import TRAINS
from trains.research.analysis.transcript import Transcript

TALK = Path(__file__).parents[2] / "data" / "guesser" / "meetings.txt"
SIZES = ((20_000, 200), (200_000, 200), (200_000, 200_000))


def main() -> None:
    lines = list(Transcript(str(TALK), print, {}).lines())
    for (acts, options), (count, length) in product((("given", []), ("guessed", ["--columns", "act="])), SIZES):
        with TemporaryDirectory() as folder:
            with (path := Path(folder, "talk.tsv")).open("w") as file:
                file.write("dialogue\tspeaker\ttext\tact\n")
                for number, line in enumerate(islice(cycle(lines), count)):
                    file.write(f"{number // length}\t{line.speaker}\t{line.text}\t{line.act}\n")
            start = perf_counter()
            process = subprocess.Popen([*TRAINS, "analyse", path, "--json", *options], stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        seconds, busy, megabytes = perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024
        print(f"{count} utterances, {length} a dialogue, acts {acts}: {seconds:.1f} s ({busy:.1f} CPU), {megabytes} MB")
