"""The eight laws on many more generated commands than the tests try, and from other seeds."""

import logging
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.laws.commands import CARDS
from tests.laws.running import EXCEPTION, LAWS, Findings, examine

SEEDS, COMMANDS = range(1001, 1003), 20_000
MOST_SHOWN = 20  # breaches of each law


def main() -> None:
    logging.getLogger("trains").propagate = False
    found = Findings()
    with ProcessPoolExecutor() as pool:
        for more in pool.map(partial(examine, commands=COMMANDS // len(SEEDS)), SEEDS):
            found.add(more)
    print(", ".join(f"{count} {name}" for name, count in found.counts.most_common()))
    print(f"{len(found.cards & set(CARDS))} of the {len(CARDS)} forms and roles of forms")
    for law in (*LAWS, EXCEPTION):
        name = "exceptions logged" if law == EXCEPTION else f"breaches of law {law}"
        print(f"{len(found.of(law))} {name}", *found.of(law)[:MOST_SHOWN], sep="\n")
