"""What sets a turn off. A conversation's cues, given again in order, give its turns again."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from trains.turn import Turn

if TYPE_CHECKING:
    from trains.conversation import Conversation


@dataclass(frozen=True)
class Cue:
    kind: Literal["greeting", "say", "go-on", "pause", "tick"]
    text: str | None = None
    instalments: bool = False
    hours: float = 0
    typing: bool = False

    @property
    def line(self) -> str:
        """As a script writes it."""
        if self.kind == "tick":
            return f"do tick {self.hours}{' typing' * self.typing}"
        if self.text is None:
            return f"do {self.kind}"
        plain = self.text.isprintable() and self.text == self.text.strip()
        return f"U> {self.text}".rstrip() if plain else f"do say {json.dumps(self.text)}"

    def give(self, conversation: "Conversation") -> Turn | None:
        match self.kind:
            case "greeting":
                return conversation.greeting
            case "say":
                return conversation.say(self.text or "", instalments=self.instalments)
            case "go-on":
                return conversation.go_on()
            case "pause":
                return conversation.pause()
            case "tick":
                return conversation.tick(self.hours, self.typing)
