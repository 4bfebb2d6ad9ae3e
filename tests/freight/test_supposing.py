"""What is supposed is on the table, and only adopting makes it real."""

from tests.freight.talk import DICTATED, ORANGES, PLANNED, SENT, case, table

WITHOUT = "/if dont use engine=E2 and E3"
QUOTE = "/when deliver cars=2 juice to=Avon least=yes"

test_a_supposition_is_answered_from_a_copy = table(
    case(f"{PLANNED} {WITHOUT} | when plan", "would", "7 AM", "2 hours later"),
    case(f"{SENT} {WITHOUT}", "would", "7 AM"),
    case(f"{SENT} /if tell out from=Corning to=Bath until=6am", "8 AM", "3 hours later", "deadline would hold"),
    case(f"{SENT} /if tell out at=Corning until=11am | whether due", opens="No"),
    case(f"{SENT} /do clock time=4am /if tell late engine=E2 hours=2", "7 AM"),
    case(f"{PLANNED} /if fix deliver cars=3 | when deliver", "would", "7 AM"),
    case(f"{PLANNED} /if tell be cars=1 boxcar of oranges at=Corning | when plan", "4 AM", "1 hour sooner"),
    case(f"{ORANGES} /do only engine=E1 /do plan /if cancel only | when plan", "5 AM", "2 hours sooner"),
    case(f"{PLANNED} {WITHOUT} /which deliver engine=?", "E1", "would"),
    case(f"{PLANNED} {WITHOUT} /where be engine=E1 time=2am", "between Avon and Dansville"),
    case(f"{PLANNED} {WITHOUT} /if dont use engine=E1 | when plan", "still be done at 5 AM"),
    case(f"{PLANNED} /if tell out at=Corning until=4am | when plan /again until=6am", "9 AM"),
    same=True,
)

test_it_lasts_until_something_is_changed_or_decided = table(
    case(f"{SENT} {WITHOUT} /fix deliver by=11am /when plan", "5 AM", lacks="would"),
    case(f"{SENT} {WITHOUT} /say forget /when plan", "5 AM", dispatched=True),
    case(f"{PLANNED} {WITHOUT} /say no /say yes", routes="E2 Elmira Corning Bath", rules=""),
    case(f"{DICTATED} {WITHOUT} /do dispatch", dispatched=True, rules="", finish=5),
    case(f"{SENT} {WITHOUT} /say yes", "only supposed", same=True),
)

test_adopting_makes_it_real = table(
    case(
        f"{PLANNED} {WITHOUT} /say adopt",
        rules="E2 doesn't run; E3 doesn't run",
        proposed="E1 Avon Dansville Corning Bath",
    ),
    case(f"{SENT} {WITHOUT} /say adopt /say yes", finish=7, dispatched=True),
    case(f"{DICTATED} /if do assign engine=E3 old=E2 /say adopt", routes="E3 Elmira Corning Bath"),
    case("/how-long go engine=E1 to=Bath /say adopt", routes="E1 Avon Bath"),
    case("/can deliver cars=2 oranges to=Bath by=8am /say adopt", goals="2 oranges Bath 8"),
    case(f"{ORANGES} /can deliver cars=2 oranges to=Bath /say adopt", goals="2 oranges Bath 12"),
    case(
        f"{ORANGES} /can deliver cars=2 oranges to=Bath also=yes /say adopt", goals="1 oranges Bath 12; 2 oranges Bath"
    ),
    case(f"{PLANNED} {WITHOUT} /say adopt /say undo", rules=""),
    case("/say adopt", same=True, lacks="Okay."),
)

test_a_quote_is_no_order = table(
    case(QUOTE, goals=""),
    case(f"{QUOTE} /again cars=1", goals=""),
    case(f"{QUOTE} {ORANGES} | do plan", goals="1 oranges Bath 12"),
    case(f"{QUOTE} /cancel plan | {ORANGES[1:]}", goals="1 oranges Bath 12"),
)
