"""The lessons of `trains demo`: scripts, narrated by their "##" comments. The last of those is something to try."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from typing import TYPE_CHECKING

from trains.scripts import Script, parse_script
from trains.scripts.header import start
from trains.turn import Turn

if TYPE_CHECKING:
    from trains.conversation import Conversation


@dataclass
class Lesson:
    script: Script
    conversation: "Conversation | None" = field(default=None, init=False)  # once it has begun

    @property
    def narration(self) -> list[str]:
        return [exchange.narration[0] if exchange.narration else "" for exchange in self.script.exchanges]

    @property
    def exercise(self) -> str:
        return self.script.exchanges[-1].narration[-1]

    def begun(self) -> "Conversation":
        self.conversation = self.conversation or start(self.script)
        return self.conversation

    def turns(self) -> Iterator[Turn]:
        """Only the user's lines are scripted: the replies are made as it plays."""
        yield from filter(None, (exchange.cue.give(self.begun()) for exchange in self.script.exchanges))


def load_lesson(name: str) -> Lesson:
    return Lesson(
        parse_script((files("trains_data") / "lessons" / f"{name}.dialogue").read_text(encoding="utf-8"), name)
    )
