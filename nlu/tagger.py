"""The spaCy pipeline: tokens, spelling and fluency, then the lexicon's phrases and the world's names."""

from functools import cache, lru_cache

import spacy
from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc

from domain.world import World
from nlu.disfluency import fluent
from nlu.lexicon import INTENSIFIERS, WEIGHTY, common_phrases, world_phrases
from nlu.quantities import UNIT_WORDS
from nlu.spelling import Speller, is_english
from nlu.tokens import Token, tokenise, with_digits
from nlu.words import Word

PUNCTUATION = {",": Word("link", "comma"), ":": Word("link", "colon"), "?": Word("stop", "?")}
PUNCTUATION |= dict.fromkeys(".!;", Word("stop", "."))


class Vocabulary:
    """The phrases known in one world."""

    def __init__(self, nlp: Language, world: World) -> None:
        def norms(phrase: str) -> tuple[str, ...]:
            return tuple(token.norm for token in with_digits(tokenise(nlp.tokenizer, phrase)))

        names = {norms(typed): word for name, word in world_phrases(world).items() for typed in _spellings(name)}
        common = {
            tuple(t.norm for t in with_digits([Token(w, w) for w in p.split()])): word
            for p, word in common_phrases().items()
        }
        # A phrase such as "to base" must not swallow a city called Base.
        single = {key[0] for key in names if len(key) == 1 and not key[0].isdigit()}
        self.homonyms = {
            key: word for key, word in common.items() if key in names and names[key].tag in ("city", "engine")
        }
        common = {
            key: word for key, word in common.items() if (single - {name for name, *_ in self.homonyms}).isdisjoint(key)
        }
        self.entries = {key: word for key, word in (common | _short_names(names, common) | names).items() if key}
        drastic = [
            key[0]
            for key, word in common.items()
            if len(key) == 1
            and (word.tag == "neg" or word.isa("act", "undo", "redo", "no") or word.isa("verb", "cancel"))
        ]
        self.speller = Speller(
            (w for key in names for w in key), (*UNIT_WORDS, *(w for key in common for w in key)), drastic
        )
        self.matcher = PhraseMatcher(nlp.vocab)
        self.matcher.add("PHRASE", [Doc(nlp.vocab, words=list(key)) for key in self.entries])


def _spellings(name: str) -> list[str]:
    """People leave out the dot or the apostrophe of "St. Mary's"."""
    return [name, name.replace(".", ""), name.replace("'", ""), name.replace(".", "").replace("'", "")]


def _is_name(tokens: list[Token], index: int) -> bool:
    """Whether a word that is both a name and ordinary English, such as "Nice" or engine "A", is the name here."""
    before = tokens[index - 1].norm if index else "."
    after = tokens[index + 1].norm if index + 1 < len(tokens) else "."
    if tokens[index].text[:1].isupper():
        return before not in ".!?" or after == "to" or len(tokens) == 1
    return before in ("engine", "via") or (
        before in ("to", "from", "at", "in") and after in (".", "?", ",", "and", "by", "to", "with")
    )


def _short_names(
    names: dict[tuple[str, ...], Word], common: dict[tuple[str, ...], Word]
) -> dict[tuple[str, ...], Word]:
    """A city's first word stands for it, if that is no other word or name."""
    firsts = [key[:1] for key in names]
    ordinary = {word for key in common for word in key}
    return {
        key[:1]: word
        for key, word in names.items()
        if word.tag == "city" and len(key[0]) > 3 and key[0] not in ordinary and firsts.count(key[:1]) == 1
    }


@Language.component("trains_tokens")
def _tokens(doc: Doc) -> Doc:
    doc.user_data["tokens"] = tokenise(_pipeline().tokenizer, doc.user_data["text"])
    return doc


@Language.component("trains_spelling")
def _spelling(doc: Doc) -> Doc:
    doc.user_data["spelling"] = with_digits(doc.user_data["vocabulary"].speller.correct(doc.user_data["tokens"]))
    return doc


@Language.component("trains_fluency")
def _fluency(doc: Doc) -> Doc:
    tokens = fluent(doc.user_data["spelling"])
    return Doc(doc.vocab, words=[token.norm for token in tokens], user_data=doc.user_data | {"fluent": tokens})


def _unlisted(norm: str) -> Word:
    manner = norm.endswith("ly") and norm not in WEIGHTY and is_english(norm)
    return Word("filler") if manner else Word("unknown", norm)


@Language.component("trains_words")
def _words(doc: Doc) -> Doc:
    vocabulary: Vocabulary = doc.user_data["vocabulary"]
    tokens: list[Token] = doc.user_data["fluent"]
    # Phrases are matched in the line as it is, and again without the words that may interrupt one.
    plain = [n for n, token in enumerate(tokens) if token.norm not in INTENSIFIERS]
    longest: dict[int, list[int]] = {}
    for places in (plain, list(range(len(tokens)))):
        for _, first, last in vocabulary.matcher(Doc(doc.vocab, words=[tokens[n].norm for n in places])):
            if last - first >= len(longest.get(places[first], ())):
                longest[places[first]] = places[first:last]
    words, start = [], 0
    while start < len(tokens):
        matched = longest.get(start, [start])
        key, end = tuple(tokens[n].norm for n in matched), matched[-1] + 1
        entry = vocabulary.entries.get(key) or PUNCTUATION.get(key[0]) or _unlisted(key[0])
        if key in vocabulary.homonyms and not _is_name(tokens, start):
            entry = vocabulary.homonyms[key]
        words.append(
            Word(
                entry.tag, entry.value, " ".join(t.text for t in tokens[start:end] if t.text), entry.form, " ".join(key)
            )
        )
        start = end
    doc.user_data["words"] = words
    return doc


@cache
def _pipeline() -> Language:
    nlp = spacy.blank("en")
    for component in ("trains_tokens", "trains_spelling", "trains_fluency", "trains_words"):
        nlp.add_pipe(component)
    return nlp


@lru_cache(maxsize=4)
def vocabulary_of(world: World) -> Vocabulary:
    return Vocabulary(_pipeline(), world)


def tag(text: str, world: World) -> Doc:
    """A document whose `user_data` holds each stage's result: tokens, spelling, fluent and words."""
    nlp = _pipeline()
    return nlp(Doc(nlp.vocab, user_data={"text": text, "vocabulary": vocabulary_of(world)}))
