"""The happenings that a question's pattern picks, and what it is to suppose that pattern."""

from dataclasses import dataclass, replace

from domain.binding import times
from domain.binding.bound import Bound
from domain.binding.picking import candidates, names_in, orders
from domain.commands import Command, Commands
from domain.descriptions import Asked, Engines, Part, Place, Span, Stock, Time
from domain.plan.projection import Projection
from domain.questions import happenings
from domain.questions.happenings import Happening
from domain.verbs import roles_of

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
    ranks: tuple[tuple[str, frozenset[str]], ...] = ()  # before or after what

    @property
    def stock(self) -> Stock:
        return self.stocks[0] if self.stocks else Stock()

    @property
    def untimed(self) -> "Query":
        return replace(self, times=(), ranks=(), stocks=tuple(replace(cars, count=None) for cars in self.stocks))


def query_of(b: Bound) -> Query:
    draft, verb = b.draft, b.command.verb
    b.flag("also", "unloaded", "open")
    stocks = [*b.all(Stock, "with"), *b.all(Stock, "cars")]
    if verb in ("load", "unload", "make") and len(stocks) > 1:
        products = [s for s in stocks if s.cargo and (verb != "make" or draft.world.factories(s.cargo))]
        stocks = [replace((products or stocks)[0], count=next((s.count for s in stocks if s.count), None))]
    if verb == "make":
        raw = {factory.takes: factory.makes for _, factory in draft.world.factories()}
        stocks = [s if draft.world.factories(s.cargo or "") else Stock(cargo=raw.get(s.cargo or "")) for s in stocks]
    if verb == "deliver" and not draft.plan.goals and not any(cars.cargo for cars in stocks):
        verb, stocks = "go", [cars for cars in stocks if not cars.pronoun]  # with no orders, it is a train that arrives
    if (
        verb in ("deliver", "load", "unload")
        and stocks
        and stocks[0] in (Stock(definite=True), Stock(count=1, definite=True))
    ):
        ordered = [goal.cargo for goal in draft.plan.goals] if verb == "deliver" else []
        stocks[0] = replace(stocks[0], cargo=draft.focus.cargo if draft.focus.cargo in ordered or not ordered else None)
    vague = any(w.pick == "it" and (b.asked("engine") or not draft.focus.engines) for w in b.all(Engines, "engine"))
    engines = () if vague else b.engines()
    ends = b.cities("to", "at") + tuple(site.city for site in b.all(Place, "cars") if site.city)
    if b.flag("back") and not ends and engines:
        ends = (draft.world.homes[engines[0]],)
    refs = b.all(Part, "ref")
    goals = orders(Bound(draft, b.command.only("ref")), every=True) if refs and refs[0].noun != "stop" else []
    said = [(role, b.said(role)) for role in ("start", "by", "earliest", "time", "until", "hours")]
    ranks = [(role, frozenset(names_in(value))) for role in ("before", "after") for value in b.values(role)]
    return Query(
        verb,
        engines,
        tuple(stocks),
        b.city("from"),
        ends + tuple(ref.city for ref in refs if ref.city and ref.noun == "stop"),
        b.cities("via"),
        (*b.cities("not"), *b.engines("not")),
        b.flag("light"),
        tuple(goal.id for goal in goals),
        tuple((role, time) for role, time in said if time),
        tuple(ranks),
    )


def matches(view: Projection, query: Query) -> list[Happening]:
    rows = [row for row in _rows(view, query) if _fits(row, query) and _in_time(view, row, query)]
    return [row for row in rows if all(_in_rank(view, row, *rank) for rank in query.ranks)]


def _rows(view: Projection, query: Query) -> list[Happening]:
    if query.verb == "wait":
        return list(happenings.stays(view))
    if query.verb not in ("deliver", "go", "use"):
        return list(happenings.work(view, query.verb))
    stock = query.stock
    ordered = any(stock.cargo in (None, g.cargo) and (not query.ends or g.to in query.ends) for g in view.plan.goals)
    if query.goals or (query.verb == "deliver" and ordered):
        return list(happenings.deliveries(view))
    wanted = (
        replace(stock, loaded=True) if query.verb == "deliver" and stock.pronoun else None if stock.pronoun else stock
    )
    if query.verb == "use":  # a track runs either way
        ways = [(query.origin, end) for end in query.ends or (None,)]
        ways += [(b, a) for a, b in ways if a or b]
        rows = [row for way in ways for row in happenings.journeys(view, wanted, *way)]
        return [row for row in rows if len(row.path) == 2 or not (query.origin and query.ends)]
    return [row for end in query.ends or (None,) for row in happenings.journeys(view, wanted, query.origin, end)]


def _fits(row: Happening, query: Query) -> bool:
    counted = [cars for cars in query.stocks if (cars.number or 0) > 1 and not cars.definite]
    return (
        (not query.engines or bool(set(query.engines) & set(row.engines)))
        and (all(cars.pronoun for cars in query.stocks) or row.verb == "go" or any(map(row.count, query.stocks)))
        and all(row.count(cars) == cars.number for cars in counted[:1])
        and (row.verb == "go" or not query.ends or row.path[-1] in query.ends)
        and (row.verb == "go" or query.origin in (None, row.path[0]))
        and all(cars.at in (None, *row.path) for cars in query.stocks if row.verb in ("go", "pickup"))
        and set(query.via) <= set(row.path)
        and not set(query.spared) & {*row.path, *row.engines}
        and not (query.light and row.cars)
        and (not query.goals or (row.goal is not None and row.goal.id in query.goals))
    )


def _in_time(view: Projection, row: Happening, query: Query) -> bool:
    for role, said in query.times:
        if isinstance(said, Span) and role == "hours":
            spans = (
                row.end - row.start,
                row.end - row.events[-1].start if row.events else 0,
                row.end - view.world.start,
            )
            fits = any(abs(said.hours - span) < EXACT for span in spans)
        else:
            moments = {
                "start": (row.start,),
                "time": (row.end,) if query.ends and row.verb in ("go", "deliver") else (row.start, row.end),
            }
            fits = any(_agrees(view, role, said, moment) for moment in moments.get(role, (row.end,)))
            during = (
                role == "time"
                and row.verb not in ("go", "deliver")
                and row.start < times.nearest(0, said, row.start) < row.end
            )
            fits = fits or during
        if not fits:
            return False
    return True


def _agrees(view: Projection, role: str, said: Time | Span, moment: float) -> bool:
    start = view.plan.now if isinstance(said, Span) else min(view.plan.now, 24 * (moment // 24))
    time = times.moment(start, said, start) if role == "by" else times.nearest(start, said, moment)
    return {"by": moment <= time + EXACT, "earliest": moment >= time - EXACT}.get(role, abs(moment - time) < EXACT)


def _in_rank(view: Projection, row: Happening, role: str, names: frozenset[str]) -> bool:
    """Against the deliveries, or else the arrivals, that have those names."""
    others = [r for r in happenings.deliveries(view) if names <= {r.path[-1], r.cars[0].cargo} and r != row]
    moves = (m for m in view.timetable.moves() if m not in row.events[-1:])
    ends = [r.end for r in others] or [
        m.end
        for m in moves
        if names <= {m.step.to, m.step.engine}
        and (m.step.engine in (*names, *row.engines) or not row.engines)
        and (names & {m.step.to} or m.step.to == row.path[-1])
    ]
    return bool(ends) and (row.end < max(ends) if role == "before" else row.end > min(ends))


def supposition(b: Bound) -> Commands:
    """To `fix` the part that has whichever of cargo, engine and `to` the pattern names; or else to `do` it."""
    draft, command = b.draft, b.command.plain
    command = replace(command, arguments=tuple(a for a in command.arguments if a.value != Asked()))
    command, verb = command.without("most", "least", "than", "opposite"), command.verb
    if verb == "go" and not command.has("engine") and command.cargo:
        command, verb = command.without("back", "light", "hours"), "deliver"
    if verb == "go" and not command.has("engine", "to", "from") and not draft.focus.dictating:
        calls = [Command("do", "use").adding("at", Place(city)) for city in command.cities("via")]
        return (*calls, *(Command("dont", "go").adding("via", Place(city)) for city in command.cities("not")))
    if (
        verb == "go"
        and command.cargo
        and any(goal.cargo == command.cargo for goal in draft.plan.goals)
        and not draft.focus.dictating
    ):
        command, verb = command.without("back", "light", "hours"), "deliver"
    named = {name for a in command.arguments if a.role in ("cars", "to") for name in names_in(a.value)}
    named |= set(command.engines()) if verb != "deliver" else set()
    parts = [c for c in candidates(draft, verb) if c.noun != "rule" and named <= c.names]
    revising = command.has("ref", "old", "more", "less") or (
        parts and verb in ("deliver", "go") and not command.has("also")
    )
    mood = "fix" if revising and not command.has("before", "after", "first", "last") else "do"
    if mood == "fix" and verb == "deliver" and len(parts) > 1 and not named:
        command = command.without("cars").adding("cars", Stock(count="all"))
    if mood == "do" and verb == "deliver" and not parts:
        stocks = [
            cars if cars.pronoun and draft.plan.goals else replace(cars, count=cars.count or 1, definite=False)
            for cars in command.cars
        ]
        command = command.without("cars").adding("cars", *stocks)
    allowed = roles_of(mood, verb)
    return (Command(mood, verb, tuple(a for a in command.arguments if a.role in allowed)),)
