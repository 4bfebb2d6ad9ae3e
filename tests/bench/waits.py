"""Everything that a user waits for, from the line to the reply: through `Conversation`, and through `trains chat`."""

import os
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import geometric_mean
from time import perf_counter, thread_time
from unittest.mock import patch

from domain.world.dump import dump_world
from tests.bench.planner import ACCEPTANCE, given_cases, random_cases, spread
from tests.planner.railways import random_goals, random_world
from trains import Conversation

BASELINE_SECONDS = 20  # for each horizon
FIRST_SEED, WORLDS = 9000, 12  # nothing was tuned on these
SIZES = {5: 2, 20: 5}  # cities, and engines
# Each is a topic and its line. They run in this order, on two orders.
SESSION = (
    ("the orders", "/{orders}"),
    ("the plan", "/do plan"),
    ("look-ups", "/when deliver cars={cargo}"),
    ("look-ups", "/which go engine=? cars={cargo}"),
    ("look-ups", "/where be engine=E1 time=3am"),
    ("look-ups", "/how deliver cars={cargo}"),
    ("look-ups", "/whether use engine=E2"),
    ("look-ups", "/how-long due"),
    ("look-ups", "/what timetable"),
    ("why", "/why plan"),
    ("why", "/why-not use engine=E2"),
    ("can it be faster", "/can faster"),
    ("what-ifs", "/if dont use engine=E1 | when plan"),
    ("what-ifs", "/can deliver cars={cargo} more=1 car"),
    ("undo and the like", "/say forget"),
    ("the earliest, the most", "/when deliver cars={cargo} least=yes"),
    ("the earliest, the most", "/how-many deliver cars={cargo} to={city} by=11pm most=yes"),
    ("how late", "/when go most=yes"),
    ("a rule, and the new plan", "/tell open engine=E1 start=2am until=8pm"),
    ("a rule, and the new plan", "/do limit cars=2"),
    ("a rule, and the new plan", "/tell out at={city} start=3am until=6am daily=yes"),
    ("a rule, and the new plan", "/dont load cars={cargo} until=4am"),
    ("a rule, and the new plan", "/do end engine=E2 to=home"),
    ("clashes", "/fix deliver cars={cargo} by=2am"),
    ("clashes", "/why plan"),
    ("undo and the like", "/say undo"),
    ("undo and the like", "/do dispatch"),
    ("repairs in mid-run", "/tell clock time=3am | tell late engine=E1 hours=2"),
    ("repairs in mid-run", "/tell out engine=E2"),
)


def main():
    Conversation().say("Ship a boxcar of oranges to Bath. Plan it.")  # loads the reader and the solver
    exchanges()
    for size, engines in SIZES.items():
        for front_end in (in_process, piped):
            waits = defaultdict(list)
            for seed in range(FIRST_SEED, FIRST_SEED + WORLDS):
                world = random_world(random := Random(seed), size, engines)
                goals = random_goals(random, world, 2, 3)
                orders = " | ".join(f"do deliver cars={g.count} {g.cargo} to={g.to}" for g in goals)
                with front_end(world, waits) as say:
                    for topic, line in SESSION:
                        waits[topic].append(
                            timed(say, line.format(orders=orders, cargo=goals[0].cargo, city=goals[0].to))
                        )
            report(f"{size} cities, {front_end.__name__.replace('_', ' ')}", waits)


def report(title, waits):
    for topic, seconds in (waits | {"all": [time for times in waits.values() for time in times]}).items():
        print(f"{title}, {topic}: {spread(seconds)}", flush=True)


def timed(function, *arguments):
    start = perf_counter()
    function(*arguments)
    return perf_counter() - start


@contextmanager
def in_process(world, waits):
    yield Conversation(world).say


@contextmanager
def piped(world, waits):
    """With saving, as by default; and then the conversation is resumed, and exported."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, TRAINS_HOME=folder):
        (path := Path(folder, "world.toml")).write_text(dump_world(world))
        trains = Path(sys.executable).with_name("trains")
        command = [trains, "chat", "--json"]
        with subprocess.Popen(
            [*command, "--world", path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        ) as chat:
            chat.stdout.readline()
            yield lambda line: (print(line, file=chat.stdin), chat.stdout.readline())
        for topic, arguments in (
            ("resuming", [*command, "--resume"]),
            ("an export", [trains, "log", "export"]),
        ):
            waits[topic].append(
                timed(lambda a: subprocess.run(a, input="", capture_output=True, check=True), arguments)
            )


def exchanges():
    """The order in English, "Plan it for me" and "Yes", in a new conversation, against the baseline's search alone."""
    if not (ACCEPTANCE / "baseline.py").exists():
        print("There is no ../shared/acceptance, so the baseline is left out.")
        return
    sys.path.append(str(ACCEPTANCE))
    fastest = import_module("baseline").fastest
    sets = {f"{n} cities, random": list(random_cases(n, engines, 2, k)) for n, engines, k in ((8, 3, 30), (20, 5, 10))}
    sets |= {f"{n} cities, the baseline's": [c for c in given_cases() if len(c[0].cities) == n] for n in (8, 20)}
    for title, cases in sets.items():
        ratios, same = [], 0
        for world, plan in cases:
            goals = [{"cargo": goal.cargo, "count": goal.count, "to": goal.to} for goal in plan.goals]
            order = " and ".join("{count} cars of {cargo} to {to}".format(**goal) for goal in goals)
            start, talk = thread_time(), Conversation(world)
            finish = [talk.say(line) for line in (f"Ship {order}.", "Plan it for me.", "Yes.")][-1].plan["finish"]
            middle = thread_time()
            with suppress(TimeoutError):  # such a case is left out
                same += finish == fastest(tomllib.loads(dump_world(world)), goals, 96, BASELINE_SECONDS)[0]
                ratios.append((thread_time() - middle) / (middle - start))
        print(f"{title}: same finish on {same} of {len(ratios)}; {geometric_mean(ratios):.1f} times as fast", end="")
        print(f" (geometric mean), and {min(ratios):.1f} at the least", flush=True)
