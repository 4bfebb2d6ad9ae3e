"""Ways of saying a thing at greater length: filler, politeness, clefts, labels and reported speech."""

from dataclasses import replace
from itertools import pairwise

from nlu.words import Word, at

PARENTHETICAL = ("we", "link", "modal", "be", "have", "do", "unknown", "pron", "adv")


def unpadded(words: list[Word]) -> list[Word]:
    for strip in (
        _without_parentheses,
        _without_filler,
        _without_clefts,
        _without_labels,
        _politeness_first,
        _without_reporters,
    ):
        words = strip(words)
    return words


def _without_parentheses(words: list[Word]) -> list[Word]:
    """A remark about the speakers between two commas, such as ", if I may say so,", counts as filler."""
    commas = [n for n, word in enumerate(words) if word.isa("link", "comma")]
    words = list(words)
    for start, end in pairwise(commas):
        inside = [word for word in words[start + 1 : end] if word.tag != "filler"]
        personal = any(word.tag == "we" for word in inside[:2]) or (
            len(inside) == 1 and inside[0].isa("link", "so", "but")
        )
        if personal and all(word.tag in PARENTHETICAL or word.isa("wh", "ask") for word in inside):
            words[start + 1 : end] = [Word("filler")] * (end - start - 1)
    return words


def _without_filler(words: list[Word]) -> list[Word]:
    """The commas round a filler go with it, where it breaks into a clause: "is, sadly, closed"."""
    kept: list[Word] = []
    for index, word in enumerate(words):
        closes_aside = (
            word.isa("link", "comma")
            and at(words, index - 1).tag == "filler"
            and at(kept, len(kept) - 1).isa("link", "comma")
        )
        if closes_aside and at(kept, len(kept) - 2).tag in (
            "be",
            "modal",
            "we",
            "verb",
            "want",
            "prep",
            "wh",
            "loco",
            "link",
            "neg",
        ):
            kept.pop()
        elif word.tag != "filler":
            kept.append(word)
    return kept


def _without_labels(words: list[Word]) -> list[Word]:
    """In "the scope is two boxcars", whatever the speaker calls it, the cars are what is wanted."""
    result: list[Word] = []
    for index, word in enumerate(words):
        start = max((n + 1 for n, w in enumerate(result) if w.tag not in ("det", "unknown")), default=0)
        labelled = (
            word.isa("be", "is")
            and any(w.tag == "unknown" for w in result[start:])
            and at(result, start - 1).tag in ("edge", "stop", "link", "act")
        )
        following = [w.tag for w in words[index + 1 : index + 4] if w.tag not in ("num", "det") and w.form != "ing"]
        if labelled and following[:1] in (["kind"], ["car"], ["cargo"]):
            result[start:] = [replace(word, tag="want", value="need")]
        else:
            result.append(word)
    return result


def _politeness_first(words: list[Word]) -> list[Word]:
    """ "Please" colours its whole sentence wherever it stands, so it becomes a link at the sentence's start."""
    result: list[Word] = []
    start = 0
    for word in words:
        if word.tag == "polite":
            result.insert(start, Word("link", "please", norm="please"))
        else:
            result.append(word)
            start = len(result) if word.tag == "stop" else start
    return result


def _without_reporters(words: list[Word]) -> list[Word]:
    """ "My sheet says that Bath needs oranges" is "Bath needs oranges"."""
    result: list[Word] = []
    for word in words:
        if word.tag != "report":
            result.append(word)
            continue
        while result and result[-1].tag in ("det", "unknown", "we", "have", "be", "adv", "modal", "cue", "pron"):
            result.pop()
    return result


def _without_clefts(words: list[Word]) -> list[Word]:
    """ "What we need to do is ship..." means "we need to ship..."; "the goal is to ship..." does too."""
    result: list[Word] = []
    index = 0
    while index < len(words):
        if copula := _cleft_copula(words, index):
            result += [word for word in words[index + 1 : copula] if word.tag != "do"]
            index = copula + 1
        elif copula := _goal_copula(words, index):
            while result and result[-1].tag == "det":
                result.pop()
            result += [Word("we", "i"), replace(words[index], tag="want", value="need")]
            index = copula + 1 + at(words, copula + 1).isa("det", "that")
        else:
            result.append(words[index])
            index += 1
    return result


def _cleft_copula(words: list[Word], start: int) -> int | None:
    if not (words[start].isa("wh", "what") and at(words, start + 1).tag == "we"):
        return None
    end = start + 2
    while at(words, end).tag in ("modal", "do", "want", "adv") or (
        at(words, end).tag == "be" and at(words, end + 1).tag == "modal"
    ):
        end += 1
    return end if at(words, end).tag == "be" else None


def _goal_copula(words: list[Word], start: int) -> int | None:
    if not words[start].isa("cue", "goal"):
        return None
    end = start + 1
    if at(words, end).tag == "we":  # "the task I was given is to..."
        end = next((n for n in range(end, min(end + 7, len(words))) if words[n].norm == "is to"), end)
    word = at(words, end)
    states_it = word.isa("be", "is") and at(words, end + 1).tag not in ("edge", "stop", "cue", "wh", "neg")
    return end if states_it or word.isa("link", "colon") or word.isa("modal", "need") else None
