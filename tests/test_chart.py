"""The chart's brackets and arcs, from real turns."""

import shutil
import subprocess

import pytest

from trains.lessons import load_lesson
from trains.research.chart import html, latex
from trains.research.chart.layout import Chart, chart_of, lanes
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


def test_a_table_in_a_reply_is_a_table_in_the_page():
    drawn = Chart()
    table = {"title": "Runs", "columns": ["Engine", "Does"], "rows": [["<E1>", "waits"]]}
    drawn.add("System", "Here.\nRuns:\nEngine  Does\n<E1>    waits\nShall we?", [], [table])
    page = "".join(html.page("", [("", drawn)]))
    assert "<p>Here.</p><table><caption>Runs</caption>" in page
    assert "<tr><td>&lt;E1&gt;</td><td>waits</td></tr></table><p>Shall we?</p>" in page


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_the_examples_compile_whatever_the_letters(engine, tmp_path):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"it needs {engine} and pdftotext")
    drawn = Chart()
    drawn.add("User", "Orle\u0301ans \u4e2d \U0001f682", [])
    drawn.add("User", " ".join(map(chr, [*range(0xA0, 0x500), *range(0x2000, 0x2200), 0xFEFF, 0xFFFD])), [])
    (tmp_path / "a.tex").write_text("\n".join(latex.document("\u0141\u00f3d\u017a \u4e2d", drawn)), encoding="utf-8")
    done = subprocess.run([engine, "-interaction=nonstopmode", "a.tex"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout[-2000:]
    printed = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=tmp_path).decode()
    assert "[U+4E2D] [U+1F682]" in printed and "[U+00E9]" not in printed
