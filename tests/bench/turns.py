"""The time of a whole turn, from the typed line to the reply, for turns that do not call the planner."""

from statistics import median, quantiles
from time import perf_counter
from unittest.mock import patch

from domain.planner.solver import Budget
from trains import Conversation

ROUNDS = 20
TARGET_MS = 20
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
    "thanks",
]


def timed() -> list[float]:
    conversation, times = Conversation(), []
    for line in LINES:
        # Every call of the planner starts by making a budget.
        with patch.object(Budget, "__init__", autospec=True, side_effect=Budget.__init__) as planned:
            start = perf_counter()
            conversation.say(line)
            elapsed = perf_counter() - start
        if not planned.called:
            times.append(1000 * elapsed)
    return times


def main() -> None:
    timed()  # loads the pipeline and the dictionary
    times = [time for _ in range(ROUNDS) for time in timed()]
    print(f"{len(times)} turns without the planner, of {ROUNDS * len(LINES)}")
    print(f"median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms (target {TARGET_MS} ms)")
