"""The one thread that owns the conversation, so that the screen never waits for spaCy or the planner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING, Generic, TypeVar

from textual.message import Message

from domain.world import World
from trains.tui.shell.floor import TICK_HOURS, Cue
from trains.turn import Turn

if TYPE_CHECKING:
    from trains.conversation import Conversation

Opener = Callable[[], "Conversation"]
Job = TypeVar("Job")


@dataclass(eq=False)
class Line:
    """What the user entered. Each line has its own flag, so a late Escape cannot cancel the next one."""

    text: str
    instalments: bool = True
    cancelled: Event = field(default_factory=Event)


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
        self._report(Opened(turns, conversation.world, participant))
        while True:
            if notice := take_notice():
                self._report(Noticed(notice))
            if not (job := self._jobs.get()):
                return
            turn = self._take(conversation, job)
            self._report(Answered(job, turn) if isinstance(job, Line) else Volunteered(job, turn))

    def _take(self, conversation: "Conversation", job: Line | Chance) -> Turn | None:
        def stop() -> bool:
            return job.cancelled.is_set() or self._closed.is_set()

        if stop():
            return None
        if isinstance(job, Line):
            from trains.progress import progress  # it loads the planner, which the first paint must not wait for

            with progress(lambda news: self._report(Progressed(news)), stop) as polled:
                return conversation.say(job.text, stop=polled, instalments=job.instalments)
        if job.cue is Cue.TICK:
            turn = conversation.tick(TICK_HOURS, typing=job.typing, stop=stop)
        else:
            turn = conversation.go_on(stop=stop) if job.cue is Cue.GO_ON else conversation.pause(stop=stop)
        # Planning that was given up changed nothing, and nobody asked for it: there is nothing to tell.
        return None if turn and turn.reply and not turn.passes and stop() else turn
