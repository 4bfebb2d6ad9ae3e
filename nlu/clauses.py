"""Stage 7: clauses. There is often no punctuation, so a new subject, verb or question word starts one too."""

from dataclasses import dataclass, field
from typing import Any

from nlu.words import EDGE, FINITE, NOUNS, PLACES, THINGS, Word, at, text_of

MOTION = (
    "go",
    "return",
    "arrive",
    "visit",
    "pass",
    "leave",
    "carry",
    "send",
    "get",
    "deliver",
    "start",
    "use",
    "change",
)
AUXILIARY = ("modal", "be", "do", "have")


@dataclass
class Clause:
    words: list[Word] = field(default_factory=list)
    links: set[str] = field(default_factory=set)  # the conjunctions, editing terms and lead-ins before it
    sentence: int = 0
    end: str = ""  # the punctuation after it
    tagged: bool = False  # "..., right?"

    def has(self, tag: str, *values: Any) -> bool:
        return any(word.isa(tag, *values) for word in self.words)

    def values(self, tag: str) -> list[Any]:
        return [word.value for word in self.words if word.tag == tag]

    @property
    def verb(self) -> Word | None:
        return next((word for word in self.words if word.tag == "verb"), None)

    @property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def norm(self) -> str:
        return " ".join(word.norm for word in self.words)

    @property
    def names_something(self) -> bool:
        """Whether it mentions anything on the railway by more than a pronoun."""
        return any(
            w.tag in NOUNS
            and not (w.tag == "cars" and w.value.pronoun and "noun" not in w.form and "counted" not in w.form)
            for w in self.words
        )

    @property
    def inverted(self) -> bool:
        """Whether an auxiliary comes before the subject, as in a yes/no question."""
        words = [w for w in self.words if w.tag not in ("neg", "adv", "link")]
        if any(word.isa("be", "is-there") or word.isa("modal", "must-we") for word in words):
            return True
        while at(words, 0).tag == "prep" and at(words, 1).tag in (*PLACES, "clock"):
            words = words[2:]
        # "Is two tankers." has only lost its subject.
        return is_inversion(words) and not (
            words[0].tag == "be" and (self.end == "." or (len(words) == 2 and self.end != "?"))
        )

    @property
    def asks(self) -> bool:
        return self.has("wh") or self.inverted or self.tagged


def is_inversion(words: list[Word]) -> bool:
    words = [word for word in words[:4] if word.tag != "neg"]
    first, subject = at(words, 0), at(words, 1)
    if first.tag not in AUXILIARY or first.isa("modal", "need", "let", "please") or first.isa("be", "there", "be"):
        return False
    if first.tag == "modal" and first.value == "will" and len(first.norm.split()) > 1:
        return False
    if first.tag == "have" or (
        first.tag == "do"
        and subject.tag in THINGS
        and at(words, 2).tag not in ("verb", "want", "have", "modal", "lasts", "cue", "adv", "unknown", "link", "cars")
    ):
        return first.norm == "has" or subject.tag == "we"
    return subject.tag in ("we", *NOUNS, "det") or (
        (
            subject.tag in ("cue", "verb")
            and first.tag in ("be", "do", "modal")
            and subject.form != "base"
            and at(words, 2).tag != "edge"
        )
        or subject.isa("cue", "plan")
    )


def clauses(words: list[Word]) -> list[Clause]:
    done, current = [], Clause()

    def close(*links: str, steal: int = 0) -> None:
        nonlocal current
        stolen = current.words[len(current.words) - steal :]
        del current.words[len(current.words) - steal :]
        while current.words and current.words[-1].tag in ("link", "edit"):
            links += (current.words.pop().value,)
        if current.words:
            done.append(current)
            current = Clause(sentence=current.sentence)
        current.words, current.links = stolen, current.links | set(links)

    index = 0
    while index < len(words):
        word, rest = words[index], words[index + 1 :]
        index += 1
        if size := _tag_question(current, done, word, rest):
            close()
            done[-1].tagged = True
            index += size - 1
        elif word.tag == "stop":
            close()
            if done and not done[-1].end:
                done[-1].end = word.value
            carried = current.links & {"soft", "hard", "suppose"}
            current = Clause(links=carried, sentence=current.sentence + 1)
        elif (
            word.isa("link", "then")
            and current.words
            and not current.verb
            and current.words[-1].tag in ("modal", "we", "be", "engines")
            and at(rest, 0).tag in ("verb", "modal", "want", "be")
        ):
            current.links.add("then")  # "it should then go on"
        elif word.tag in ("link", "edit", "act") and _continues(current, word, rest):
            current.words += [Word("edit", "soft")] if word.isa("act", "no") else [word] * (word.tag != "act")
        elif word.tag in ("link", "edit"):
            if word.isa("link", "comma", "colon") and (current.words or done):
                (current if current.words else done[-1]).end = (current if current.words else done[-1]).end or ","
            if not current.words and word.value in ("and", "so", "but"):
                current.links.discard("if")  # a false start
            close(word.value)
        elif word.tag in ("act", "tag"):
            close()
            supposed = current.links & {"suppose"}
            current.words.append(word)
            close(*supposed, *(["no"] if word.isa("act", "no") else []))
        elif word.isa("prep", "to", "for") and (at(rest, 0).tag in ("verb", "be", "have", "do")):
            if not _takes_infinitive(current):
                close("purpose")
        elif _is_relative(
            current if current.words or "comma" not in current.links or not done else done[-1], word, rest
        ):
            close("relative")
        else:
            if (steal := _starts_clause(current, word, rest)) is not None:
                close(steal=steal)
            current.words.append(word)
    close()
    if current.links & {"hard", "if"} and not done:
        done.append(current)
    return done


def _tag_question(current: Clause, done: list[Clause], word: Word, rest: list[Word]) -> int:
    """The length of a tag question that starts here, or 0."""
    statement = current if current.words else done[-1] if done else None
    if statement is None or statement.has("act") or statement.has("tag"):
        return 0
    if word.tag == "tag":
        return 1
    marked = at(rest, 0).isa("stop", "?")
    if word.isa("act", "okay", "yes", "no") and marked:
        return 1
    if (
        word.isa("act", "okay")
        and word.norm in ("right", "correct")
        and (current.words or (current.links == {"then"} and not rest))
    ):
        return int(at(rest, 0).tag in ("edge", "stop", "link", "act", "cue"))
    tail = [word, *rest[:3]]
    size = next((n for n, w in enumerate(tail) if w.tag in ("stop", "link")), len(tail))
    ending = next((w for w in rest[max(0, size - 1) :] if not w.isa("link", "comma")), EDGE)
    marked = ending.isa("stop", "?") or (
        ending.tag in ("stop", "edge") and (word.tag != "do" or any(w.tag == "neg" for w in tail[:size]))
    )
    body = [w for w in tail[:size] if w.tag != "neg"]
    subject = len(body) == 2 and (
        body[1].tag == "we" or (body[1].tag == "cars" and body[1].value.pronoun) or body[1].isa("adv", "there")
    )
    echo = (
        word.tag in AUXILIARY
        and not word.isa("modal", "please", "let", "need")
        and (subject or (len(body) == 1 and word.isa("be", "is-there")))
    )
    after_comma = not current.words and statement.end == "," and not statement.asks
    return size if echo and after_comma and marked else 0


def _has_goal_place(clause: Clause) -> bool:
    return any(w.isa("prep", "to") and at(clause.words, n + 1).tag in PLACES for n, w in enumerate(clause.words))


def _has_predicate(clause: Clause) -> bool:
    return any(word.tag in ("verb", *FINITE) for word in clause.words) or _has_goal_place(clause)


def _subject_follows(rest: list[Word], finite_only: bool = False) -> bool:
    """Whether the words start with a noun phrase, perhaps with its place, and then a verb."""
    index = 1
    if at(rest, 0).tag not in (*NOUNS, "det", "unknown"):
        return False
    while (
        rest[0].tag == "engines"
        and at(rest, index).isa("link", "and", "comma")
        and at(rest, index + 1).tag == "engines"
    ):
        index += 2
    while at(rest, index).tag in ("adv", "unknown") or (
        at(rest, index).isa("prep", "at") and at(rest, index + 1).tag in PLACES
    ):
        index += 1 + (rest[index].tag == "prep")
    word = at(rest, index)
    if word.tag == "verb":
        return (
            word.form == "s"
            or (word.form == "past" and at(rest, index + 1).tag in ("edge", "stop"))
            or (not finite_only and word.form == "base" and rest[0].tag == "engines")
        )
    return (word.tag in FINITE and not is_inversion(rest[index:])) or (
        word.tag in FINITE and rest[0].tag == "engines" and word.isa("be")
    )


def _continues(clause: Clause, link: Word, rest: list[Word]) -> bool:
    """Whether a conjunction, an editing term or an interjection falls inside the clause."""
    if not clause.words or not (
        link.isa("link", "and", "comma", "colon", "or", "but")
        or link.tag == "edit"
        or link.isa("act", "no", "yes", "okay")
    ):
        return False
    skipped = 0
    while (
        at(rest, skipped).tag == "edit"
        or at(rest, skipped).isa("link", "comma")
        or at(rest, skipped).isa("act", "no")
        or (at(rest, skipped).isa("verb", "wait") and skipped)
    ):
        skipped += 1
    repairing = link.tag == "edit" or link.isa("act", "no") or any(word.tag != "link" for word in rest[:skipped])
    rest = rest[skipped:]
    while at(rest, 0).isa("adv", "just", "only", "also"):
        rest = rest[1:]
    first, verb = at(rest, 0), clause.verb
    if (clause.has("unknown") or clause.has("be", "there")) and (
        link.isa("link", "colon")
        or (link.isa("link", "comma") and not clause.names_something and not verb and not clause.has("want"))
    ):
        return False  # a heading, or a remark
    if link.isa("link", "and") and at(clause.words, len(clause.words) - 2).isa("prep", "between"):
        return True
    if link.isa("link", "but"):
        return (
            clause.has("neg")
            and (first.tag in (*NOUNS, "clock") or (first.tag == "prep" and not _subject_follows(rest[1:])))
            and not _subject_follows(rest)
        )
    if first.tag == "neg":
        return (
            at(rest, 1).tag in (*NOUNS, "prep", "clock")
            and not repairing
            and link.tag != "act"
            and not _subject_follows(rest[1:])
        )
    if first.isa("cue", "deadline") or first.isa("adv", "soon", "no-deadline", "on-the-way", "instead"):
        return not clause.asks and not any(word.tag in ("verb", *FINITE) for word in rest[1:3])
    if first.tag == "prep":
        fronted = first.isa("prep", "at", "from") and _clause_follows(rest[2:])
        moving = verb is None or verb.value in MOTION
        return (
            not fronted
            and at(rest, 1).tag not in ("verb", "unknown", "edge")
            and (moving or not first.isa("prep", "to", "from"))
            and not (clause.asks and link.isa("link", "and") and not clause.has("wh"))
        )
    if link.isa("act", "yes", "okay"):
        return False
    if first.tag in (*NOUNS, "clock", "hours"):
        ordering = clause.has("want") or clause.has("have")
        listing = clause.words[-1].tag in THINGS and not verb and not _has_goal_place(clause) and not clause.has("be")
        if _subject_follows(rest, finite_only=listing and ordering):
            return not (
                _has_predicate(clause) or (not link.isa("link", "and") and (clause.has("unknown") or clause.has("cue")))
            )
        if repairing:
            return any(word.tag == first.tag for word in clause.words) and not (
                first.tag in THINGS and at(rest, 1).isa("prep", "to") and _has_goal_place(clause)
            )
        if first.tag in PLACES and verb and verb.value not in MOTION and clause.words[-1].tag not in PLACES:
            return False
        moves_next = at(rest, 1).isa("prep", "to") or (at(rest, 1).isa("adv", "back") and at(rest, 2).isa("prep", "to"))
        return not (first.tag == "engines" and moves_next and verb and verb.value not in MOTION) and not (
            clause.has("cue", "deadline") and first.tag == "engines"
        )
    # A place or a time put first: "At Corning, load them".
    return link.isa("link", "comma", "colon") and _only_setting(clause) and first.tag in ("verb", "we", "modal", "wh")


def _clause_follows(rest: list[Word]) -> bool:
    rest = rest[1:] if at(rest, 0).isa("link", "comma") else rest
    return at(rest, 0).tag in ("verb", "we", "modal") or _subject_follows(rest)


def _only_setting(clause: Clause) -> bool:
    """Whether the clause so far only says where, when or who."""
    plain = all(word.tag in ("prep", *PLACES, "clock", "adv", "link", "engines", "hours") for word in clause.words)
    return plain and not _has_goal_place(clause) and not clause.has("adv", "only", "just")


def _takes_infinitive(clause: Clause) -> bool:
    if clause.verb:
        return False
    return not _has_goal_place(clause) and not (clause.has("prep", "at") and clause.has("be") and not clause.asks)


def _is_relative(clause: Clause, word: Word, rest: list[Word]) -> bool:
    if not clause.words or not _has_predicate(clause) or clause.words[-1].tag in ("wh", "prep", "be"):
        return False
    if word.isa("wh", "where", "when"):
        return not clause.has("wh", "ask") and (
            at(rest, 0).tag == "we" or at(rest, 0).isa("be", "there") or _subject_follows(rest)
        )
    return word.isa("wh", "which") and at(rest, 0).tag in ("be", "modal", "lasts", "do") and not clause.asks


def _starts_clause(clause: Clause, word: Word, rest: list[Word]) -> int | None:
    """None if the word belongs to the clause so far; else how many words the new clause takes from it."""
    if not clause.words:
        return None
    last, verb = clause.words[-1], clause.verb
    copular = any(w.tag in ("be", "lasts", "have") for w in clause.words) and last.tag in (
        *NOUNS,
        "hours",
        "clock",
        "adv",
        "cue",
        "unknown",
    )
    settled = bool(verb) or (_has_goal_place(clause) and not clause.has("wh") and clause.has("engines"))
    if word.isa("prep", "at") and last.tag in PLACES and _has_goal_place(clause) and at(rest, 0).value == last.value:
        return 0  # "...to Bath in Bath they load"
    if word.tag == "wh":
        in_place = (
            last.tag in ("be", "lasts", "prep", "wh")
            or (last.tag == "verb" and word.value == "how-many")
            or (last.tag == "link" and clause.has("wh") and not verb)
        )
        bare = _has_goal_place(clause) and not verb and not clause.has("we") and not clause.has("wh")
        return None if in_place or bare or not (_has_predicate(clause) or clause.has("wh")) else 0
    if (
        word.tag in ("clock", "hours")
        and verb
        and verb.value not in ("leave", "start", "wait")
        and last.tag in NOUNS
        and at(rest, 0).tag in ("edge", "act", "tag")
    ):
        return None if clause.asks else 0  # the time at which that leaves us
    if word.tag == "we":
        if (
            clause.has("wh", "what", "which", "how-many")
            and not verb
            and not clause.has("we")
            and last.tag in (*THINGS, "cue")
        ):
            return None
        if (
            (last.tag in (*AUXILIARY, "wh", "lasts", "neg", "want") and not clause.has("we"))
            or _only_setting(clause)
            or (last.tag == "verb" and word.value == "you")
        ):
            return None
        return None if last.tag in AUXILIARY and clause.has("wh") else 0
    if word.tag in FINITE:
        if last.tag in (*AUXILIARY, "neg", "we") and not (verb and word.isa("modal", "let", "please")):
            return None
        if (
            word.isa("modal", "let", "please", "must-we")
            or word.isa("be", "there")
            or (word.isa("be", "is-there") and not clause.has("wh"))
        ):
            return None if _only_setting(clause) or (clause.has("wh") and not _has_predicate(clause)) else 0
        if word.tag == "lasts" and (last.tag in PLACES or clause.words[0].form == "ing") and not clause.has("we"):
            return None  # "going from Avon to Bath takes four hours"
        restarts = at(rest, 0).tag == "we" or (
            clause.has("we") and word.tag in ("modal", "do") and not clause.has("want") and not clause.has("have")
        )
        if restarts and not clause.has("wh") and is_inversion([word, *rest]):
            return 0
        if not (
            settled
            or (copular and not clause.inverted and not clause.has("wh") and not clause.has("have"))
            or (clause.has("want") and _has_goal_place(clause))
        ):
            return None
        if clause.has("wh") and word.tag == "lasts":
            return None
        if (
            is_inversion([word, *rest])
            and not (
                last.tag == "cars" and last.value.pronoun and clause.words[-2:-1] and clause.words[-2].tag != "verb"
            )
            and not (word.tag == "be" and at(rest, 0).tag == "cars" and last.tag in THINGS)
        ):
            return 0
        return _subject_size(clause)
    if word.isa("verb", "use", "avoid") and word.form == "ing" and clause.has("cars") and last.tag != "be":
        return 0
    if word.tag == "verb" and word.form == "ing" and verb and verb.value == "get" and last.tag == "engines":
        clause.words.remove(verb)  # "get E1 moving" is "move E1"
        return None
    if word.tag == "verb" and (
        settled or (copular and not clause.asks and last.tag in (*PLACES, "hours", "clock") and word.form != "ing")
    ):
        return (
            _subject_size(clause)
            if word.form == "s"
            or (last.tag == "engines" and at(clause.words, len(clause.words) - 2).tag not in ("verb", "prep", "link"))
            else 0
        )
    return None


def _subject_size(clause: Clause) -> int | None:
    size = 0
    while at(clause.words, len(clause.words) - 1 - size).tag == "adv":
        size += 1
    subject = at(clause.words, len(clause.words) - 1 - size)
    before = at(clause.words, len(clause.words) - 2 - size)
    if subject.norm in ("cargo", "them") and before.isa("prep", "with") and not clause.verb:
        return None  # "only boxcars with cargo can go"
    return size + 1 if subject.tag in THINGS and not before.isa("prep", "with", "of") and before.tag != "verb" else 0
