"""The chart's brackets and arcs, from real turns."""

from trains.lessons import load_lesson
from trains.research.chart.layout import chart_of, lanes
from trains.tui.panels.chart import chart_rows


def chart(lesson):
    return chart_of(turn.to_json() for turn in load_lesson(lesson).turns())


def test_a_question_that_stays_open_arches_over_those_within_it():
    inner, outer = lanes(chart("nested-questions").arcs)[:2]
    assert {(arc.first, arc.last, arc.fate) for arc in outer.values()} == {(2, 7, "met")}
    assert {(arc.first, arc.last) for arc in inner.values()} == {(3, 4), (5, 6)}


def test_a_repaired_unit_is_one_bracket():
    drawn = chart("grounding")
    assert [unit.marks for unit in drawn.units if unit.first == 1] == [{1: "1", 2: "2", 3: "1", 4: "F", 5: "1", 6: "F"}]
    assert max(len(row.plain) for row in chart_rows(drawn, 74)) <= 74
