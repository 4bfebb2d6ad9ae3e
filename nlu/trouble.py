"""A clause that cannot be acted on, as the trouble that the assistant is to repair."""

from domain.acts import Act, Kind
from domain.meaning import Course, Meaning, Order, Trouble
from nlu.clause import Clause
from nlu.statements import is_statement
from nlu.words import NOUNS, Word, at, text_of

# Trouble travels as the content of an act until the interpreter sets it apart. As an aside, it matters only
# if the line says nothing else.
TROUBLE, ASIDE = Kind.REQ_REPAIR, Kind.CONTINUE


def aside(clause: Clause) -> Act[Meaning]:
    return Act(ASIDE, Trouble("words", clause.text))


def quoted(words: list[Word], rest: Course | None = None) -> Trouble:
    strange = next((word for word in words if word.tag == "strange" and word.value != "time"), None)
    return Trouble(strange.value, strange.text, rest) if strange else Trouble("words", text_of(words), rest)


def unread(clause: Clause, orders: list[Order], left_over: list[Word]) -> Act[Meaning]:
    """The trouble with a clause that has words left over. It keeps the rest, if an answer could complete that."""
    rest, tags = Course(tuple(orders)), {word.tag for word in left_over}
    about_trains = (
        clause.has("engines")
        or clause.has("strange", "engine")
        or any(not cars.pronoun or cars.count for order in orders for cars in order.cars)
    )
    if "strange" in tags and (about_trains or (clause.verb and "unknown" not in tags)):
        return Act(TROUBLE, quoted(left_over, rest))
    whole = all(order.to and (order.named_engines or order.cargo) for order in orders)
    if whole and len(left_over) <= 2 and not clause.has("neg") and not is_statement(clause):
        return Act(TROUBLE, Trouble("words", text_of(left_over), rest))
    return Act(TROUBLE, Trouble("words", clause.text)) if _may_be_for_us(clause) else aside(clause)


def _may_be_for_us(clause: Clause) -> bool:
    """Whether it names something on the railway or a time, or looks like an order. Else it is chat."""
    first, second = at(clause.words, 0), at(clause.words, 1)
    has_object = second.isa("det", "the") or (second.tag == "cars" and second.form.endswith(("it", "them")))
    imperative = first.tag == "verb" or (first.tag == "unknown" and has_object)
    only_counts = not clause.verb and all(word.tag not in NOUNS or "headless" in word.form for word in clause.words)
    return imperative or clause.has("clock") or (clause.names_something and not only_counts)
