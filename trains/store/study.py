"""Saved conversations as the tidy tables of a study: a row for each turn, or for each conversation."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from trains.store.archive import Archive
from trains.store.rows import Entry, Heading
from trains.text import csv_line

SETTING = ("conversation", "participant", "condition", "world", "problem", "policy")
TURN = (
    "turn",
    "at",
    "seconds",
    "cue",
    "user",
    "reply",
    "understood",
    "user_acts",
    "system_acts",
    "repairs",
    "lines",
    "dispatched",
)
OUTCOME = ("solved", "finish", "optimum", "over_optimum", "turns", "repairs", "began", "seconds")


def turns(archive: Archive, conversations: Iterable[int]) -> Iterator[str]:
    yield csv_line((*SETTING, *TURN))
    for number in conversations:
        setting, before = _setting(number, archive.heading(number)), None
        for entry in archive.entries(number):
            turn = entry.turn
            acts = [" ".join(act["kind"] for act in turn["acts"][who]) for who in ("user", "system")]
            lines = " ".join(str(done["line"]) for done in turn["passes"])
            when = (entry.number, entry.at, before and _seconds(before, entry), entry.cue.kind)
            said = (turn["user"], turn["reply"], turn["understood"], *acts, repairs(turn), lines)
            yield csv_line((*setting, *when, *said, turn["plan"]["dispatched"]))
            before = entry


def outcomes(archive: Archive, conversations: Iterable[int]) -> Iterator[str]:
    yield csv_line((*SETTING, *OUTCOME))
    for number in conversations:
        heading, entries = archive.heading(number), list(archive.entries(number))
        said, plan = [entry for entry in entries if entry.turn["user"] is not None], entries[-1].turn["plan"]
        solved, optimum = _marked(archive, number, heading, plan)
        over = plan["finish"] - optimum if solved and optimum is not None else None
        effort = (
            len(said),
            sum(repairs(entry.turn) for entry in entries),
            entries[0].at,
            _seconds(entries[0], (said or entries)[-1]),
        )
        yield csv_line((*_setting(number, heading), solved, plan["finish"], optimum, over, *effort))


def repairs(turn: dict[str, Any]) -> int:
    """Requests for repair by either speaker, and the assistant's checks of a doubtful reading."""
    asked = sum(act["kind"] == "req-repair" for acts in turn["acts"].values() for act in acts)
    return asked + sum(move["kind"] == "req-ack" and move["state"] == "3" for move in turn["units"])


def _setting(number: int, heading: Heading) -> tuple[object, ...]:
    return number, *(getattr(heading, name) for name in SETTING[1:])


def _seconds(first: Entry, last: Entry) -> float:
    return round((datetime.fromisoformat(last.at) - datetime.fromisoformat(first.at)).total_seconds(), 3)


def _marked(archive: Archive, number: int, heading: Heading, plan: dict[str, Any]) -> tuple[bool | None, float | None]:
    """Whether the task was solved, and its best finish. With no problem set, the task is the user's own last terms."""
    from domain.planner import complete
    from trains.problems import problem
    from trains.research.simulation.judge import Result, dispatched, judge
    from trains.store.codec import NewerState, decode

    if heading.problem:
        task = problem(heading.problem)
        best = complete(task.world, task.plan)
        return (
            (judge(task.world, task.plan, dispatched(plan), False) is Result.MET, best.finish) if best else (None, None)
        )
    best = None
    with suppress(NewerState, ValueError, LookupError, TypeError, AttributeError):  # the turns can outlive the state
        desk = decode(archive.parts(number)).agent.task.desk
        best = complete(desk.world, desk.plan.bare) if any(goal.definite for goal in desk.plan.goals) else None
    return bool(plan["dispatched"] and plan["complete"]), best.finish if best else None


STUDIES = {"turns": turns, "conversations": outcomes}
