"""A conversation that saves each turn before anyone sees it, and can start from a saved state."""

import logging
from datetime import UTC, datetime
from typing import Any

from domain.planner import Stop, never
from domain.world.dump import dump_world
from trains.conversation import Conversation, State
from trains.listening import BUILT_IN, Listener
from trains.policies import dump_policy
from trains.store.appending import Writer
from trains.store.archive import open_archive
from trains.store.codec import Encoder, NewerState, decode
from trains.store.errors import NEWER, StoreError, Unavailable
from trains.store.rows import Entry, Heading, SavedCue, storable
from trains.turn import Turn

log = logging.getLogger("trains")


class SavedConversation(Conversation):
    """`history` has the turns from before it was resumed. Its `greeting` is then the restored state, with no reply."""

    def __init__(self, resume: str | None, save: bool, options: dict[str, Any]) -> None:
        self.id: int | None = None
        self.history: list[Turn] = []
        self._notice: str | None = None
        self._writer: Writer | None = None
        self._saving, self._behind = save, False
        self._encoder = Encoder()
        self._cue = SavedCue("greeting")
        self._count = 0
        self._unwritten: list[Entry] = []
        self._recorded: State | None = None
        if resume is None:
            study = {name: storable(options.pop(name, None)) for name in ("participant", "condition", "visit")}
            super().__init__(**options)
            self.heading = self._heading(study)
        else:
            self._listener = Listener(options.get("reader", BUILT_IN))
            self._restore(resume)
            self._recorded = self._state
        self._save()  # nothing waits yet, but a database that can't be used is named at once

    def take_notice(self) -> str | None:
        """What the user should know about saving. Each message is given once."""
        notice, self._notice = self._notice, None
        return notice

    def close(self) -> None:
        """Release the database, after a last try at any turns that it would not take."""
        if self._behind:
            self._behind = False
            self._save()
        if self._behind:
            self._notice = "The database is still out of reach, so the last turns are not saved." if self._due else None
        self._saving = self._behind = False
        self._disconnect()

    def say(self, text: str, stop: Stop = never, *, instalments: bool = False, reading: int = 0) -> Turn:
        self._cue = SavedCue("say", text, instalments, reading=reading, outside=self._listener.outside is not None)
        return super().say(text, stop, instalments=instalments, reading=reading)

    def go_on(self, stop: Stop = never) -> Turn | None:
        self._cue = SavedCue("go-on")
        return super().go_on(stop)

    def pause(self, stop: Stop = never) -> Turn | None:
        self._cue = SavedCue("pause")
        return super().pause(stop)

    def tick(self, hours: float, typing: bool = False, stop: Stop = never) -> Turn | None:
        self._cue = SavedCue("tick", hours=hours, typing=typing)
        return super().tick(hours, typing, stop)

    def _record(self, turn: Turn) -> None:
        if self._saving:
            now = datetime.now(UTC).isoformat(timespec="milliseconds")
            self._unwritten.append(Entry(self._count, now, self._cue, self._state is self._recorded, vars(turn)))
            self._count, self._recorded = self._count + 1, self._state
            if self._due:
                self._save()

    @property
    def _due(self) -> bool:
        """Opening the app and closing it again must not displace the last conversation."""
        return any(self.id is not None or entry.turn["user"] is not None for entry in self._unwritten)

    def _save(self) -> None:
        if not self._saving:
            return
        try:
            # Only the first failure waits for a lock, or every turn would.
            self._writer = self._writer or Writer(self.heading, self.id, patient=not self._behind)
            if self._due:
                self._write(self._writer)
        except Unavailable as error:
            self._notice = self._notice if self._behind else f"This conversation goes on unsaved for now: {error}"
            self._behind = True
            self._disconnect()
        except StoreError as error:
            self._stop_saving(str(error))
        except Exception:
            log.exception("Saving a turn failed")
            self._stop_saving("saving failed through a fault in TRAINS.")

    def _write(self, writer: Writer) -> None:
        writer.write(self._unwritten, self._encoder.encode(self._state))
        if self._behind:
            self._notice, self._behind = "Saving has caught up, and no turn is missing.", False
            self._disconnect()  # the next writer is a patient one
        if self.id not in (None, branch := writer.conversation):
            self._notice = f"Conversation {self.id} has gone on elsewhere, so this one is now saved as {branch}."
        self.id, self._unwritten = branch, []

    def _disconnect(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None

    def _stop_saving(self, why: str) -> None:
        self._notice, self._behind = f"This conversation goes on unsaved: {why}", False
        self.close()

    def _heading(self, study: dict[str, str | None]) -> Heading:
        freight = self._state.agent.task.state
        settings, scenario = freight.settings, freight.running.scenario
        problem, seed = settings.problem.id if settings.problem else None, None if scenario is None else str(scenario)
        world, policy = dump_world(freight.world), dump_policy(self._state.agent.context.policy)
        return Heading(
            freight.world.name, problem, str(settings.mode), str(settings.persona), seed, world, policy, **study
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
                    self._listener.replied(entry.turn["user"], entry.turn["reply"])
            except NewerState:
                raise StoreError(f"conversation {self.id} {NEWER}") from None
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                fix = f'"trains log show {self.id}" may still read it.'
                raise StoreError(f"conversation {self.id} is damaged, and can't be resumed. {fix}") from error
