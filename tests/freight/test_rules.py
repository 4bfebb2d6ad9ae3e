"""Rules and facts change the fastest plan, and lifting them changes it back."""

import pytest

from tests.freight.talk import (
    BANANAS,
    BOTH,
    DICTATED,
    ORANGES,
    PLANNED,
    TIMBERLINE,
    agreed,
    case,
    last,
    routes,
    table,
)

JUICE = "/do deliver cars=1 juice to=Elmira"
THREE = "/do deliver cars=3 oranges to=Bath"
PAIR = "/do deliver cars=1 oranges to=Bath | do deliver cars=1 oranges to=Avon"
BY_E1 = "E1 Avon Dansville Corning Bath"


@pytest.mark.parametrize(
    ("order", "rule", "route", "finish"),
    [
        (ORANGES, "/dont use engine=E2", "E3 Elmira Corning Bath", 5),
        (ORANGES, "/dont use engine=E2 start=3am", "E3 Elmira Corning Bath", 5),
        (ORANGES, "/dont use engine=E2 start=5am", "E2 Elmira Corning Bath", 5),
        (ORANGES, "/dont go engine=E2 cars=oranges", "E3 Elmira Corning Bath", 5),
        (ORANGES, "/dont use from=Elmira to=Corning", BY_E1, 7),
        (ORANGES, "/dont use from=Corning to=Elmira", BY_E1, 7),
        (ORANGES, "/dont use from=Elmira", BY_E1, 7),
        (ORANGES, "/dont use cars=boxcars at=Elmira", BY_E1, 7),
        (ORANGES, "/dont go until=2am", "E2 Elmira Corning Bath", 7),
        (ORANGES, "/dont go from=Elmira until=1am", "E2 Elmira Corning Bath", 6),
        (ORANGES, "/dont go from=Elmira start=1am", "E2 Elmira Corning Bath", 5),
        (ORANGES, "/dont go to=Bath until=9am", "E2 Elmira Corning Bath", 9),
        (ORANGES, "/dont load cars=oranges at=Corning until=7am", "E2 Elmira Corning Bath", 10),
        (ORANGES, "/tell out engine=E2", "E3 Elmira Corning Bath", 5),
        (ORANGES, "/tell out engine=E2 at=Elmira", "E3 Elmira Corning Bath", 5),
        (ORANGES, "/tell out from=Corning to=Bath until=6am", "E2 Elmira Corning Bath", 8),
        (ORANGES, "/tell out from=Corning to=Bath start=2am hours=2", "E2 Elmira Corning Bath", 6),
        (ORANGES, "/tell out from=Corning to=Bath start=8am until=10am", "E2 Elmira Corning Bath", 5),
        (ORANGES, "/tell out cars=oranges until=4am", "E2 Elmira Corning Bath", 7),
        (ORANGES, "/tell open at=Corning start=6am until=6pm", "E2 Elmira Corning Bath", 9),
        (ORANGES, "/do only engine=E1", BY_E1, 7),
        (ORANGES, "/do only engine=1 engine", "E2 Elmira Corning Bath", 5),
        (ORANGES, "/do use engine=E3", "E3 Elmira Corning Bath", 5),
        (ORANGES, "/do assign engine=E3 cars=oranges", "E3 Elmira Corning Bath", 5),
        (ORANGES, "/do end to=home", "E2 Elmira Corning Bath Corning Elmira", 5),
        (BANANAS, "/dont use at=Dansville", "E1 Avon Bath Avon Bath Corning", 15),
        (JUICE, "/do make cars=juice time=7am", "E2 Elmira Corning Elmira", 8),
        (JUICE, "/tell out cars=juice until=9am", "E2 Elmira Corning Elmira", 10),
    ],
)
def test_a_rule_is_kept_until_it_is_cancelled(order, rule, route, finish):
    kept = last(f"{order} {rule} /do dispatch")
    assert (len(kept.plan["constraints"]), routes(kept), kept.plan["finish"]) == (1, route, finish)
    assert agreed(last(f"{order} {rule} /cancel any ref=rule 1 /do dispatch")) == agreed(last(f"{order} /do dispatch"))


test_windows = table(
    case("/dont use engine=E2 start=2am hours=3", rules="E2 doesn't run from 2 AM until 5 AM"),
    case("/tell clock time=1am /dont use engine=E2 hours=3", rules="E2 doesn't run until 4 AM"),
    case("/tell out at=Bath during=all morning", "Bath is closed", "until 12 PM"),
    case(
        "/tell out engine=E1 start=2am until=4am /tell out engine=E1 start=8am until=10am /what rules", "4 AM", "8 AM"
    ),
    case("/tell out engine=E1 start=2am until=4am /fix out until=6am", rules="E1 doesn't run from 2 AM until 6 AM"),
    case("/tell out engine=E1 start=2am until=4am /cancel out engine=E1", rules=""),
    case("/tell out engine=E1 start=10pm until=2am", rules="E1 doesn't run from 10 PM until 2 AM on day 2"),
    case(
        "/tell clock time=7am /tell out at=Corning start=6am until=11pm daily=yes "
        "/do deliver cars=1 oranges to=Bath start=4am tomorrow | do dispatch",
        finish=31,
    ),
    case(
        "/tell out at=Corning start=1am until=8am daily=yes "
        "/do deliver cars=1 oranges to=Bath start=2am on day 2 | do dispatch",
        finish=35,
    ),
)

test_shifts = table(
    case("/tell open engine=E1 start=6am until=2pm", rules="E1 runs only from 6 AM until 2 PM"),
    case(f"{ORANGES} /do only engine=E2 /tell open engine=E2 start=3am until=11am /do dispatch", leaves=[3, 6]),
    case(
        f"{ORANGES} /do only engine=E2 /tell open engine=E2 start=1am until=4am "
        "/tell open engine=E2 start=8am until=11am /do dispatch",
        leaves=[1, 8],
    ),
    case(f"{ORANGES} /tell open engine=E2 and E3 until=4am /tell out engine=E1", "can't"),
    case("/tell open engine=E1 start=6am until=2pm /fix open start=5", rules="E1 runs only from 5 AM until 2 PM"),
    case("/tell open engine=E1 start=6am until=2pm /cancel open engine=E1", rules=""),
    case(f"{ORANGES} /tell open cars=oranges start=5am until=7am daily=yes /do dispatch", finish=8),
)

test_bans_are_lifted = table(
    case("/dont use engine=E2 /dont use at=Dansville /allow use engine=E2", rules="Dansville is closed"),
    case("/tell out engine=E2 /tell out at=Dansville /tell restored at=Dansville", rules="E2 doesn't run"),
    case("/dont use engine=E2 /dont use at=Dansville /cancel any ref=rule 2", rules="E2 doesn't run"),
    case("/dont use engine=E2 /dont use at=Dansville /cancel any ref=all the rules", rules=""),
    case("/dont use engine=E3 /allow use engine=E3 start=4am", rules="E3 doesn't run until 4 AM"),
    case(
        f"{ORANGES} /dont use engine=E1 and E2 and E3 /allow use engine=E3 start=4am until=9am /do dispatch",
        leaves=[4, 7],
    ),
    case("/allow use engine=E3", "Nothing ruled that out", same=True),
)

test_a_rule_replaces_one_that_it_contradicts = table(
    case("/dont use engine=E2 /do use engine=E2", "dropped", rules="E2 is used"),
    case("/do use engine=E2 /dont use engine=E2", "dropped", rules="E2 doesn't run"),
    case("/do only engine=E1 /do only engine=E2", "dropped", rules="only E2 may run"),
    case("/do fewest-engines /do least-running", rules="we do the least running"),
    case("/do limit cars=1 /do limit cars=2", rules="no engine pulls more than two loaded cars"),
    case("/do end engine=E1 to=Bath /do end engine=E1 to=home", rules="E1 ends the day where it started"),
)

test_load_limits = table(
    case("/do deliver cars=2 oranges to=Bath /do limit cars=1 /do dispatch", engines="E2 E3", finish=6),
    case("/do deliver cars=2 oranges to=Bath /do limit engine=E2 cars=1 /do dispatch", engines="E3", finish=5),
    case(f"{THREE} /do only engine=E2 | do limit cars=1 /do dispatch", finish=13),
    case("/do limit engine=E1 cars=1 /fix limit cars=2", rules="E1 pulls at most two loaded cars"),
    case("/do limit cars=1 /cancel limit", rules=""),
    case("/do limit cars=5", "can't raise", same=True),
    case("/do limit engine=E1", "How many", same=True),
)

test_ending_the_day = table(
    case(f"{ORANGES} /do only engine=E2 | do end engine=E2 to=Avon /do dispatch", routes="E2 Elmira Corning Bath Avon"),
    case(f"{ORANGES} /do end engine=E2 to=Elmira by=7am /do dispatch", routes="E3 Elmira Corning Bath"),
    case(f"{ORANGES} /do end engine=E1 to=Dansville /do dispatch", routes="E1 Avon Dansville; E2 Elmira Corning Bath"),
    case(f"{DICTATED} /do end engine=E2 to=home /do dispatch", routes="E2 Elmira Corning Bath Corning Elmira"),
    case(f"{DICTATED} /do end engine=E2 to=Elmira by=7am", lacks="already", complete=False),
)

test_aims_and_the_order_of_deliveries = table(
    case(f"{BOTH} /do dispatch", engines="E1 E2", finish=11),
    case(f"{BOTH} /do fewest-engines /do dispatch", engines="E2", finish=14),
    case(f"{BOTH} /do only engine=1 engine /do dispatch", engines="E2", finish=14),
    case(f"{BOTH} /do fewest-engines /do fastest /do dispatch", rules="", finish=11),
    case(f"{BOTH} /do least-running /do dispatch", engines="E2"),
    case(f"{PAIR} /do only engine=E2 /do fastest to=Avon /do dispatch", arrives=[11, 7]),
    case(f"{PAIR} /do only engine=E2 /do sequence to=Bath first=yes /do dispatch", arrives=[5, 9]),
    case(f"{PAIR} /do sequence to=Bath after=Avon /do dispatch", arrives=[7, 7]),
    case(f"{BOTH} /do assign engine=E3 ref=order 1 /do dispatch", engines="E1 E3"),
)

test_keeping_a_part_as_it_is = table(
    case(f"{ORANGES} /do only engine=E1 | do plan /cancel only /say yes", finish=5),
    case(f"{ORANGES} /do only engine=E1 | do plan /do keep /cancel only /say yes", routes=BY_E1),
    case(f"{ORANGES} /do only engine=E1 | do plan /do keep engine=E1 /cancel only", "The stops are the same"),
    case(f"{DICTATED} /do keep /do deliver cars=1 oranges to=Avon /do dispatch", arrives=[5, 8], engines="E2 E3"),
    case(f"{PLANNED} /do keep cars=oranges /do dispatch", routes="E2 Elmira Corning Bath"),
)

test_other_bans = table(
    case(
        f"{ORANGES} unloaded=yes /dont unload cars=oranges /do dispatch",
        work="couple 1 Elmira; load 1 Corning",
    ),
    case("/dont go engine=E1 to=Bath", routes="", rules="E1 doesn't enter Bath"),
    case("/dont wait engine=E1", "can't forbid waiting", same=True),
    case("/tell out from=Avon to=Elmira", "no track", same=True),
    case("/tell out cars=pulp until=7am", "pulp isn't made", lacks="Vellum", options=TIMBERLINE),
)

LOADED = "/tell be cars=5 boxcars of oranges at=Corning"
test_the_stock_is_corrected_after_a_check = table(
    case(LOADED, "not what I have", asks=True),
    case(f"{LOADED} /say yes {ORANGES} | do dispatch", finish=4),
    case(f"{LOADED} /say insist {ORANGES} | do dispatch", finish=4),
    case(f"{LOADED} /say no {ORANGES} | do dispatch", finish=5),
    case("/tell be engine=E1 at=Bath /say yes /do go engine=E1 to=Corning", routes="E1 Bath Corning"),
    case("/tell be engine=E1 at=Avon", asks=False, same=True),
)
