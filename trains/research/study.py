"""Saved conversations as the tidy tables of a study: a row for each turn, or for each conversation."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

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
OUTCOME = ("solved", "finish", "optimum", "over_optimum", "turns", "repairs", "began", "seconds", "solved_turn")


class Mark(NamedTuple):
    """How a conversation did at its task, whatever was said once it was solved."""

    solved: bool | None  # None if no solution is known
    solution: Entry | None  # the turn that dispatched it
    optimum: float | None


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
        said = [entry for entry in entries if entry.turn["user"] is not None]
        solved, solution, optimum = _marked(archive, number, heading, entries)
        finish = (solution or entries[-1]).plan["finish"]
        over = finish - optimum if solution and optimum is not None else None
        effort = (
            len(said),
            sum(repairs(entry.turn) for entry in entries),
            entries[0].at,
            _seconds(entries[0], (said or entries)[-1]),
        )
        yield csv_line(
            (*_setting(number, heading), solved, finish, optimum, over, *effort, solution and solution.number)
        )


def repairs(turn: dict[str, Any]) -> int:
    """Requests for repair by either speaker, and the assistant's checks of a doubtful reading."""
    asked = sum(act["kind"] == "req-repair" for acts in turn["acts"].values() for act in acts)
    return asked + sum(move["kind"] == "req-ack" and move["state"] == "3" for move in turn["units"])


def _setting(number: int, heading: Heading) -> tuple[object, ...]:
    return number, *(getattr(heading, name) for name in SETTING[1:])


def _seconds(first: Entry, last: Entry) -> float:
    return round((datetime.fromisoformat(last.at) - datetime.fromisoformat(first.at)).total_seconds(), 3)


def _marked(archive: Archive, number: int, heading: Heading, entries: list[Entry]) -> Mark:
    sent = [entry for entry in entries if entry.plan["dispatched"] and entry.plan["complete"]]
    if heading.problem:
        return _marked_by_problem(heading.problem, sent)
    # The task is the user's own. Only the last state is kept, so the best is known only while its terms still hold.
    last = entries[-1].plan
    judged = sent[-1].plan if sent else last
    still_held = all(judged[terms] == last[terms] for terms in ("goals", "constraints"))
    solution = next((entry for entry in sent if entry.plan["steps"] == judged["steps"]), None)
    return Mark(solution is not None, solution, _best_for_last_terms(archive, number) if still_held else None)


def _marked_by_problem(name: str, sent: list[Entry]) -> Mark:
    """Of the dispatched plans that solve the problem, the one that finishes first counts."""
    from domain.planner import complete
    from trains.problems import problem
    from trains.research.simulation.judge import Result, dispatched, judge

    task = problem(name)
    if not (best := complete(task.world, task.plan)):
        return Mark(None, None, None)
    plans = (next(turns) for _, turns in groupby(sent, lambda entry: entry.plan["steps"]))
    solutions = [e for e in plans if judge(task.world, task.plan, dispatched(e.plan), False) is Result.MET]
    fastest = min(solutions, key=lambda entry: entry.plan["finish"], default=None)
    return Mark(bool(solutions), fastest, float(best.finish))


def _best_for_last_terms(archive: Archive, number: int) -> float | None:
    from domain.planner import complete
    from trains.store.codec import DamagedState, NewerState, decode

    try:
        state = decode(archive.parts(number)).agent.task.state
    except (NewerState, DamagedState):  # the turns can outlive the state
        return None
    terms = state.plan.bare
    best = complete(state.world, terms) if terms.has_definite_goal else None
    return float(best.finish) if best else None


STUDIES = {"turns": turns, "conversations": outcomes}
