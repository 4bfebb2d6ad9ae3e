"""Stage 8: roles. Each word of a clause fills a role, is harmless, or is left over."""

from dataclasses import dataclass, field, replace

from domain.meaning import Engines, Order, Stock, Time, Verb, View
from nlu.clause import Clause
from nlu.lexicon import FRAMES, Frame
from nlu.words import PLACES, THINGS, Word, at

MARKS = ("back", "home", "on-the-way", "alone", "reverse", "also", "again", "no-deadline", "only", "just", "soon")


@dataclass
class Roles:
    """What one verb's phrases say. `old` holds what they are contrasted with: "Bath, not Avon"."""

    engines: list[Engines] = field(default_factory=list)
    cars: list[Stock] = field(default_factory=list)
    places: dict[str, list[str]] = field(default_factory=dict)
    times: dict[str, Time] = field(default_factory=dict)
    hours: float | None = None
    marks: set[str] = field(default_factory=set)
    left_over: list[Word] = field(default_factory=list)
    old: "Roles | None" = None

    def first(self, role: str) -> str | None:
        return next(iter(self.places.get(role, ())), None)

    def order(self, verb: Verb | None) -> Order:
        names = tuple(dict.fromkeys(name for engines in self.engines for name in engines.names))
        engines = replace(self.engines[-1], names=names) if self.engines else None
        times = {role: time.hours for role, time in self.times.items()}
        return Order(
            verb,
            engines,
            tuple(self.cars),
            self.first("origin"),
            tuple(self.places.get("via", ())),
            tuple(self.places.get("to", ())),
            self.first("at"),
            tuple(self.places.get("avoid", ())),
            times.get("depart"),
            self.times.get("by"),
            times.get("after"),
            self.hours,
            tuple(sorted(self.marks)),
        )


def frame_of(clause: Clause) -> Frame:
    if verb := clause.verb:
        return FRAMES[verb.value]
    wanted = (
        clause.has("want", "need", "want")
        or clause.has("cue", "deadline")
        or (clause.has("be") and clause.has("modal", "need", "should"))
    )
    stative = (
        not wanted
        and (clause.has("be") or clause.has("have"))
        and not clause.has("cue", "destination", "route", "fast", "near")
        and not clause.has("wh", "how-long")
        and not clause.has("prep", "by")
    )
    return Frame(
        None,
        "at" if stative else "to",
        "to" if wanted or clause.has("adv", "back") or (clause.has("have") and clause.has("prep", "by")) else "at",
    )


def roles(clause: Clause, view: View) -> list[Roles]:
    """One set of roles, or several where a verb is left out: "send E1 to Bath and E2 to Avon"."""
    filler = _Filler(clause, view)
    for index, word in enumerate(clause.words):
        filler.fill(word, clause.words[:index], clause.words[index + 1 :])
    groups = filler.groups
    # A deadline said once, before or after them all, holds for each load.
    dated = [group for group in groups if "by" in group.times]
    if len(dated) == 1 and (dated[0] is groups[-1] or filler.deadline_came_first):
        for group in groups:
            group.times.setdefault("by", dated[0].times["by"])
    return groups


class _Filler:
    def __init__(self, clause: Clause, view: View) -> None:
        self.clause, self.view, self.frame = clause, view, frame_of(clause)
        self.groups = [Roles(marks=set(self.frame.marks))]
        self.target = self.groups[0]
        self.prep: str | None = None
        self.last_role = ""
        self.repairing = self.deadline_came_first = False

    def fill(self, word: Word, before: list[Word], after: list[Word]) -> None:
        group, previous = self.groups[-1], at(before, len(before) - 1)
        contrast = (
            word.tag == "neg"
            and at(after, 0).tag in (*THINGS, *PLACES, "clock", "prep")
            and previous.tag not in ("modal", "do", "have")
        )
        if word.isa("prep", "instead") or (
            contrast
            and (before or self.clause.has("link", "but") or not any(w.tag in ("verb", "modal") for w in after))
        ):
            self.target = group.old = group.old or Roles()
            self.prep = None
        elif word.tag == "link":
            if self.target is not group and word.value in ("but", "comma"):
                self.target = group
            self.prep = self.prep if previous.tag == "prep" else None
            # Outside a question, "oranges or bananas" is a speaker changing their mind.
            self.repairing |= word.value == "or" and not self.clause.asks and previous.tag == "cars"
        elif word.tag == "edit":
            self.repairing = True
        elif word.tag == "prep":
            self.prep = (
                "to" if word.value == "for" and self.clause.verb and self.clause.verb.value == "leave" else word.value
            )
            if word.value == "into":
                self.target.marks.add("into")
        elif word.tag in PLACES:
            self.place(word, previous, after)
        elif word.tag in THINGS:
            self.thing(word, previous, after)
        elif word.tag in ("clock", "hours"):
            self.time(word, before)
        elif word.isa("adv", *MARKS):
            self.target.marks.add(word.value)
        elif word.isa("adv", "there"):
            if self.prep == "from" and self.view.city and self.clause.asks:
                self.target.places["origin"] = [self.view.city]
            self.target.marks.add("from-there" if self.prep == "from" else "there")
            self.prep = None
        elif word.isa("cue", "deadline", "destination"):
            self.prep = "by" if word.value == "deadline" else "to"
            self.target.marks |= {word.value} & {"destination"}
        elif word.tag == "strange":
            self.target.left_over.append(word)
        elif word.tag == "unknown":
            self.unknown(word, previous)
        elif word.tag == "verb":
            self.target, self.prep = group if not self.clause.has("prep", "instead") else self.target, None

    def unknown(self, word: Word, previous: Word) -> None:
        for_what = (
            self.prep == "for"
            and (self.groups[-1].engines or self.groups[-1].cars)
            and previous.tag in ("det", "quant", "cars", "unknown", "we")
        )
        if (for_what or (self.prep in ("for", "to") and self.groups[-1].places.get("to"))) and word.text.islower():
            # Whom or what it is for changes nothing: "for my boss", "to save time".
            return
        sort = (
            {"to": "city", "from": "city", "via": "city", "of": "cargo"}.get(self.prep or "")
            if previous.tag == "prep"
            else None
        )
        if previous.isa("prep", "at") and word.text[:1].isupper():
            sort = "city"
        if previous.isa("prep", "with") and self.frame.verb is Verb.LOAD:
            sort = "cargo"
        self.target.left_over.append(Word("strange", sort, word.text) if sort else word)

    def place(self, word: Word, previous: Word, after: list[Word]) -> None:
        city = word.value if word.tag == "city" else word.value.city
        led = (
            self.clause.words[0].tag in (*PLACES, "want") and self.groups[-1].cars and self.groups[-1].places.get("to")
        )
        if led and previous.tag == "link" and at(after, 0).tag == "cars":  # "Bath two tankers, Avon a boxcar"
            self.groups.append(Roles(marks=self.groups[-1].marks & {"need"}))
            self.target, self.last_role = self.groups[-1], ""
        if word.tag == "site":
            self.target.marks.add(word.value.kind)
            if self.prep is None and not self.clause.verb and self.clause.has("be"):
                return  # it is the subject
            named_next = at(after, 0).isa("prep", "at") and at(after, 1).tag == "city"
            if city is None and self.prep == "to" and not named_next:
                self.target.marks.add("to-" + word.value.kind)
            if city is None or named_next:
                self.last_role = "site-" + (self.prep or "")
                return
        if self.last_role == "site-to":
            self.prep = "to"
        chained = (
            previous.tag in (*PLACES, "link", "edit")
            and self.prep is None
            and self.last_role in ("to", "via", "avoid", "at", "origin")
        )
        by_role = {
            "to": "to",
            "into": "to",
            "from": "origin",
            "via": "via",
            "by": "via",
            "at": self.frame.at,
            "without": "avoid",
            "except": "avoid",
            "of": "at",
            "for": "to",
            "between": "origin",
            "after": "origin",
            "with": "to",
        }
        role = by_role.get(self.prep or "", self.frame.bare)
        if self.prep is None:
            if previous.isa("link", "or") and self.last_role == "origin":
                role = "via"  # a rival starting point
            elif chained and (self.repairing or self.last_role != "origin"):
                role = self.last_role
            elif (
                not self.target.places
                and (at(after, 0).isa("prep", "to") or (at(after, 0).tag == "city" and not self.clause.verb))
                and not (previous.tag == "verb" and self.frame.bare == "via")
            ):
                role = "origin"
            elif role == "origin" and self.target.first("origin"):
                role = "to"
            elif self.frame.verb not in (None, Verb.MOVE, Verb.USE):
                role = "at"
        last_cars = self.target.cars[-1] if previous.tag == "prep" and self.last_role == "cars" else None
        moves_on = any(w.isa("prep", "to") and at(after, n + 1).tag in PLACES for n, w in enumerate(after))
        if last_cars and (
            (role == "origin" and self.frame.verb not in (None, Verb.MOVE))
            or (
                self.prep == "at"
                and (moves_on or (role == "at" and not self.clause.verb and len(self.clause.values("city")) > 1))
            )
            or (role == "origin" and self.target.places)
        ):
            self.target.cars[-1] = replace(last_cars, at=city)
        elif role == "origin" and self.target.places.get("to", [])[-1:] == [city]:
            pass  # "to Corning, from Corning to Bath"
        else:
            cities = self.target.places.setdefault(role, [])
            if cities and (self.repairing or role == "origin"):
                cities.pop()
            if cities[-1:] != [city]:
                cities.append(city)
        self.prep, self.last_role, self.repairing = None, role, False

    def thing(self, word: Word, previous: Word, after: list[Word]) -> None:
        group = self.groups[-1]
        word = self.as_engine(word, previous, after)
        listed = previous.tag == "link" or (previous.tag in PLACES and word.tag == "cars" and bool(word.value.cargo))
        same_sort = (
            group.engines
            if word.tag == "engines"
            else group.cars
            and not (word.value.pronoun and word.value.definite)
            and not ("each" in word.form and word.value.pronoun)
        )
        goes_elsewhere = any(w.tag in PLACES for w in after)
        if (
            listed
            and same_sort
            and group.places.get("to")
            and goes_elsewhere
            and self.target is group
            and not self.repairing
        ):
            group = self.target = Roles(marks=group.marks & {"need"})
            self.groups.append(group)
        target = self.target
        if self.prep == "to" and word.tag == "cars" and word.value.cargo:
            target.marks.discard("back")  # "back to the juice" returns to a topic
        target.marks |= {
            shade for shade in ("each", "same", "of-them", "something", "other") if shade in word.form.split()
        }
        if self.prep in ("without", "except"):
            target = group.old = group.old or Roles()
            group.marks.add(self.prep)
        if word.tag == "engines":
            target.engines = [*([] if self.repairing else target.engines), word.value]
        elif self.repairing and target.cars:
            target.cars[-1] = _merged(target.cars[-1], word.value)
        elif target.cars and _one_thing(target.cars[-1], word.value, self.prep, previous, self.frame.verb):
            target.cars[-1] = (
                _merged(target.cars[-1], word.value)
                if not word.value.pronoun or word.value.count not in (None, "all")
                else target.cars[-1]
            )
        else:
            target.cars.append(word.value)
            if self.prep == "for":
                target.marks.add("for")
            elif self.prep == "with" and not (target.places or target.engines):
                target.marks.add("with")
        self.prep = self.prep if self.prep in ("without", "except") and at(after, 0).tag == "link" else None
        self.last_role, self.repairing = word.tag, False

    def as_engine(self, word: Word, previous: Word, after: list[Word]) -> Word:
        """ "The other one" is an engine where it is sent or goes, and a number after an engine's name is another."""
        if word.tag != "cars" or "headless" not in word.form or self.prep == "with":
            return word
        verb, stock = self.clause.verb, word.value
        driven = verb is not None and (
            verb.value in ("send", "use") or (verb in after and self.frame.verb in (Verb.MOVE, Verb.PICK_UP))
        )
        if (driven or (verb is None and not self.clause.has("be"))) and "other" in word.form and stock.count == 1:
            return Word("engines", Engines(pick="other"))
        if (
            verb
            and verb.value == "send"
            and stock.count == 1
            and stock.definite
            and at(after, 0).isa("prep", "at", "from")
            and at(after, 1).tag == "city"
        ):
            return Word("engines", Engines(at=after[1].value))
        if previous.isa("link", "and", "or") and self.last_role == "engines" and self.target.engines[-1].names:
            stem = self.target.engines[-1].names[0].rstrip("0123456789")
            if f"{stem}{stock.count}" in self.view.world.homes and not stock.definite:
                return Word("engines", Engines((f"{stem}{stock.count}",)))
        return word

    def time(self, word: Word, before: list[Word]) -> None:
        target, verb = self.target, self.clause.verb
        if word.tag == "hours":
            given = self.clause.has("have") and self.clause.has("we")
            if (
                self.prep in ("within", "by")
                or given
                or (self.prep == "at" and not self.clause.has("engines") and bool(target.cars))
            ):
                target.times["by"] = Time(self.view.now + word.value)
            else:
                target.hours = word.value
        else:
            leaving = verb is not None and (
                verb.value in ("leave", "start", "send", "wait")
                or self.frame.verb in (Verb.LOAD, Verb.MAKE, Verb.UNLOAD)
            )
            role = {
                "by": "by",
                "for": "by",
                "within": "by",
                "after": "after",
                "until": "until",
                "from": "from",
                "between": "from",
            }.get(self.prep or "", "at")
            if role == "at" and self.clause.has("cue", "last"):
                role = "by"  # "ten at the latest"
            elif role == "at" and "from" in target.times:
                role = "until"
            if leaving and (
                role in ("after", "until", "from")
                or (
                    role == "at"
                    and (
                        self.frame.verb is Verb.MOVE
                        or self.frame.verb in (Verb.USE, Verb.WAIT)
                        or word in self.clause.words[:2]
                    )
                )
            ):
                role = "depart"
            time: Time = word.value
            if time.hours == 24 and role in ("depart", "at", "from") and self.view.now == 0:
                time = Time(0)
            while time.hours < self.view.now or (role == "by" and time.hours == self.view.now):
                time = replace(time, hours=time.hours + (time.period or 24))
            target.times[role] = time
            self.deadline_came_first |= role == "by" and not target.cars
        self.prep, self.repairing = None, False


def _one_thing(first: Stock, second: Stock, prep: str | None, previous: Word, verb: Verb | None) -> bool:
    """Whether two descriptions are of the same cars: "fill the boxcar with oranges", "load them both"."""
    if verb is Verb.MAKE:
        return second.pronoun
    if previous.isa("link", "and") or (first.cargo and second.cargo) or (first.car and second.car):
        return first.car == second.car and first.cargo == second.cargo and second.definite
    return True


def _merged(first: Stock, second: Stock) -> Stock:
    counted = (
        second
        if second.count is not None
        and (first.count is None or first.pronoun or not second.pronoun or not second.definite)
        else first
    )
    loaded = first.loaded if second.loaded is None else second.loaded
    return replace(
        counted,
        car=second.car or first.car,
        cargo=second.cargo or first.cargo,
        at=second.at or first.at,
        loaded=loaded,
        definite=counted.definite or (counted.count is None and second.definite),
    )
