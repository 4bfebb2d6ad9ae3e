"""A conversation that saves each turn before anyone sees it, and can start from a saved state."""

import logging
from datetime import UTC, datetime
from typing import Any

from domain.planner import never
from domain.world.dump import dump_world
from trains.conversation import Conversation, State, Stop, Turn
from trains.policies import dump_policy
from trains.scripts.cue import Cue
from trains.store.archive import open_archive
from trains.store.codec import Encoder, NewerState, decode
from trains.store.errors import NEWER, StoreError
from trains.store.rows import Entry, Heading, storable
from trains.store.writer import Writer

log = logging.getLogger("trains")


class SavedConversation(Conversation):
    """`history` has the turns from before it was resumed. Its `greeting` is then the restored state, with no reply."""

    def __init__(self, resume: str | None, save: bool, options: dict[str, Any]) -> None:
        self.id: int | None = None
        self.history: list[Turn] = []
        self._notice: str | None = None
        self._writer: Writer | None = None
        self._encoder = Encoder()
        self._cue = Cue("greeting")
        self._count = 0
        self._unwritten: list[Entry] = []
        if resume is None:
            study = {name: storable(options.pop(name, None)) for name in ("participant", "condition")}
            super().__init__(**options)
            self.heading = self._heading(study)
        else:
            self._restore(resume)
        self._recorded: State | None = self._state if resume else None
        if save:
            try:
                self._writer = Writer(self.heading, self.id)
            except StoreError as error:
                self._stop_saving(str(error))
        if resume is None:
            self._record(self.greeting)

    def take_notice(self) -> str | None:
        """What the user should know about saving. Each message is given once."""
        notice, self._notice = self._notice, None
        return notice

    def close(self) -> None:
        """Release the database. Every turn is saved already, so nothing is lost without this."""
        if self._writer:
            self._writer.close()
        self._writer = None

    def say(self, text: str, stop: Stop = never, *, instalments: bool = False) -> Turn:
        self._cue = Cue("say", text, instalments)
        return super().say(text, stop, instalments=instalments)

    def go_on(self, stop: Stop = never) -> Turn | None:
        self._cue = Cue("go-on")
        return super().go_on(stop)

    def pause(self, stop: Stop = never) -> Turn | None:
        self._cue = Cue("pause")
        return super().pause(stop)

    def tick(self, hours: float, typing: bool = False, stop: Stop = never) -> Turn | None:
        self._cue = Cue("tick", hours=hours, typing=typing)
        return super().tick(hours, typing, stop)

    def _record(self, turn: Turn) -> None:
        if self._writer is None:
            return
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        self._unwritten.append(Entry(self._count, now, self._cue, self._state is self._recorded, turn.to_json()))
        self._count, self._recorded = self._count + 1, self._state
        if self.id is None and turn.user is None:
            return  # opening the app and closing it again must not displace the last conversation
        try:
            self._writer.write(self._unwritten, self._encoder.encode(self._state))
        except StoreError as error:
            self._stop_saving(str(error))
        except Exception:
            log.exception("Saving a turn failed")
            self._stop_saving("saving failed through a fault in TRAINS.")
        else:
            if self.id not in (None, branch := self._writer.conversation):
                self._notice = f"Conversation {self.id} has gone on elsewhere, so this one is now saved as {branch}."
            self.id = branch
        self._unwritten = []

    def _stop_saving(self, why: str) -> None:
        self._notice = f"This conversation goes on unsaved: {why}"
        self.close()

    def _heading(self, study: dict[str, str | None]) -> Heading:
        desk = self._state.agent.task.desk
        settings, scenario = desk.settings, desk.running.scenario
        problem, seed = settings.problem.id if settings.problem else None, None if scenario is None else str(scenario)
        world, policy = dump_world(desk.world), dump_policy(self._state.agent.context.policy)
        return Heading(
            desk.world.name, problem, str(settings.mode), str(settings.persona), seed, world, policy, **study
        )

    def _restore(self, wanted: str) -> None:
        with open_archive() as archive:
            self.id = archive.find(wanted)
            self.heading = archive.heading(self.id)
            try:
                self._state = decode(archive.parts(self.id))
                self.greeting = self._at_rest()
                for entry in archive.entries(self.id):
                    self._count = entry.number + 1
                    if entry.cue.kind != "pause" or entry.turn["reply"]:  # a silent pause was never shown
                        self.history.append(Turn(**entry.turn))
            except NewerState:
                raise StoreError(f"conversation {self.id} {NEWER}") from None
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                fix = f'"trains log show {self.id}" may still read it.'
                raise StoreError(f"conversation {self.id} is damaged, and can't be resumed. {fix}") from error
