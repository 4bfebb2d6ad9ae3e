"""The spaCy pipeline. Each component leaves its result in the document's `user_data`, under its own name."""

import re
from functools import cache, lru_cache, partial

from spacy.lang.en import English
from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from domain.commands import Situation
from domain.world import World
from nlu.reader.decoding import parses
from nlu.reader.features import features, situation_features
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
    seen = [features(unit, data["text"]) for unit in found]
    data["reader"] = parses(found, data["network"](seen, situation_features(data["situation"]))) if found else []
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


names_of = lru_cache(maxsize=32)(partial(Names, tokenise=tokens_of))


def process(text: str, world: World, situation: Situation | None = None, network: Network | None = None) -> Doc:
    network = network or shipped()
    data = {"text": text, "world": names_of(world, network.words), "network": network, "situation": situation}
    data["name_wanted"] = situation is not None and situation.open in ("value", "choice")
    return _pipeline()(Doc(_pipeline().vocab, user_data=data))


def phrases_of(text: str, names: Names, names_only: bool = False) -> list[Unit]:
    """The stages before the reader, which training and the typed spelling need by themselves."""
    doc = Doc(_pipeline().vocab, user_data={"text": text, "world": names, "name_wanted": names_only})
    found: list[Unit] = _pipeline()(doc, disable=["trains_reader"]).user_data["phrases"]
    return found
