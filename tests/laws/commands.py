"""Typed commands, drawn to fit the plan on the table so that most of them bind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from domain.verbs import ASKING, CHANGING, FLAGS, FORMS, OF_ANY_KIND, PLACES, TIMES, VERBS, changes_plan
from domain.world import World
from trains.turn import Json

Card = tuple[str, str, str | None]  # a mood, a verb, and a role that the command must have
CARDS: tuple[Card, ...] = tuple((mood, verb, role) for mood, verb in FORMS for role in (None, *VERBS[verb].roles[mood]))
ACTIONS = {"go": "move", "use": "move", "pickup": "couple", "drop": "uncouple"} | {
    v: v for v in ("load", "unload", "make")
}
# What a person would seldom leave out.
USUAL = {
    **dict.fromkeys(("pickup", "drop", "load", "unload", "make"), ("cars", "at")),
    **dict.fromkeys(("use", "only", "swap", "keep", "out", "open", "restored", "pull", "job"), ("engine",)),
    "deliver": ("cars", "to"),
    "go": ("engine", "to"),
    "wait": ("engine", "until"),
    "assign": ("engine", "cars"),
    "limit": ("cars",),
    "end": ("engine", "to"),
    "sequence": ("cars", "first"),
    "late": ("engine", "hours"),
    "clock": ("time",),
    "be": ("cars", "at"),
    "track": ("from", "to"),
    "any": ("ref",),
}


@dataclass(frozen=True)
class Typed:
    mood: str
    verb: str
    arguments: tuple[tuple[str, str], ...] = ()
    supposed: bool = False

    @classmethod
    def of(cls, text: str) -> "Typed":
        head, *rest = re.split(r" (\w+)=", text)
        *supposed, mood, verb = head.split()
        return cls(mood, verb, tuple(zip(rest[::2], rest[1::2], strict=True)), bool(supposed))

    def __str__(self) -> str:
        head = ["if"] * self.supposed + [self.mood, self.verb]
        return " ".join([*filter(None, head), *(f"{role}={words}" for role, words in self.arguments)])

    def giving(self, role: str, words: str | None) -> "Typed":
        """With another value for the role, or with none."""
        arguments = ((own, words if own == role else value) for own, value in self.arguments)
        return replace(self, arguments=tuple((own, value) for own, value in arguments if value is not None))


def make(mood: str, verb: str, **values: object) -> Typed:
    return Typed(mood, verb, tuple((role.rstrip("_"), str(value)) for role, value in values.items() if value))


def clock(hours: float) -> str:
    hour, minute = divmod(round(hours * 60), 60)
    day = f" day {hour // 24 + 1}" * (hour >= 24)
    return f"{hour % 12 or 12}:{minute:02}{'am' if hour % 24 < 12 else 'pm'}{day}"


def deck(random: Random) -> Iterator[Card]:
    """Every role of every form, again and again. Each form comes once in a round, with the next of its roles."""
    left: dict[tuple[str, str], list[str | None]] = {form: [] for form in FORMS}
    dealt = set[str | None]()
    while True:
        for mood, verb in random.sample(FORMS, len(FORMS)):
            every = [None, *VERBS[verb].roles[mood]]
            roles = left[mood, verb] = left[mood, verb] or random.sample(every, len(every))
            for role in [role for role in roles if role not in dealt] or roles[:1]:  # a rare one does not wait its turn
                roles.remove(role)
                dealt.add(role)
                yield mood, verb, role


class Speaker:
    """Knows the world and the plan of the last turn, as a user does."""

    def __init__(self, random: Random, world: World, plan: Json) -> None:
        self.random, self.world, self.plan = random, world, plan
        self.steps = plan["proposed"] or plan["steps"]

    def command(self, card: Card) -> Typed:
        mood, verb, wanted = card
        random, allowed = self.random, VERBS[verb].roles[mood]
        roles = [role for role in USUAL.get(verb, ()) if role in allowed and random.random() < 0.75]
        roles += [wanted] if wanted else []
        roles += random.sample(allowed[:10], 1) if allowed and random.random() < 0.2 else []
        facts = self._facts(verb)
        values = {
            role: facts[role] if facts.get(role) and random.random() < 0.75 else self.value(role) for role in roles
        }
        if mood == "which" and (
            asked := [role for role in allowed[:4] if role not in (*values, *FLAGS, "ref", "than")]
        ):
            values[random.choice(asked)] = "?"
        return Typed(mood, verb, tuple(values.items()), changes_plan(mood, verb) and random.random() < 0.15)

    def _facts(self, verb: str) -> dict[str, str | None]:
        """The values of one order or step that there is."""
        steps = [step for step in self.steps if step["action"] == ACTIONS.get(verb, "move")]
        if verb in ACTIONS or verb == "wait" or not self.plan["goals"]:
            return self._of_step(self.random.choice(steps)) if steps else {}
        goal = self.random.choice(self.plan["goals"])
        known = {"cars": goal["cargo"] or goal["car"], "to": goal["to"], "by": goal["by"] and clock(goal["by"])}
        return (self._of_step(self.random.choice(steps)) if steps else {}) | known

    def _of_step(self, step: Json) -> dict[str, str | None]:
        cars = next(iter(step.get("cars", [step])), None)
        places = {role: step.get(role) for role in ("from", "to")} | {"at": step.get("at") or step["to"]}
        what = cars and self.random.choice(
            [cars["cargo"] or cars["car"], f"{cars['count']} {cars['cargo'] or cars['car']}"]
        )
        times = {"start": step["start"], "time": step["end"], "by": step["end"] + 1, "until": step["end"]}
        clocks = {role: clock(time) for role, time in times.items()}
        return {"engine": step["engine"], "cars": what, "with": cars and cars["cargo"], **places, **clocks}

    def value(self, role: str) -> str:
        """Mostly a name or a time, and now and then a description."""
        plain, described = self.plain_values(role), self._descriptions(role)
        return self.random.choice(described if described and self.random.random() < 0.25 else plain)

    def plain_values(self, role: str) -> list[str]:
        world, now = self.world, self.plan["now"]
        if role in FLAGS:
            return ["yes"]
        if role in PLACES:
            return list(world.city)
        if role in TIMES:
            return [clock(now + hours) for hours in (0.5, 1, 2, 3, 4 + 1 / 6, 6, 9, 14)]
        if role in ("more", "less"):
            return ["1 car", "2 cars", "1 hour", "90 minutes"]
        if role in OF_ANY_KIND:
            return [*world.city, *world.homes, *world.car_for]
        counted = [f"{count} {name}" for count in (1, 2) for name in (*world.car_for, *world.car_kinds)]
        return {
            "engine": list(world.homes),
            "cars": [*world.car_for, *counted],
            "with": list(world.car_for),
            "hours": ["30 minutes", "1 hour", "2 hours", "5 hours"],
            "during": ["all morning", "this afternoon", "tonight"],
            "ref": ["order 1", "order 2", "rule 1", "rule 2", "the last stop", "the first plan"],
            "count": ["1", "2", "3"],
        }[role]

    def _descriptions(self, role: str) -> list[str]:
        world, choice = self.world, self.random.choice
        city, cargo, car = choice(list(world.city)), choice(list(world.car_for)), choice(world.car_kinds)
        if role in PLACES:
            return ["there", "home", "the factory", f"the {cargo} warehouse"]
        if role in TIMES:
            return ["8", "noon", "midnight", "2 hours", "6am tomorrow"]
        if role in OF_ANY_KIND:
            return [f"the {cargo}", "order 1", clock(self.plan["now"] + 5), "2 cars"]
        return {
            "engine": [
                *("it", "both engines", "an engine", "2 engines", "all engines", "the other engine", "the engine"),
                *(f"the engine at {city}", f"the engine with the {cargo}", " and ".join(list(world.homes)[:2])),
            ],
            "cars": [
                *("them", "2 of them", "everything", "3 cars", "the factory", "order 1", f"the {cargo}"),
                *(f"2 empty {car}", f"the {car} at {city}", f"as many {cargo} as possible", f"1 more {cargo}"),
                *(f"the loaded {cargo}", f"{cargo} and {choice(list(world.car_for))}"),
            ],
            "ref": ["all the rules", "the last order", f"the {city} stop", f"the {cargo} order", "the second plan"],
        }.get(role, [])

    def sensible(self) -> list[Typed]:
        """A line that moves the work on: an order, a plan, a yes, the clock, a rule or a dictated journey."""
        random, plan = self.random, self.plan
        if not plan["goals"]:
            options = [self._orders] * 5 + [self._journey]
        elif plan["proposed"]:
            options = [lambda: [make("say", "yes")]] * 4 + [self._rule, self._question, self._orders]
        elif plan["dispatched"]:
            options = [self._later] * 4 + [self._rule, self._question, self._orders]
        else:
            options = [lambda: [make("do", "plan")]] * 4 + [self._rule, self._journey, self._question]
        return random.choice(options + [self._edit] * 3 * bool(plan["goals"]))()

    def _orders(self) -> list[Typed]:
        random, line = self.random, []
        # Cargo that takes two factories is left to the other commands, since its plans are slow to find.
        twice_made = [f.makes for _, f in self.world.factories() if self.world.factories(f.takes)]
        cargoes = [cargo for cargo in self.world.car_for if cargo not in twice_made]
        for cargo in random.sample(cargoes, 1 if self.plan["goals"] else random.choice([1, 1, 2])):
            due = random.choice([None, *(clock(self.plan["now"] + hours) for hours in (7, 12, 16, 22))])
            line.append(make("do", "deliver", cars=f"{random.randint(1, 2)} {cargo}", to=self._city(), by=due))
        return line + random.choice([[], [make("do", "plan")], [make("do", "plan")], [make("do", "dispatch")]])

    def _journey(self) -> list[Typed]:
        cargo = self.random.choice([goal["cargo"] for goal in self.plan["goals"]] or list(self.world.car_for))
        ends = [goal["to"] for goal in self.plan["goals"] if goal["cargo"] == cargo] or [self._city()]
        engine, count = self.random.choice(list(self.world.homes)), self.random.randint(1, 2)
        return [make("do", "load", engine=engine, cars=cargo and f"{count} {cargo}"), make("do", "go", to=ends[0])]

    def _later(self) -> list[Typed]:
        time = clock(self.plan["now"] + self.random.choice([0.5, 1, 1.5, 2.5, 4]))
        return [make(self.random.choice(["tell", "do"]), "clock", time=time)]

    def _rule(self) -> list[Typed]:
        forms = [("dont", "use"), ("dont", "go"), ("dont", "load"), ("tell", "out"), ("tell", "late"), ("do", "use")]
        mood, verb = self.random.choice(forms)
        return [self.command((mood, verb, self.random.choice([None, "until"] if mood == "dont" else [None])))]

    def _edit(self) -> list[Typed]:
        mood, verb = self.random.choice([form for form in FORMS if form[0] in CHANGING and form[1] in USUAL])
        return [self.command((mood, verb, None))]

    def _question(self) -> list[Typed]:
        mood, verb = self.random.choice([form for form in FORMS if form[0] in ASKING and form[1] in ("plan", "best")])
        return [make(mood, verb)]

    def _city(self) -> str:
        return self.random.choice(list(self.world.city))
