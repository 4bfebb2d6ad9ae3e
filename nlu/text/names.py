"""One world's names, and the lexicon's words, found in a line."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from domain.world import World
from nlu.text.lexicon import CAR_SYNONYMS, CODES, MISCOUNTS
from nlu.text.spelling import Speller
from nlu.text.tokens import Token
from nlu.text.values import NUMBER_WORDS, VALUE_WORDS, shown, with_numbers

Key = tuple[str, ...]
Entry = tuple[str, object]  # a code and a value
COMMON = 900
BEFORE_A_NAME = ("to", "from", "at", "in", "via", "->", "through", "engine", "send", "use")
AFTER_A_NAME = (".", "?", "!", ",", "and", "by", "to", "with", "then", "via", "->", "please", "now", "instead", "first")
AFTER_A_SUBJECT = ("to", "->", "and", ",", ":", "?", "can", "could", "will", "would", "should", "must", "may", "only")
BEFORE_A_CAR = ("empty", "loaded", "full", "many", "spare")


class Names:
    """`known` are the reader's words, commonest first. A name that is a common word counts only where names go."""

    def __init__(self, world: World, known: tuple[str, ...], tokenise: Callable[[str], list[Token]]) -> None:
        def key(phrase: str) -> Key:
            return tuple(map(shown, with_numbers(tokenise(phrase))))

        self.world, self.common = world, {*known[:COMMON], *CODES}
        names = {key(typed): entry for name, entry in _names(world) for typed in dict.fromkeys(_spellings(name))}
        names = self._parts(names) | {words: entry for words, entry in names.items() if words}
        self.entries: dict[Key, Entry] = {tuple(phrase.split()): (code, None) for phrase, code in CODES.items()} | names
        self.speller = Speller((word for words in names for word in words), _ordinary(known))
        self.prefixes = {
            words[0] for words, (code, _) in names.items() if code == "E" and words[1:] and words[1].isdigit()
        }
        self._lengths = sorted({len(words) for words in self.entries}, reverse=True)

    def _parts(self, names: dict[Key, Entry]) -> dict[Key, Entry]:
        """A word of a city's or an engine's name stands for it, if it is in no other name and is no common word."""
        owners: dict[str, set[Entry]] = defaultdict(set)
        for words, entry in names.items():
            for word in words:
                owners[word].add(entry)
        parts = {(word,): entry for word, [entry, *others] in owners.items() if not others and entry[0] in "CE"}
        # A short or common word counts where it has its capitals, as "the UP" does, and a number where it is large.
        self.partial = {word for (word,) in parts.keys() - names.keys() if word in self.common or len(word) < 4}
        return {
            k: v for k, v in parts.items() if k[0] not in CODES and (len(k[0]) > 2 if k[0].isdigit() else len(k[0]) > 1)
        }

    def mark(self, tokens: list[Token], text: str, name_wanted: bool = False) -> list[Token]:
        """If a name is wanted, a line that is nothing but one is that name, whatever else it could mean."""
        answer = name_wanted and sum(token.norm.isalnum() and token.norm != "the" for token in tokens) == 1
        words, marked = tuple(map(shown, tokens)), list(tokens)
        for span in sorted(self._spans(words), key=lambda span: -span.start):
            first, last = tokens[span.start], tokens[span.stop - 1]
            code, value = self.entries[words[span.start : span.stop]]
            if code in "CEG" and len(span) == 1 and not (answer or self._is_name(code, tokens, span.start, text)):
                marked[span.start] = first._replace(code=CODES.get(first.norm, first.code))
            else:
                norm = " ".join(token.norm for token in tokens[span.start : span.stop])
                norm = norm.title() if code in "CEG" else norm  # so that no list of words holds it
                marked[span.start : span.stop] = [Token(norm, first.start, last.end, code, value)]
        for n, (token, after) in enumerate(pairwise(marked)):
            if token.norm in MISCOUNTS and after.code == "K" and after.value[1] and n:
                marked[n] = token._replace(code="n", value=float(MISCOUNTS[token.norm]))
        return self._numbered_engines(marked)

    def _spans(self, words: Key) -> Iterator[range]:
        """Where entries overlap, the longer wins."""
        taken = set[int]()
        for length in self._lengths:
            for start in range(len(words) - length + 1):
                span = range(start, start + length)
                if words[start : span.stop] in self.entries and taken.isdisjoint(span):
                    taken.update(span)
                    yield span

    def _is_name(self, code: str, tokens: list[Token], index: int, text: str) -> bool:
        token = tokens[index]
        before = tokens[index - 1].norm if index else "."
        after = tokens[index + 1].norm if index + 1 < len(tokens) else "."
        if code == "G":  # a cargo may be called "cars"
            return CODES.get(token.norm) not in ("k", "l") or not (after == "of" or before in BEFORE_A_CAR)
        if token.norm in self.partial and not token.norm.isdigit():
            typed = text[token.start : token.end]
            return typed.isupper() and not text.isupper() if code == "E" else typed[0].isupper() and before not in ".!?"
        if token.norm not in self.common and (token.code != "n" or token.value > 24):
            return True
        if text[token.start].isupper():
            return before not in ".!?" or after in AFTER_A_SUBJECT or after.endswith("s") or len(tokens) == 1
        return before in BEFORE_A_NAME and after in AFTER_A_NAME

    def _numbered_engines(self, tokens: list[Token]) -> list[Token]:
        """ "Engine two" is E2. "E9" and "engine 9" are engines too, though the world has none such."""
        result: list[Token] = []
        for index, token in enumerate(tokens):
            size = 1 + (len(result) > 1 and result[-1].norm in ("number", "no"))
            head = result[-size] if result and token.code == "n" else None
            counts = [t.code in "dtaq" for t in result[-2:-1]] + [
                t.code in "KkGsj" for t in tokens[index + 1 : index + 2]
            ]
            if head and (head.code == "e" or head.norm in self.prefixes) and counts != [True, True]:
                name = engine_numbered(self.world, token.value)
                result[-size:] = [Token(f"{head.norm} {token.norm}", head.start, token.end, "E", name)]
            else:
                result.append(token)
        return result


@cache
def _ordinary(known: tuple[str, ...]) -> frozenset[str]:
    return NUMBER_WORDS.union(known, VALUE_WORDS, *map(str.split, CODES))


def engine_numbered(world: World, number: float) -> str | None:
    """A long number goes by its first or last digits too: 66204 is "the 66" or "204", if no other is."""
    said, digits = f"{number:g}", {engine: "".join(filter(str.isdigit, engine)) for engine in world.homes}
    found = [engine for engine, own in digits.items() if own == said]
    if not found and said[1:]:
        found = [engine for engine, own in digits.items() if own[3:] and (own.startswith(said) or own.endswith(said))]
    return found[0] if len(found) == 1 else None


def _spellings(name: str) -> list[str]:
    """People leave out the dot or the apostrophe of "St. Mary's", and write "Saint" either way."""
    short = [name.replace(long, abridged) for long, abridged in (("Saint", "St"), ("Saint", "St."), ("St.", "Saint"))]
    forms = [name, *(form for abridged in short for form in (abridged, abridged.replace("-", " ")))]
    return [*forms, name.replace(".", ""), name.replace("'", ""), name.replace(".", "").replace("'", "")]


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh", "o")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"


def _names(world: World) -> Iterator[tuple[str, Entry]]:
    """A later entry outranks an earlier. The value of a kind of car says whether it is plural."""
    aliases = dict(world.aliases)
    for code, owners in (("C", world.city), ("E", world.homes)):  # a possessive that is typed with no apostrophe
        yield from ((f"{name}s", (code, name)) for name in owners if name.isalpha() and len(name) > 3)
    for kind in world.car_kinds:
        alike = next(((key, *more) for key, more in CAR_SYNONYMS.items() if kind.lower() in (key, *more)), ())
        taken = {other.lower() for other in world.car_kinds}
        for name in (*(word for word in alike if word not in taken), *aliases.get(kind, ()), kind):
            yield from ((form, ("K", (kind, form != name))) for form in (_with_s(name), name + "s", name))
    for cargo in world.cargoes:
        for name in (cargo.name, *cargo.aliases):
            forms = (_with_s(name), name.removesuffix("es"), name.removesuffix("s"), name)
            yield from ((form, ("G", cargo.name)) for form in forms if len(form) >= len(name) - 1 or form[-1:] in "ox")
    yield from ((kind, ("K", (kind, False))) for kind in world.car_kinds)
    yield from ((name, ("E", engine)) for engine in world.homes for name in (*aliases.get(engine, ()), engine))
    yield from ((name, ("C", city.name)) for city in world.cities for name in (*city.aliases, city.name))
