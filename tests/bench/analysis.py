"""`trains analyse` on a transcript the size of Switchboard, and on a tenth of it."""

import os
import subprocess
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.store.talks import TRAINS

TAGS = {"sd": 36, "b": 19, "sv": 13, "%": 6, "aa": 5, "qy": 4, "qw": 2, "ad": 1, "ny": 2, "br": 1, "qy^d": 1}


def main() -> None:
    for count, length in ((20_000, 200), (200_000, 200), (200_000, 200_000)):
        random = Random(0)
        with TemporaryDirectory() as folder:
            with (path := Path(folder, "talk.tsv")).open("w") as file:
                file.write("dialogue\tspeaker\ttext\tact\n")
                for number, tag in enumerate(random.choices(list(TAGS), list(TAGS.values()), k=count)):
                    file.write(f"{number // length}\t{random.choice('AB')}\tand so we went there, you know\t{tag}\n")
            start = perf_counter()
            process = subprocess.Popen([*TRAINS, "analyse", path, "--json"], stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        print(f"{count} utterances, {length} a dialogue: {perf_counter() - start:.1f} s, {usage.ru_maxrss // 1024} MB")
