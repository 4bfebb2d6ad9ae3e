"""Putting right what was taken amiss, and lines that hold more than they need."""

from domain.world.file import parse_world
from tests.freight.talk import BOTH, DICTATED, ORANGES, PLANNED, SENT, case, table
from trains import Conversation

AT_AVON = "/do deliver cars=1 bananas to=Corning /do go engine=E1 to=Dansville | do pickup cars=1 boxcar /do go to=Avon"
COMPARED = f"{AT_AVON} /do load with=bananas /which go via=Bath via=Dansville least=yes"

test_rules_turned_round = table(
    case("/tell out engine=E1 until=9am /tell open engine=E1 until=9am", rules="E1 runs only until 9 AM"),
    case("/tell open engine=E2 until=6am /dont use engine=E2 until=6am", rules="E2 doesn't run until 6 AM"),
    case(
        "/tell open from=Avon to=Bath start=2am until=5am /say complain | tell out start=2am until=5am",
        rules="the track between Avon and Bath is closed from 2 AM until 5 AM",
    ),
    case("/tell open engine=E1 until=9am /tell out engine=E1 until=11am /what rules", "9 AM", "11 AM"),
    case("/tell out from=Avon to=Bath start=2am until=4am /tell open from=Avon to=Bath during=all day", rules=""),
)

test_running_times = table(
    case(f"{ORANGES} /tell track from=Corning to=Bath more=90 minutes /do dispatch", finish=6.5),
    case(f"{ORANGES} /tell track from=Bath to=Corning hours=1 hour old=2 hours /do dispatch", finish=4),
    case(f"{ORANGES} /tell track from=Bath to=Corning /again hours=3 /do dispatch", finish=6),
    case(f"{ORANGES} /tell track from=Bath to=Corning hours=5 /say undo /do dispatch", finish=5),
    case(f"{ORANGES} /if tell track from=Bath to=Corning more=1 hour | when plan", "6 AM"),
    case(f"{SENT} /tell clock time=1am /tell track from=Elmira to=Corning hours=4", "already set out", finish=5),
    case("/tell track from=Avon to=Bath more=1 hour /tell restored from=Avon to=Bath", "takes 5 hours"),
    case("/tell track from=Avon to=Elmira hours=1", "no track joins"),
    case("/tell track from=Corning to=Dansville less=2 hours", "some time"),
)

test_things_out_of_use = table(
    case("/tell out engine=all engines not=E2 until=4am", rules="E1 doesn't run until 4 AM; E3 doesn't run until 4 AM"),
    case("/tell out cars=2 boxcars at=Dansville /how-many be cars=boxcars at=Dansville", "has a boxcar", rules=""),
    case("/tell out cars=3 boxcars at=Dansville", rules="the boxcars at Dansville are not used"),
    case(f"{SENT} /tell clock time=1am | tell out engine=E2 from=Elmira to=Corning", rules="E2 doesn't run"),
)

test_idle_commands = table(
    case(f"{PLANNED} /say as-is | say bye", "bye"),
    case(f"{PLANNED} /say forget | say yes", dispatched=True),
    case(f"{DICTATED} /cancel plan | do plan", "Shall I dispatch it?", goals="1 oranges Bath 12"),
    case(f"{ORANGES} /say hint | do plan", "Shall I dispatch it?", lacks="that step"),
    case(f"{BOTH} /cancel any | cancel any ref=order 1", goals="1 bananas Corning"),
    case(f"{ORANGES} /say hint /say no | do go engine=E1 to=Bath", lacks="stays as it is"),
)

test_what_is_pointed_at = table(
    case(f"{COMPARED} /say adopt ref=the shorter one /say yes", routes="E1 Avon Dansville Avon Dansville Corning"),
    case(
        "/do deliver cars=1 oranges to=Bath by=4am | do deliver cars=1 bananas to=Corning /do plan /fix deliver by=6am",
        goals="1 oranges Bath 6; 1 bananas Corning",
    ),
    case(f"{BOTH} /fix deliver cars=the cars at Bath by=9am", goals="1 oranges Bath 9; 1 bananas Corning"),
    case(f"{PLANNED} /when go engine=E2 via=Corning", "Corning at 2 AM"),
    case("/can pull cars=all four of them", "No."),
    case(f"{DICTATED} /when plan /say yes", "Shall I dispatch it?", dispatched=False),
    case(
        f"{DICTATED} /do pickup cars=2 boxcars | do go to=Avon | do drop cars=them /what pull engine=E2", "of oranges"
    ),
)

test_amendments = table(
    case(
        "/tell out engine=E3 until=4am /fix out engine=E3 start=2am /say no | fix out engine=E3 until=2am",
        rules="E3 doesn't run until 2 AM",
    ),
    case(
        "/tell out at=Bath start=9am until=noon /tell out at=Bath until=2pm",
        rules="Bath is closed from 9 AM until 2 PM",
    ),
    case("/tell out at=Bath start=9am until=noon /tell out at=Bath until=2am /what rules", "until 2 AM", "from 9 AM"),
    case(f"{BOTH} /fix deliver cars=the bananas by=9pm | fix deliver to=Bath", "Nothing changed for"),
    case(
        f"{BOTH} /fix deliver cars=the oranges cars=the bananas by=9pm", goals="1 oranges Bath 21; 1 bananas Corning 21"
    ),
    case(
        f"{ORANGES} /do deliver cars=1 juice to=Avon | do deliver cars=1 bananas to=Bath"
        " | fix deliver cars=both by=11pm",
        goals="1 oranges Bath 12; 1 juice Avon 23; 1 bananas Bath 23",
    ),
    case(f"{DICTATED} /cancel go engine=E2", routes=""),
    case(f"{SENT} /tell clock time=1am /tell out engine=E2 at=Elmira hours=2", "delay of 2 hours"),
    case(f"{SENT} /tell clock time=4am /do clock time=3am", "can't set the clock back", now=4),
    case("/do go engine=E1 to=Bath /do go to=Corning /again to=Avon", routes="E1 Avon Bath Avon"),
)

test_questions_stay_questions = table(
    case(f"{ORANGES} | where be engine=all engines /again cars=the empty boxcars", "Dansville", same=True),
    case(f"{PLANNED} /say no | why-not use engine=E3", "isn't needed", lacks="another way"),
    case(f"{DICTATED} /can faster /what map /say adopt", dispatched=False),
    case(
        f"{ORANGES} /which go engine=E1 than=E2 cars=the oranges", "With E2, the oranges would arrive at 5 AM", "6 AM"
    ),
    case("/which be engine=? from=Corning least=yes /do go engine=E3 to=there", routes="E3 Elmira Corning"),
    case("/do deliver cars=1 juice to=Avon | do plan /why go to=Corning", "makes juice from oranges"),
    case(f"{SENT} /which be at=Bath time=the end of the day", "of oranges"),
)

test_choosing_an_engine = table(
    case("/which go engine=E1 engine=E3 to=Corning least=yes /say adopt", routes="E3 Elmira Corning"),
    case("/do go to=Bath /again ref=the second one", routes="E2 Elmira Corning Bath"),
    case("/do pickup engine=the engine cars=2 boxcars at=Elmira", work="couple 2 Elmira"),
)

test_a_stop_never_seems_to_handle_a_car_twice = table(
    case(
        "/do deliver cars=3 oranges to=Avon | do only engine=E2 | do plan",
        "loads three",
        lacks="up two boxcars of oranges",
    ),
)

HAULING = f"{SENT} /tell clock time=3:30am | tell out engine=E2 at=Corning"

test_news_that_comes_late = table(
    case(HAULING, "E2 doesn't run", lacks="runs on", rules="E2 doesn't run"),
    case(f"{HAULING} /where be engine=E2", "Corning"),
    case(f"{SENT} /tell clock time=2:15am /tell out engine=E1 time=2", now=2.25, rules="E1 doesn't run"),
    case(f"{SENT} /tell clock time=2:15am /tell clock time=2", "can't set the clock back", now=2.25),
)

test_more_amendments = table(
    case("/tell out engine=E1 until=10am /fix open engine=E1 start=6am", rules="E1 doesn't run until 6 AM"),
    case("/tell out at=Bath start=10am until=11am /fix out less=2 hours", rules="Bath is closed from 8 AM until 9 AM"),
    case("/tell open until=noon /allow go start=noon", rules=""),
    case(f"{ORANGES} /do assign engine=E3 cars=oranges /allow go engine=E1 /what rules", "E1 and E3"),
    case("/do deliver cars=3 oranges to=Bath /fix deliver cars=two of the oranges by=9am", goals="2 oranges Bath 9"),
    case(
        "/do deliver cars=2 juice to=Avon | do deliver cars=1 juice to=Avon /fix deliver cars=the single tanker by=9pm",
        goals="2 juice Avon; 1 juice Avon 21",
    ),
    case(f"{BOTH} /cancel any ref=number 1 ref=number 9", same=True),
    case(f"{PLANNED} /dont go via=Elmira | dont use engine=E2 and E3 /say adopt ref=the 5am plan", finish=5, rules=""),
    case(f"{PLANNED} /tell track from=Corning to=Bath hours=1", "Bath at 4 AM"),
)

test_fuller_answers = table(
    case(
        f"{BOTH} /do plan /how-long use engine=all engines", "E1 is at work for 11 hours", "E2 is at work for 5 hours"
    ),
    case("/do go engine=E2 to=Bath /do go engine=E3 to=Corning /whether share", "E3 waits 1 hour at Elmira"),
    case("/do go engine=E2 to=Corning /do go engine=E1 to=Bath /whether share", "no train has to wait"),
    case("/how-many deliver cars=oranges to=Bath by=8am most=yes /how-long due cars=all seven", "10 AM"),
    case("/do deliver cars=1 juice to=Bath by=6am | do deliver cars=1 bananas to=Bath by=6am", "10 AM", "11 AM"),
    case(f"{SENT} /tell clock time=1am /do deliver cars=oranges to=Avon /can faster to=Avon", same=True),
    case(f"{DICTATED} /cancel pickup cars=juice and bananas at=Elmira", same=True),
    case("/do go engine=E3 to=Avon /why plan", "8 hours"),
    case(f"{BOTH} /how-many use least=yes", "One would do"),
    case(f"{AT_AVON} /do load with=bananas | do go to=Corning via=Bath /can faster /what plan", "Shall I dispatch it?"),
)

SLOW = f"{AT_AVON} /do load with=bananas | do go to=Corning via=Bath"
MISSED = "/do deliver cars=1 oranges to=Bath by=4am | do plan"

test_going_ahead = table(
    case(f"{SLOW} /can faster /say adopt /say yes", finish=11),
    case(f"{MISSED} /fix deliver by=6am | say yes", dispatched=True, goals="1 oranges Bath 6"),
    case(f"{MISSED} /fix deliver by=4:30am | say yes", dispatched=False),
    case(f"{PLANNED} /do swap engine=E1 and E3 /say yes", dispatched=True),
    case("/do deliver cars=1 oranges to=Bath by=10pm /fix deliver by=3", goals="1 oranges Bath 15"),
    case("/do deliver cars=1 oranges to=Bath by=11pm /fix deliver by=1", goals="1 oranges Bath 25"),
    case("/dont go via=Bath /say complain | dont go via=Bath cars=juice", rules="no train enters Bath with juice"),
    case(f"{SENT} /tell clock time=4am | where be engine=all engines", "E1 is at Avon", lacks="Elmira has E2"),
)

SHARED_YARD = """
name = "Quarry"
start = 6
tracks = [
  { between = ["Port", "Pit"], hours = 1 },
  { between = ["Pit", "Dock"], hours = 1 },
  { between = ["Port", "Mill"], hours = 1 },
  { between = ["Mill", "Pit"], hours = 1 },
]
rules = { max_loaded_cars = 3, load_hours = 1, unload_hours = 0.5 }
cargo = { logs.car = "flatcar", stone.car = "flatcar", pulp.car = "vat" }
cities.Port = {}
cities.Pit = { engines = ["E3"], cars = [{ car = "flatcar", count = 2 }], warehouses = ["logs", "stone"] }
cities.Dock.engines = ["E1"]
cities.Dock.cars = [
  { car = "flatcar", count = 3 }, { car = "vat", count = 3 }, { car = "flatcar", cargo = "stone", count = 1 }
]
cities.Mill = { engines = ["E2"], factories = [{ takes = "logs", makes = "pulp", hours = 2 }] }
"""


def test_a_plan_that_does_not_run_is_never_offered():
    talk = Conversation(parse_world(SHARED_YARD))
    talk.say("/do deliver cars=1 pulp to=Port by=6pm | do deliver cars=2 stone to=Dock by=6pm | do plan")
    assert talk.say("/fix go engine=E3 to=Pit light=yes").understood == "full"
    assert talk.say("/say yes").plan["complete"]
