"""Acts for a transcript that has none: a linear model of hashed n-grams, which training.py fits."""

import re
from functools import cache
from importlib.resources import files
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

ASKING = ("ynq", "whq", "check", "req-repair", "request")
LABELS = (*ASKING, "inform", "ack", "none", "accept", "reject", "promise", "open-option")
BUCKETS, SCALE = 2**14, 16  # the weights are whole sixteenths, which keeps the file small
# What a label must win by to go against the mark that ends its sentence. Nothing that is broken off asks.
HANDICAPS = {
    mark: np.array([asking if label in ASKING else other for label in LABELS]) * SCALE
    for mark, asking, other in (("?", 0, 5), (".", 5, 0), ("-", 99, 0), ("", 1, 0))
}
SENTENCES = re.compile(r"(?<=[.?!])(?<!\b[MD][rs]\.)(?<!\bMrs\.)(?<!\.\w\.)(?<!\.\.)\s+(?=\w)")
WORDS = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
FILLERS = {"uh", "um", "er", "erm", "eh"}
OPENERS = {"so", "and", "but", "well", "oh", "okay", "ok", "now", "then", "yeah", "right", "alright"}


def final_mark(sentence: str) -> str:
    last = re.search(r"(\?[!?]*|[-—…,]|\.\.|[.!]|)[\s\"')\]/”]*$", sentence[-9:])
    return {"?": "?", "!": ".", ".": "-" if last[1] == ".." else ".", "": ""}.get(last[1][:1], "-") if last else ""


def features(sentence: str, mark: str, owed: str, goes_on: bool) -> list[int]:
    """What the speaker owes tells "yes" from "go on". Whether they spoke last tells "right?" from "really?"."""
    words = [w for w in WORDS.findall(sentence.lower().replace("\u2019", "'")) if w not in FILLERS]
    start = next((at for at, word in enumerate(words) if word not in OPENERS), max(len(words) - 1, 0))
    padded, size = ["^", *words[start:], "$", "$"], min(len(words) - start, 6)
    edges = [*(" ".join(padded[:n]) for n in (2, 3, 4)), *(" ".join(padded[-n:]) for n in (3, 4)), f"#{size}", "#"]
    names = [*edges, *(f"{edge} {mark}" for edge in edges), *padded[1:9], *map(" ".join, pairwise(padded[1:9]))]
    names += [f"@{at} {what}" for at in (owed, goes_on) for what in ("", f"{mark} {size}", *edges[:2])]
    return [crc32(name.encode(errors="replace")) % BUCKETS for name in names]


@cache
def weights() -> NDArray[np.int16]:
    with (files("trains_data") / "guesser" / "weights.npz").open("rb") as file:
        return np.asarray(np.load(file)["weights"], np.int16)


def guess(text: str, owed: str, goes_on: bool) -> str:
    """An act for each sentence, as a cell of tags."""
    labels = []
    for sentence in SENTENCES.split(text) if text else ():
        mark = final_mark(sentence)
        scores = weights().take(features(sentence, mark, owed, goes_on), 0).sum(0)
        labels.append(LABELS[(scores - HANDICAPS[mark]).argmax()])
        goes_on = True
    return ";".join(dict.fromkeys(labels))
