"""The railway as the planner sees it: the engines that may move, and the network that each sort of train has."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from math import inf

from domain.plan.constraints import Carrier, Forbid, Keep, MakeAt, MaxEngines, Require
from domain.plan.patterns import Kind, Pattern
from domain.plan.rulebook import Rulebook, first_start
from domain.plan.steps import FlatPlan
from domain.plan.timetable import Timetable
from domain.planner.open_tracks import Barred, Network
from domain.planner.ticks import NEVER, Span, Ticks, joined
from domain.world import HEADWAY_HOURS, World

Fleet = tuple[str, ...]  # engines that no rule tells apart


@dataclass(frozen=True)
class Duty:
    """All that the rules ask of an engine."""

    bans: tuple[Forbid, ...]  # with its name left out
    capacity: int
    end: tuple[str, int] | None  # where it ends its day if it runs, and by when


class Railway:
    """Nothing new starts before the tick `origin`."""

    def __init__(
        self, world: World, plan: FlatPlan, table: Timetable, idle: Collection[str], shut: Collection[frozenset[str]]
    ) -> None:
        self.world, self.rules = world, Rulebook(world, plan)
        self.now = self._released(self.rules.now, Pattern())
        lengths = [HEADWAY_HOURS, world.load_hours, world.unload_hours, *(track.hours for track in world.tracks)]
        lengths += [factory.hours for _, factory in world.factories()]
        self.ticks = ticks = Ticks(lengths, [self.now, *(t for t in self._moments(plan, table) if self.now < t < inf)])
        self.origin, self.headway = ticks.up(self.now), ticks.length(HEADWAY_HOURS)
        self.tracks = {
            a: {b: ticks.length(hours) for b, hours in sorted(others.items()) if not shut or {a, b} not in shut}
            for a, others in world.neighbours.items()
        }
        self.taken: Barred = defaultdict(list)
        for a, b, opens, ends in _occupied(world, table):
            if ends > self.now:
                self.taken[a, b].append(ticks.span(opens, ends))
        self.plain = Network(self.tracks, {}, self.origin)
        self._networks: dict[tuple[object, ...], Network] = {}

        # An engine that is told where to end its day runs, whether or not it gets any work.
        sent = [e for e in world.homes if (end := plan.ending(e)) and end.engine]
        sent = [e for e in sent if table.position(e).city != self._end(plan, e)[0]]
        self.moved = tuple(dict.fromkeys([*plan.moving_engines, *sent]))
        self.spare_engines = min((m.count for m in plan.limits(MaxEngines)), default=NEVER) - len(self.moved)
        self.kept = {keep.engine for keep in plan.limits(Keep) if keep.engine}
        self.engines: dict[str, tuple[str, int]] = {}  # the city of each engine that may move, and when it is free
        self.duties: dict[str, Duty] = {}
        for engine in plan.usable_engines(world):
            if engine not in idle and engine not in self.kept and (engine in self.moved or self.spare_engines > 0):
                self._enlist(plan, engine, table.position(engine).city, table.position(engine).ready)
        named = {rule.pattern.engine for rule in plan.limits(Require)}
        fleets: dict[object, Fleet] = defaultdict(tuple)
        for engine, duty in self.duties.items():
            fleets[engine if engine in named else duty] += (engine,)
        self.fleets = list(fleets.values())
        self.restricted = any(duty.bans or duty.end for duty in self.duties.values())
        self.stranded = self.spare_engines < 0 < len(sent) or any(self._is_stranded(plan, table, e) for e in self.moved)

    def network(self, engine: str | None = None, kind: Kind | None = None, alone: bool = False) -> Network:
        """For a train of this engine, or any, that has such a car; if `alone`, that and no loaded one besides."""
        key = (engine, kind, alone) if self.restricted else ()
        if (found := self._networks.get(key)) is None:
            if not self.restricted:
                found = self._built((), None)
            elif engine is None:
                found = self._widest([self.network(fleet[0], kind) for fleet in self.fleets])
            else:
                duty, kinds = self.duties[engine], [kind] if kind else []
                bans = (ban for ban in duty.bans if ban.pattern.pulls(kinds) and (alone or not ban.pattern.is_light))
                found = self._built(tuple(bans), duty if duty.end else None)
            self._networks[key] = found
        return found

    def capacity(self, engine: str | None = None) -> int:
        return self.duties[engine].capacity if engine else max((d.capacity for d in self.duties.values()), default=1)

    def homing(self, duty: Duty) -> dict[str, int]:
        """How late such an engine can be in each city, and still end its day as it must."""
        assert duty.end
        light = tuple(ban for ban in duty.bans if ban.pattern.pulls([]) and not ban.pattern.is_light)
        return self._built(light, None).latest(*duty.end)

    def spans(self, ban: Forbid, to: str | None, hours: float) -> list[Span]:
        return [self.ticks.span(*stretch) for stretch in ban.barred(to, hours, self.now)]

    def _built(self, bans: tuple[Forbid, ...], homing: Duty | None) -> Network:
        if not (bans or homing or self.taken):
            return self.plain
        if (found := self._networks.get((bans, homing))) is None:
            barred, latest = {}, self.homing(homing) if homing else None
            for a, others in self.tracks.items():
                for b, ticks in others.items():
                    spans = list(self.taken.get((a, b), ()))
                    for ban in bans:
                        spans += self.spans(ban, b, self.world.neighbours[a][b]) if ban.pattern.runs(a, b) else ()
                    if latest is not None and (last := latest.get(b, -1)) < NEVER // 2:
                        spans.append((last - ticks + 1, NEVER))
                    if spans:
                        barred[a, b] = joined(spans)
            found = self._networks[bans, homing] = Network(self.tracks, barred, self.origin)
        return found

    def _widest(self, networks: list[Network]) -> Network:
        """A track is open when it is so in any of them."""
        first, *others = networks = list(dict.fromkeys(networks))
        if others and (found := self._networks.get(tuple(networks))) is None:
            barred = first.barred
            for other in others:
                both = ((track, spans, other.barred[track]) for track, spans in barred.items() if track in other.barred)
                barred = {track: _common(ours, theirs) for track, ours, theirs in both}
            found = self._networks[tuple(networks)] = Network(self.tracks, barred, self.origin)
        return found if others and found else first

    def _released(self, time: float, *patterns: Pattern) -> float:
        """When the rules that hold these wholly let go; as it is, if they never do."""
        holds = [ban for ban in self.rules.bans if ban.pattern in patterns]
        start = first_start(time, [(*span, ban) for ban in holds for span in ban.barred(None, 0, self.rules.now)])[0]
        return time if start == inf else start

    def _enlist(self, plan: FlatPlan, engine: str, city: str, ready: float) -> None:
        free = self._released(max(ready, self.now), Pattern("use", engine), Pattern("go", engine))
        bans = [*self.rules.bans, *(ban for rule in plan.limits(Carrier) for ban in rule.bans(engine))]
        own = tuple(
            replace(ban, pattern=replace(ban.pattern, engine=None))
            for ban in bans
            if ban.pattern.verb in ("go", "use") and ban.pattern.engine in (None, engine) and not ban.pattern.yard
            if ban.closed(free if ban.pattern.engine and not (ban.pattern.to or ban.pattern.at) else self.now)
        )
        end = self._end(plan, engine) if plan.ending(engine) else None
        self.engines[engine] = city, self.ticks.up(free)
        self.duties[engine] = Duty(own, plan.capacity(self.world, engine), end)

    def _end(self, plan: FlatPlan, engine: str) -> tuple[str, int]:
        rule = plan.ending(engine)
        assert rule
        return rule.city or self.world.homes[engine], self.ticks.down(rule.by)

    def _is_stranded(self, plan: FlatPlan, table: Timetable, engine: str) -> bool:
        """Whether it cannot end its day as it must."""
        if not plan.ending(engine):
            return False
        city, by = self._end(plan, engine)
        if table.position(engine).city == city:
            return any(self.ticks.down(move.end) > by for move in table.moves(engine))
        if engine not in self.engines:
            return True
        place, free = self.engines[engine]
        return self.homing(self.duties[engine]).get(place, -1) < free

    def _moments(self, plan: FlatPlan, table: Timetable) -> Iterator[float]:
        """All that a step may wait for."""
        yield from (event.end for event in table.events)
        yield from (ends for *_, ends in _occupied(self.world, table))
        yield from (time or 0 for goal in plan.goals for time in (goal.not_before, goal.start))
        yield from (end for ban in self.rules.bans for _, end in ban.closed(self.now))
        yield from (slot.time for slot in plan.limits(MakeAt))


def _occupied(world: World, table: Timetable) -> Iterator[tuple[str, str, float, float]]:
    """No train may leave the first city for the second strictly between the two times."""
    for move in table.moves():
        a, b = move.step.at, move.step.to or ""
        hours = world.neighbours[a][b]
        yield a, b, move.start - HEADWAY_HOURS, move.end - hours + HEADWAY_HOURS
        yield b, a, move.start - hours, move.end


def _common(ours: list[Span], theirs: list[Span]) -> list[Span]:
    return [(max(a, c), min(b, d)) for a, b in ours for c, d in theirs if a < d and c < b]
