"""Which part a line means, what a fragment repeats, and the order in which a line runs."""

from tests.freight.talk import BANANAS, BOTH, ORANGES, PLANNED, SENT, case, table

TWO = "/do deliver cars=2 oranges to=Bath by=9am /do deliver cars=1 bananas to=Corning by=2pm"
TWINS = "/do deliver cars=1 oranges to=Bath by=9am | do deliver cars=2 oranges to=Avon by=2pm"

test_a_part_is_picked = table(
    case(f"{TWO} /cancel deliver ref=the first order", goals="1 bananas Corning 14"),
    case(f"{TWO} /cancel any ref=order 2", goals="2 oranges Bath 9"),
    case(f"{TWO} /cancel deliver cars=oranges", goals="1 bananas Corning 14"),
    case(f"{TWO} /cancel deliver to=Bath", goals="1 bananas Corning 14"),
    case(f"{TWO} /cancel deliver", goals="2 oranges Bath 9"),
    case(
        f"{TWO} /when due cars=oranges /cancel deliver",
        goals="1 bananas Corning 14",
    ),
    case(f"{TWO} /fix deliver by=10am old=9am", goals="2 oranges Bath 10; 1 bananas Corning 14"),
    case(f"{TWO} /fix deliver ref=the 9am order cars=3", goals="3 oranges Bath 9; 1 bananas Corning 14"),
    case(f"{TWINS} /fix deliver cars=oranges to=Bath by=10am", goals="1 oranges Bath 10; 2 oranges Avon 14"),
    case(f"{TWO} /fix deliver ref=both orders by=4pm", goals="2 oranges Bath 16; 1 bananas Corning 16"),
    case(f"{TWO} /cancel deliver ref=all the orders", goals=""),
    case(f"{TWO} /do dispatch /cancel deliver ref=both", goals="", routes=""),
    case(f"{TWO} /do dispatch /cancel deliver not=bananas", goals="1 bananas Corning 14", complete=True),
    case(f"{TWO} /dont use engine=E3 /cancel any engine=E3", rules="", goals="2 oranges Bath 9; 1 bananas Corning 14"),
)

test_a_part_that_is_not_there_or_not_clear_is_left_alone = table(
    case(f"{TWO} /cancel any ref=order 3", "no such"),
    case(f"{TWO} /fix deliver by=10am old=11am", "no such"),
    case(f"{TWO} /cancel any ref=rule 1", "no such"),
    case(f"{TWINS} /fix deliver cars=3 oranges", "Which one", "Bath", "Avon"),
    same=True,
)

test_a_tie_is_settled_by_the_answer = table(
    case(f"{TWINS} /fix deliver cars=3 oranges /again to=Avon", goals="1 oranges Bath 9; 3 oranges Avon 14"),
    case(f"{TWINS} /fix deliver cars=3 oranges /again ref=the first one", goals="3 oranges Bath 9; 2 oranges Avon 14"),
    case(f"{TWINS} /fix deliver cars=3 oranges /say forget", goals="1 oranges Bath 9; 2 oranges Avon 14"),
    case("/do go to=Bath /again engine=E3", routes="E3 Elmira Corning Bath"),
)

test_a_fragment_keeps_the_mood_of_the_last_command = table(
    case(f"{ORANGES} /again to=Avon", goals="1 oranges Avon 12"),
    case(f"{ORANGES} /again cars=2 /again by=9am", goals="2 oranges Bath 9"),
    case(f"{ORANGES} /again to=Avon also=yes", goals="1 oranges Bath 12; 1 oranges Avon 12"),
    case("/do go engine=E1 to=Bath /again to=Dansville", routes="E1 Avon Dansville"),
    case("/do go engine=E2 to=Corning /again engine=E3", routes="E3 Elmira Corning"),
    case("/do go engine=E2 to=Corning /again engine=E3 also=yes", routes="E2 Elmira Corning; E3 Elmira Corning"),
    case("/dont use engine=E2 until=3am /again engine=E3", rules="E3 doesn't run until 3 AM"),
    case("/how-long go from=Elmira to=Corning /again to=Dansville", "3 hours", same=True),
    case("/how-long go from=Elmira to=Corning /again from=Avon", "4 hours", same=True),
    case("/where be engine=E1 /again engine=E3", "Elmira", same=True),
    case("/when deliver cars=2 oranges to=Bath least=yes /again cars=3", "7 AM", goals=""),
)

test_a_line_runs_in_a_fixed_order = table(
    case("/when plan | do dispatch | do deliver cars=1 oranges to=Bath", "5 AM", dispatched=True),
    case("/do plan | dont use engine=E2 | do deliver cars=1 oranges to=Bath", proposed="E3 Elmira Corning Bath"),
    case("/when go engine=E1 to=Bath | do go engine=E1 to=Bath start=1am", "5 AM", lacks="4 AM"),
    case(
        f"{PLANNED} /say yes | tell clock time=1am",
        dispatched=True,
        now=1,
        finish=5,
    ),
    case(
        f"{PLANNED} /whether dispatch | say yes",
        dispatched=True,
    ),
)

test_starting_over = table(
    case(f"{BOTH} /dont use engine=E3 /cancel plan", "clean sheet", goals="", rules=""),
    case(f"{SENT} /cancel plan", goals="", routes="", dispatched=False),
    case(f"{ORANGES} /cancel plan | {BANANAS[1:]}", goals="1 bananas Corning"),
)

test_a_misspelt_command_does_nothing_and_names_the_word = table(
    case("/make deliver cars=1 oranges", '"make"', "dont"),
    case("/do ship cars=1 oranges", '"ship"', "deliver"),
    case("/do", "needs a verb"),
    case("/do deliver cargo=oranges", '"cargo"', "cars"),
    case("/do deliver oranges to=Bath", '"oranges"', "role=value"),
    case("/do go engine=E1 back=maybe", '"back"', "yes or no"),
    case("/do go engine=E1 to Bath", "engine=E1 to Bath"),
    case("/if when plan", "can't be supposed"),
    case(f"{ORANGES} | do fly", '"fly"'),
    case("/do go engine=E9 to=Bath", '"E9"', "E1, E2 or E3"),
    case("/do deliver cars=2 boxcars of coal to=Bath", "coal"),
    same=True,
    understood="none",
)
