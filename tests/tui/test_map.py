"""The map and the timeline, as pure drawings."""

from itertools import pairwise
from random import Random

import pytest
from rich.cells import cell_len

from domain.world import Cargo, Cars, City, Track, World
from domain.world.file import load_world
from trains.tui.map.backdrop import chart, label
from trains.tui.map.picture import CLOSED, picture
from trains.tui.map.tracks import LEFT, Ground, Port
from trains.tui.panels.timeline import bars, timeline

NO_PLAN = {"steps": [], "proposed": [], "goals": [], "closed": []}
ORDER = {"cargo": "oranges", "car": "boxcar", "count": 1, "to": "Bath", "by": 8, "unload_by": None}
ORDER |= {"arrives": None, "delivered": False, "text": "oranges to Bath"}
CLASSIC = load_world("trains93")


def railway(names, extra=0):
    """A random tree over the names, with some loops."""
    random = Random(1)
    pairs = {(random.randrange(max(n - 5, 0), n), n) for n in range(1, len(names))}
    pairs |= {(n, n + 2) for n in random.sample(range(max(len(names) - 2, 0)), extra)}
    cities = [City(name, cars=(Cars("van", None, 2),)) for name in names[1:]]
    first = City(names[0], ("E1",), (Cars("van", None, 2),), ("salt",))
    tracks = tuple(Track(names[a], names[b], 1) for a, b in sorted(pairs))
    return World("made up", (first, *cities), tracks, (Cargo("salt", "van"),), 3, 1, 1)


BIG = railway([f"Town {chr(65 + n // 6)}{chr(97 + n % 6)}" for n in range(30)], extra=8)
WORLDS = {
    **{name: load_world(name) for name in ("trains93", "timberline", "provence")},
    "alone": railway(["Solo"]),
    "odd names": railway(["東京", "[/]", "A name that is far too long to be drawn whole", "Cafe\u0301"]),
    "big": BIG,
}


def move(engine, start, end, a, b, oranges=0):
    cars = [{"car": "boxcar", "cargo": "oranges", "count": oranges}] if oranges else []
    return {"action": "move", "engine": engine, "start": start, "end": end, "from": a, "to": b, "cars": cars}


@pytest.mark.parametrize("name", WORLDS)
@pytest.mark.parametrize("size", [(45, 8), (100, 30)])
def test_every_city_is_named_and_every_track_joins_its_two(name, size):
    world = WORLDS[name]
    drawn = chart(world, *size)
    canvas, _ = picture(drawn, world, NO_PLAN, 0)
    assert all(f"● {label(city)}" in canvas.plain for city in world.city)
    assert {sum(cell_len(text) for text, _ in canvas.runs(y)) for y in range(canvas.height)} == {canvas.width}
    for track, path in drawn.tracks.items():
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(path))
        for city, (x, y) in ((track.a, path[0]), (track.b, path[-1])):
            left, top = drawn.cities[city]
            assert y == top
            assert 0 <= x - left <= cell_len(label(city)) + 2


def test_with_no_effort_left_a_track_is_still_laid():
    path = Ground(20, 10, effort=0).lay([Port((1, 1), LEFT)], [Port((9, 5), LEFT)], ("A", "B"))
    assert (path[0], path[-1]) == ((2, 1), (10, 5))
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(path))


def test_the_classic_railway_fits_the_smallest_screen():
    drawn = chart(CLASSIC, 45, 8)
    assert (drawn.width, drawn.height) == (45, 8)


def test_agreed_and_proposed_runs_differ_without_colour_and_a_train_moves_along():
    agreed, offered = move("E2", 0, 2, "Elmira", "Corning"), move("E2", 2, 3, "Corning", "Dansville")
    plan, drawn = NO_PLAN | {"steps": [agreed], "proposed": [agreed, offered]}, chart(CLASSIC, 78, 11)
    canvas, _ = picture(drawn, CLASSIC, plan, 0)
    strokes = {t.a + t.b: {canvas.cells[cell][0] for cell in path[1:-1]} for t, path in drawn.tracks.items()}
    assert strokes["CorningElmira"] & set("━┃")
    assert strokes["CorningDansville"] & set("╍╏")
    assert strokes["AvonBath"] & set("─│")
    path = drawn.tracks[Track("Corning", "Elmira", 2)]
    early, late = (path.index(picture(drawn, CLASSIC, plan, time)[1][0]) for time in (0.5, 1.5))
    assert early > late


def test_a_wait_for_another_train_is_told_from_a_plain_one():
    steps = [
        move("E2", 0, 2, "Elmira", "Corning"),
        move("E3", 1, 3, "Elmira", "Corning"),
        move("E2", 3, 5, "Corning", "Elmira"),
        move("E3", 6, 8, "Corning", "Bath"),
    ]
    plan = NO_PLAN | {"steps": steps}
    assert [(bar.kind, bar.text) for bar in bars(plan, "E3", 0) if bar.kind != "run"] == [
        ("conflict", "E2"),
        ("wait", ""),
    ]
    assert [bar.kind for bar in bars(plan, "E2", 0)] == ["run", "conflict", "run"]


@pytest.mark.parametrize(("by", "late"), [(1, True), (2, False), (900, False)])
@pytest.mark.parametrize(("steps", "arrives"), [("steps", 2), ("proposed", None)])
def test_a_deadline_shows_and_says_when_it_is_missed(by, late, steps, arrives):
    goal = ORDER | {"by": by, "arrives": arrives}
    plan = NO_PLAN | {"goals": [goal], steps: [move("E2", 0, 2, "Corning", "Bath", oranges=1)]}
    assert "▲" in timeline(plan, 0, 0, 45).plain
    assert ("LATE" in timeline(plan, 0, 0, 45).plain) == late
    assert timeline(plan, 0, 1, 1).width == 1


@pytest.mark.parametrize(("time", "on_map", "on_timeline"), [(1, "◎ Bath", "▲"), (2, "✓ Bath", "✓")])
def test_a_delivered_order_is_ticked_once_the_drawing_reaches_it(time, on_map, on_timeline):
    plan = NO_PLAN | {"goals": [ORDER | {"arrives": 2, "delivered": True}]}
    assert on_map in picture(chart(CLASSIC, 45, 8), CLASSIC, plan, time)[0].plain
    assert set(timeline(plan, 0, time, 45).plain) & set("▲✓") == {on_timeline}


@pytest.mark.parametrize(("closed", "tracks"), [([], 0), ([["Bath", "Avon"]], 1), ([["Corning"]], 3)])
def test_closed_tracks_are_marked(closed, tracks):
    canvas, _ = picture(chart(CLASSIC, 45, 8), CLASSIC, NO_PLAN | {"closed": closed}, 0)
    assert canvas.plain.count(CLOSED) == tracks
