"""The time to read or preview a line, and of a whole turn or question that does not call the planner."""

from statistics import median, quantiles
from time import perf_counter
from timeit import repeat
from unittest.mock import patch

from domain.planner.budget import Budget
from nlu import read
from trains import Conversation

ROUNDS = 20
TWENTY_WORDS = "okay so send engine two down to Corning with a couple of boxcars and then fill them both with oranges"
QUESTIONS = {"ynq", "whq", "check"}
LINES = [
    "hello",
    "where are the boxcars?",
    "how long is it from Avon to Elmira",
    "and to Bath?",
    "okay so um send engine two to to Cornign with a couple of boxcars",
    "fill them with oranges and take them to Bath how long does that take",
    "E1 goes to Dansville, picks up three boxcars, comes back to Avon and loads bananas",
    "no, two boxcars",
    "e3 -> corning",
    "pick up a tanker there",
    "where is E2 at 4 AM?",
    "what is E1 carrying?",
    "swap E2 and E3",
    "undo",
    "send E1 to Gotham",
    "Bath",
    "tell me a joke",
    "an engine can pull three loaded cars, right?",
    "we need two boxcars of oranges in Bath and two boxcars of bananas in Corning",
    "what is left to do?",
    "summarise the plan",
    "which city has the most boxcars?",
    "is Bath or Avon nearer to Corning?",
    "how long does E2 stand still?",
    "show me the timetable",
    "thanks",
]


def timed() -> list[tuple[float, bool]]:
    """Each turn's milliseconds, and whether it was only a question."""
    conversation, times = Conversation(), []
    for line in LINES:
        # Every call of the planner starts by making a budget.
        with patch.object(Budget, "__init__", autospec=True, side_effect=Budget.__init__) as planned:
            start = perf_counter()
            turn = conversation.say(line)
            elapsed = perf_counter() - start
        if not planned.called:
            core = {act["kind"] for act in turn.acts["user"] if act["level"] == "core"}
            times.append((1000 * elapsed, bool(core) and core <= QUESTIONS))
    return times


def show(what: str, times: list[float], target: int) -> None:
    worst = quantiles(times, n=20)[-1]
    print(f"{len(times)} {what}: median {median(times):.1f} ms, 95th percentile {worst:.1f} ms (target {target} ms)")


def main() -> None:
    timed()  # loads the pipeline and the dictionary
    world = Conversation().world
    # Each line differs, so that no cache serves it whole.
    lines = (TWENTY_WORDS.replace("a couple of", f"another {count} empty") for count in range(2, 202))
    readings = repeat(lambda: read(next(lines), world), number=1, repeat=200)
    show("readings of 20 words", [1000 * time for time in readings], 3)
    planned = Conversation()
    planned.say("/do deliver cars=2 oranges to=Bath by=8am | do plan")
    begun = [line[:end] for line in LINES for end in range(1, len(line) + 1)]
    keys = iter(begun)
    previews = repeat(lambda: planned.preview(next(keys)), number=1, repeat=len(begun))
    show("previews, one at each key", [1000 * time for time in previews], 30)
    turns = [turn for _ in range(ROUNDS) for turn in timed()]
    show("turns without the planner", [time for time, _ in turns], 6)
    show("questions among them", [time for time, asked in turns if asked], 6)
