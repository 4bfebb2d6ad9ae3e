"""The happenings that a question's pattern picks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.binding import spoken_times
from domain.binding.bound import Bound
from domain.binding.described import product_of
from domain.binding.picking import orders, stop_meant
from domain.binding.ranks import Rank, anchors, ranks
from domain.descriptions import Engines, Part, Place, Span, Stock, Time
from domain.notes import note
from domain.plan.edits import Refusal
from domain.plan.projection import Projection
from domain.plan.steps import Goal
from domain.questions import happenings
from domain.questions.happenings import Happening
from domain.verbs import TIMES

EXACT = 1e-6


@dataclass(frozen=True)
class Query:
    verb: str
    engines: tuple[str, ...] = ()
    stocks: tuple[Stock, ...] = ()
    origin: str | None = None
    ends: tuple[str, ...] = ()  # `to`, or for work `at`
    via: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()
    light: bool = False
    goals: tuple[int, ...] = ()
    times: tuple[tuple[str, Time | Span], ...] = ()
    ranks: tuple[Rank, ...] = ()

    @property
    def stock(self) -> Stock:
        return self.stocks[0] if self.stocks else Stock()

    @property
    def is_general(self) -> bool:
        """It may be about the railway, for it names no moment or part of a plan."""
        return not (self.goals or self.ranks or any(role != "hours" for role, _ in self.times))

    @property
    def untimed(self) -> "Query":
        return replace(self, times=(), ranks=(), stocks=tuple(replace(cars, count=None) for cars in self.stocks))


def query_of(b: Bound) -> Query:
    draft, verb = b.draft, b.command.verb
    b.flag("also", "unloaded", "open")
    stocks = _stocks(b)
    if verb == "deliver" and not draft.plan.goals and not any(cars.cargo for cars in stocks):
        verb, stocks = "go", [cars for cars in stocks if not cars.pronoun]  # with no orders, it is a train that arrives
    bound_for = {goal.to for goal in draft.plan.goals}
    unowned = verb == "go" and not b.command.has("engine", "cars", "from", "via") and not draft.focus.dictating
    if unowned and b.command.mood in ("when", "whether") and b.command.city("to") in bound_for - {None}:
        verb = "deliver"  # "do we make Bath?" is not about the trains that pass through it
    vague = any(w.pick == "it" and (b.asked("engine") or not draft.focus.engines) for w in b.all(Engines, "engine"))
    engines = () if vague else b.engines()
    sites = tuple(site.city for site in b.all(Place, "cars") if site.city)
    ends = b.cities("to", "at") or sites
    if b.flag("back") and not ends and engines:
        ends = (draft.world.homes[engines[0]],)
    goals: list[Goal] = []
    if stop := stop_meant(b):
        if set(ends) - {stop.city}:
            b.refuse("ref")
        engines, ends = engines or tuple(filter(None, [stop.engine])), (stop.city,)
    elif b.all(Part, "ref") and not (goals := orders(Bound(draft, b.command.only("ref")), every=True)):
        raise Refusal(note("no-such-order"))
    said = tuple((role, time) for role in (*TIMES, "hours") if (time := b.said(role)))
    spared, ids = (*b.cities("not"), *b.engines("not")), tuple(goal.id for goal in goals)
    placed = Query(verb, engines, tuple(stocks), b.city("from"), ends, b.cities("via"), spared)
    return replace(placed, light=b.flag("light"), goals=ids, times=said, ranks=ranks(b))


def _stocks(b: Bound) -> list[Stock]:
    """Work is on one cargo, and making is on its product. "It" is the cargo that was spoken of."""
    draft, verb, stocks = b.draft, b.command.verb, [*b.all(Stock, "with"), *b.all(Stock, "cars")]
    if verb == "make":
        stocks = [replace(cars, car=None, cargo=cars.cargo and product_of(draft.world, cars.cargo)) for cars in stocks]
    if verb in ("load", "unload", "make") and len(stocks) > 1:
        loads = [cars for cars in stocks if cars.cargo] or stocks
        if any(cars.cargo != loads[0].cargo for cars in loads) and b.command.has("with"):
            b.refuse("cars")
        stocks = [replace(loads[0], count=next((cars.count for cars in stocks if cars.count), None))]
    pronouns = (Stock(definite=True), Stock(count=1, definite=True))
    if verb in ("deliver", "load", "unload") and stocks and stocks[0] in pronouns:
        ordered = [goal.cargo for goal in draft.plan.goals] if verb == "deliver" else []
        stocks[0] = replace(stocks[0], cargo=draft.focus.cargo if draft.focus.cargo in ordered or not ordered else None)
    return stocks


def matches(view: Projection, query: Query) -> list[Happening]:
    """A number of cars is that of one event; or of work, that of several together."""
    rows = [row for row in _rows(view, query) if _fits(row, query) and not unmatched(view, [row], query)]
    for cars in [cars for cars in query.stocks if (cars.number or 0) > 1 and not cars.definite][:1]:
        together = query.verb not in ("go", "deliver", "use") and sum(row.count(cars) for row in rows) == cars.number
        return [row for row in rows if together or row.count(cars) == cars.number]
    return rows


def unmatched(view: Projection, rows: Sequence[Happening], query: Query) -> tuple[str, ...]:
    """The roles of the times and ranks that none of the rows has."""
    late = [role for role, said in query.times if not any(_in_time(view, row, role, said, query) for row in rows)]
    return (*late, *(role for role, names in query.ranks if not any(_in_rank(view, row, role, names) for row in rows)))


def _rows(view: Projection, query: Query) -> list[Happening]:
    if query.verb == "wait":
        return list(happenings.stays(view))
    if query.verb == "pickup" and query.stock.cargo:
        return list(happenings.takings(view))
    if query.verb not in ("deliver", "go", "use"):
        return list(happenings.work(view, query.verb))
    stock = query.stock
    ordered = any(stock.cargo in (None, g.cargo) and (not query.ends or g.to in query.ends) for g in view.plan.goals)
    if query.goals or (query.verb == "deliver" and ordered):
        return list(happenings.deliveries(view))
    any_cars = replace(stock, loaded=True) if query.verb == "deliver" else None
    wanted = any_cars if stock.pronoun else stock
    if query.verb == "use":  # a track runs either way
        ways = [(query.origin, end) for end in query.ends or (None,)]
        ways += [(b, a) for a, b in ways if a or b]
        rows = [row for way in ways for row in happenings.journeys(view, wanted, *way)]
        return [row for row in rows if len(row.path) == 2 or not (query.origin and query.ends)]
    return [row for end in query.ends or (None,) for row in happenings.journeys(view, wanted, query.origin, end)]


def _fits(row: Happening, query: Query) -> bool:
    return (
        (not query.engines or bool(set(query.engines) & set(row.engines)))
        and (all(cars.pronoun for cars in query.stocks) or row.verb == "go" or any(map(row.count, query.stocks)))
        and (row.verb == "go" or not query.ends or row.path[-1] in query.ends)
        and (row.verb == "go" or query.origin in (None, row.path[0]))
        and all(cars.at in (None, *row.path) for cars in query.stocks if row.verb in ("go", "pickup"))
        and set(query.via) <= set(row.path)
        and not set(query.spared) & {*row.path, *row.engines}
        and not (query.light and row.cars)
        and (not query.goals or (row.goal is not None and row.goal.id in query.goals))
    )


def _in_time(view: Projection, row: Happening, role: str, said: Time | Span, query: Query) -> bool:
    if isinstance(said, Span) and role == "hours":
        starts = (row.start, *(event.start for event in row.events[-1:]), view.world.start)
        return any(abs(row.end - start - said.hours) < EXACT for start in starts)
    if role == "start" and row.verb == "deliver":  # an order's pickup time is only the soonest
        return _agrees(view, "earliest", said, row.start)
    travels = row.verb in ("go", "deliver")
    within = (role == "time" and not travels) or (role in ("start", "until") and row.verb == "wait")
    if within and row.start < spoken_times.nearest(0, said, row.start) < row.end:
        return True
    departures = [event.start for event in row.events if row.verb == "go" and not query.origin]
    moments = {"start": [row.start, *departures], "time": [row.end] if query.ends and travels else [row.start, row.end]}
    return any(_agrees(view, role, said, moment) for moment in moments.get(role, [row.end]))


def _agrees(view: Projection, role: str, said: Time | Span, moment: float) -> bool:
    start = view.plan.now if isinstance(said, Span) else min(view.plan.now, 24 * (moment // 24))
    if role == "by":
        return moment <= spoken_times.moment(start, said, start) + EXACT
    if role == "earliest":
        return moment >= spoken_times.moment(start, said) - EXACT
    return abs(moment - spoken_times.nearest(start, said, moment)) < EXACT


def _in_rank(view: Projection, row: Happening, role: str, names: frozenset[str]) -> bool:
    """Work may end at the instant of an arrival and still be after it. Two arrivals at one instant have no order."""
    others = tuple(made for made in view.timetable.deliveries if made.goal != row.goal)
    ends = anchors(replace(view.timetable, deliveries=others), names, () if row.goal else row.engines, row.events[-1:])
    edge = EXACT if row.verb in ("go", "deliver") else -EXACT
    return any((end - row.end if role == "before" else row.end - end) > edge for end in ends)
