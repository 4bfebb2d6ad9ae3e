"""The tables of keys. Enter and the editing keys are the input box's own."""

from textual.binding import Binding, BindingType

# Those with priority would otherwise be swallowed by the input box.
SHARED: list[BindingType] = [
    Binding("f1", "help", "Help"),
    Binding("f2", "next_view", "View"),
    Binding("f3", "acts", "Acts"),
    Binding("f4", "step_mode", "Step"),
    Binding("f6", "enlarge", "Zoom"),
    Binding("f7", "paper", "Paper"),
    Binding("f8", "chart", "Chart"),
    Binding("escape", "cancel", "Cancel", show=False, priority=True),
    Binding("left", "step(-1)", "Back", show=False, priority=True),
    Binding("right", "step(1)", "On", show=False, priority=True),
    Binding("up", "skip(-1)", "Turn back", show=False, priority=True),
    Binding("down", "skip(1)", "Turn on", show=False, priority=True),
    Binding("pageup", "page(-1)", "Scroll", show=False, priority=True),
    Binding("pagedown", "page(1)", "Scroll on", show=False, priority=True),
]
TALKING: list[BindingType] = [
    *SHARED[:4],
    Binding("f5", "play", "Play"),
    *SHARED[4:],
    Binding("f9", "next_hint", "Next", show=False, priority=True),
    Binding("ctrl+q", "app.quit", "Quit", priority=True),
]
WATCHING: list[BindingType] = [
    Binding("space,f5", "play", "Pause"),
    Binding("n,enter", "next", "Next"),
    *SHARED[:4],
    Binding("f6", "enlarge", "Zoom", show=False),  # the footer has no room for it at 80 columns
    *SHARED[5:],
    Binding("q,ctrl+q", "app.quit", "Quit", priority=True),
]
