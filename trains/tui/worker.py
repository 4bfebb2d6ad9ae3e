"""The one thread that owns the conversation, so that the screen never waits for spaCy or the planner."""

from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING

from textual.message import Message

if TYPE_CHECKING:
    from trains.conversation import Conversation, Turn

Opener = Callable[[], "Conversation"]


@dataclass(eq=False)
class Line:
    """What the user entered. Each line has its own flag, so a late Escape cannot cancel the next one."""

    text: str
    cancelled: Event = field(default_factory=Event)


@dataclass
class Opened(Message):
    greeting: "Turn"
    world: str


@dataclass
class Answered(Message):
    line: Line
    turn: "Turn | None"  # None if the line was cancelled while it waited


@dataclass
class Failed(Message):
    error: Exception


class ConversationWorker:
    """Takes lines one at a time, in order. Textual's exclusive workers would overlap, as threads can't be killed."""

    def __init__(self, opener: Opener, post: Callable[[Message], object]) -> None:
        self._opener, self._post = opener, post
        self._lines: SimpleQueue[Line | None] = SimpleQueue()
        self._closed = Event()
        self._thread = Thread(target=self._serve, name="conversation", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def submit(self, line: Line) -> None:
        self._lines.put(line)

    def close(self) -> None:
        self._closed.set()
        self._lines.put(None)

    def join(self, seconds: float) -> None:
        if self._thread.is_alive():
            self._thread.join(seconds)

    def _serve(self) -> None:
        try:
            conversation = self._opener()
            self._report(Opened(conversation.greeting, conversation.world.name))
            while line := self._lines.get():
                self._report(Answered(line, self._take(conversation, line)))
        except Exception as error:
            # A thread that died in silence would leave the app thinking for ever.
            self._report(Failed(error))

    def _take(self, conversation: "Conversation", line: Line) -> "Turn | None":
        def stop() -> bool:
            return line.cancelled.is_set() or self._closed.is_set()

        return None if stop() else conversation.say(line.text, stop=stop)

    def _report(self, message: Message) -> None:
        if not self._closed.is_set():
            self._post(message)
