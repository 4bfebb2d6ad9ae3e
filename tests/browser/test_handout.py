"""The exported chart, on a phone and on paper."""

import pytest

from tests.store.talks import GOAL, hold, say
from trains.cli import main

A4_INSIDE_MARGINS = 672  # 178 mm, in pixels


@pytest.mark.parametrize(("width", "media"), [(390, "screen"), (A4_INSIDE_MARGINS, "print")])
def test_words_have_room_and_a_timetable_keeps_its_columns(page, tmp_path, width, media):
    hold(say("Send E1 to Blorft", "Bath", "Undo", GOAL, "Plan it.", "Yes.", "Show me the timetable."))[0].close()
    assert main(["log", "export", "-o", str(tmp_path / "chart.html")]) == 0
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media)
    page.goto((tmp_path / "chart.html").as_uri())

    assert page.evaluate("document.documentElement.scrollWidth") <= width
    words = page.locator(".words").evaluate_all("all => all.map(each => [each.clientWidth, each.scrollWidth])")
    assert all(room >= 220 and needed <= room for room, needed in words), words
    lefts = "rows => rows.map(row => [...row.cells].map(cell => cell.offsetLeft))"
    heading, *rows = page.locator("table").last.locator("tr").evaluate_all(lefts)
    assert rows and all(row == heading for row in rows)
