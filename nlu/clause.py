"""A clause, and what later stages ask about one."""

from dataclasses import dataclass, field
from typing import Any

from nlu.words import FINITE, NOUNS, PLACES, THINGS, Word, at, text_of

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
    def last(self) -> Word:
        return at(self.words, len(self.words) - 1)

    @property
    def has_destination(self) -> bool:
        return any(w.isa("prep", "to") and at(self.words, n + 1).tag in PLACES for n, w in enumerate(self.words))

    @property
    def has_predicate(self) -> bool:
        return any(word.tag in ("verb", *FINITE) for word in self.words) or self.has_destination

    @property
    def only_sets_scene(self) -> bool:
        """Whether it only says where, when or who."""
        plain = all(word.tag in ("prep", *PLACES, "clock", "adv", "link", "engines", "hours") for word in self.words)
        return plain and not self.has_destination and not self.has("adv", "only", "just")

    @property
    def asks(self) -> bool:
        return self.has("wh") or self.inverted or self.tagged


def is_inversion(words: list[Word]) -> bool:
    first, subject, third = (at([word for word in words[:4] if word.tag != "neg"], n) for n in range(3))
    never_inverts = (
        first.isa("modal", "need", "let", "please")
        or first.isa("be", "there", "be")
        or (first.isa("modal", "will") and " " in first.norm)
    )
    if first.tag not in AUXILIARY or never_inverts:
        return False
    # "Have E1 go" and "do it" are imperatives.
    takes_object = subject.tag in THINGS and third.tag not in (
        "verb",
        "want",
        "have",
        "modal",
        "lasts",
        "cue",
        "adv",
        "unknown",
        "link",
        "cars",
    )
    if first.tag == "have" or (first.tag == "do" and takes_object):
        return first.norm == "has" or subject.tag == "we"
    abstract = (
        subject.tag in ("cue", "verb") and subject.form != "base" and third.tag != "edge"
    )  # "does loading take..."
    return subject.tag in ("we", *NOUNS, "det") or subject.isa("cue", "plan") or abstract
