"""Which part of the plan a command picks: an order, a stop, some work or a rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from domain.binding.bound import Bound, nth
from domain.binding.draft import Draft
from domain.descriptions import Engines, Part, Place, Span, Stock, Time, Value
from domain.notes import note
from domain.plan import constraints as rules
from domain.plan.constraints import Constraint
from domain.plan.edits import Refusal
from domain.plan.parts import Limit, Plan, Stop, Work
from domain.plan.patterns import EventVerb
from domain.plan.steps import Action, Goal
from domain.verbs import PLACES, TIMES

WORK_VERBS: dict[Action, EventVerb] = {
    Action.COUPLE: "pickup",
    Action.UNCOUPLE: "drop",
    Action.LOAD: "load",
    Action.UNLOAD: "unload",
    Action.MAKE: "make",
    Action.WAIT: "wait",
}
RULE_VERBS: dict[type, tuple[str, ...]] = {
    rules.Require: ("use",),
    rules.OnlyEngines: ("only",),
    rules.MaxEngines: ("only",),
    rules.Carrier: ("assign",),
    rules.LoadLimit: ("limit",),
    rules.EndAt: ("end",),
    rules.MakeAt: ("make",),
    rules.Precedes: ("sequence",),
    rules.Keep: ("keep",),
}
AIM_VERBS = {"engines": "fewest-engines", "running": "least-running", "time": "fastest"}


@dataclass(frozen=True)
class Candidate:
    part: Goal | Stop | Work | Limit
    noun: str
    verbs: tuple[str, ...]
    names: frozenset[object]  # its cargo, cars, cities and engines
    count: object = None
    times: tuple[float | None, ...] = ()
    ends: tuple[str | None, str | None] = (None, None)  # of a journey

    @property
    def id(self) -> int:
        return self.part.id


def candidates(draft: Draft, verb: str) -> list[Candidate]:
    """In the order in which they are numbered. A verb means its own kind of part, and only failing that a rule."""
    found = [*_orders(draft), *_steps(draft), *_rules(draft.plan)]
    return [candidate for candidate in found if verb == "any" or verb in candidate.verbs]


def _orders(draft: Draft) -> Iterator[Candidate]:
    for goal in draft.plan.goals:
        car = goal.car or draft.world.car_for.get(goal.cargo or "")
        times = (goal.by, goal.not_before, goal.start, goal.unload_by)
        yield Candidate(goal, "order", ("deliver",), frozenset((goal.cargo, car, goal.to)), goal.count, times)


def _steps(draft: Draft) -> Iterator[Candidate]:
    events = draft.view.timetable.events
    for stop in draft.plan.stops:
        moves = [event for event in events if event.step.part == stop.id]
        if moves or not stop.work:
            pulled = {name for move in moves for cars in move.cars for name in (cars.car, cars.cargo)}
            names = frozenset((stop.engine, stop.city, *stop.via, *(move.step.at for move in moves[:1]), *pulled))
            times = (moves[0].start, moves[-1].end) if moves else ()
            yield Candidate(stop, "stop", ("go",), names, None, times, (moves[0].step.at if moves else None, stop.city))
        for work in stop.work:
            done = [event for event in events if event.step.part == work.id]
            names = frozenset((stop.engine, stop.city, work.car, work.cargo))
            starts = (work.not_before, work.hours, *(event.start for event in done))
            yield Candidate(work, "work", (WORK_VERBS[work.action],), names, sum(e.step.count for e in done), starts)


def _rules(plan: Plan) -> Iterator[Candidate]:
    for limit in plan.limits:
        rule, values = limit.rule, _values(plan, limit.rule)
        if isinstance(rule, rules.Forbid):
            verbs: tuple[str, ...] = (rule.pattern.verb, "use", "out", "open")
            verbs += ("deliver",) * bool(rule.pattern.to and rule.pattern.verb == "go")
            times = tuple(time for span in (rule.window, *rule.gaps) for time in (span.start, span.until))
        else:
            verbs = (AIM_VERBS[rule.least],) if isinstance(rule, rules.Aim) else RULE_VERBS[type(rule)]
            times = (getattr(rule, "by", None), getattr(rule, "time", None))
        names = frozenset(value for value in values if isinstance(value, str))
        yield Candidate(limit, "rule", verbs, names, getattr(rule, "count", None), times)


def _values(plan: Plan, rule: Constraint) -> list[object]:
    if isinstance(rule, rules.Precedes | rules.Aim):
        goals = [goal for goal in plan.goals if goal.id in vars(rule).values()]
        return [name for goal in goals for name in (goal.cargo, goal.to)]
    own = vars(rule.pattern) | {"verb": None} if isinstance(rule, rules.Forbid | rules.Require) else vars(rule)
    return [one for value in own.values() for one in (value if isinstance(value, tuple) else [value])]


def names_in(value: Value) -> set[str]:
    match value:
        case Engines():
            return set(value.names)
        case Stock():
            return set(filter(None, (value.cargo or value.car, value.at)))
        case Place():
            return set(filter(None, (value.city, value.cargo)))
        case Part():
            return set(filter(None, (value.city, value.cargo, value.engine)))
    return set()


def has(candidate: Candidate, value: Value) -> bool:
    """Whether the part is as the value describes it."""
    if isinstance(value, Time):
        return any(map(value.fits, candidate.times))
    if isinstance(value, Span):
        return value.hours in candidate.times
    if isinstance(value, Stock) and value.pronoun and value.number:
        return candidate.count == value.number or has(candidate, Time(value.number, 12))
    if isinstance(value, Part) and value.time and not has(candidate, value.time):
        return False
    noun = value.noun if isinstance(value, Part) else None
    return names_in(value) <= candidate.names and noun in (None, candidate.noun, "stop" * (candidate.noun == "work"))


def pick(b: Bound, among: Sequence[Candidate], exact: bool) -> list[Candidate]:
    """With `exact`, a part must have every name in the command; without, those that it lacks are its new values."""
    command, draft = b.command, b.draft
    refs, named = b.all(Part, "ref") + b.all(Part, "old"), _named(b, exact)
    b.engines("old")
    musts: list[Value] = [*refs, *b.values("old")]
    listed: dict[str, Sequence[Goal | Limit]] = {"order": draft.plan.goals, "rule": draft.plan.limits}
    if refs and all(ref.number and ref.noun in listed and not names_in(ref) for ref in refs):
        ids = [part.id for ref in refs for part in nth(listed[ref.noun or ""], ref.number or 0)]
        found = [c for c in among if c.id in ids and (named <= c.names or not exact)]
        return [c for c in found if all(has(c, value) for value in musts if value not in refs)]
    if len(refs) > 1 and all(ref.number for ref in refs):
        noun = next((c.noun for c in _last_spoken(draft, list(among))), among[0].noun if among else None)
        each = [_numbered([c for c in among if c.noun == noun or ref.noun], ref) for ref in refs]
        return [one for some in each for one in some] if all(each) else []
    retimed = command.has(*TIMES) and not command.has("to", "ref", "old")  # then a bare cargo is no new one
    pointing = [cars for cars in command.cars if cars.cargo and (cars.definite or (retimed and not cars.count))]
    musts += pointing if len(command.cars) == 1 else []
    found = [candidate for candidate in among if all(has(candidate, value) for value in musts)]
    ref = refs[0] if refs else Part()
    if ref.number and not ref.noun and (last := _last_spoken(draft, found)):  # "the first one" is of that kind
        found = [candidate for candidate in found if candidate.noun == last[-1].noun]
    found = _best(_of_that_load(found, command.cars), named, exact and len(command.cars) < 2)
    if exact and len(command.cars) > 1:  # it need not have them all
        found = [candidate for candidate in found if any(has(candidate, cars) for cars in command.cars)]
    ends = command.cities("old" if command.has("old") else "to")
    found = _relative(draft, _by_their_ends(found, command.cities("from"), (*ends, ref.city)), ref)
    if ref.number:
        return _numbered(found, ref)
    if ranks := [n for flag, n in (("first", 1), ("last", -1)) if command.mood != "do" and b.flag(flag)]:
        return _numbered(found, Part(number=ranks[0]))
    plural = ref.every or any(cars.count == "all" for cars in command.cars) or len(command.engines()) > 1
    if len(found) < 2 or plural or (exact and len(command.cars) > 1):
        return found
    counts = {v.number for v in (*command.cars, *musts) if isinstance(v, Stock) and v.definite and v.number}
    if len(sized := [candidate for candidate in found if candidate.count in counts]) == 1:  # "the single tanker"
        return sized
    told_apart = found[0].names & named or any(map(names_in, musts)) or ref.time or ref.pick
    return _likeliest(b, found, bool(told_apart))


def _named(b: Bound, exact: bool) -> set[str]:
    roles = ("engine", "cars", "with", *(role for role in PLACES if exact or role != "via"))
    values = (*(a.value for a in b.command.only(*roles).arguments), *b.command.all(Stock, "more", "less"))
    return {name for value in values for name in names_in(value)}


def _relative(draft: Draft, found: list[Candidate], ref: Part) -> list[Candidate]:
    """ "The other one" and "the later one" are told from the rest, or from the last spoken of."""
    if ref.pick == "other":
        return [candidate for candidate in found if candidate not in _last_spoken(draft, found)]
    if ref.pick in ("earlier", "later") and found:
        alike = [c for c in found if c.noun == found[0].noun]
        return [(min if ref.pick == "earlier" else max)(alike, key=lambda c: next(filter(None, c.times), inf))]
    return found


def _last_spoken(draft: Draft, found: list[Candidate]) -> list[Candidate]:
    return next((spoken for ids in draft.focus.recent if (spoken := [c for c in found if c.id in ids])), [])


def _of_that_load(found: list[Candidate], said: tuple[Stock, ...]) -> list[Candidate]:
    """Empty cars mean an order of them. Only a `fix` that gives a count may turn another order into one."""
    if not said or any(cars.loaded is not False for cars in said):
        return found
    fitting = [c for c in found if not (isinstance(c.part, Goal) and c.part.cargo)]
    return fitting if fitting or said[0].definite else found


def _by_their_ends(found: list[Candidate], origins: Sequence[str], ends: Sequence[str | None]) -> list[Candidate]:
    """A city is in the leg that leads to it and in the one that leaves it. Its role says which is meant."""
    return [c for c in found if c.ends[0] in origins or (c.ends[1] and c.ends[1] in ends)] or found


def _best(found: list[Candidate], named: set[str], exact: bool) -> list[Candidate]:
    """Those with most of the names. A rule comes after any other kind of part that does as well."""

    def rank(candidate: Candidate) -> tuple[int, bool]:
        return len(named & candidate.names), candidate.noun != "rule" or len({c.noun for c in found}) > 2

    best = max(map(rank, found), default=(0, False))
    return [] if exact and best[0] < len(named) else [candidate for candidate in found if rank(candidate) == best]


def _numbered(found: list[Candidate], ref: Part) -> list[Candidate]:
    assert ref.number
    if ref.noun == "stop":
        found = [c for c in found if c.noun == "stop"] or found
        if ref.number < 0 and found:  # of the engine that was last given one
            engine = getattr(max(found, key=lambda c: c.id).part, "engine", None)
            found = [c for c in found if getattr(c.part, "engine", None) == engine]
    return list(nth(found, ref.number))


def _likeliest(b: Bound, tied: list[Candidate], named: bool) -> list[Candidate]:
    """A tie between orders or rules that were described is asked about. Otherwise it is the part spoken of last."""
    draft = b.draft
    departure = b.command.has("start", "more", "less") and not b.command.has("to", "by", "time", "cars")
    stops = [c for c in tied if isinstance(c.part, Stop) and c.part in draft.plan.ahead(c.part.engine)]
    if departure and (timed := [c for c in stops if isinstance(c.part, Stop) and c.part.leave]):
        return timed[:1]
    if departure and stops and b.command.engines():
        return stops[:1]
    if not named or tied[0].noun in ("stop", "work") or len({c.noun for c in tied}) > 1:
        for ids in draft.focus.recent:
            if spoken := sorted((c for c in tied if c.id in ids), key=lambda c: ids.index(c.id)):
                together = any(cars.pronoun and cars.definite and not cars.number for cars in b.command.cars)
                return spoken if together and spoken[0].noun == "order" else spoken[-1:]
        if tied[0].noun in ("stop", "work"):
            return [max(tied, key=lambda c: c.id)]
    options = [c for c in tied if c.noun in ("order", "rule")] or tied[-1:]
    if len(options) == 1:
        return options
    numbered = [
        note("part-numbered", part=numbered_part(draft.plan, c.id), what=described(draft.plan, c.id)) for c in options
    ]
    raise Refusal(note("which-one", options=numbered[:6]), asks="old")


def numbered_part(plan: Plan, id: int) -> Part:
    orders, limits = [goal.id for goal in plan.goals], [limit.id for limit in plan.limits]
    return Part("order", orders.index(id) + 1) if id in orders else Part("rule", limits.index(id) + 1)


def described(plan: Plan, id: int) -> object:
    """An order, or a rule. A rule that names orders by their ids needs the plan to be put in words."""
    rule = next((limit.rule for limit in plan.limits if limit.id == id), None)
    if rule is None:
        return plan.goal(id)
    ids = (rule.first, rule.then) if isinstance(rule, rules.Precedes) else (getattr(rule, "goal", None),)
    goals = [note("order-for" if plan.goal(id).cargo else "order-of-cars", order=plan.goal(id)) for id in ids if id]
    if not goals:
        return rule
    topic = "comes-soonest" if isinstance(rule, rules.Aim) else "comes-before" if goals[1:] else "comes-first"
    return note(topic, first=goals[0], then=goals[-1])


def orders(b: Bound, every: bool = False) -> list[Goal]:
    """The orders that `cars`, `to` and `ref` describe: all that fit with `every`, and otherwise one as a rule."""
    among = list(_orders(b.draft))
    stocks, cities, refs = b.all(Stock, "cars"), b.cities("to"), b.all(Part, "ref")
    if every:
        among = [c for c in _of_that_load(among, stocks) if not stocks or any(names_in(s) <= c.names for s in stocks)]
        among = [c for c in among if not cities or set(cities) & c.names]
        if not refs and not any(s.pronoun and s.count != "all" and not cities for s in stocks):
            return [c.part for c in among if isinstance(c.part, Goal)]
    own = Bound(b.draft, b.command.only("cars", "to", "ref"))
    return [c.part for c in pick(own, among, exact=True) if isinstance(c.part, Goal)]


def stop_meant(b: Bound) -> Stop | None:
    """The stop that `ref` describes, if it is of a stop."""
    ref = b.command.one(Part, "ref")
    if ref is None or ref.noun != "stop":
        return None
    b.one(Part, "ref")
    steps = list(_steps(b.draft))
    for candidate in pick(Bound(b.draft, b.command.only("ref", "engine")), steps, exact=True):
        return b.draft.plan.stop(candidate.id)
    raise Refusal(note("not-in-plan"))
