"""The spaCy pipeline. Each component leaves its result in the document's `user_data`, under its own name."""

import re
from functools import cache, lru_cache, partial

from spacy.lang.en import English
from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from domain.world import World
from nlu.reader.decoding import readings
from nlu.reader.features import features
from nlu.reader.network import Network, shipped
from nlu.text.names import Names
from nlu.text.phrases import Unit, units
from nlu.text.tokens import Token, tokenise
from nlu.text.values import with_numbers

POSSESSIVE = re.compile(r"'s$")


@Language.component("trains_tokens")
def _tokens(doc: Doc) -> Doc:
    data = doc.user_data
    data["tokens"] = data["world"].speller.correct(tokens_of(data["text"]))
    return Doc(doc.vocab, words=[token.norm for token in data["tokens"]], user_data=data)


@Language.component("trains_names")
def _names(doc: Doc) -> Doc:
    data = doc.user_data
    data["names"] = data["world"].mark(with_numbers(data["tokens"]), data["text"], data.get("name_wanted", False))
    return doc


@Language.component("trains_phrases")
def _phrases(doc: Doc) -> Doc:
    doc.user_data["phrases"] = units(doc.user_data["names"])
    return doc


@Language.component("trains_reader")
def _reader(doc: Doc) -> Doc:
    data = doc.user_data
    found = data["phrases"]
    data["reader"] = readings(found, data["network"]([features(unit, data["text"]) for unit in found])) if found else []
    return doc


@cache
def _pipeline() -> Language:
    # `spacy.blank` would spend a fifth of a second on rules for URLs and punctuation, which we split ourselves.
    rules = {word: parts for word, parts in TOKENIZER_EXCEPTIONS.items() if word.islower()}
    nlp = English(create_tokenizer=lambda nlp: Tokenizer(nlp.vocab, rules, suffix_search=POSSESSIVE.search))
    for component in ("trains_tokens", "trains_names", "trains_phrases", "trains_reader"):
        nlp.add_pipe(component)
    return nlp


def tokens_of(text: str) -> list[Token]:
    return tokenise(_pipeline().tokenizer, text)


names_of = lru_cache(maxsize=4)(partial(Names, tokenise=tokens_of))


def process(text: str, world: World, network: Network | None = None, name_wanted: bool = False) -> Doc:
    network = network or shipped()
    data = {"text": text, "world": names_of(world, network.words), "network": network, "name_wanted": name_wanted}
    return _pipeline()(Doc(_pipeline().vocab, user_data=data))


def phrases_of(text: str, names: Names) -> list[Unit]:
    """The stages before the reader, which training needs by themselves."""
    doc = Doc(_pipeline().vocab, user_data={"text": text, "world": names})
    found: list[Unit] = _pipeline()(doc, disable=["trains_reader"]).user_data["phrases"]
    return found
