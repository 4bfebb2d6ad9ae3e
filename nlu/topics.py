"""A question's topic follows from its question word, its cue words and the sorts of thing that it mentions."""

from collections.abc import Callable

from domain.meaning import Topic
from nlu.asked import Asked
from nlu.words import at

WORK = {"load", "unload", "make", "pick-up", "drop"}
PULLING = {"carry", "wait", "pick-up", "use", "go", "get"}


def _most(q: Asked) -> bool:
    most = any(cars.count == "max" for cars in q.whole.values("cars")) or q.whole.has("quant", "max")
    shippable = (
        q.wh("how-many") and q.can and (q.goes or q.deadline or "deliver" in q.verbs) and not q.whole.has("be", "is")
    )
    return shippable or (
        most
        and (
            q.goes
            or q.deadline
            or "deliver" in q.verbs
            or not (q.engines or q.verbs or any(c.loaded for c in q.cars) or "car" in q.whole.norm)
        )
    )


def _capacity(q: Asked) -> bool:
    placed = q.goes or q.cities or (any(e.names for e in q.engines) and not (q.wh("how-many") or q.verbs & {"carry"}))
    pulls = bool(q.verbs & PULLING or q.whole.has("have") or q.cue("capacity")) and (
        q.can or q.cue("capacity") or q.whole.has("quant", "max") or any(c.count == "max" for c in q.cars)
    )
    general = bool(
        q.engines
        or q.cue("capacity")
        or any(c.loaded is not None for c in q.cars)
        or "carry" in q.verbs
        or q.wh("how-many")
    )
    limit = (q.cue("capacity") and not q.verbs) or (any(c.count == "max" for c in q.cars) and not q.goes)
    return (
        not placed and not q.timed and (limit or (pulls and general and bool(q.real_cars or q.wh("how-many", "what"))))
    )


def _fits(q: Asked) -> bool:
    paired = (
        any(c.car and c.cargo and c.count in (None, 1) and not c.definite for c in q.cars)
        and not q.cities
        and not q.engines
        and bool(q.verbs - {"send", "deliver"} or q.cue("equals"))
    )
    what_in = (
        q.wh("what", "which")
        and len(q.real_cars) >= 1
        and not q.cities
        and not q.engines
        and bool(q.verbs & {"go", "carry", "wait", "use"} or q.need or q.cue("equals"))
        and not q.cue("route")
    )
    return not q.timed and (
        (q.polar and (q.misfit or paired) and not q.goes and not q.verbs & WORK)
        or (what_in and not q.goes)
        or (q.misfit and not q.goes)
    )


def _ratio(q: Asked) -> bool:
    products = {factory.makes for _, factory in q.view.world.factories()}
    converts = "make" in q.verbs or q.cue("equals") or (q.wh("how-many") and (q.need or q.whole.has("lasts")))
    product = any(c.cargo in products or any(q.view.world.car_for[p] == c.car for p in products) for c in q.real_cars)
    return converts and product and len(q.real_cars) > 1 and (q.wh("how-many") or q.cue("equals"))


def _duration(q: Asked) -> bool:
    about_time = q.cue("time", "late") and bool(q.verbs & WORK or q.whole.norm.count("loading"))
    return q.wh("how-long") or (
        not q.wh("when")
        and (q.whole.has("hours") or q.whole.has("lasts") or about_time)
        and not (q.deadline and q.polar)
    )


def _route(q: Asked) -> bool:
    compares = q.cue("fast", "best", "far") and (
        q.whole.has("prep", "via") or (len(q.cities) > 1 and not q.engines and not q.real_cars)
    )
    how = q.wh("how") and q.goes
    return (
        (
            q.cue("route")
            and not q.timed
            and bool(q.cities or q.wh("which", "what") or (q.cue("fast") and not q.whole.has("be", "is-there")))
            and not (q.can and q.cue("route") and q.real_cars)
        )
        or compares
        or how
    )


def _nearest(q: Asked) -> bool:
    which_engine = (
        q.engines and (q.wh("which", "what") or q.whole.has("link", "or")) and (q.goes or q.cue("fast", "best"))
    )
    return (
        q.cue("near")
        or (q.cue("far") and q.whole.names_something)
        or bool(which_engine)
        or (("same" in q.marks or q.whole.has("quant", "same")) and len(q.cities) > 1)
    )


# The first rule that fits decides.
RULES: tuple[tuple[Topic, Callable[[Asked], object]], ...] = (
    (Topic.OBLIGATIONS, lambda q: q.cue("obligation")),
    (Topic.WHY_SAID, lambda q: q.wh("why") and q.cue("said")),
    (Topic.WHEN, lambda q: q.wh("what") and at(q.words, 1).isa("cue", "time")),
    (Topic.WHY, lambda q: q.wh("why")),
    (Topic.NEAREST, lambda q: q.wh("who") and q.cue("near")),
    (Topic.UNKNOWN, lambda q: q.wh("who")),
    (Topic.LIMITS, lambda q: q.cue("limit") or (q.cue("closed", "down") and not q.verbs)),
    (Topic.RULES, lambda q: q.cue("rules")),
    (
        Topic.GOALS,
        lambda q: (
            (q.cue("goal") and not q.cue("complete", "on-time", "left"))
            or (q.cue("deadline") and q.whs and not q.verbs)
        ),
    ),
    (Topic.WHERE, lambda q: q.cue("summary") and q.whole.has("clock")),
    (Topic.WHEN, lambda q: q.past and q.verbs & {"arrive", "get", "deliver"}),
    (Topic.WORKS, lambda q: q.cue("on-time") and not q.claim and not q.goes),
    (
        Topic.SUMMARY,
        lambda q: (
            q.cue("summary")
            or (
                q.cues <= {"plan", "step", "part"}
                and (
                    q.cues
                    or (
                        q.engines
                        and q.whole.has("do")
                        and not q.real_cars
                        and not q.verbs
                        and not q.need
                        and not q.whole.has("have")
                    )
                )
                and not q.timed
                and not q.wh("how")
            )
        ),
    ),
    (Topic.SUPPLY, lambda q: q.cue("unlimited")),
    (Topic.SHARE_TRACK, lambda q: q.any_engine and q.polar and (q.cue("track") or "pass" in q.verbs) and not q.cities),
    (
        Topic.ENGINE_STAYS,
        lambda q: q.engines and q.need and q.verbs & {"load", "unload", "make"} and not q.goes and q.polar,
    ),
    (
        Topic.MAY_WAIT,
        lambda q: (
            q.can
            and q.verbs == {"wait"}
            and not q.real_cars
            and not q.claim
            and not any(e.names for e in q.engines)
            and not q.whs
        ),
    ),
    (Topic.MOST, _most),
    (Topic.RATIO, _ratio),
    (
        Topic.ENGINES_NEEDED,
        lambda q: (
            (q.need or (q.whole.has("lasts") and not q.wh("how-long")))
            and q.any_engine
            and not q.goes
            and (q.wh("how-many") or any("counted" in w.form for w in q.words if w.tag == "engines"))
        ),
    ),
    (
        Topic.NEEDS_ENGINE,
        lambda q: (
            q.polar
            and not q.goes
            and not q.cities
            and ((q.need and q.any_engine) or (q.real_cars and q.marks & {"alone", "without"}))
        ),
    ),
    (Topic.FITS, _fits),
    (Topic.CAPACITY, _capacity),
    (
        Topic.SPEED,
        lambda q: (
            q.cue("fast")
            and not q.whole.has("prep", "with")
            and (q.engines or (q.wh("which") and not q.cue("plan")))
            and not q.cities
            and not q.goes
            and not q.cue("route")
            and not q.timed
        ),
    ),
    (
        Topic.NEIGHBOURS,
        lambda q: q.cue("joined", "track", "direct") and len(q.cities) == 1 and not q.polar and not q.verbs,
    ),
    (
        Topic.TRACK,
        lambda q: (
            q.cue("joined", "track", "direct") and len(q.cities) == 2 and q.polar and not q.claim and not q.engines
        ),
    ),
    (
        Topic.TRACK,
        lambda q: q.polar and q.whole.has("prep", "between") and len(q.cities) == 2 and not q.claim and not q.timed,
    ),
    (Topic.NEAREST, _nearest),
    (
        Topic.WHEN,
        lambda q: (
            q.wh("when")
            or (
                q.cue("fast")
                and not q.cue("route")
                and (not q.polar or len(q.words) == 1)
                and not q.whole.has("prep", "via")
                and len(q.cities) < 2
            )
        ),
    ),
    (Topic.ROUTE, lambda q: _route(q) and not q.wh("how-long")),
    (
        Topic.POSSIBLE,
        lambda q: (
            q.polar and q.can and not q.whole.has("lasts") and (q.goes or q.claim or q.deadline) and not q.cue("left")
        ),
    ),
    (Topic.HOW_LONG, _duration),
    (Topic.FASTER, lambda q: q.cue("fast", "best")),
    (Topic.WHEN, lambda q: q.cue("far")),
    (
        Topic.IDLE,
        lambda q: (
            q.engines
            and q.wh("which", "what", "how-many")
            and (q.cue("idle", "available", "left") or q.whole.has("neg"))
            and not q.cities
        ),
    ),
    (Topic.WHEN, lambda q: "how much" in q.whole.norm and not q.whole.names_something and not q.unknown),
    (Topic.HOW_MANY, lambda q: q.wh("how-many")),
    (Topic.WHERE, lambda q: q.wh("where")),
    (
        Topic.REMAINING,
        lambda q: (
            (q.cue("left") or (q.wh("what") and ("leave" in q.verbs or q.need)))
            and not (q.real_cars or q.claim or q.cue("last", "works") or (q.can and "leave" in q.verbs))
        ),
    ),
    (Topic.WHEN, lambda q: q.polar and (q.claim or q.deadline) and not q.cue("works", "possible")),
    (
        Topic.WORKS,
        lambda q: (
            (q.cue("works", "on-time", "complete", "good", "seem", "late", "bad") and not q.goes)
            or (q.polar and q.deadline and not q.verbs)
        ),
    ),
    (
        Topic.CARRYING,
        lambda q: (
            q.wh("what", "which")
            and (
                q.verbs & {"carry", "wait"}
                or (q.engines and q.whole.has("have"))
                or (
                    q.whole.has("be")
                    and q.engines
                    and not q.cities
                    and (q.engines[0].names or q.engines[0].pick == "the")
                    and "engines" not in q.whole.norm
                )
            )
        ),
    ),
    (Topic.MAP, lambda q: q.cue("cities", "track") and not q.cities and not q.real_cars),
    (
        Topic.CARGOES,
        lambda q: (
            not q.cities
            and not q.engines
            and not q.real_cars
            and (q.cue("kinds") or (not q.polar and ("deliver" in q.verbs or any(c.count == "all" for c in q.cars))))
        ),
    ),
    (
        Topic.CALLS,
        lambda q: (
            q.polar
            and not q.can
            and q.verbs
            and q.verbs <= {"go", "pass", "visit"}
            and q.cities
            and (q.need or any(o.via for o in q.orders) or q.whole.has("do"))
        ),
    ),
    (
        Topic.POSSIBLE,
        lambda q: q.polar and (q.verbs - {"wait", "start"} or q.goes) and not q.whole.has("be", "is-there", "there"),
    ),
    (
        Topic.EXISTS,
        lambda q: q.polar and (q.engines or q.real_cars or q.whole.has("site") or (q.cities and q.whole.has("cars"))),
    ),
    (Topic.WHERE, lambda q: not q.polar and (q.engines or q.real_cars or q.cities or q.whole.has("site"))),
    (Topic.WORKS, lambda q: (q.polar or q.cue("last")) and q.can and not q.whole.has("neg")),
)
