"""The one table of keys. Enter and the editing keys are the input box's own."""

from textual.binding import Binding, BindingType

# Those with priority would otherwise be swallowed by the input box.
KEYS: list[BindingType] = [
    Binding("escape", "cancel", "Cancel", priority=True),
    Binding("f2", "enlarge('PlanPanel')", "Plan"),
    Binding("f3", "enlarge('ContextPanel')", "Context"),
    Binding("f4", "enlarge('PassesPanel')", "Passes"),
    Binding("pageup", "page(-1)", "Scroll", priority=True),
    Binding("pagedown", "page(1)", "Scroll on", show=False, priority=True),
    Binding("ctrl+q", "app.quit", "Quit", priority=True),
]
