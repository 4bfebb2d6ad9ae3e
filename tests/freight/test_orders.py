"""Orders: whole, in pieces, split and corrected."""

from tests.freight.talk import BANANAS, BOTH, ORANGES, PROVENCE, TIMBERLINE, case, table

FOUR = "/do deliver cars=4 oranges to=Bath by=2pm"

test_an_order_adds_no_steps = table(
    case(
        "/do deliver cars=2 oranges to=Bath by=9am", "two boxcars of oranges to Bath by 9 AM", goals="2 oranges Bath 9"
    ),
    case("/do deliver cars=a tanker of OJ to=Avon by=14 hours", goals="1 juice Avon 14"),
    case("/do deliver cars=1 oranges to=Bath and Avon", goals="1 oranges Bath; 1 oranges Avon"),
    case("/do deliver cars=1 oranges cars=2 bananas to=Bath by=3pm", goals="1 oranges Bath 15; 2 bananas Bath 15"),
    case(
        "/do deliver cars=4 juice to=Avon | do deliver cars=2 oranges to=Elmira", goals="4 juice Avon; 2 oranges Elmira"
    ),
    case("/do deliver cars=as many oranges as possible to=Bath by=9am", goals="max oranges Bath 9"),
    case("/do deliver cars=2 empty tankers to=Avon", "two empty tankers", goals="2 tanker Avon"),
    case(
        "/do deliver cars=1 juice to=Bath /do deliver cars=3 oranges to=Elmira",
        goals="1 juice Bath; 3 oranges Elmira",
    ),
    case("/do deliver cars=2 timber to=Juniper", goals="2 logs Juniper", options=TIMBERLINE),
    case("/do deliver cars=2 sea salt to=Saint Remy by=11:45", goals="2 salt Saint-Rémy 11.75", options=PROVENCE),
    case("/do deliver cars=the loaded melons to=Arles", goals="1 melons Arles", options=PROVENCE),
    routes="",
)

test_times = table(
    case("/do deliver cars=1 oranges to=Bath by=8", "8 AM", goals="1 oranges Bath 8"),
    case("/tell clock time=9am /do deliver cars=1 oranges to=Bath by=8", "8 PM", goals="1 oranges Bath 20"),
    case("/do deliver cars=1 oranges to=Bath by=8pm /fix deliver by=7", "7 PM", goals="1 oranges Bath 19"),
    case("/do deliver cars=1 oranges to=Bath by=9am tomorrow", goals="1 oranges Bath 9"),
    case("/tell clock time=1am /do deliver cars=1 oranges to=Bath by=9am tomorrow", goals="1 oranges Bath 33"),
    case(
        "/do deliver cars=1 oranges to=Bath by=9am today | do deliver cars=1 juice to=Avon by=9am tomorrow",
        goals="1 oranges Bath 9; 1 juice Avon 33",
    ),
    case(
        "/tell out engine=E2 and E3 until=0:10 /do deliver cars=1 oranges to=Bath by=5:10 | do dispatch",
        dispatched=True,
    ),
    case("/tell out engine=E2 and E3 until=0:10 /do deliver cars=1 oranges to=Bath by=5:09", "5:10 AM", "can't"),
)

test_the_terms_of_an_order_are_planned_for = table(
    case("/do deliver cars=1 oranges to=Bath earliest=9am | do dispatch", not_before=[9], finish=9),
    case("/do deliver cars=1 oranges to=Bath time=10am | do dispatch", "exactly 10 AM", finish=10),
    case("/do deliver cars=1 oranges to=Bath start=6am | do dispatch", start=[6], finish=9),
    case(
        f"{ORANGES} unloaded=yes | do dispatch", unload_by=[12], work="couple 1 Elmira; load 1 Corning; unload 1 Bath"
    ),
    case(f"{ORANGES} engine=E1 | do dispatch", "reaches Bath at 6 AM with E1"),
    case(f"{ORANGES} not=E2 | do dispatch", routes="E3 Elmira Corning Bath"),
    case(f"{ORANGES} via=Dansville | do dispatch", routes="E2 Elmira Corning Dansville Corning Bath"),
    case("/do deliver cars=1 oranges to=Avon not=Dansville | do dispatch", routes="E2 Elmira Corning Bath Avon"),
    case(
        "/do deliver cars=as many oranges as possible to=Bath by=5am | do dispatch",
        finish=5,
        work="couple 2 Elmira; load 2 Corning",
    ),
    case("/do deliver cars=2 empty tankers to=Bath | do dispatch", work="couple 2 Corning", finish=4),
    case("/do deliver cars=2 empty boxcars from=Dansville to=Corning | do dispatch", work="couple 2 Dansville"),
    case("/do deliver cars=3 empty boxcars to=Bath | do dispatch", work="couple 1 Elmira", finish=4),
    case("/do deliver cars=1 paper to=Portland | do dispatch", finish=12, options=TIMBERLINE),
    dispatched=True,
)

test_what_is_missing_is_asked_for = table(
    case("/do deliver cars=oranges to=Bath", "How many", goals="oranges Bath"),
    case("/do deliver cars=oranges to=Bath /again cars=2", goals="2 oranges Bath"),
    case("/do deliver cars=oranges to=Bath /again cars=3 by=noon", goals="3 oranges Bath 12"),
    case("/do deliver cars=oranges to=Bath /how-many be cars=boxcars at=Elmira /again cars=2", goals="2 oranges Bath"),
    case("/do deliver cars=2 oranges", "Where", goals="2 oranges"),
    case("/do deliver cars=2 oranges /again to=Bath", goals="2 oranges Bath"),
    case("/do deliver to=Bath /again cars=2 juice", goals="2 juice Bath"),
    case("/do deliver cars=1 oranges to=Boston", "Boston", goals="", understood="none"),
    case("/do deliver cars=1 oranges to=Boston /again to=Bath", goals="1 oranges Bath", understood="full"),
)

test_a_second_order_for_one_cargo_and_city = table(
    case(f"{ORANGES} {ORANGES}", "already", same=True),
    case(f"{ORANGES} /do deliver cars=2 oranges to=Bath by=noon", goals="2 oranges Bath 12"),
    case(f"{ORANGES} /do deliver cars=1 oranges to=Bath by=9am", goals="1 oranges Bath 9"),
    case(f"{ORANGES} /do deliver cars=2 oranges to=Bath by=9am", "on top", asks=True, same=True),
    case(f"{ORANGES} /do deliver cars=2 oranges to=Bath by=9am /say yes", goals="1 oranges Bath 12; 2 oranges Bath 9"),
    case(f"{ORANGES} /do deliver cars=2 oranges to=Bath by=9am /say no", goals="2 oranges Bath 9"),
    case(f"{ORANGES} {ORANGES} also=yes", goals="1 oranges Bath 12; 1 oranges Bath 12"),
    case(
        f"{ORANGES} /do deliver cars=2 oranges to=Bath by=6am | do deliver cars=3 oranges to=Bath by=3pm",
        goals="2 oranges Bath 6; 3 oranges Bath 15",
    ),
    case(f"{FOUR} /do deliver cars=2 of them by=5am", goals="2 oranges Bath 14; 2 oranges Bath 5"),
    case(f"{FOUR} /do deliver cars=1 of them to=Avon", goals="3 oranges Bath 14; 1 oranges Avon 14"),
    case(f"{FOUR} /do deliver cars=2 of them by=5am /do dispatch", dispatched=True, finish=7),
)

test_an_order_is_corrected = table(
    case(f"{ORANGES} /fix deliver cars=2", goals="2 oranges Bath 12"),
    case(f"{ORANGES} /fix deliver to=Avon old=Bath", goals="1 oranges Avon 12"),
    case(f"{ORANGES} /fix deliver cars=juice old=oranges", goals="1 juice Bath 12"),
    case(f"{ORANGES} /fix deliver to=Bath cars=2 by=6am", goals="2 oranges Bath 6"),
    case(f"{ORANGES} /fix deliver open=yes", goals="1 oranges Bath"),
    case(f"{ORANGES} /fix deliver more=2 hours", goals="1 oranges Bath 14"),
    case(f"{FOUR} /fix deliver less=1 car", goals="3 oranges Bath 14"),
    case(f"{BOTH} /fix any ref=order 2 more=1 car", goals="1 oranges Bath 12; 2 bananas Corning"),
    case(f"{BOTH} /fix deliver cars=the oranges via=Dansville", rules="the oranges go through Dansville"),
    case(f"{ORANGES} unloaded=yes /cancel unload /do dispatch", work="couple 1 Elmira; load 1 Corning"),
)

test_an_order_is_checked_at_once = table(
    case("/do deliver cars=1 oranges to=Bath by=3am", "can't", "5 AM", lacks="Okay"),
    case("/do deliver cars=1 bananas to=Bath by=6am", "11 AM", "Dansville"),
    case("/do deliver cars=3 oranges to=Bath by=5am", "two boxcars", "7 AM"),
    case(
        "/do deliver cars=1 oranges to=Bath by=5am unloaded=yes",
        "6 AM",
    ),
    case("/do deliver cars=1 oranges to=Bath by=5am /do only engine=E1", "can't"),
    case("/do deliver cars=1 bananas to=Bath by=11am /do go engine=E1 to=Bath", "11 AM"),
    case("/do deliver cars=301 oranges to=Bath", "300"),
    case("/do deliver cars=400 oranges to=Avon by=700 hours", lacks="time for that"),
)

test_an_order_that_makes_no_sense_is_refused = table(
    case("/do deliver cars=2 tankers of oranges to=Bath", "boxcars"),
    case(f"{ORANGES} /fix deliver less=1 car", "at least one"),
    case("/do deliver cars=1 oranges from=Avon to=Bath", "Corning"),
    case(f"{BANANAS} /fix deliver more=2 hours", "no deadline"),
    case(f"{ORANGES} /cancel deliver cars=juice", "no such order"),
    same=True,
)
