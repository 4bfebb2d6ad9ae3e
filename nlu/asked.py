"""The features of a question, from which its topic is told."""

from dataclasses import replace

from domain.meaning import Order, View
from nlu.clause import Clause
from nlu.frames import roles
from nlu.orders import orders_of
from nlu.statements import claimed_time


class Asked:
    def __init__(self, clauses: list[Clause], view: View) -> None:
        self.words = [word for clause in clauses for word in clause.words]
        self.whole = Clause(self.words)
        self.view = view
        groups = [roles(clause, view) for clause in clauses]
        self.roles = [said for group in groups for said in group]
        orders = [
            order for clause, group in zip(clauses, groups, strict=True) for order in orders_of(clause, group, view)
        ]
        self.orders = tuple(order for order in orders if replace(order, marks=()) != Order())
        self.whs = [value for value in self.whole.values("wh") if value != "ask"]
        self.cues = set(self.whole.values("cue"))
        self.verbs = set(self.whole.values("verb"))
        self.marks = {mark for said in self.roles for mark in said.marks}
        self.engines = self.whole.values("engines")
        self.cars = [cars for said in self.roles for cars in said.cars]
        self.real_cars = [
            word.value
            for word in self.words
            if word.tag == "cars" and (not word.value.pronoun or "noun" in word.form or "counted" in word.form)
        ]
        self.cities = self.whole.values("city")
        self.goes = any(order.to or order.via for order in orders) or bool(self.marks & {"back", "home"})
        self.polar = not self.whs and not (
            self.whole.has("wh", "ask")
            and not any(w.tag in ("be", "modal", "do", "have", "lasts", "verb") for w in self.words)
        )
        self.claim = next(filter(None, map(claimed_time, self.roles)), None)
        # "The travel time is three hours" puts a figure forward, though it names a question.
        self.polar |= bool(
            self.claim
            and self.whole.has("be")
            and not any(w.tag == "wh" and w.norm.startswith(("how", "wh")) for w in self.words)
            and not self.wh("where")
        )
        self.can = self.whole.has("modal", "can") or "possible" in self.cues
        self.need = self.whole.has("want", "need") or self.whole.has("modal", "need", "must-we")
        self.past = self.words[0].norm in ("did", "has", "have") and self.polar
        self.deadline = any(order.by for order in orders)
        self.unknown = [word for said in self.roles for word in said.left_over]

    def wh(self, *values: str) -> bool:
        return any(value in self.whs for value in values)

    def cue(self, *values: str) -> bool:
        return not self.cues.isdisjoint(values)

    @property
    def timed(self) -> bool:
        return self.wh("how-long", "when") or self.whole.has("lasts")

    @property
    def any_engine(self) -> bool:
        return any(not engines.names for engines in self.engines)

    @property
    def misfit(self) -> bool:
        return any(c.car and c.cargo and self.view.world.car_for[c.cargo] != c.car for c in self.cars)
