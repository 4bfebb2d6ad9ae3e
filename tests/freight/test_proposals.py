"""The plan as a whole: proposals and verdicts, plans that miss, clashes, and taking things back."""

from tests.freight.talk import (
    BANANAS,
    BOTH,
    DICTATED,
    ORANGES,
    PLANNED,
    SENT,
    agreed,
    case,
    held,
    last,
    routes,
    table,
)

BY_E1, BY_E2, BY_E3 = "E1 Avon Dansville Corning Bath", "E2 Elmira Corning Bath", "E3 Elmira Corning Bath"
SLOW = f"{ORANGES} /do go engine=E1 to=Dansville | do pickup cars=1 boxcar"
LATE = "/do deliver cars=1 oranges to=Avon by=noon | do deliver cars=1 bananas to=Bath by=8am"
TWO_STEPS = "/do go engine=E1 to=Bath /do go engine=E2 to=Corning"

test_a_proposal_is_not_yet_the_plan = table(
    case(PLANNED, "reaches Bath at 5 AM with E2", "7 hours to spare", "Shall I dispatch it?"),
    case([ORANGES, ""], asks=True),
    case(f"{ORANGES} /say yes", asks=True),
    case(f"{ORANGES} /what plan", asks=True),
    case(f"{PLANNED} /say ack"),
    case(f"{PLANNED} /say thanks"),
    case(f"{PLANNED} /say unsure"),
    case(f"{PLANNED} /where be engine=E1", "Avon"),
    routes="",
    proposed=BY_E2,
)

test_only_plain_assent_dispatches = table(
    case(f"{PLANNED} /say yes", "5 AM", dispatched=True, routes=BY_E2),
    case(f"{PLANNED} /where be engine=E1 /say yes", dispatched=True),
    case(f"{PLANNED} /say yes | where be engine=E1", "Avon", dispatched=True),
    case(f"{PLANNED} /do dispatch", dispatched=True),
    case(SENT, dispatched=True, asks=False),
    case(f"{PLANNED} /say no", dispatched=False, routes=""),
    case(f"{PLANNED} /say yes | dont dispatch", dispatched=False, routes=BY_E2),
    case(f"{PLANNED} /say yes hold=yes /do dispatch", dispatched=True, routes=BY_E2),
    case(f"{PLANNED} /say yes | dont use engine=E2", dispatched=False),
    case(f"{PLANNED} /say yes | if dont use engine=E2 | when plan", dispatched=False),
    case(f"{PLANNED} /say yes | do go engine=E1 to=Gotham", dispatched=False, understood="partial"),
    case(
        f"{PLANNED} /do go engine=E1 to=Atlantis /say yes",
        dispatched=False,
        routes="",
        understood="full",
    ),
    case(f"{SENT} /dont dispatch", dispatched=False, routes=BY_E2),
    case(f"{SENT} /do dispatch", "already dispatched", same=True),
    case("/say yes", same=True, lacks="Okay."),
    case("/do dispatch", "What do you need", same=True),
)

test_a_proposal_follows_the_talk = table(
    case(f"{PLANNED} /dont use engine=E2", proposed=BY_E3, asks=True),
    case(f"{PLANNED} /fix deliver cars=2 /say yes", goals="2 oranges Bath 12", finish=5),
    case(f"{PLANNED} /fix go via=Dansville /say yes", routes="E2 Elmira Corning Dansville Corning Bath"),
    case(f"{PLANNED} /do use engine=E1 /say yes", routes=BY_E1),
    case(f"{PLANNED} /say no | do only engine=E1 /say yes", routes=BY_E1, finish=7),
    case(f"{PLANNED} /say another", "another way", proposed=BY_E1),
    case(f"{BOTH} /do plan /fix deliver cars=2 oranges", "E1 keeps its route"),
    case(f"{ORANGES} /say hint", "next step", routes="", asks=True),
    case(f"{ORANGES} /say hint /say yes", routes="E2 Elmira Corning", complete=False),
)

test_dictated_steps_stay_and_the_planners_give_way = table(
    case(f"{SLOW} /do plan /say yes", routes=f"E1 Avon Dansville; {BY_E2}"),
    case(f"{SLOW} /do plan anew=yes /say yes", routes=BY_E2, finish=5),
    case(f"{SENT} /fix deliver cars=2 /say yes", routes=BY_E2, finish=5),
    case(f"{DICTATED} /dont use engine=E2 /do plan /say yes", routes=BY_E3),
)

test_the_plan_that_misses_least = table(
    case(f"{LATE} /do plan", "misses least", "3 hours after the 8 AM deadline", "move that deadline", routes=""),
    case(f"{LATE} /do plan /say yes", goals="1 oranges Avon 12; 1 bananas Bath 11", dispatched=True),
    case(f"{LATE} /do plan /say no", goals="1 oranges Avon 12; 1 bananas Bath 8", dispatched=False),
    case(f"{LATE} /do dispatch", asks=True, dispatched=False),
    case(f"{LATE} /do plan skip=yes /say yes", goals="1 oranges Avon 12", dispatched=True),
    case(f"{ORANGES} /dont use at=Corning /do plan", "can't", proposed=""),
)

TIGHT = "/dont use at=Avon /do deliver cars=1 oranges to=Bath by=5am /dont go from=Elmira until=1am"
test_a_clash_names_the_fewest_orders_and_rules = table(
    case(f"{TIGHT} /why plan", "Bath", "Elmira", lacks="Avon", same=True),
    case(f"{TIGHT} /whether plan", opens="No"),
    case(
        "/do deliver cars=2 oranges to=Bath by=5am | do deliver cars=2 oranges to=Dansville by=4am "
        "| do deliver cars=1 bananas to=Avon /why plan",
        "can't all hold",
        "Bath by 5 AM; two boxcars of oranges to Dansville",
        lacks="bananas",
    ),
    case(f"{TIGHT} /say as-is", rules="Avon is closed", goals="1 oranges Bath 5"),
)

test_undo_and_redo = table(
    case(f"{TWO_STEPS} /say undo", routes="E1 Avon Bath"),
    case(f"{TWO_STEPS} /say undo /say undo", routes=""),
    case(f"{TWO_STEPS} /where be engine=E3 /say undo count=2", routes=""),
    case(f"{TWO_STEPS} /say undo count=2 /say redo", routes="E1 Avon Bath"),
    case(f"{TWO_STEPS} /say undo count=3", "only two", same=True),
    case(f"{TWO_STEPS} /say undo /do go engine=E3 to=Bath /say redo", "nothing to redo", same=True),
    case(f"{ORANGES} | {BANANAS[1:]} /say undo", goals=""),
    case(f"{BANANAS} /cancel deliver /say undo", goals="1 bananas Corning"),
    case(f"{DICTATED} /cancel plan /say undo", finish=5),
    case(f"{PLANNED} /say yes /say undo", dispatched=False, goals="1 oranges Bath 12"),
    case("/say undo", "nothing to undo", same=True),
)

test_no_and_forget = table(
    case(f"{TWO_STEPS} /say no", "undo", same=True),
    case(f"{TWO_STEPS} /say no | do go engine=E3 to=Corning", routes="E1 Avon Bath; E3 Elmira Corning"),
    case(f"{TWO_STEPS} /say forget", routes="E1 Avon Bath"),
    case(f"{PLANNED} /say forget", goals="1 oranges Bath 12", proposed=""),
    case(f"{PLANNED} /say as-is", goals="1 oranges Bath 12", proposed=""),
)

SECOND = f"{PLANNED} /do only engine=E1"
test_an_earlier_plan_comes_back_with_its_orders_and_rules = table(
    case(f"{SECOND} /say restore ref=the first plan", proposed=BY_E2, dispatched=False),
    case(f"{SECOND} /say restore ref=the first plan /say yes", routes=BY_E2, rules=""),
    case(f"{SECOND} /say adopt ref=the first plan", routes=BY_E2, rules="", dispatched=True),
    case(f"{PLANNED} /fix deliver cars=3 /say adopt ref=plan 1", goals="1 oranges Bath 12"),
    case(f"{SECOND} /say restore ref=plan 5", "no such plan", same=True),
)


def test_undo_is_exact():
    _, (*_, before, changed, undone, redone) = held(
        f"{SENT} /fix deliver cars=3 | dont use engine=E2 /say undo /say redo"
    )
    assert (agreed(undone), agreed(redone)) == (agreed(before), agreed(changed))


def test_a_set_problem_is_shown_and_the_plan_compared_with_it():
    assert "2-B" in last("", problem="2-B").reply
    solved = last("/do plan /say yes /say yes", problem="2-B")
    assert (solved.plan["dispatched"], "solves the problem" in solved.reply) == (True, True)
    wrong = last(f"{DICTATED} /say yes", problem="2-B")
    assert (routes(wrong), "doesn't solve" in wrong.reply) == (BY_E2, True)
