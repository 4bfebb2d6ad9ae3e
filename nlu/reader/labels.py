"""The labels of docs/meaning.md, and its markup."""

import re
from dataclasses import dataclass


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


FORCES = _names("do dont allow fix cancel tell if whether can when how-long where which how-many how why what say")
SUBJECTS = _names("""move pickup drop load unload make wait due use swap order be pull fit speed share supply attend job
    track out restored late plan faster goal todo limits timetable map rules clock any change""")
MOVES = _names("""yes ack no unsure hold promise dispatch another hint go-on adopt keep undo redo forget as-is opinion
    repeat explain complain obligations got-it insist you-lead i-lead we-lead help hello thanks sorry bye done
    chat other beliefs""")
FRAMES = SUBJECTS + MOVES
NONE = ""
PASSED_OVER = (NONE, "x", "aside", "during")  # the roles that fill no slot
ROLES = (
    NONE,
    *_names("""engine cars from to via at by earliest start until time hours more less before after during not
    old than ref first last back only light most x aside cond other"""),
)
FACTS = _names("be out restored late clock track pull")


def allowed(force: str, frame: str) -> bool:
    if force == "say" or frame not in SUBJECTS:
        return force == "say" and frame in MOVES
    if force == "fix":
        return frame not in (*FACTS, "swap", "order")
    if force in ("do", "dont", "allow", "cancel") and frame in _names("be fit speed supply attend map rules todo"):
        return False
    return frame in FACTS if force == "tell" else force in FORCES


@dataclass(frozen=True)
class Marked:
    """A clause and its slots, by their places in the line."""

    force: str
    frame: str
    start: int
    end: int
    slots: tuple[tuple[str, int, int], ...]


def read_markup(line: str) -> tuple[str, list[Marked]]:
    """The text as it was typed, and its clauses. Raises ValueError if the line is not in the language."""
    text, clauses = "", []
    for part in line.strip().split(" | "):
        head = re.fullmatch(r"([a-z-]+) ([a-z-]+): (.+)", part)
        if not head or not allowed(head[1], head[2]):
            raise ValueError(f"{part!r} does not open with a force and a frame that go together")
        text += " " if text else ""
        start, slots = len(text), []
        for role, words, plain in re.findall(r"\[([a-z]+) ([^\[\]]+)\]|(.)", head[3]):
            if plain in ("[", "]") or role not in ROLES:
                raise ValueError(f"{part!r} has a bad slot")
            slots += [(role, len(text), len(text) + len(words))] if role else []
            text += words or plain
        clauses.append(Marked(head[1], head[2], start, len(text), tuple(slots)))
    return text, clauses


def write_markup(text: str, clauses: list[Marked]) -> str:
    text = text.translate(str.maketrans("[]|", "()/"))  # the markup has no way to quote its own marks
    parts = []
    for clause in clauses:
        body, done = "", clause.start
        for role, start, end in clause.slots:
            body, done = f"{body}{text[done:start]}[{role} {text[start:end]}]", end
        parts.append(f"{clause.force} {clause.frame}: {body}{text[done : clause.end]}".strip())
    return " | ".join(parts)
