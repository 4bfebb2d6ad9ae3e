"""Stage 7: clauses. There is often no punctuation, so a new subject, verb or question word starts one too."""

from nlu.boundaries import starts_clause
from nlu.clause import AUXILIARY, Clause
from nlu.coordination import continues, subject_follows
from nlu.words import EDGE, Word, at


def clauses(words: list[Word]) -> list[Clause]:
    segmenter, index = _Segmenter(), 0
    while index < len(words):
        index += segmenter.take(words[index], words[index + 1 :])
    segmenter.close()
    return segmenter.done


class _Segmenter:
    def __init__(self) -> None:
        self.done: list[Clause] = []
        self.current = Clause()

    @property
    def latest(self) -> Clause:
        return self.current if self.current.words or not self.done else self.done[-1]

    def close(self, *links: str, steal: int = 0) -> None:
        """End the clause. The next one starts with these links, and with its last `steal` words."""
        words = self.current.words
        stolen = [words.pop() for _ in range(steal)][::-1]
        while words and words[-1].tag in ("link", "edit"):
            links += (words.pop().value,)
        if words:
            self.done.append(self.current)
            self.current = Clause(sentence=self.current.sentence)
        self.current.words, self.current.links = stolen, self.current.links | set(links)

    def take(self, word: Word, rest: list[Word]) -> int:
        """Place a word, and say how many that used."""
        current = self.current
        if size := self.tag_question(word, rest):
            self.close()
            self.done[-1].tagged = True
            return size
        if word.tag == "stop":
            self.close()
            self.latest.end = self.latest.end or word.value
            self.current = Clause(
                links=self.current.links & {"soft", "hard", "suppose"}, sentence=self.current.sentence + 1
            )
        elif word.tag in ("link", "edit", "act", "tag"):
            self.joint(word, rest)
        elif word.isa("prep", "to", "for") and at(rest, 0).tag in ("verb", "be", "have", "do"):
            if not _takes_infinitive(current):
                self.close("purpose")
        elif _is_relative(self.latest if "comma" in current.links else current, word, rest):
            self.close("relative")
        elif word.form == "ing" and current.verb and current.verb.value == "get" and current.last.tag == "engines":
            current.words = [*(other for other in current.words if other.tag != "verb"), word]  # "get E1 moving"
        else:
            if (steal := starts_clause(current, word, rest)) is not None:
                self.close(steal=steal)
            self.current.words.append(word)
        return 1

    def joint(self, word: Word, rest: list[Word]) -> None:
        """A conjunction, an editing term or a formula: inside the clause, or between two."""
        current = self.current
        before_verb = not current.verb and at(rest, 0).tag in ("verb", "modal", "want", "be")
        if word.isa("link", "then") and before_verb and current.last.tag in ("modal", "we", "be", "engines"):
            current.links.add("then")  # "it should then go on"
        elif continues(current, word, rest):
            current.words += [Word("edit", "soft")] if word.isa("act", "no") else [word] * (word.tag != "act")
        elif word.tag in ("act", "tag"):
            self.close()
            self.current.words.append(word)
            self.close(*(self.current.links & {"suppose"}), *(["no"] if word.isa("act", "no") else []))
        else:
            if word.isa("link", "comma", "colon") and self.latest.words:
                self.latest.end = self.latest.end or ","
            if not current.words and word.value in ("and", "so", "but"):
                current.links.discard("if")  # a false start
            self.close(word.value)

    def tag_question(self, word: Word, rest: list[Word]) -> int:
        """The length of a tag question that starts here, or 0."""
        statement, current = self.latest, self.current
        if not statement.words or statement.has("act") or statement.has("tag"):
            return 0
        # "Don't use E2, okay?" seeks agreement, and checks no fact.
        seeks_agreement = word.isa("act", "okay") and word.norm not in ("right", "correct") and statement.verb
        if word.tag == "tag" or (
            word.isa("act", "okay", "yes", "no") and at(rest, 0).isa("stop", "?") and not seeks_agreement
        ):
            return 1
        if word.norm in ("right", "correct") and (current.words or (current.links == {"then"} and not rest)):
            return int(at(rest, 0).tag in ("edge", "stop", "link", "act", "cue"))
        after_comma = not current.words and statement.end == "," and not statement.asks
        return _echo([word, *rest]) if after_comma else 0


def _echo(words: list[Word]) -> int:
    """The length of an "isn't it?" at the start of the words, or 0."""
    size = next((n for n, word in enumerate(words[:4]) if word.tag in ("stop", "link")), len(words[:4]))
    body = [word for word in words[:size] if word.tag != "neg"]
    verb, subject = at(body, 0), at(body, 1)
    pronoun = subject.tag == "we" or (subject.tag == "cars" and subject.value.pronoun) or subject.isa("adv", "there")
    whole = (len(body) == 2 and pronoun) or (len(body) == 1 and verb.isa("be", "is-there"))
    ending = next((word for word in words[size:] if not word.isa("link", "comma")), EDGE)
    # With no question mark, "good, do that" is an order.
    asked = ending.isa("stop", "?") or (ending.tag in ("stop", "edge") and (verb.tag != "do" or len(body) < size))
    return (
        size if words[0].tag in AUXILIARY and not verb.isa("modal", "please", "let", "need") and whole and asked else 0
    )


def _takes_infinitive(clause: Clause) -> bool:
    located = clause.has("prep", "at") and clause.has("be") and not clause.asks
    return not (clause.verb or clause.has_destination or located)


def _is_relative(clause: Clause, word: Word, rest: list[Word]) -> bool:
    if not clause.has_predicate or clause.last.tag in ("wh", "prep", "be"):
        return False
    if word.isa("wh", "where", "when"):
        return not clause.has("wh", "ask") and (
            at(rest, 0).tag == "we" or at(rest, 0).isa("be", "there") or subject_follows(rest)
        )
    return word.isa("wh", "which") and at(rest, 0).tag in ("be", "modal", "lasts", "do") and not clause.asks
