"""`/export`: the timetable as a CSV file."""

from itertools import count
from pathlib import Path

from trains.output import write
from trains.text import one_line
from trains.turn import Json


def export_timetable(plan: Json | None, name: str) -> str:
    """Write what the plan panel shows to a new file, and say how that went."""
    from trains.research.exports import timetable_csv

    if not plan or not (steps := plan["proposed"] or plan["steps"]):
        return "There is no timetable yet. Ask for a plan first."
    unused = (Path(f"timetable-{number}.csv") for number in count(1) if not Path(f"timetable-{number}.csv").exists())
    try:
        path = (Path(name).expanduser() if name else next(unused)).absolute()
        write(timetable_csv(steps), path, spreadsheet=True)
    except (OSError, RuntimeError) as error:  # the second is for "~" with an unknown user
        return f"Can't write {name or 'the timetable'}: {getattr(error, 'strerror', None) or error}."
    return one_line(f"The {'proposed ' * bool(plan['proposed'])}timetable is in {path}")
