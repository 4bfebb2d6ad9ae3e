import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.world import Track
from domain.world.durations import travel_hours
from domain.world.file import WorldError, dump_world, parse_world
from domain.world.importing import import_tracks

HEAD = "from,to,hours\n"
BODY = "Ayr,Bute,1.5\nBute,New Deal,2\n"


@pytest.mark.parametrize(
    "text",
    [
        HEAD + BODY,
        BODY,
        (HEAD + BODY).replace("\n", "\r\n"),
        (HEAD + BODY).replace("\n", "\r"),
        *((HEAD + BODY).replace(",", separator) for separator in (";", "\t", "|", " , ")),
        "sep=;\nVon;Nach;Stunden\nAyr;Bute;1,5\nBute;New Deal;2,0\n",
        'FROM,TO,Hour(s)\n"Ayr", "Bute", "1,5"\nBute,New  Deal,2\n',
        "City A,City B,Travel time\nAyr,Bute,1:30\nBute,New Deal,02:00:00\n",
        "Minutes,Destination,Origin\n90,Bute,Ayr\n120,New Deal,Bute\n",
        "#,from_city,ToCity,km,Speed (km/h),Time (h),Notes\n1,Ayr,Bute,90,60,1.5,\n2,Bute,New Deal,80,40,2,slow\n",
        f"Our railway,,\nSaved,by Jo,2024-05-01\n,,\n{HEAD}\n---,---,---\n{BODY},,\nTotal,,3.5\nPage 1 of 1\n",
        f"Our railway\n\n{BODY}# Ayr,Crewe,4\n",
        ",from,to,hours,\n,Ayr,Bute,1.5,\n,Bute,New Deal,2,\n",
        f"{HEAD}Ayr,Bute,1.5\n{HEAD}BUTE,New Deal,2\nBute,Ayr,1:30\n",
    ],
)
def test_ordinary_sheets_give_the_same_tracks(text):
    world = import_tracks(text, "Mine").world
    assert world.tracks == (Track("Ayr", "Bute", 1.5), Track("Bute", "New Deal", 2))
    assert parse_world(dump_world(world)) == world


@pytest.mark.parametrize(
    "cell", ["1.5", "1,50", "1:30", "1h30", "1 hr 30 mins", "90 min", "1.5 Hours", "1 1/2", "1½", "1.5E+00"]
)
def test_ways_to_write_a_time(cell):
    assert travel_hours(cell, in_minutes=False) == 1.5


def test_commas_in_names_do_not_hide_the_separator():
    world = import_tracks("Salem, OR;Bend, OR;1,5\n", "Mine").world
    assert world.tracks == (Track("Salem, OR", "Bend, OR", 1.5),)


def test_what_was_skipped_or_assumed_is_noted():
    assert import_tracks(f"Our railway\n{BODY}bute,Ayr,1.5\n", "Mine").notes == (
        '"bute" was read as "Bute".',
        "Line 4 repeats the track on line 2, which runs both ways.",
        'Line 1 is not a track and was skipped: "Our railway".',
        "No heading gives the unit, so plain numbers were read as hours.",
    )


def test_the_token_engine_avoids_the_names_of_cities():
    assert import_tracks("E1,E2,1\n", "Grid").world.homes == {"E3": "E1"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "Ayr,Bute,1,5\n", 'line 2: "1,5" is split by its comma'),
        ("from,to,hours,notes\nAyr,Bute,1,5,\n", 'line 2: "1,5" is split by its comma'),
        (BODY + "Ayr,Crewe,1,5\n", 'line 3: "1,5" is split by its comma'),
        ("Ayr,Bute,1,5\n", "has 4 cells and no heading"),
        (HEAD + "Ayr,Bute,1.30\n", 'line 2: "1.30": this is not a multiple of a quarter hour. Did you mean 1:30?'),
        (HEAD + "Ayr,Bute,1:10\n", "Use 1 or 1.25"),
        (HEAD + "Ayr,Bute,0\n", "from 0.25 to 100 hours"),
        (HEAD + BODY + "Ayr,Crewe,n/a\n", 'line 4: "n/a": this is not a travel time'),
        (HEAD + BODY + "Ayr,Crewe,\n", 'line 4: "Ayr, Crewe" is not a whole track'),
        (HEAD + BODY + "Ayr;Crewe;2\n", 'line 4: "Ayr;Crewe;2" names a city but is not a whole track'),
        (HEAD + BODY + "#REF!,Crewe,2\n", 'line 4: "#REF!" is a formula that failed'),
        (HEAD + BODY + "Bute,Ayr,2\n", "line 4: Bute to Ayr takes 2 hours here and 1.5 on line 2"),
        (HEAD + "Ayr,ayr,2\n", "both ends are Ayr"),
        (HEAD + ",,min\n" + BODY, 'line 2: "min" is not a whole track'),
        ("Ayr,Crewe,four\n" + BODY, 'line 1: "Ayr, Crewe, four" names a city'),
        ("from,to,km\n" + BODY, "line 1: no column"),
        ("from,to,hours,minutes\nAyr,Bute,1,30\n", "more than one column"),
        ("from,to,minutes\nAyr,Bute,1:30\n", "the heading says minutes"),
        ("Times in minutes\nfrom,to,time\nAyr,Bute,90\n", 'line 1: "Times in minutes" speaks of minutes'),
        ("a,b,c,hours\nAyr,Bute,Crewe,2\n", "are the two cities"),
        ("from,to\nAyr,Bute\n", 'no row has a whole track (line 2 is "Ayr,Bute")'),
        (HEAD + "Ayr,Bute,2" + ",x" * 98, "101 columns"),
        ("", "this is empty"),
    ],
)
def test_a_doubtful_sheet_is_refused(text, message):
    with pytest.raises(WorldError, match=f"^t.csv: .*{re.escape(message)}"):
        import_tracks(text, "Mine", "t.csv")


CELLS = st.sampled_from(["", "Ayr", "Bute", "Crewe", "from", "to", "hours", "min", "2", "1,5", '"', "#", "-", "Total"])


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=4), max_size=4), st.sampled_from(",;"))
def test_any_sheet_is_read_or_refused(rows, separator):
    with contextlib.suppress(WorldError):
        import_tracks("\n".join(map(separator.join, rows)), "Mine")
