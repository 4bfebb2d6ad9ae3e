"""The one table of commands, for the slash, the palette and the help. They work the screen, not the dialogue."""

from dataclasses import dataclass

from domain.verbs import MOODS


@dataclass(frozen=True)
class Command:
    name: str
    action: str
    does: str
    key: str = ""
    argument: str = ""
    talking_only: bool = False

    def call(self, argument: str = "") -> str:
        return f"{self.action}({argument!r})" if self.argument else self.action


COMMANDS = (
    Command("help", "help", "Show examples, keys and commands", "F1"),
    Command("view", "next_view", "Switch between the map, the plan and the timeline", "F2"),
    Command("acts", "acts", "Show or hide the acts behind each line", "F3"),
    Command("step", "step_mode", "Go through the actor's decisions one by one", "F4"),
    Command("play", "play", "Start or stop the clock", "F5"),
    Command("zoom", "enlarge", "Enlarge the view, or the panel with the focus", "F6"),
    Command("paper", "paper", "Step through Figure 3, beside the paper's six fields", "F7"),
    Command("chart", "chart", "Show the dialogue's units and obligations", "F8"),
    Command("next", "next_hint", "Take the next suggestion, or the line's next reading", "F9", talking_only=True),
    Command("map", "enlarge('map')", "Enlarge the map; the arrows pan it"),
    Command("plan", "enlarge('plan')", "Enlarge the plan"),
    Command("timeline", "enlarge('timeline')", "Enlarge the timeline"),
    Command("dialogue", "enlarge('dialogue')", "Enlarge the dialogue, for a long table"),
    Command("context", "enlarge('context')", "Enlarge the discourse context"),
    Command("passes", "enlarge('passes')", "Enlarge this turn's passes"),
    Command("reading", "reading_line", "Hide or show the reading under the box", talking_only=True),
    Command("export", "export", "Write the timetable to a new CSV file", argument="FILE", talking_only=True),
    Command("pause", "pause_after", "How long a silence invites the assistant", argument="N|off", talking_only=True),
    Command("theme", "app.choose_theme", "Choose the colours, which are remembered", argument="NAME"),
    Command("quit", "app.quit", "Leave", "Ctrl+Q"),
)


def _first_word(line: str) -> str:
    return line[1:].lstrip().partition(" ")[0] if line.startswith("/") else ""


def find(line: str) -> Command | None:
    return next((command for command in COMMANDS if command.name == _first_word(line).lower()), None)


def is_for_conversation(line: str) -> bool:
    return not line.startswith("/") or _first_word(line).lower() in (*MOODS, "if")


def unknown(line: str) -> str:
    return f"There is no /{_first_word(line)}. F1 lists the commands."


def available(mode: str) -> list[Command]:
    return [command for command in COMMANDS if mode == "talking" or not command.talking_only]
