"""The threads that call the conversation, so that the screen never waits for spaCy or the planner."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from textual.message import Message

from domain.world import World
from trains.tui.shell.openings import TICK_HOURS, Cue
from trains.turn import Preview, Turn

if TYPE_CHECKING:
    from domain.planner import Stop
    from trains.conversation import Conversation

Opener = Callable[[], "Conversation"]
Previewing = Callable[[str], list[Preview]]
Job = TypeVar("Job")


@dataclass(eq=False)
class Line:
    """What the user entered. Each line has its own flag, so a late Escape cannot cancel the next one."""

    text: str
    instalments: bool = True
    chosen: Preview | None = None  # unless it is the likeliest reading
    hurried: Event = field(default_factory=Event)  # the best plan so far will do
    cancelled: Event = field(default_factory=Event)


@dataclass(eq=False)
class Draft:
    """What is in the box."""

    text: str


@dataclass(eq=False)
class Chance:
    """A chance for the assistant to speak unasked."""

    cue: Cue
    typing: bool
    cancelled: Event = field(default_factory=Event)


@dataclass
class Opened(Message):
    turns: Sequence[Turn]  # the greeting, after the earlier turns of a resumed conversation
    world: World
    participant: str | None
    preview: Previewing


@dataclass
class Previewed(Message):
    draft: Draft
    readings: Sequence[Preview]


@dataclass
class Answered(Message):
    line: Line
    turn: Turn | None  # None if the line was cancelled while it waited


@dataclass
class Volunteered(Message):
    chance: Chance
    turn: Turn | None


@dataclass
class Progressed(Message):
    news: str


@dataclass
class Noticed(Message):
    text: str


@dataclass
class Failed(Message):
    error: Exception


class Worker(Generic[Job]):
    """Takes jobs one at a time, in order. Textual's exclusive workers would overlap, as threads can't be killed."""

    def __init__(self, post: Callable[[Message], object]) -> None:
        self._post = post
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._closed = Event()
        self._thread = Thread(target=self._guarded, name="conversation", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def close(self) -> None:
        self._closed.set()
        self._jobs.put(None)

    def join(self, seconds: float) -> None:
        if self._thread.is_alive():
            self._thread.join(seconds)

    def _guarded(self) -> None:
        try:
            self._serve()
        except Exception as error:
            # A thread that died in silence would leave the app thinking for ever.
            self._report(Failed(error))

    def _serve(self) -> None:
        raise NotImplementedError

    def _report(self, message: Message) -> None:
        if not self._closed.is_set():
            self._post(message)


class Previewer(Worker[Draft]):
    """Has a thread to itself, so that a line is read while the last one is still being planned."""

    def begin(self, preview: Previewing) -> None:
        self._preview = preview
        self.start()

    def _serve(self) -> None:
        while draft := self._jobs.get():
            if self._jobs.empty():  # or the user has typed on
                self._report(Previewed(draft, self._readings(draft.text)))

    def _readings(self, text: str) -> list[Preview]:
        try:
            return self._preview(text)
        except Exception:  # a hint is not worth the conversation
            logging.getLogger("trains").exception("A preview failed")
            return []


class ConversationWorker(Worker[Line | Chance]):
    def __init__(self, opener: Opener, post: Callable[[Message], object]) -> None:
        super().__init__(post)
        self._opener = opener

    def _serve(self) -> None:
        conversation = self._opener()
        try:
            self._converse(conversation)
        finally:
            getattr(conversation, "close", lambda: None)()

    def _converse(self, conversation: "Conversation") -> None:
        # Only a saved conversation has a heading, a history, notices, and a database to close.
        take_notice = getattr(conversation, "take_notice", lambda: None)
        participant = conversation.heading.participant if hasattr(conversation, "heading") else None
        turns = [*getattr(conversation, "history", ()), conversation.greeting]
        self._report(Opened(turns, conversation.world, participant, conversation.preview))
        while True:
            if notice := take_notice():
                self._report(Noticed(notice))
            if not (job := self._jobs.get()):
                return
            turn = self._take(conversation, job)
            self._report(Answered(job, turn) if isinstance(job, Line) else Volunteered(job, turn))

    def _take(self, conversation: "Conversation", job: Line | Chance) -> Turn | None:
        from trains.waiting import progress  # it loads the planner, which the first paint must not wait for

        def stop() -> bool | Literal["settle"]:
            if job.cancelled.is_set() or self._closed.is_set():
                return True
            return "settle" if isinstance(job, Line) and job.hurried.is_set() else False

        if stop():
            return None
        with progress(lambda news: self._report(Progressed(news)), stop) as polled:
            if isinstance(job, Line):
                return _say(conversation, job, polled)
            if job.cue is Cue.TICK:
                turn = conversation.tick(TICK_HOURS, typing=job.typing, stop=polled)
            else:
                turn = conversation.go_on(stop=polled) if job.cue is Cue.GO_ON else conversation.pause(stop=polled)
        # Planning that was given up changed nothing, and nobody asked for it: there is nothing to tell.
        return None if turn and turn.reply and not turn.passes and stop() else turn


def _say(conversation: "Conversation", line: Line, stop: "Stop") -> Turn:
    """A chosen reading is found again by its commands, since the turns before this one may have changed its rank."""
    text, rank = line.text, 0
    if line.chosen:
        readings = [reading.commands for reading in conversation.preview(text)]
        if line.chosen.commands in readings:
            rank = readings.index(line.chosen.commands)
        else:
            text = " | ".join(line.chosen.commands) or text
    return conversation.say(text, stop=stop, instalments=line.instalments, reading=rank)
