"""The table of verbs: the one source for the parser, the reader's labels, completion, help and the manual's page."""

from dataclasses import dataclass
from functools import cache

CHANGING = ("do", "dont", "allow", "cancel", "fix", "tell")
ASKING = ("when", "how-long", "where", "how-many", "which", "how", "whether", "can", "why-not", "why", "what")
MOODS = (*CHANGING, *ASKING, "say", "again")

PLACES = ("from", "to", "via", "at")
TIMES = ("start", "by", "earliest", "time", "until")
OF_ANY_KIND = ("before", "after", "not", "old", "more", "less", "than")
VALUED = ("engine", "cars", "with", *PLACES, *TIMES, "hours", "during", *OF_ANY_KIND, "ref", "count")
FLAGS = (
    *("first", "last", "most", "least", "also", "back", "light", "unloaded", "open", "daily"),
    *("opposite", "opposing", "anew", "skip", "hold"),
)
# Any command may have these. They choose its conversation act, and never its effect.
MANNERS = ("need", "idea", "check", "meant")
ROLES = (*VALUED, *FLAGS, *MANNERS)

WINDOW = "start until hours during daily"
RANK = "before after first last"
ASKED = f"start by earliest time until hours {RANK} not ref old than most least also opposite"
REVISED = "ref old more less"


@dataclass(frozen=True)
class Verb:
    name: str
    about: str
    roles: dict[str, tuple[str, ...]]  # for each mood that it takes

    @property
    def groups(self) -> dict[tuple[str, ...], list[str]]:
        """The moods that take the same roles."""
        return {roles: [mood for mood in self.roles if self.roles[mood] == roles] for roles in self.roles.values()}


def _verb(name: str, about: str, forms: dict[str, str]) -> Verb:
    """Each key of `forms` lists moods, and its value their roles."""
    roles = {mood: tuple(dict.fromkeys(names.split())) for moods, names in forms.items() for mood in moods.split()}
    return Verb(name, about, roles)


def _event(name: str, about: str, own: str, timing: str = "start by earliest time") -> Verb:
    forms = {
        "do": f"{own} {timing} {RANK} not also",
        "dont": f"{own} {WINDOW} not",
        "allow": f"{own} {WINDOW} ref",
        "cancel": f"{own} start by earliest time until first last not ref",
        "fix": f"{own} {timing} {WINDOW} not {REVISED}",
        "when how-long where how-many which how whether why": f"{own} {ASKED}",
        "can why-not": f"{own} {ASKED} more less",
    }
    return _verb(name, about, forms)


def _rule(name: str, about: str, own: str = "") -> Verb:
    forms = {"do can why-not whether why": own, "cancel": f"{own} ref", "fix": f"{own} {REVISED}"}
    return _verb(name, about, forms)


def _talk(moves: dict[str, str], roles: str = "") -> list[Verb]:
    return [_verb(name, about, {"say": roles}) for name, about in moves.items()]


OUTAGE = f"engine cars at from to {WINDOW}"
EVENTS = (
    _event("deliver", "an order: cars are in a city", "cars to from engine via unloaded open"),
    _event("go", "an engine travels", "engine cars from to via back light", "start by earliest time hours"),
    _event("pickup", "it couples cars", "engine cars at"),
    _event("drop", "it uncouples cars", "engine cars at"),
    _event("load", "cars are filled", "engine cars with at"),
    _event("unload", "cars are emptied", "engine cars with at"),
    _event("make", "a factory makes something", "engine cars with at"),
    _event("wait", "an engine stands", "engine at", "start until hours"),
    _event("use", "any event in which these take part", "engine cars at from to", ""),
)
ANY_PART = f"engine cars with from to via at start by earliest time {WINDOW} first last not open unloaded {REVISED}"
RULES = (
    _rule("assign", "this engine carries that cargo, or takes over those stops", "engine cars to ref old at"),
    _rule("only", "only these engines run, or at most so many; only these cars are used", "engine cars also"),
    _rule("limit", "an engine pulls at most so many loaded cars", "engine cars"),
    _rule("end", "an engine ends its day there, by then", "engine to by"),
    _rule("sequence", "the order of stops or deliveries", f"engine cars to ref {RANK}"),
    _rule("swap", "two engines trade jobs", "engine"),
    _rule("keep", "the planner leaves this part as it is", "engine cars ref"),
    _rule("fastest", "the aim is the earliest finish, or this order first", "cars to ref"),
    _rule("fewest-engines", "the aim is the fewest engines"),
    _rule("least-running", "the aim is the least running"),
)
FACTS = (
    _verb(
        "out",
        "it can't be used in the window",
        {
            "tell": f"{OUTAGE} time not",
            "fix cancel": f"{OUTAGE} {REVISED}",
            "whether how-long when why": f"{OUTAGE} time ref most opposite",
            "which": "engine cars at from to",
        },
    ),
    _verb("open", "it can be used in the window only", {"tell": f"{OUTAGE} not", "fix cancel": f"{OUTAGE} {REVISED}"}),
    _verb("restored", "it can be used again", {"tell": f"{OUTAGE} ref"}),
    _verb("late", "an engine, or the work on a cargo, loses hours", {"tell": "engine cars at hours until time"}),
    _verb("clock", "the time now", {"tell when whether": "time", "do": "time hours"}),
    _verb(
        "be",
        "what is where",
        {
            "tell": "engine cars at old opposite anew",
            "where which how-many whether what": "engine cars at from time not than most least last opposite",
        },
    ),
)
TOPICS = (
    _verb("any", "any part of the plan", {"cancel fix": ANY_PART, "allow why": "ref"}),
    _verb(
        "pull",
        "what an engine can pull, and is pulling",
        {"what which how-many whether can": "engine cars at time opposite"},
    ),
    _verb("job", "what an engine is doing", {"what which how-many whether": "engine cars time opposite"}),
    _verb(
        "track",
        "links, neighbours and running times",
        {"which whether how-many": "from to most least opposite", "tell": "from to hours more less old"},
    ),
    _verb("fit", "which cargo goes in which car", {"what whether": "cars with opposite"}),
    _verb("speed", "all trains run at one speed", {"what whether": "engine cars opposite"}),
    _verb("share", "two trains can be on one track", {"what whether": "engine from to opposing opposite"}),
    _verb("traction", "cars move only behind an engine", {"whether": "engine cars from to opposite"}),
    _verb("supply", "a warehouse never runs out", {"what whether": "cars at opposite"}),
    _verb("attend", "an engine must stay for loading", {"what whether": "engine cars at opposite"}),
    _verb("delivery", "cargo counts as delivered on arrival", {"what whether": "cars opposite"}),
    _verb(
        "plan",
        "the plan as a whole",
        {
            "do": "anew skip",
            "cancel": "",
            "what why which": "ref than",
            "when how-long": "ref most least",
            "whether can": "ref by time hours opposite",
        },
    ),
    _verb("faster", "a better plan", {"can": "engine cars to ref"}),
    _verb("best", "no plan is better", {"whether": "ref"}),
    _verb(
        "due",
        "deadlines and slack",
        {"when how-long which": "cars to ref most least opposite", "whether": "cars to ref by hours opposite"},
    ),
    _verb("dispatch", "sending the plan out", {"do dont": "", "whether": "opposite"}),
    _verb("timetable", "the times, of one crew or order too", {"what": "engine cars to at ref"}),
    _verb("orders", "the orders", {"what how-many": "cars to ref"}),
    _verb("rules", "the rules in force", {"what": "engine cars at ref"}),
    _verb("todo", "what is left to do", {"what": "engine cars"}),
    _verb("complete", "the steps so far meet every order", {"whether": "opposite"}),
    _verb("delivered", "what has been delivered", {"what whether": "cars to opposite"}),
    _verb("change", "what the last change did", {"what": "", "whether": "engine cars to"}),
    _verb("stock", "all that is where", {"what": "time"}),
    _verb("cargo", "what can be shipped", {"what": ""}),
    _verb("map", "the cities and tracks", {"what": ""}),
    _verb("railway", "how the railway works", {"what": ""}),
)
TALK = (
    *_talk({"yes": "agrees to what is open"}, "hold"),
    *_talk({"adopt": "takes up what was supposed, or an earlier plan", "restore": "proposes that plan again"}, "ref"),
    *_talk({"undo": "takes back lines that changed something", "redo": "puts them back"}, "count"),
    *_talk({"repeat": "asks for that again", "promise": "will say that later"}, "engine cars at time hours count"),
    *_talk(
        {
            "no": "turns down what is open",
            "forget": "drops what is open, or else undoes",
            "as-is": "drops what is open, and a change that made the plan fail",
            "done": "asks where things stand",
            "problem": "asks for a problem to solve",
            "other": "wishes for something that this language can't hold",
            "ack": "has heard, without agreeing",
            "unsure": "doesn't know",
            "hold": "wants a moment",
            "another": "asks for a different plan",
            "hint": "asks for the next step",
            "go-on": "asks for the rest",
            "opinion": "asks for a judgement",
            "clarify": "asks for that more plainly",
            "explain": "asks why that was said",
            "complain": "was misunderstood, or not answered",
            "obligations": "asks what each owes",
            "beliefs": "asks where the two disagree",
            "got-it": "asks for acknowledgement",
            "insist": "asks to be believed",
            "you-lead": "hands over the initiative",
            "i-lead": "takes it",
            "we-lead": "shares it",
            "help": "asks what to say",
            "hello": "greets",
            "thanks": "thanks",
            "sorry": "apologises",
            "bye": "takes leave",
            "chat": "remarks in passing",
        }
    ),
)
FRAGMENT = _verb("", "the last command, with these values", {"again": " ".join((*VALUED, *FLAGS[:10]))})
VERBS = {verb.name: verb for verb in (*EVENTS, *RULES, *FACTS, *TOPICS, *TALK, FRAGMENT)}
FORMS = tuple((mood, verb.name) for verb in VERBS.values() for mood in verb.roles)


@cache
def roles_of(mood: str, verb: str) -> tuple[str, ...]:
    return (*VERBS[verb].roles[mood], *MANNERS)


def changes_plan(mood: str, verb: str) -> bool:
    """Whether it edits the plan's parts or the world, and so can be supposed."""
    return mood in CHANGING and verb not in ("plan", "dispatch") and (mood, verb) != ("do", "clock")
