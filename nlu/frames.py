"""Stage 8: roles. Each word of a clause fills a role, is harmless, or is left over."""

from dataclasses import replace

from domain.meaning import Engines, Stock, Verb, View
from nlu.clause import Clause
from nlu.lexicon import WEIGHTY
from nlu.phrases import Site
from nlu.places import Slot, add_place
from nlu.roles import Roles, frame_of
from nlu.times import add_clock, add_hours
from nlu.words import PLACES, THINGS, Word, at

MARKS = ("back", "home", "on-the-way", "alone", "reverse", "also", "again", "no-deadline", "only", "just", "soon")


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
            self.time(word, previous, after)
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

    def slot(self, previous: Word, after: list[Word]) -> Slot:
        return Slot(self.clause, self.frame, self.prep, previous, after, self.last_role, self.repairing)

    def start_group(self) -> None:
        self.target, self.last_role = Roles(marks=self.groups[-1].marks & {"need"}), ""
        self.groups.append(self.target)

    def unknown(self, word: Word, previous: Word) -> None:
        group = self.groups[-1]
        for_whom = (
            self.prep == "for"
            and (group.engines or group.cars)
            and previous.tag in ("det", "quant", "cars", "unknown", "we")
        )
        for_what = self.prep in ("for", "to") and group.places.get("to")
        if (for_whom or for_what) and word.text.islower() and word.norm not in WEIGHTY:
            return  # "for my boss" and "to save time" change nothing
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
        group = self.groups[-1]
        city_first = self.clause.words[0].tag in (*PLACES, "want") and group.cars and group.places.get("to")
        if city_first and previous.tag == "link" and at(after, 0).tag == "cars":  # "Bath two tankers, Avon a boxcar"
            self.start_group()
        if (city := word.value if word.tag == "city" else self.site(word, after)) is None:
            return
        if self.last_role == "site-to":
            self.prep = "to"
        self.last_role = add_place(self.target, city, self.slot(previous, after))
        self.prep, self.repairing = None, False

    def site(self, word: Word, after: list[Word]) -> str | None:
        """The city that a warehouse or factory stands for. None if it is the subject, or is named next, or is open."""
        site: Site = word.value
        self.target.marks.add(site.kind)
        if self.prep is None and not self.clause.verb and self.clause.has("be"):
            return None
        named_next = at(after, 0).isa("prep", "at") and at(after, 1).tag == "city"
        if site.city and not named_next:
            return site.city
        if self.prep == "to" and not named_next:
            self.target.marks.add(f"to-{site.kind}")
        self.last_role = f"site-{self.prep}"
        return None

    def thing(self, word: Word, previous: Word, after: list[Word]) -> None:
        word = self.as_engine(word, previous, after)
        if self.starts_another(word, previous, after):
            self.start_group()
        group, target = self.groups[-1], self.target
        if self.prep == "to" and word.tag == "cars" and word.value.cargo:
            target.marks.discard("back")  # "back to the juice" returns to a topic
        target.marks |= {"each", "same", "of-them", "something", "other"} & set(word.form.split())
        if self.prep in ("without", "except"):
            target = group.old = group.old or Roles()
            group.marks.add(self.prep)
        if word.tag == "engines":
            target.engines = [*([] if self.repairing else target.engines), word.value]
        else:
            self.cars(target, word, "unknown" in (previous.tag, at(after, 0).tag), previous)
        self.prep = self.prep if self.prep in ("without", "except") and at(after, 0).tag == "link" else None
        self.last_role, self.repairing = word.tag, False

    def starts_another(self, word: Word, previous: Word, after: list[Word]) -> bool:
        """Whether a second engine or load, with a place of its own, shares the verb."""
        group = self.groups[-1]
        if (
            self.repairing
            or self.target is not group
            or not group.places.get("to")
            or not any(w.tag in PLACES for w in after)
        ):
            return False
        if word.tag == "engines":
            return bool(group.engines) and previous.tag == "link"
        refers_back = word.value.pronoun and (word.value.definite or "each" in word.form)
        return (
            bool(group.cars)
            and not refers_back
            and (previous.tag == "link" or (previous.tag in PLACES and bool(word.value.cargo)))
        )

    def cars(self, target: Roles, word: Word, beside_unknown: bool, previous: Word) -> None:
        cars: Stock = word.value
        if beside_unknown and "counted headless" in word.form and any(other.count for other in target.cars):
            target.left_over.append(word)  # a second number, and no telling what it counts
        elif target.cars and (self.repairing or _one_thing(target.cars[-1], cars, previous, self.frame.verb)):
            if self.repairing or not cars.pronoun or cars.count not in (None, "all"):
                target.cars[-1] = _merged(target.cars[-1], cars)
        else:
            target.cars.append(cars)
            target.marks |= {"for"} & {self.prep or ""}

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

    def time(self, word: Word, previous: Word, after: list[Word]) -> None:
        slot, now = self.slot(previous, after), self.view.now
        if word.tag == "hours":
            add_hours(self.target, word.value, slot, now)
        elif add_clock(self.target, word, slot, now) == "by" and not self.target.cars:
            self.deadline_came_first = True
        self.prep, self.repairing = None, False


def _one_thing(first: Stock, second: Stock, previous: Word, verb: Verb | None) -> bool:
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
