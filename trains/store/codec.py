"""A conversation's state as parts of JSON, and back. The root names its format, and refers to the other parts."""

import json
from collections.abc import Mapping

from trains.conversation import State
from trains.store import snapshot
from trains.store.blobs import Known, Parts, Sink, Source
from trains.store.old import format1, format3
from trains.store.rows import compact

FORMAT = 4
# For each earlier format: the one that its JSON is rewritten to, and by what.
UPGRADES = {1: (3, format1.upgrade), 2: (4, format3.upgrade), 3: (4, format3.upgrade)}
ROOT = "root"


class NewerState(Exception):
    """The state is in a later format than this code knows."""


class DamagedState(ValueError):
    """The parts do not hold a state."""


class Encoder:
    """Remembers the shared values of the last state, so that a turn pays only for what it has changed."""

    def __init__(self) -> None:
        self._known: Known = {}

    def encode(self, state: State) -> Parts:
        sink = Sink(state.agent.task.state.world, self._known)
        # Every release looks at "version" first, and refuses a later one than its own.
        root = compact({"version": FORMAT, "state": snapshot.write_state(state, sink)})
        self._known = {identity: entry for identity, entry in self._known.items() if entry[1] in sink.parts}
        # Equal copies of a live value would otherwise pile up.
        if len(self._known) > 4 * len(sink.parts):
            self._known.clear()
        return sink.parts | {ROOT: root}


def decode(parts: Mapping[str, str]) -> State:
    try:
        root = json.loads(parts[ROOT])
        version, state, source = root["version"], root["state"], Source(parts)
        if version > FORMAT:
            raise NewerState
        while version != FORMAT:
            version, upgrade = UPGRADES[version]
            state = upgrade(state, source)
        return snapshot.read_state(state, source)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise DamagedState from error
