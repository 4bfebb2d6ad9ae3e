"""One case for each kind of fault that was found in live use, with models playing the users."""

from tests.freight.talk import BANANAS, BOTH, DICTATED, ORANGES, PLANNED, PROVENCE, SENT, TIMBERLINE, case, table

SPLIT = "/do deliver cars=1 oranges to=Bath by=5pm | do deliver cars=2 oranges to=Bath by=10am"
EMPTIES = "/do deliver cars=2 empty tankers to=Avon by=8am /do deliver cars=1 oranges to=Bath by=6am"
ASKED = "/do deliver cars=oranges to=Bath"
QUOTE = "/can deliver cars=2 oranges to=Bath by=8am"
MOST = "/how-many deliver cars=oranges to=Bath by=7am most=yes"
ROUND = "/do go engine=E1 to=Bath | do pickup cars=1 boxcar /do go to=Avon"
TOUR = "/do go engine=E1 to=Dansville /do go to=Corning /do go to=Elmira"
FETCHED = "/do go engine=E2 cars=2 boxcars to=Corning | do load with=oranges"

test_values = table(
    case("/do deliver cars=half a dozen oranges to=Bath", goals="6 oranges Bath"),
    case("/do deliver cars=a juice to=Bath", goals="1 juice Bath"),
    case("/do deliver cars=bananas, two cars to=Corning", goals="2 bananas Corning"),
    case("/do deliver cars=2 empty gons to=Arles", goals="2 gondola Arles", options=PROVENCE),
    case("/do deliver cars=3 empty boxcars to=Avon /fix deliver cars=2 MTs", goals="2 boxcar Avon"),
    case(
        "/do deliver cars=the greatest possible number of boxcars of oranges to=Bath by=7am", goals="max oranges Bath 7"
    ),
    case("/do deliver cars=1 oranges to=Bath by=lunchtime", goals="1 oranges Bath 12"),
    case("/do deliver cars=1 oranges to=Bath start=20:00 by=06:00 tomorrow", goals="1 oranges Bath 30"),
    case("/tell clock time=twelve o'clock midnight", now=0),
    case("/do only engine=2 units", rules="at most two engines may run"),
    case("/do only engine=2", rules="at most two engines may run"),
    case("/do end to=their depots by=1800", "where it started"),
    case("/where be at=Bath /do end engine=all engines to=their original positions", "where it started"),
    case("/tell out cars=pulp mill until=7am", rules="pulp isn't made at Sawyer until 7 AM", options=TIMBERLINE),
)

test_orders = table(
    case(f"{ORANGES} unloaded=yes /fix deliver by=1pm", unload_by=[13]),
    case("/do deliver cars=1 oranges to=Bath by=5am /fix deliver unloaded=yes", "can't", unload_by=[5]),
    case("/do deliver cars=2 oranges to=Bath by=9am unloaded=yes /do deliver cars=1 of them by=7am", unload_by=[9, 7]),
    case(f"{ORANGES} unloaded=yes | do plan", "6 hours to spare"),
    case("/do deliver cars=4 oranges to=Bath /fix deliver less=two fewer", goals="2 oranges Bath"),
    case(f"{ORANGES} earliest=10am /fix deliver earliest=12:00 by=14:00", not_before=[12], goals="1 oranges Bath 14"),
    case("/do deliver cars=1 oranges to=Bath earliest=4pm /fix deliver by=10am", not_before=[None]),
    case("/do deliver cars=1 oranges to=Bath start=8am /fix deliver less=1 hour", start=[7]),
    case(f"{BOTH} /fix deliver cars=the oranges cars=2", goals="2 oranges Bath 12; 1 bananas Corning"),
    case("/do deliver cars=2 oranges to=Bath /fix deliver cars=the one boxcar", goals="1 oranges Bath"),
    case("/do deliver cars=1 juice to=Bath /fix any ref=order 1 cars=3 tankers", goals="3 juice Bath"),
    case(f"{BANANAS} via=Bath /fix deliver by=9pm /do dispatch", finish=13),
    case("/where load cars=bananas /do deliver cars=3 boxcars of them to=Corning", goals="3 bananas Corning"),
    case(
        "/do deliver cars=2 juice to=Corning | do deliver cars=1 oranges to=Elmira",
        goals="2 juice Corning; 1 oranges Elmira",
    ),
    case(f"{FETCHED} | do go to=Bath /do deliver cars=2 oranges to=Bath", finish=5, engines="E2"),
)

test_picking = table(
    case(f"{SPLIT} /fix deliver ref=the 1700 lot by=2000", goals="1 oranges Bath 20; 2 oranges Bath 10"),
    case(f"{SPLIT} /fix deliver ref=the later order cars=3", goals="3 oranges Bath 17; 2 oranges Bath 10"),
    case(f"{SPLIT} /fix deliver ref=the afternoon one to=Avon", "Which one", same=True),
    case(
        f"{SPLIT} /fix deliver ref=order 2 by=11am /fix deliver ref=the other one cars=3",
        goals="3 oranges Bath 17; 2 oranges Bath 11",
    ),
    case(f"{SPLIT} /which due ref=the two orders least=yes", "5 hours to spare", lacks="12 hours"),
    case(f"{EMPTIES} /fix deliver cars=the empties by=9am", goals="2 tanker Avon 9; 1 oranges Bath 6"),
    case(f"{EMPTIES} /cancel deliver cars=the empties", goals="1 oranges Bath 6"),
    case("/do deliver cars=2 empty boxcars to=Avon /fix deliver cars=oranges start=9am", "no such order", same=True),
    case(f"{BOTH} /do deliver cars=1 juice to=Avon /cancel deliver ref=the middle one", "Which one", same=True),
    case("/do deliver cars=1 oranges to=Bath by=5am /fix deliver by=6 old=5", goals="1 oranges Bath 6"),
)

test_fragments_and_answers = table(
    case(f"{ASKED} /again cars=the one boxcar", goals="1 oranges Bath"),
    case(f"{ASKED} /dont use engine=E3 /again cars=the two", goals="2 oranges Bath"),
    case(f"{BANANAS} {ASKED} /again cars=a couple of boxcars", goals="1 bananas Corning; 2 oranges Bath"),
    case("/do deliver cars=2 empties to=Corning /again cars=boxcars", goals="2 boxcar Corning"),
    case(
        f"{ORANGES} /again cars=3 /again by=1300 old=1200 /again to=Avon also=yes",
        goals="3 oranges Bath 13; 3 oranges Avon 13",
    ),
    case(f"{ASKED} /again cars=2 /again cars=1 bananas to=Corning also=yes", goals="2 oranges Bath; 1 bananas Corning"),
    case("/when deliver cars=3 oranges to=Bath least=yes /why plan /again cars=1", goals=""),
    case(f"{QUOTE} /again by=teatime on Mars /again cars=3", same=True, understood="full"),
    case(f"{PLANNED} /say insist", dispatched=False),
)

test_rules = table(
    case("/tell out at=Bath until=10am /fix out start=10am", rules="Bath is closed from 10 AM"),
    case("/tell open at=Arles start=7am until=11am /fix open start=6", "6 AM until 11 AM", options=PROVENCE),
    case("/do only engine=E1 and E2 /do only engine=E3 also=yes", rules="only E1, E2 and E3 may run"),
    case("/do only engine=1 engine /fix only more=1 engine", rules="at most two engines may run"),
    case(f"{ORANGES} /do end to=home /cancel end engine=E2 /do dispatch", routes="E2 Elmira Corning Bath"),
    case(f"{ORANGES} /do assign engine=E3", rules="only E3 carries the oranges"),
    case(f"{ORANGES} /do assign engine=E3 cars=them /cancel assign", rules=""),
    case(f"{ORANGES} /do assign engine=E1 old=E2 /do plan", "with E1"),
    case(f"{BOTH} /cancel deliver cars=bananas | do keep cars=oranges", "still have", goals="1 oranges Bath 12"),
    case("/dont make until=7am /allow make cars=juice", lacks="Nothing ruled that out"),
    case("/do end to=Bath /whether end engine=E1 to=Bath", opens="Yes"),
    case("/do limit cars=1 /whether limit cars=1 loaded boxcar", opens="Yes"),
    case(f"{BOTH} /do sequence cars=bananas before=oranges /whether sequence cars=oranges before=bananas", opens="No"),
)

test_steps = table(
    case(f"{ROUND} /fix go to=Dansville old=Bath", stops="E1 Dansville Avon"),
    case(f"{ROUND} /fix go engine=E1 start=1am", leaves=[1, 5]),
    case(f"{ROUND} /fix go from=Avon start=1am", leaves=[1, 5]),
    case(f"{ROUND} /fix go via=Corning", routes="E1 Avon Bath Corning Dansville Avon"),
    case("/do go engine=E1 to=Bath start=7am /do go to=Corning /fix go old=7 start=7:30", leaves=[7.5, 11.5]),
    case("/do go engine=E1 to=Bath start=1am /fix go start=midnight", leaves=[0]),
    case("/do go engine=E1 to=Bath /do go engine=E1 to=Bath start=2am", leaves=[2]),
    case("/do go engine=Mistral to=Nîmes start=7am /fix go start=6 old=7", leaves=[6], options=PROVENCE),
    case(f"{TOUR} /cancel go to=Corning", stops="E1 Dansville Elmira"),
    case(f"{ROUND} /do wait at=Bath hours=2 /fix wait less=1 hour", "5 AM", leaves=[0, 5]),
    case(
        f"{FETCHED} /do go engine=E1 cars=the oranges to=Avon",
        routes="E1 Avon Dansville Corning Dansville Avon; E2 Elmira Corning",
    ),
    case(f"{PLANNED} /do go engine=E2 via=Dansville", lacks="no longer", goals="1 oranges Bath 12"),
)

test_quotes_and_suppositions = table(
    case(f"{MOST} /again by=9am /do deliver cars=3 oranges to=Bath | do plan", goals="3 oranges Bath"),
    case(
        "/can deliver cars=2 oranges to=Bath by=4am /say chat /do deliver cars=2 oranges to=Bath by=5am | do plan",
        goals="2 oranges Bath 5",
    ),
    case("/can deliver cars=1 juice to=Bath by=9am /why-not deliver cars=it by=9am", "10 AM", lacks="Nothing stands"),
    case(f"{QUOTE} /can deliver by=6am /say adopt", goals="2 oranges Bath 6"),
    case(
        f"{QUOTE} /can deliver cars=1 bananas to=Corning also=yes /say adopt",
        goals="2 oranges Bath 8; 1 bananas Corning",
    ),
    case(f"{QUOTE} /do deliver cars=3 boxcars to=Bath by=noon", goals="3 oranges Bath 12"),
    case("/when deliver cars=2 empty tankers to=Bath least=yes", "4 AM"),
    case(f"{SENT} /can deliver cars=it to=Avon /say adopt", goals="1 oranges Avon 12"),
    case(f"{SENT} /can deliver cars=1 bananas to=Corning /which deliver engine=? cars=bananas", "E1"),
    case(f"{SENT} /can assign engine=E3 /whether go engine=E3 cars=oranges", opens="No"),
    case("/do deliver cars=1 bananas to=Elmira /can deliver cars=oranges to=Elmira by=10am", opens="Yes"),
    case("/do deliver cars=3 oranges to=Bath /how-many deliver cars=oranges to=Bath by=5am most=yes", "two boxcars"),
    case(f"{SENT} /if dont use engine=E2 | what change", "would", "E3"),
    case(f"{SENT} /if tell out engine=E2 /which use engine=?", "E3", lacks="isn't going"),
    case(f"{SENT} /if dont use engine=E2 | when plan /again engine=E3 also=yes", "7 AM"),
    case(f"{SENT} /if do end to=home | how-long plan", "9 AM"),
    case(f"{PLANNED} /if dont use engine=E2 /say forget /say yes", dispatched=True, engines="E2"),
)

test_questions = table(
    case(f"{SENT} /do clock time=1am /where be engine=all engines", "between Elmira and Corning", lacks="E2 and E3"),
    case(f"{ROUND} /do go engine=E2 to=Corning /how-long go", "2 hours", lacks="E1"),
    case(f"{DICTATED} /do unload /when unload most=yes", "6 AM"),
    case(f"{ROUND} /can go engine=E1 to=Bath by=noon", opens="Yes"),
    case("/do go engine=E2 to=Corning | do pickup cars=1 tanker /what pull", "a tanker"),
    case("/what pull engine=E1", "three loaded cars"),
    case(f"{ORANGES} start=5am | do plan /why wait engine=the engine", "5 AM", lacks="E3"),
    case(f"{ORANGES} /dont use engine=E2 /which go engine=? cars=them", "E3"),
    case(f"{PLANNED} /can fastest", "5 AM", opens="No"),
    case("/do deliver cars=2 empty boxcars to=Avon | do plan /whether deliver to=Avon", opens="Yes"),
    case(f"{BOTH} /cancel deliver cars=bananas /do dispatch /whether change cars=bananas", opens="Yes"),
    case(f"{SENT} /do clock time=1am /what delivered", "Nothing has been delivered"),
    case(f"{SENT} /tell late engine=E2 hours=1 time=4am | what change", "6 AM", lacks="Nothing has changed"),
    case(f"{SENT} /tell out engine=E2 time=1am /which go engine=? cars=oranges", "E3"),
    case(f"{ORANGES} /cancel plan | do deliver cars=1 juice to=Bath | whether plan", "clean sheet", opens="Yes"),
)

test_plans = table(
    case(f"{PLANNED} /say another /which plan ref=the two plans", "5 AM", "7 AM"),
    case(f"{PLANNED} /do only engine=E1 /which plan than=the previous plan", "5 AM", "7 AM"),
    case(f"{PLANNED} /dont use engine=E2 /say restore ref=the first plan /dont dispatch /do dispatch", engines="E2"),
    case(f"{BOTH} /say undo count=both", goals=""),
    case(f"{BOTH} /say undo count=2 /say redo count=both", goals="1 oranges Bath 12; 1 bananas Corning"),
    case(f"{BOTH} /say undo", "bananas"),
    case(f"{BOTH} /do plan /do keep cars=oranges /say yes", arrives=[5, 11]),
)

test_what_is_left_unsaid_is_found_in_the_talk = table(
    case(
        "/tell open at=Bath start=7 daily=yes",
        "7 AM",
    ),
    case(
        f"{ORANGES} /dont use engine=E1 /dont use engine=E2 /what rules /cancel any ref=the first one",
        rules="E2 doesn't run",
        goals="1 oranges Bath 12",
    ),
    case(
        "/tell out from=Corning to=Dansville start=5am /tell out from=Avon to=Bath until=3am "
        "/whether out from=Corning to=Dansville /fix out start=3am",
        "Corning and Dansville is closed from 3 AM",
    ),
    case(
        f"{ASKED} /again cars=the one",
        goals="1 oranges Bath",
    ),
    case(
        "/tell open engine=E1 until=9am | tell open engine=E2 until=9am /do only engine=those two",
        rules="E1 runs only until 9 AM; E2 runs only until 9 AM; only E1 and E2 may run",
    ),
    case(
        f"{TOUR} /do go to=Bath before=Elmira /cancel go ref=the final leg",
        stops="E1 Dansville Corning Bath",
    ),
    case(
        f"{TOUR} /do wait at=Corning hours=1 /do go to=Bath",
        stops="E1 Dansville Corning Elmira Bath",
    ),
    case(
        "/do go engine=E2 cars=1 boxcar to=Corning | do wait until=4am | do load with=oranges",
        "by 5 AM",
    ),
    case(
        "/do go engine=E2 to=Corning | do load with=oranges /fix load cars=2",
        work="couple 2 Elmira; load 2 Corning",
    ),
    case(
        f"{FETCHED} /do assign engine=E3 at=Corning /do go to=Bath",
        routes="E2 Elmira Corning; E3 Elmira Corning Bath",
    ),
    case("/how deliver cars=1 oranges to=Bath least=yes", "Corning", "5 AM"),
    case(
        "/do go engine=E1 to=Bath /where be time=2am",
        "E1 is between",
        lacks="tankers",
    ),
)

test_a_reply_gives_the_whole_of_what_happened = table(
    case(
        "/do deliver cars=3 oranges to=Bath /fix deliver cars=2 of them to=Avon", goals="1 oranges Bath; 2 oranges Avon"
    ),
    case(f"{SENT} /do clock time=1am /tell out engine=E2", "E2 runs on to Corning"),
    case(f"{SENT} /what stock time=4am", "On the way to Bath  E2 and a boxcar of oranges"),
    case(f"{SENT} /say undo /say yes", dispatched=True, finish=5),
    case(f"{PLANNED} /do assign engine=E1 /say undo", proposed="E2 Elmira Corning Bath"),
    case(f"{PLANNED} /do use engine=E1", proposed="E1 Avon Dansville Corning Bath"),
    case(f"{PLANNED} /fix deliver via=Dansville /say yes", engines="E2", finish=7),
    case(f"{PLANNED} /dont use engine=E2 and E3 /what change", "Bath at 7 AM", lacks="would"),
    case("/do deliver cars=3 oranges to=Bath /do assign engine=E1 cars=2 oranges", "whole order", same=True),
    case("/do end engine=both engines to=home", "Which engine", same=True),
    case("/tell out engine=E1 until=3am | tell out at=Bath /which out engine=?", "E1", lacks="Bath"),
    case("/whether be cars=empty tankers at=Bath", "no empty tankers"),
    case("/whether load hours=?", opens="Yes"),
    case("/whether pickup hours=?", opens="No"),
    case("/whether traction cars=a boxcar", opens="Yes"),
    case("/do go engine=E1 to=Bath /whether clock time=4am", opens="Yes"),
    case(f"{ORANGES} /do go engine=E1 to=Dansville /whether plan hours=3", opens="Yes"),
    case("/if do go engine=E3 to=Bath start=5am /if fix go start=7am | when go engine=E3", "11 AM"),
    case(f"{ORANGES} /when go to=Bath", "5 AM"),
)
