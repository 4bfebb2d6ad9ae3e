"""Each mood and topic of question gets the facts, and changes nothing."""

from dataclasses import replace

import pytest

from domain.world import Factory
from domain.world.file import load_world
from tests.freight.talk import BOTH, DICTATED, ORANGES, PLANNED, PROVENCE, SENT, TIMBERLINE, case, last, table

TWO = f"{ORANGES} /do deliver cars=1 bananas to=Corning by=1pm /do plan"
ONLY_E1 = f"{ORANGES} /dont use engine=E2 and E3 /do plan"
SLOW = f"{ORANGES} /do go engine=E1 to=Dansville | do pickup cars=1 boxcar | do load with=oranges | do go to=Bath"

test_when_and_how_long = table(
    case(f"{DICTATED} /when go engine=E2 to=Corning", "2 AM"),
    case(f"{DICTATED} /when load", "2 AM to 3 AM"),
    case(f"{PLANNED} /when deliver cars=oranges", "5 AM"),
    case(f"{ORANGES} /when deliver cars=oranges", "5 AM"),
    case("/when go engine=E1 to=Corning", "would", "4 AM"),
    case("/when deliver cars=2 juice to=Avon least=yes", "12 PM"),
    case(f"{PLANNED} /when go engine=E2 most=yes", "7 AM"),
    case("/how-long go from=Avon to=Corning", "4 hours", "Dansville"),
    case("/tell out from=Avon to=Dansville /how-long go from=Avon to=Corning", "6 hours", "Bath"),
    case(f"{BOTH} /dont use at=Dansville /how-long go from=Avon to=Dansville", "No open track", lacks="bananas"),
    case(f"{DICTATED} /how-long wait engine=E2", "1 hour", "Corning"),
    case("/how-long load", "1 hour"),
    case("/how-long pickup", "no time"),
    case("/how-long make cars=pulp", "2 hours", options=TIMBERLINE),
    case("/how-long go from=Nimes to=Avignon", "45 minutes", options=PROVENCE),
    same=True,
)

test_where_how_many_which_and_how = table(
    case(f"{DICTATED} /where load", "Corning"),
    case(f"{DICTATED} /where pickup engine=E2", "Elmira"),
    case("/where load cars=bananas", "Avon"),
    case("/where make cars=juice", "Elmira"),
    case(f"{DICTATED} /how-many load", "a boxcar"),
    case("/how-many deliver cars=oranges to=Avon by=7am most=yes", "two boxcars"),
    case(f"{TWO} /how-many use engine=?", "two", "E1 and E2"),
    case(f"{TWO} /which go engine=? to=Bath", "E2", lacks="E1"),
    case(f"{TWO} /which deliver engine=? cars=bananas", "E1", lacks="E2"),
    case("/which go engine=? to=Dansville least=yes", "3 hours"),
    case("/which go from=Corning to=Bath to=Avon least=yes", "2 hours", "4 hours"),
    case(f"{ORANGES} /which use engine=E1 engine=E3", "E3", "5 AM", "7 AM"),
    case("/how go from=Avon to=Elmira", "Dansville and Corning"),
    case(f"{PLANNED} /how deliver cars=oranges", "Corning", "Bath"),
    case("/how make cars=juice", "oranges", "empty tanker", "1 hour"),
    same=True,
)

test_whether_and_can = table(
    case(f"{DICTATED} /whether go engine=E2 to=Bath", opens="Yes"),
    case(f"{DICTATED} /whether go engine=E2 to=Bath time=4am", "5 AM", opens="No"),
    case(f"{DICTATED} /whether go engine=E3 to=Bath", opens="No"),
    case(f"{DICTATED} /whether go engine=E2 to=Bath check=yes", opens="Right"),
    case(f"{DICTATED} /whether use engine=E1 opposite=yes", opens="Yes"),
    case(f"{DICTATED} /whether unload", opens="No"),
    case("/whether go from=Avon to=Bath hours=5", "4 hours", opens="No"),
    case("/whether go from=Avon to=Bath hours=4", opens="Yes"),
    case("/can deliver cars=1 oranges to=Bath by=5am", opens="Yes"),
    case("/can deliver cars=1 oranges to=Bath by=4am", "5 AM", opens="No"),
    case(f"{ORANGES} /can deliver cars=oranges by=4am", "5 AM", opens="No"),
    case("/do deliver cars=2 oranges to=Bath by=5am /can deliver cars=1 oranges to=Bath by=5am also=yes", opens="No"),
    case(f"{PLANNED} /can only engine=E1", "7 AM", "2 hours later", opens="Yes"),
    case("/do deliver cars=2 oranges to=Bath by=5am /can limit cars=1", opens="No"),
    case(f"{PLANNED} /can end engine=E2 to=home by=7am", "E3", opens="Yes"),
    case(f"{PLANNED} /why-not only engine=E1", "7 AM", "2 hours later"),
    case(f"{PLANNED} /why-not use engine=E1", "later"),
    same=True,
)

test_why = table(
    case(f"{PLANNED} /why go engine=E2 to=Corning", "oranges"),
    case("/do go engine=E1 to=Corning /why go via=Dansville", "4 hours", "6 hours"),
    case(f"{ORANGES} /tell out from=Corning to=Bath until=6am /do plan /why wait engine=E2", "closed until 6 AM"),
    case(f"{ONLY_E1} /why plan", "E2 doesn't run", "5 AM", "Dansville"),
    case(f"{PLANNED} /why go engine=E1", "isn't so"),
    same=True,
)

test_what_is_where = table(
    case("/where be engine=E3", "Elmira"),
    case("/where be cars=tankers", "Corning"),
    case("/what be at=Corning", "three tankers", "oranges"),
    case("/how-many be cars=boxcars at=Dansville", "three"),
    case("/which be at=? cars=boxcars most=yes", "Dansville", "three"),
    case("/which be engine=? at=Elmira", "E2 and E3"),
    case("/whether be engine=E1 at=Avon", opens="Yes"),
    case("/whether be engine=E1 at=Bath", "Avon", opens="No"),
    case(f"{DICTATED} /where be engine=E2", "Bath"),
    case(f"{DICTATED} /where be engine=E2 time=1am", "between Elmira and Corning"),
    case(f"{DICTATED} /what pull engine=E2 time=4am", "a boxcar of oranges"),
    case("/how-many pull cars=loaded cars", "three"),
    case("/can pull cars=4 loaded boxcars", opens="No"),
    case(f"{DICTATED} /what job engine=E2", "oranges", "Bath"),
    case(f"{DICTATED} /which job engine=? opposite=yes", "E1 and E3"),
    same=True,
)

test_the_railway = table(
    case("/which track from=Avon", "Bath", "Dansville"),
    case("/whether track from=Avon to=Elmira", opens="No"),
    case("/whether track from=Bath to=Avon", opens="Yes"),
    case("/what fit cars=juice", "tankers"),
    case("/whether fit cars=tankers with=bananas", "boxcars", opens="No"),
    case("/whether speed", "same speed", opens="Yes"),
    case("/whether share", "1 hour apart", opens="Yes"),
    case("/whether share opposing=yes", opens="No"),
    case("/whether supply cars=oranges", "never runs out", opens="Yes"),
    case("/whether attend", "need no engine", opens="No"),
    case("/what delivery", "when it arrives"),
    case("/what cargo", "oranges", "bananas", "juice"),
    case("/what map", "Avon to Bath (4 hours)"),
    case("/what railway", "three loaded cars", "Loading takes 1 hour"),
    case("/what stock", "Dansville", "three boxcars"),
    same=True,
)

test_the_plan_and_its_deadlines = table(
    case(f"{TWO} /when plan", "11 AM"),
    case(f"{TWO} /how-long plan", "11 hours"),
    case(f"{SLOW} /when plan least=yes", "5 AM"),
    case(f"{DICTATED} /whether plan", opens="Yes"),
    case(f"{TWO} /whether plan by=10am", "11 AM", opens="No"),
    case(f"{PLANNED} /do only engine=E1 /which plan", "first to finish: plan 1"),
    case(f"{SLOW} /can faster", "5 AM", opens="Yes"),
    case(f"{PLANNED} /can faster", "5 AM", opens="No"),
    case(f"{ONLY_E1} /can faster", "Without the rule", "5 AM"),
    case(
        "/do deliver cars=2 oranges to=Bath /do limit cars=1 | do only engine=1 engine /can faster engine=2 engines",
        "6 AM",
        opens="Yes",
    ),
    case(f"{PLANNED} /whether best", opens="Yes"),
    case(f"{SLOW} /whether best", opens="No"),
    case(f"{TWO} /when due cars=bananas", "1 PM"),
    case(f"{TWO} /how-long due cars=oranges", "7 hours"),
    case(f"{TWO} /which due least=yes", "bananas", "2 hours"),
    case(f"{TWO} /whether due", opens="Yes"),
    case(f"{TWO} /whether due hours=3", opens="No"),
    case(f"{PLANNED} /whether dispatch", opens="No"),
    case(f"{SENT} /whether dispatch", opens="Yes"),
    case(f"{DICTATED} /whether complete", opens="Yes"),
    case(f"{ORANGES} /whether complete", opens="No"),
    case("/when clock", "6 AM", options=PROVENCE),
    same=True,
)

test_a_rule = table(
    case("/tell out at=Bath until=6am /whether out at=Bath", opens="Yes"),
    case("/tell out at=Bath until=6am /whether out at=Bath time=7am", opens="No"),
    case("/tell out at=Bath until=6am /when out at=Bath", "until 6 AM"),
    case(f"{ORANGES} /tell out from=Corning to=Bath until=6am /how-long out", "could finish at 5 AM"),
    case(f"{ORANGES} /dont use engine=E1 /how-long out", "costs no time"),
    case(f"{ORANGES} /tell out from=Corning to=Bath until=6am /fix deliver by=10am /when out most=yes", "until 8 AM"),
    same=True,
)

test_lists = table(
    case(f"{DICTATED} /what plan", "E2", "Corning", "5 AM"),
    case(f"{TWO} /what timetable engine=E1", "Dansville", lacks="E2"),
    case(f"{TWO} /what timetable cars=oranges", "Bath", lacks="E1"),
    case(f"{BOTH} /what orders", "oranges", "bananas"),
    case("/dont use engine=E2 /dont use at=Dansville /what rules", "(1) E2", "(2) Dansville"),
    case("/what rules", "No rule"),
    case(f"{ORANGES} /what todo", "Corning", "Bath"),
    case(f"{BOTH} /do dispatch /do clock time=6am /what delivered", "oranges reached Bath at 5 AM"),
    case(f"{ORANGES} /fix deliver by=9am /what change", "9 AM"),
    same=True,
)


@pytest.mark.parametrize(
    ("dialogue", "title", "cell"),
    [
        (f"{DICTATED} /what timetable", "Timetable", "loads a boxcar of oranges"),
        (f"{TWO} /what plan", "Orders", "11 AM"),
        (f"{PLANNED} /do only engine=E1 /which plan", "Plans", "7 AM"),
        ("/what stock", "What is where", "Corning"),
        (PLANNED, "Timetable", "Corning"),
    ],
)
def test_a_table_is_data_and_text(dialogue, title, cell):
    turn = last(dialogue)
    (shown,) = (shown for shown in turn.tables if shown["title"] == title)
    assert (any(cell in row for row in shown["rows"]), cell in turn.reply) == (True, True)
    assert {len(row) for row in shown["rows"]} == {len(shown["columns"])}


def test_both_factories_of_a_city_are_named():
    world = load_world("trains93")
    *others, elmira = world.cities
    elmira = replace(elmira, factories=(*elmira.factories, Factory("bananas", "oranges", 1)))
    reply = last("/where make", world=replace(world, cities=(*others, elmira))).reply
    assert "makes juice" in reply and "from bananas" in reply
