"""A dispatched plan runs: the clock, delays, breakdowns and their repairs."""

import pytest

from tests.freight.talk import BOTH, ORANGES, SENT, case, held, last, table

TO_AVON = "/do deliver cars=2 oranges to=Avon"
RUNNING = f"{TO_AVON} | do dispatch"  # E2 loads at Corning from 2 to 3, passes Dansville at 4, and arrives at 7
CLOSURE = "/tell out from=Corning to=Dansville"

test_the_clock = table(
    case(f"{SENT} /do clock time=4am", "loaded at Corning", "on its way to Bath", now=4, delivered=[False]),
    case(f"{SENT} /tell clock time=4am", now=4, finish=5),
    case(f"{SENT} /do clock hours=90 minutes /do clock hours=1", now=2.5),
    case(f"{SENT} /do clock", "Everything is delivered", now=5, delivered=[True]),
    case(f"{SENT} /do clock /do clock", "run to its end", same=True),
    case(f"{SENT} /tell clock time=4am /tell clock time=3am today", "already 4 AM", same=True),
    case(f"{ORANGES} /do clock time=3am", "no dispatched plan", same=True),
    case(f"{ORANGES} /tell clock time=3am /do dispatch", leaves=[3, 6], finish=8),
    case("/tell clock time=9am /do go engine=E1 to=Bath", leaves=[9]),
    case(f"{ORANGES} | do plan /tell clock time=1am /say yes", finish=6),
)

test_questions_in_mid_run_are_about_the_present = table(
    case(f"{RUNNING} /do clock time=5am /when clock", "5 AM"),
    case(f"{RUNNING} /do clock time=5am /where be cars=oranges", "between Dansville and Avon"),
    case(f"{RUNNING} /do clock time=5am /whether delivered cars=oranges", opens="No"),
    case(f"{RUNNING} /do clock time=7am /whether delivered cars=oranges", opens="Yes"),
    same=True,
)

test_delays = table(
    case(f"{RUNNING} /do clock time=1am /tell late engine=E2 hours=2", "9 AM", finish=9),
    case(
        f"{RUNNING} /tell late engine=E2 hours=2 time=1am /whether dispatch",
        "The crews have the earlier plan",
        opens="No",
    ),
    case(f"{RUNNING} /do clock time=5am /tell late engine=E2 hours=20 minutes", "7:20 AM"),
    case(f"{RUNNING} /tell late engine=E2 hours=2 time=5am", now=5, finish=9, leaves=[0, 3, 4]),
    case(f"{RUNNING} /do clock time=1am /tell late engine=E2 at=Dansville hours=1", finish=8, leaves=[0, 3, 5]),
    case(f"{RUNNING} /do clock time=2:30 /tell late cars=oranges hours=1", finish=8, leaves=[0, 4, 5]),
    case(f"{RUNNING} /tell late engine=E2", "How long", same=True),
    case(
        f"{TO_AVON} by=8am | do dispatch /tell late engine=E2 hours=2 time=5am", "can't keep my word", "9 AM", asks=True
    ),
)

test_what_upsets_a_dispatched_plan_gets_a_repair = table(
    case(f"{RUNNING} /do clock time=2am {CLOSURE}", "9 AM", proposed="E2 Elmira Corning Bath Avon", asks=True),
    case(f"{RUNNING} {CLOSURE} time=2am /say yes", now=2, finish=9, dispatched=True),
    case(f"{TO_AVON} by=8am | do dispatch {CLOSURE} time=2am /say yes", goals="2 oranges Avon 9", finish=9),
    case(
        f"{RUNNING} /tell out engine=E2 time=1am /say yes",
        routes="E2 Elmira Corning; E3 Elmira Corning Dansville Avon",
        leaves=[0, 1, 3, 4],
    ),
    case(f"{RUNNING} /tell out engine=E1 time=1am", "still holds", finish=7, asks=False),
    case(f"{RUNNING} /do clock time=1am /do deliver cars=1 juice to=Bath /say yes", complete=True, now=1),
)

test_the_past_is_fixed = table(
    case(
        f"{RUNNING} /do clock time=3:30 /cancel go engine=E2 to=Corning",
        "has begun",
        same=True,
    ),
    case(f"{RUNNING} /do clock /fix deliver cars=3", "already delivered", same=True),
    case(f"{RUNNING} /do clock time=1am /tell out engine=E2 /say undo", now=1, rules="", finish=7),
    case(f"{RUNNING} /do clock time=1am /cancel deliver", routes="E2 Elmira Corning", goals=""),
    case(f"{SENT} /do clock /do deliver cars=3 oranges to=Avon /do dispatch", delivered=[True, False], complete=True),
)


def test_a_late_move_says_how_late():
    steps = last(f"{RUNNING} /tell late engine=E2 hours=2 time=5am").plan["steps"]
    assert [(step.get("late"), step["end"]) for step in steps if step["action"] == "move"] == [
        (None, 2),
        (None, 4),
        (2, 9),
    ]


def test_delivery_discharges_the_commitment_and_a_missed_deadline_drops_it():
    assert last(RUNNING).context["commitments"]
    done = last(f"{RUNNING} /do clock").context
    assert (done["commitments"], done["goals"]) == ([], [])
    assert last(f"{TO_AVON} by=8am | do dispatch {CLOSURE} time=2am").context["commitments"] == []


@pytest.mark.parametrize("seed", range(4))
def test_a_scenario_is_repeatable_and_can_be_seen_through(seed):
    def replies():
        talk, _ = held(f"{BOTH} /fix deliver cars=oranges open=yes /do dispatch", scenario=seed)
        turns = [talk.say("/do clock")]
        while turns[-1].context["goals"] and len(turns) < 10:
            turns.append(talk.say("/say yes" if turns[-1].context["unaccepted"] else "/do clock"))
        assert turns[-1].context["goals"] == []
        return [turn.reply for turn in turns]

    first = replies()
    assert (len(first) > 1, replies()) == (True, first)
