import pytest
from rich.cells import cell_len

from nlg.tabulation import laid_out
from trains.tui.panels.fitting import reply_lines, table_lines

TABLE = {
    "title": "Timetable",
    "columns": ["Engine", "From", "At", "Does"],
    "rows": [["E1", "3 AM", "Avon", "loads three boxcars of bananas"], ["E1", "4 AM", "東京", "[/] [b]x\x1b"]],
}


def drawn(width):
    return [text for _, text in table_lines(TABLE, width)]


def test_with_room_it_has_every_column_and_its_cells_stay_text():
    assert drawn(80)[1:-1] == [
        "Engine  From  At    Does",
        "E1      3 AM  Avon  loads three boxcars of bananas",
        r"E1      4 AM  東京  [/] [b]x\x1b",
    ]


def test_without_room_the_engine_is_a_heading_and_the_widest_column_wraps():
    assert drawn(30)[1:5] == ["From At   Does", "E1", "3 AM Avon loads three boxcars", "          of bananas"]


@pytest.mark.parametrize("width", [8, 12, 20, 41, 49])
def test_it_fits_and_loses_nothing(width):
    assert max(map(cell_len, drawn(width))) <= width
    assert all("".join(drawn(width)[1:]).count(char) == count for char, count in {"京": 1, "b": 4, "M": 2}.items())


def test_it_stands_where_the_reply_has_it_and_only_there():
    lines = [text for _, text in reply_lines(f"Here.\n{laid_out(TABLE)}\nShall we?", [TABLE, TABLE], 80)]
    assert lines == ["Here.", *drawn(80), "Shall we?"]
    assert list(reply_lines("Okay.", [TABLE], 80)) == [("assistant", "Okay.")]
