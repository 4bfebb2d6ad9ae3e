"""Dictated steps, and changes to them."""

from tests.freight.talk import DICTATED, ORANGES, PROVENCE, TIMBERLINE, case, last, table

TO_BATH = "/do go engine=E1 to=Bath"
TWO_CARS = "/do go engine=E2 cars=2 boxcars to=Corning"
FETCH = "/do go engine=E1 to=Dansville | do pickup cars=2 boxcars"
TOUR = "/do go engine=E2 to=Bath /do go to=Avon /do go to=Dansville"

test_journeys = table(
    case(TO_BATH, "4 AM", routes="E1 Avon Bath"),
    case(f"{TO_BATH} /do go engine=it to=Corning", routes="E1 Avon Bath Corning"),
    case(f"{TO_BATH} /do go back=yes", routes="E1 Avon Bath Avon"),
    case(f"{TO_BATH} /do go to=Corning /do go to=home", routes="E1 Avon Bath Corning Dansville Avon"),
    case(
        "/do go engine=E2 to=Corning /do go engine=E3 to=there",
        routes="E2 Elmira Corning; E3 Elmira Corning",
        leaves=[0, 1],
    ),
    case("/do go engine=the engine at Avon to=Bath", routes="E1 Avon Bath"),
    case("/do go from=Avon to=Bath", routes="E1 Avon Bath"),
    case("/do go engine=E1 to=the juice factory", routes="E1 Avon Dansville Corning Elmira"),
    case("/do go engine=E1 to=Corning via=Bath", routes="E1 Avon Bath Corning"),
    case("/do go engine=E1 to=Corning not=Dansville", routes="E1 Avon Bath Corning"),
    case("/do go engine=all engines not=E1 to=Corning", routes="E2 Elmira Corning; E3 Elmira Corning"),
    case("/do go engine=E1 and E2 to=Bath and Corning", routes="E1 Avon Bath; E2 Elmira Corning"),
    case("/do use engine=E3 /do go to=Corning", routes="E3 Elmira Corning"),
    case(f"{TWO_CARS} /do go to=Bath light=yes", work="couple 2 Elmira; uncouple 2 Corning"),
    case(
        "/do go engine=van gogh to=aigues mortes /do go back=yes",
        routes="Van Gogh Nîmes Aigues-Mortes Nîmes",
        options=PROVENCE,
    ),
)

test_times_of_steps = table(
    case(f"{TO_BATH} start=1am", leaves=[1]),
    case(f"{TO_BATH} start=1am /fix go more=1 hour", leaves=[2]),
    case(f"{TO_BATH} time=7am", "7 AM", leaves=[3]),
    case(f"{TO_BATH} earliest=6am", leaves=[2]),
    case(f"{TO_BATH} by=3am", "after 3 AM", "4 AM"),
    case(f"{TO_BATH} hours=5", "4 hours, not 5"),
    case(f"{TO_BATH} /do wait until=6am /do go to=Corning", leaves=[0, 6]),
    case(f"{TO_BATH} /do wait hours=90 minutes /do go to=Corning", leaves=[0, 5.5]),
    case(f"{TO_BATH} /do wait", "Until when", same=True),
    case(f"{TWO_CARS} /do load with=oranges start=4am /do go to=Bath", leaves=[0, 5]),
    case(f"{TO_BATH} /do go engine=E2 to=Corning after=E1", leaves=[0, 4]),
    case("/do go engine=E2 to=Corning /do go engine=E3 to=Corning", "the track is in use"),
)

test_work_on_cars = table(
    case(FETCH, work="couple 2 Dansville"),
    case(f"{TO_BATH} | do pickup cars=both boxcars", work="couple 2 Bath"),
    case(f"{FETCH} /do pickup cars=the rest", work="couple 2 Dansville; couple 1 Dansville"),
    case(
        "/do go engine=E1 to=Corning /do pickup cars=2 boxcars at=Dansville",
        work="couple 2 Dansville",
        routes="E1 Avon Dansville Corning",
    ),
    case(f"{TWO_CARS} /do load cars=them with=oranges", work="couple 2 Elmira; load 2 Corning"),
    case(f"{TWO_CARS} /do load cars=one of them with=oranges", work="couple 2 Elmira; load 1 Corning"),
    case(f"{TWO_CARS} /do drop cars=1 at=there", work="couple 2 Elmira; uncouple 1 Corning"),
    case(f"{DICTATED} /do unload", work="couple 1 Elmira; load 1 Corning; unload 1 Bath"),
    case(
        f"{TWO_CARS} /do load with=oranges /do pickup cars=2 tankers /do go to=Elmira /do make cars=juice",
        work="couple 2 Elmira; load 2 Corning; couple 2 Corning; make 2 Elmira",
    ),
    case(
        "/do go engine=Bear cars=2 flatcars to=Tamarack /do load with=wood",
        work="couple 2 Larkspur; load 2 Tamarack",
        options=TIMBERLINE,
    ),
)

test_a_delivery_of_a_dictated_train_is_its_journey = table(
    case(f"{TWO_CARS} /do load with=oranges /do deliver cars=them to=Bath", routes="E2 Elmira Corning Bath", goals=""),
    case(f"{TWO_CARS} /do load with=oranges /do deliver cars=them to=Bath by=8am", goals="2 oranges Bath 8", finish=5),
    case(
        f"{TWO_CARS} /do load with=oranges /do deliver cars=1 juice to=Bath",
        routes="E2 Elmira Corning",
        goals="1 juice Bath",
    ),
    case(DICTATED, "completes the plan", "5 AM", finish=5, dispatched=False),
    case(f"{DICTATED} /say yes", dispatched=True),
)

test_steps_are_revised = table(
    case(f"{TO_BATH} /fix go to=Corning old=Bath", stops="E1 Corning"),
    case(
        f"{TO_BATH} /do go engine=E2 to=Corning /fix go engine=E1 to=Dansville",
        routes="E1 Avon Dansville; E2 Elmira Corning",
    ),
    case("/do go engine=E2 to=Corning /do assign engine=E3 old=E2", routes="E3 Elmira Corning"),
    case("/do go engine=E2 and E3 to=Corning and Bath /do swap engine=E2 and E3", stops="E2 Bath; E3 Corning"),
    case(
        f"{DICTATED} /do assign engine=E3 old=E2 at=Corning",
        routes="E2 Elmira Corning; E3 Elmira Corning Bath",
        finish=5,
    ),
    case(f"{DICTATED} /cancel use engine=E2", routes="", goals="1 oranges Bath 12"),
    case(f"{DICTATED} /fix deliver cars=2", goals="2 oranges Bath 12"),
    case(f"{TOUR} /do go to=Corning before=Avon", stops="E2 Bath Corning Avon Dansville"),
    case(f"{TOUR} /do go to=Corning after=Bath", stops="E2 Bath Corning Avon Dansville"),
    case(f"{TOUR} /do go to=Corning first=yes", stops="E2 Corning Bath Avon Dansville"),
    case(f"{TOUR} /do sequence to=Dansville before=Bath", stops="E2 Dansville Bath Avon"),
    case(f"{TOUR} /do sequence to=Bath last=yes", stops="E2 Avon Dansville Bath"),
    case(f"{TOUR} /do sequence", stops="E2 Bath Dansville Avon"),
    case(f"{TOUR} /cancel any ref=the last stop", stops="E2 Bath Avon"),
    case(f"{FETCH} /do go to=Bath /cancel go to=Dansville", "no longer", stops="E1 Bath", work=""),
    case(f"{FETCH} /do go to=Corning | do load with=oranges /cancel go to=Dansville", "can't load", stops="E1 Corning"),
    case(
        f"{FETCH} /do go to=Corning | do load with=oranges /fix pickup cars=3",
        work="couple 3 Dansville; load 3 Corning",
    ),
)

test_a_step_that_cannot_be_done_changes_nothing = table(
    case("/do pickup engine=E1 cars=1 tanker at=Avon", "no tankers", "Corning"),
    case("/do go engine=E1 to=Bath /do pickup cars=3 boxcars at=Bath", "only two"),
    case(f"{TWO_CARS} /do load with=bananas at=Corning", "no warehouse", "Avon"),
    case("/do go engine=E2 from=Avon to=Bath", "Elmira"),
    case("/do unload engine=E1", "nothing to unload"),
    case("/dont use engine=E1 /do go to=Bath", "Which engine", "E2 or E3"),
    case(f"{TO_BATH} {TO_BATH}", "already"),
    same=True,
)

test_a_change_that_is_refused_stops_those_after_it = table(
    case(
        f"{ORANGES} | do pickup engine=E1 cars=1 tanker at=Avon | do go engine=E2 to=Corning",
        "left out",
        goals="1 oranges Bath 12",
        routes="",
    ),
)


def test_a_stop_keeps_its_id():
    before, after = (last(TOUR + more).plan["stops"]["E2"] for more in ("", " /do sequence to=Bath last=yes"))
    assert [stop["id"] for stop in after] == [stop["id"] for stop in (*before[1:], before[0])]
