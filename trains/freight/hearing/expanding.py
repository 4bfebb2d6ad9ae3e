"""What a line's commands stand for, given what went before."""

from dataclasses import dataclass, replace

from domain.binding.fragments import KINDS, merged
from domain.binding.picking import names_in, numbered_part
from domain.changes import apply
from domain.commands import Command, Commands
from domain.descriptions import Engines, Part, Stock, Unknown
from domain.questions.review import missing_part
from domain.verbs import CHANGING, MANNERS, roles_of
from trains.freight.hearing.running_order import DISPATCH, PLAN, in_order, without_idle
from trains.freight.state import FreightState, Pending

COURTESIES = ("chat", "sorry", "ack", "hello", "thanks", "hold", "unsure", "go-on", "complain", "bye")
SUBJECTS = ("engine", "cars", "at", "from", "to")


@dataclass(frozen=True)
class Line:
    commands: Commands
    amends: bool = False  # its changes take the place of the last line's
    answers: bool = False  # it gives what I asked for
    verdict: Command | None = None  # the yes or no to my check, which `commands` then carry out


def expanded(state: FreightState, said: Commands) -> Line:
    if state.pending and state.pending.kind == "check":  # "the orders are right" may come last
        said = tuple(sorted(said, key=lambda command: not command.says("yes")))
    protests = any(command.says("no", "complain") for command in said)
    business = tuple(command for command in said if not command.says(*COURTESIES))
    if all(command.says("no", "as-is", "forget") for command in business) and business:  # giving up, and leaving
        business += tuple(command for command in said if command.says("bye"))
    answerable = tuple(command for command in said if not command.says("chat", "sorry", "ack"))
    said = business or answerable[-1:] or tuple(command for command in said if command.says("ack"))[-1:] or said[-1:]
    line, check = Line(()), state.pending if state.pending and state.pending.kind == "check" else None
    goes_on = said and (said[0].form in (PLAN.form, DISPATCH.form) or (check and _builds_on(state, check, said[0])))
    if check and not check.otherwise and goes_on:
        said = (Command("say", "yes"), *said)  # to go on is to agree with how I took it
    said = tuple(_as_quoted(state, command) for command in without_idle(state, said))
    for place, command in enumerate(said):
        rest = said[place + 1 :]
        if check and not place and command.says("yes", "no", "insist"):
            corrected = any(other.mood == "again" for other in rest)
            meant = check.otherwise if command.verb == "no" else check.commands
            meant = tuple(old for old in meant if not any(_restates(new, old) for new in rest))
            line = Line(
                () if corrected else expanded(replace(state, pending=None), meant).commands if meant else (),
                verdict=command,
            )
        elif command.mood == "again" or (command.says("yes") and not place and _suggested(state)):
            fragment = command if command.mood == "again" else _suggested(state) or command
            line = _again(state, line, fragment.adding("meant", None) if protests else fragment)
        elif command.says("no") and not rest and state.memory.supposition:
            line = replace(line, commands=(*line.commands, command.turned("say", "forget")))
        elif command.says("no") and rest and not (state.open_offer or state.pending):
            repeated = (
                rest[0].is_change and rest[0].mood == "do" and rest[0].form in [c.form for c in state.memory.last]
            )
            line = replace(line, amends=repeated and state.memory.before_last is not None)
        else:
            earlier = [c for c in line.commands if c.mood != "say"] or (state.memory.last if protests else ())
            line = replace(
                line, commands=(*line.commands, *_adopted(state, line, _with_subject(tuple(earlier), command)))
            )
    if _mends_the_last(state, line.commands, protests):
        line = replace(line, amends=True)
    return replace(line, commands=in_order(state, line.commands))


def _builds_on(state: FreightState, check: Pending, command: Command) -> bool:
    """Whether it corrects an order that there would only be if my reading stood."""
    orders = tuple(checked for checked in check.commands if checked.form == ("do", "deliver"))
    if not orders or command.mood not in ("fix", "cancel"):
        return False
    return bool(apply(state.draft(), (command,)).refusal) and not apply(state.draft(), (*orders, command)).refusal


def _mends_the_last(state: FreightState, commands: Commands, protests: bool) -> bool:
    """A correction of a correction starts from where the first did. So does a ban that narrows the last, in protest."""
    changes, last = [command for command in commands if command.is_change], state.memory.last
    if not (len(changes) == len(last) == 1 and state.memory.before_last and changes[0].mood == last[0].mood):
        return False
    if changes[0].mood != "fix":
        narrower = set(last[0].plain.arguments) < set(changes[0].plain.arguments)
        return protests and narrower and changes[0].form == last[0].form and changes[0].mood in ("dont", "tell")
    names = [{n for a in c.only("engine", "cars").arguments for n in names_in(a.value)} for c in (*changes, *last)]
    return (protests or changes[0].has("meant")) and bool(names[0]) and names[0] == names[1]


def _restates(new: Command, old: Command) -> bool:
    """As after "yes", where it takes the place of what I was checking. One that names something else is a second."""
    names = [{name for a in command.arguments for name in names_in(a.value)} for command in (new, old)]
    return new.is_change and new.form == old.form and bool(names[0]) and names[1] <= names[0] and not new.has("also")


def _with_subject(earlier: Commands, command: Command) -> Command:
    """A second window is for what the first was for."""
    last = next(iter(earlier[-1:]), None)
    if last and command.verb in ("out", "open", "restored") and last.mood == "tell" and not command.has(*SUBJECTS):
        return replace(command, arguments=(*last.only(*SUBJECTS).arguments, *command.arguments))
    return command


def _suggested(state: FreightState) -> Command | None:
    """The one name that I offered in place of one that does not exist."""
    pending = state.pending
    return pending.otherwise[0] if pending and pending.kind == "value" and pending.otherwise else None


def _as_quoted(state: FreightState, command: Command) -> Command:
    """What a delivery leaves out is that of the order that the last question supposed."""
    quote = next((c for c in reversed(state.memory.explored) if c.form == ("do", "deliver")), None)
    if quote is None or command.verb != "deliver" or command.mood not in ("do", "can", "why-not") or command.has("ref"):
        return command
    cars, quoted = next(iter(command.cars), Stock()), next(iter(quote.cars), Stock())
    same_car = cars.car in (None, state.world.car_for.get(quoted.cargo or ""))
    if cars.cargo in (None, quoted.cargo) and cars.loaded is not False and same_car and not command.cars[1:]:
        cars = replace(quoted, count=cars.number or quoted.count)
        command = command.without("cars").adding("cars", cars)
    ends = (
        quote.only("to").arguments
        if not command.has("to") and (command.is_question or cars.cargo == quoted.cargo)
        else ()
    )
    return replace(command, arguments=(*command.arguments, *ends))


def _adopted(state: FreightState, line: Line, command: Command) -> Commands:
    supposed = (*state.memory.supposition, *state.memory.explored)
    if command.form == ("what", "plan") and not command.has("ref") and [c.form for c in supposed] == [PLAN.form]:
        return (replace(supposed[0], words=command.words),)  # the faster plan that I spoke of can only be proposed
    earlier = any(ref.number or state.scene.finishing_at(ref.time) for ref in command.all(Part, "ref"))
    nothing_else = not state.plan.goals and not any(other.mood in CHANGING for other in line.commands)
    takes_up = (command.says("adopt") and not earlier) or (command.form == PLAN.form and nothing_else)
    if not (supposed and takes_up):
        return (command,)
    real = tuple(replace(one, supposed=False, words=command.words) for one in supposed)
    orders = state.plan.goals or any(one.verb == "deliver" for one in supposed)
    plans = any(one.form == PLAN.form for one in real)  # it may be a plan from scratch
    return (*real, *[replace(PLAN, words=command.words)] * bool(orders and not plans))


def awaited(state: FreightState) -> Pending | None:
    """The value that I have asked for. An order that lacks one goes on waiting for it."""
    if state.pending and state.pending.kind == "choice":
        return Pending("value", (Command("do", "use"),), "engine")
    if state.pending:
        return state.pending if state.pending.kind == "value" else None
    for goal in state.plan.goals:
        if question := missing_part((goal,)):
            return Pending(
                "value", (Command("fix", "deliver").adding("ref", numbered_part(state.plan, goal.id)),), question[1]
            )
    return None


def _again(state: FreightState, line: Line, fragment: Command) -> Line:
    memory, waiting = state.memory, awaited(state)
    if waiting and waiting.role == "engine" and (ref := fragment.one(Part, "ref")) and ref.number:  # "the second one"
        fragment = fragment.without("ref").adding("engine", Engines((), "the", number=ref.number))
    if line.commands and (last := line.commands[-1]).mood not in ("say", "again") and (whole := merged(last, fragment)):
        repeats = fragment.has("also") or last.is_question
        return replace(line, commands=(*line.commands[: None if repeats else -1], whole))
    if state.pending and state.pending.kind == "check" and (found := _amended(state.pending.commands, fragment)):
        meant = expanded(replace(state, pending=None), found)  # what was being checked may be a fragment itself
        return replace(line, commands=(*line.commands, *meant.commands), amends=meant.amends)
    if waiting and waiting.commands[:1] and waiting.commands[0].mood == "again":  # a fragment that I couldn't read
        return _again(replace(state, pending=None), line, fragment)
    if waiting and (
        state.pending or _gives(fragment, waiting.role) or not memory.last[-1:] or memory.last[-1].is_change
    ):
        faulty = next(
            (n for n, c in enumerate(waiting.commands) if any(isinstance(a.value, Unknown) for a in c.arguments)), 0
        )
        if waiting.commands and (whole := merged(waiting.commands[faulty], fragment, waiting.role)):
            commands = (*waiting.commands[:faulty], whole, *waiting.commands[faulty + 1 :])
            return replace(line, commands=(*line.commands, *commands), answers=True)
    earlier = memory.last if any(command.supposed for command in memory.last) else (*memory.supposition, *memory.last)
    asking = not any(command.is_change for command in memory.last)
    if fragment.has("also") and memory.supposition and (more := merged(memory.supposition[-1], fragment)):
        questions = [command for command in memory.last if not command.supposed]
        return replace(line, commands=(*line.commands, *memory.supposition, more, *questions))
    if fragment.has("also") and not asking:
        changes = [command for command in memory.last if command.is_change]
        repeated = [merged(c, fragment) or c if c.has(*_kin(fragment)) or len(changes) == 1 else c for c in changes]
        if [c.form for c in changes] in ([("fix", "deliver")], [("fix", "any")]) and state.plan.goals:
            repeated = [fragment.without("also").recast(at="to").turned("do", "deliver")]  # another order like that one
        repeated = [c.adding("also", None) if c.form == ("do", "deliver") else c for c in repeated]
        return replace(line, commands=(*line.commands, *repeated))
    if (asking or memory.before_last) and (found := _amended(earlier if asking else memory.last, fragment)):
        return replace(line, commands=(*line.commands, *found), amends=not asking)
    wondering = any(command.is_question for command in memory.last) and not fragment.has("old", "meant", "also")
    if wondering and memory.explored and (found := _amended(memory.explored, fragment)):
        return replace(line, commands=(*line.commands, *(replace(command, supposed=True) for command in found)))
    alone = _by_itself(state, fragment)
    return replace(line, commands=(*line.commands, replace(alone, supposed=wondering and alone.mood == "fix")))


def _kin(fragment: Command) -> list[str]:
    """The roles that hold the same kinds of value as the fragment's."""
    roles = [argument.role for argument in fragment.without(*MANNERS, "old", "also").arguments]
    return [*roles, *(role for kind in KINDS if set(kind) & set(roles) for role in kind)]


def _gives(fragment: Command, role: str | None) -> bool:
    return role in _kin(fragment)


def _amended(earlier: Commands, fragment: Command) -> Commands | None:
    """The fragment goes into the last of the commands that has most of its kinds of value, or what it replaces."""
    olds, options = fragment.all(object, "old"), []
    for place, command in enumerate(earlier):
        if whole := merged(command, fragment):
            replaced = sum(argument.value in olds for argument in command.arguments)
            alike = sum(argument.role in _kin(fragment) for argument in command.arguments)
            if command.is_question and fragment.has("old", "meant") and not (replaced or alike):
                continue  # it corrects something said before the question
            named = not any(not w.names for w in command.all(Engines, "engine"))
            options.append(((replaced, min(alike, len(fragment.arguments)), named, place), whole))
    if not options:
        return None
    (*_, place), whole = max(options, key=lambda option: option[0])
    if (
        fragment.engines()
        and not earlier[place].engines()
        and earlier[0].verb in ("go", "pickup")
        and earlier[0].is_change
    ):
        place, whole = 0, merged(earlier[0], fragment) or whole  # the first step says whose they all are
    return (*earlier[:place], whole, *earlier[place + 1 :])


def _by_itself(state: FreightState, fragment: Command) -> Command:
    """With no command to go back to, it corrects the plan, or else begins one."""
    roles = {argument.role for argument in fragment.plain.arguments}
    form = ("fix", "any") if state.plan.goals or state.plan.stops or state.plan.limits else ("do", "deliver")
    if roles <= {"engine", "old"} and roles:
        form = ("do", "assign" if state.plan.stops or state.proposals.latest or "old" in roles else "use")
    elif form[0] == "do" and "engine" in roles:
        form = ("do", "go")
    elif form[0] == "do" and {"from", "to"} <= roles and "cars" not in roles:
        form = ("how-long", "go")
    fragment = fragment.recast(at="to") if form[1] != "any" or not state.plan.stops else fragment
    return fragment.turned(*form).without(*{"also", "old"} - set(roles_of(*form)))
