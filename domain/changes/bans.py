"""`dont`, `allow` and opening hours: the one forbidding rule, added, cut and lifted."""

from dataclasses import replace
from itertools import product
from math import inf

from domain.binding.bound import Bound
from domain.binding.described import cities_of, patterns
from domain.binding.draft import Draft
from domain.binding.picking import candidates, pick
from domain.changes import crews
from domain.changes.cancelling import call_off_unloading
from domain.descriptions import Engines, Period, Stock
from domain.notes import note
from domain.plan.constraints import Carrier, Forbid, MaxEngines, OnlyEngines, Require
from domain.plan.edits import AddLimit, ChangeLimit, LiftLimit, Refusal
from domain.plan.parts import Limit
from domain.plan.patterns import ALWAYS, Pattern, Window
from domain.verbs import WINDOW


def forbid(b: Bound, verb: str | None = None) -> None:
    draft, verb = b.draft, verb or b.command.verb
    if verb == "wait":
        raise Refusal(note("cannot-forbid-waiting"))
    found, windows = patterns(b, verb), b.windows()
    if found == [Pattern()] and windows == (ALWAYS,):
        raise Refusal(note("what-is-out"), asks="engine")
    if verb == "unload" and windows == (ALWAYS,) and not b.command.has("at", "engine"):
        call_off_unloading(b)
    for pattern in found:
        for window in windows:
            draft.make(AddLimit(Forbid(pattern, _prolonging(draft, pattern, window) if verb == "out" else window)))
        if windows == (ALWAYS,) and pattern == Pattern(engine=pattern.engine):
            _lift(draft, [x for x in draft.plan.limits if x.rule == Require(pattern)])
            crews.guess_again(draft, pattern.engine)
    draft.attend(engines=draft.focus.engines if draft.focus.guessed else b.command.engines() or draft.focus.engines)


def _prolonging(draft: Draft, pattern: Pattern, window: Window) -> Window:
    """ "Closed until 2", of what is known to close from 9 to 12, still begins at 9."""
    for rule in draft.plan.bare.limits(Forbid) if not window.start and window.until else ():
        known = rule.window
        same = pattern in (rule.pattern, replace(rule.pattern, origin=rule.pattern.to, to=rule.pattern.origin))
        if same and known.until and known.start > draft.plan.now and known.until < (window.until or 0):
            return window if known.daily else replace(window, start=known.start)
    return window


def open_only(b: Bound) -> None:
    draft, found, windows = b.draft, patterns(b, "out"), b.windows()
    if b.command.all(Period, "during") == (Period(0, 24),) and not b.command.has("start", "until", "hours"):
        windows = (ALWAYS,)  # "open all day" is no news that it shuts at midnight
    for pattern in found:
        bans = [(x, x.rule) for x in draft.plan.limits if isinstance(x.rule, Forbid) and x.rule.pattern == pattern]
        hours = next(((x, rule) for x, rule in bans if rule.window == ALWAYS), None)
        if windows == (ALWAYS,) and not bans:
            draft.tell(note("nothing-to-lift"))
        elif windows == (ALWAYS,):
            _lift(draft, [x for x, _ in bans])
        elif hours:
            draft.make(ChangeLimit(replace(hours[0], rule=replace(hours[1], gaps=_with_hours(hours[1].gaps, windows)))))
            draft.mention(hours[0].id)
        else:
            draft.make(AddLimit(Forbid(pattern, ALWAYS, windows)))
    draft.attend(engines=b.command.engines() or draft.focus.engines)


def _with_hours(gaps: tuple[Window, ...], windows: tuple[Window, ...]) -> tuple[Window, ...]:
    """Windows add up. But one that would add nothing is a correction, and a start and an end make one shift."""
    for new in windows:
        for old in gaps:
            if old.until is None and old.start < (new.until or 0) and not new.start:
                new = replace(new, start=old.start)
            elif new.until is None and new.start < (old.until or 0) and not old.start:
                new = replace(new, until=old.until)
        gaps = (*(old for old in gaps if not (_within(new, old) or _within(old, new))), new)
    return tuple(sorted(gaps, key=lambda gap: gap.start))


def _within(inner: Window, outer: Window) -> bool:
    return inner.daily <= outer.daily and outer.start <= inner.start and (inner.until or inf) <= (outer.until or inf)


def allow(b: Bound) -> None:
    draft, verb, before = b.draft, "out" if b.command.mood == "tell" else b.command.verb, b.draft.plan
    if verb == "wait":
        raise Refusal(note("rule-wait"))
    windows, any_engine = b.windows(), any(w.pick in ("any", "all") for w in b.command.all(Engines, "engine"))
    pointed = b.command.all(Stock, "cars") and all(cars.pronoun for cars in b.all(Stock, "cars"))
    vague = [w for w in b.command.all(Engines, "engine") if w.pick == "it" and not draft.focus.engines]
    unnamed = not b.command.has("engine", "cars", "with", "from", "to", "at", "via")
    if b.command.has("ref") or pointed or vague or unnamed:
        b.values("engine", "cars", "with", "from", "to", "at", "via")
        rules = [candidate for candidate in candidates(draft, "any") if candidate.noun == "rule"]
        if verb not in ("any", "use", "out") and not b.command.has("ref"):
            rules = [rule for rule in rules if "out" in rule.verbs and (verb in rule.verbs or rule.verbs[0] == "use")]
        for chosen in pick(b, rules, exact=True):
            assert isinstance(chosen.part, Limit)
            if not isinstance(chosen.part.rule, Forbid):  # only a ban has a window to cut
                b.refuse(*WINDOW.split())
            _relax(draft, chosen.part, windows)
    else:
        for pattern in patterns(b, verb):
            _spare_engine(draft, pattern)
            for limit in draft.plan.limits:
                if isinstance(limit.rule, Forbid) and _picks(pattern, limit.rule.pattern, any_engine):
                    _relax(draft, limit, windows)
            if windows == (ALWAYS,):
                _admit(draft, pattern, any_engine)
    if draft.plan == before:
        _lift_otherwise(b)


def _lift_otherwise(b: Bound) -> None:
    """No ban stood in the way. An engine may still be kept from a cargo, and a track may be slow."""
    draft, before = b.draft, b.draft.plan
    if b.command.mood == "allow" and b.command.plain == b.command.plain.only("engine"):
        for rule, engine in product(draft.plan.bare.limits(Carrier), b.command.engines()):
            _admit(draft, Pattern(engine=engine, cargo=rule.cargo), False)
    if draft.plan == before:
        draft.tell(note("nothing-to-lift"))
    a, z = b.command.city("from"), b.command.city("to")
    if a and z and z in draft.world.neighbours[a]:
        draft.tell(note("running-time-stays", hours=draft.world.neighbours[a][z]))


def _picks(allowed: Pattern, banned: Pattern, any_engine: bool) -> bool:
    """Whether the ban has all that is named, or is on the same work at the same site."""
    wanted, barred = set(cities_of(allowed)), set(cities_of(banned))
    same_site = (wanted <= barred or not barred) and (banned.cargo in (allowed.cargo, None) or wanted & barred)
    if allowed.verb == banned.verb != "use" and allowed.engine == banned.engine and same_site:
        return True
    named = all(getattr(allowed, name) in (None, getattr(banned, name)) for name in ("engine", "cargo", "car"))
    same_work = allowed.verb == banned.verb or "use" in (allowed.verb, banned.verb)
    return named and wanted <= barred and same_work and bool(banned.engine or not any_engine or wanted)


def _spare_engine(draft: Draft, allowed: Pattern) -> None:
    """A ban on every engine becomes one for each, so that it can be lifted for one."""
    for limit in draft.plan.limits if allowed.engine else ():
        if isinstance(rule := limit.rule, Forbid) and _picks(replace(allowed, engine=None), rule.pattern, False):
            plain = allowed != Pattern(allowed.verb, allowed.engine) or rule.pattern == Pattern(rule.pattern.verb)
            if rule.pattern.engine is None and rule.pattern.verb in ("use", "go") and plain:
                draft.make(LiftLimit(limit.id))
                for engine in draft.world.homes:
                    draft.make(AddLimit(replace(rule, pattern=replace(rule.pattern, engine=engine))))


def _relax(draft: Draft, limit: Limit, windows: tuple[Window, ...]) -> None:
    rule = limit.rule if isinstance(limit.rule, Forbid) and windows != (ALWAYS,) else None
    for window in windows:
        if rule and rule.gaps and rule.window == ALWAYS:  # opening hours stay so, for more may be added
            rule = replace(rule, gaps=(*(gap for gap in rule.gaps if not _within(gap, window)), window))
        elif rule and rule.window.until and window.until is None and window.start > rule.window.until:
            rule = replace(rule, window=replace(rule.window, until=window.start))  # it is back later than was thought
        elif rule:
            rule = rule.cut(window)
    rule = rule if rule and rule.closed(0) else None
    draft.make(ChangeLimit(replace(limit, rule=rule)) if rule else LiftLimit(limit.id))
    draft.mention(limit.id)


def _admit(draft: Draft, allowed: Pattern, any_engine: bool) -> None:
    """The rules that keep an engine out by naming others."""
    if cities_of(allowed):
        return
    for limit in draft.plan.limits:
        rule = limit.rule
        about = isinstance(rule, Carrier) and allowed.cargo in (rule.cargo, None if any_engine else "")
        if isinstance(rule, OnlyEngines | Carrier) and (about or (isinstance(rule, OnlyEngines) and not allowed.cargo)):
            engines = tuple(e for e in draft.world.homes if e in (*rule.engines, allowed.engine) or any_engine)
            everyone = len(engines) == len(draft.world.homes)
            draft.make(
                LiftLimit(limit.id) if everyone else ChangeLimit(replace(limit, rule=replace(rule, engines=engines)))
            )
        elif any_engine and (isinstance(rule, MaxEngines) or (isinstance(rule, Require) and rule.pattern.engine)):
            draft.make(LiftLimit(limit.id))


def _lift(draft: Draft, limits: list[Limit]) -> None:
    for limit in limits:
        draft.make(LiftLimit(limit.id))
