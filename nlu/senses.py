"""Stage 5: words with more than one use get the one that their neighbours call for, and filler is dropped."""

from collections.abc import Callable
from dataclasses import replace

from nlu.words import Word, at

HEADS = ("kind", "car", "loco", "cargo")
STARTS_NOUN = (*HEADS, "engine", "det", "pron", "quant", "num", "state")
Rule = Callable[[list[Word], Word, list[Word]], list[Word] | None]  # what came before, the word, what follows


def _as(word: Word, *senses: tuple[str, str]) -> list[Word]:
    return [
        Word(tag, value, "" if n else word.text, "base" if tag == "verb" else "", "" if n else word.norm)
        for n, (tag, value) in enumerate(senses)
    ]


def _opens_clause(before: list[Word]) -> bool:
    return at(before, len(before) - 1).tag in ("edge", "link", "stop", "act", "modal", "edit", "neg", "we")


def _place_follows(after: list[Word]) -> bool:
    heads = [word for word in after[:3] if word.tag not in ("det", "cargo")]
    return at(heads, 0).tag in ("city", "site")


def _to_a_place(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    """In "going to Bath" and "up to Avon", "to" is the preposition."""
    if word.tag not in ("modal", "prep") or not word.norm.endswith(" to") or not _place_follows(after):
        return None
    if word.isa("prep", "until"):
        return _as(word, ("prep", "to"))
    if word.tag == "modal":
        return _as(word, *([("verb", "go")] if word.value == "will" else []), ("prep", "to"))
    return None


def _lasts(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    """ "Take" is about time in "it takes an hour" and "how long will it take E1"."""
    if not (word.isa("verb", "carry") and word.norm.startswith(("tak", "took"))):
        return None
    rest = [w for w in after[:4] if w.tag not in ("we", "adv", "det") and not w.isa("quant", "any", "more")]
    following, recent = at(rest, 0), before[-14:]
    asked = [n for n, w in enumerate(recent) if w.isa("wh", "how-long", "how-many")]
    open_question = bool(asked) and not any(w.tag in ("lasts", "stop") for w in recent[asked[-1] :])
    subject = next((w for w in reversed(before) if w.tag not in ("modal", "do", "neg", "adv")), None)
    timed = following.tag == "hours" or following.isa("cue", "time", "far") or following.isa("prep", "until")
    if timed or following.isa("wh", "how-long") or (open_question and not (subject and subject.isa("prep", "to"))):
        return _as(word, ("lasts", "take"))
    return None


def _noun_as_verb(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    following = at(after, 0)
    if word.isa("cue", "route", "direct") and word.norm in ("route", "direct") and _opens_clause(before):
        return _as(word, ("verb", "send")) if following.tag in STARTS_NOUN else None
    if word.isa("state", "empty") and _opens_clause(before) and following.tag in ("det", "pron", "quant"):
        return _as(word, ("verb", "unload"))
    return None


def _verb_as_adjective(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    previous = at(before, len(before) - 1)
    if word.isa("verb", "load", "unload") and word.form == "past":
        counted = (
            previous.tag in ("num", "det", "quant") or previous.isa("wh", "how-many") or previous.isa("prep", "of")
        )
        if counted and (
            at(after, 0).tag in ("kind", "car") or at(after, 0).isa("pron", "them") or previous.tag == "num"
        ):
            return _as(word, ("state", "full" if word.value == "load" else "empty"))
    if word.isa("verb", "load") and previous.tag == "num" and word.form in ("base", "s") and at(after, 0).tag != "det":
        return _as(word, ("car", "many"))
    return None


def _no(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    if word.isa("act", "no") and word.norm == "n" and before and after:
        return _as(word, ("link", "and"))
    named = at(after, 0).tag == "loco" and at(after, 1).tag == "engine"
    if word.isa("act", "no") and word.norm == "no" and at(after, 0).tag in HEADS and not named:
        return _as(word, ("neg", "not"))
    return _as(word, ("neg", "not"), ("pron", "all")) if word.isa("pron", "nothing") else None


def _edit(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    following, previous = at(after, 0), at(before, len(before) - 1)
    if word.isa("edit", "hard") and word.norm.startswith("ma"):
        if following.isa("prep", "into"):
            return _as(word, ("verb", "make"), ("pron", "it"))
        asked = any(w.tag in ("modal", "do") for w in before[-3:]) and previous.tag in ("we", "pron", "engine", "neg")
        if asked and (following.tag in ("edge", "stop", "cue") or following.isa("prep", "by")):
            return _as(word, ("cue", "on-time"))
    if word.isa("verb", "wait") and word.norm == "wait" and _opens_clause(before) and previous.tag != "modal":
        timed = (
            following.tag in ("hours", "clock")
            or following.isa("prep", "until", "for", "at")
            or following.isa("adv", "there")
        )
        return None if timed and previous.tag not in ("act", "edit") else _as(word, ("edit", "soft"))
    return None


def _noun_plan(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    if word.tag == "modal" and word.norm == "plan to" and at(before, len(before) - 1).tag in ("det", "cue", "quant"):
        return _as(word, ("cue", "plan"), ("prep", "to"))
    return None


def _subordinator(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    """ "When it gets to Bath, ..." asks nothing, and "before I agree" sets no deadline."""
    subject = [w for w in after[:3] if w.tag not in ("det", "loco")]
    starts = at(subject, 0).tag in ("we", "pron", "engine") and at(subject, 1).tag in (
        "verb",
        "be",
        "cue",
        "do",
        "have",
    )
    asked = any(w.isa("wh", "ask") or w.isa("act", "unsure") for w in before[-2:])
    if starts and not asked and word.norm in ("when", "after"):
        return _as(word, ("link", "while"))
    return _as(word, ("link", "because")) if starts and word.norm == "before" and _opens_clause(before) else None


def _possessive(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    owner = at(before, len(before) - 1)
    owned = (
        at(after, 0).tag in ("kind", "car", "cargo", "site", "loco", "num")
        or at(after, 0).isa("cue", "part", "route", "trip", "plan", "deadline", "goal", "destination", "step")
        or at(after, 0).isa("wh", "when", "where")
    )
    return [] if word.tag == "be" and not word.text and owner.tag in ("engine", "city") and owned else None


def _light_verb(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    """The noun carries the meaning in "make a delivery", and the preposition in "without going through"."""
    previous = at(before, len(before) - 1)
    if word.isa("verb", "make", "create") and at(after, 0).isa("det", "a") and at(after, 1).isa("pron", "all"):
        return _as(word, ("verb", "deliver"))
    if word.isa("verb", "make") and any(w.isa("cue", "deadline", "destination") for w in after[:2]):
        return _as(word, ("verb", "change"))
    if (
        word.isa("verb", "make")
        and at(after, 0).tag in ("engine", "loco", "pron", "det")
        and any(w.tag == "verb" and w.form == "base" for w in after[1:3])
        and not any(w.tag in ("link", "prep", "cargo") for w in after[:2])
    ):
        return _as(word, ("want", "let"))  # "make E1 go to Bath"
    if word.isa("pron", "all") and previous.isa("det", "a"):
        return [] if at(after, 0).isa("prep", "of") else _as(word, ("pron", "something"))
    passing = word.isa("prep", "via") or (
        word.isa("verb", "go", "pass", "use", "visit", "carry") and word.form == "ing"
    )
    return [] if passing and previous.isa("prep", "without") else None


def _inverted_condition(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    """ "Were it to go by Bath" supposes, and asks nothing."""
    to_verb = any(w.isa("prep", "to") and at(after, n + 1).tag == "verb" for n, w in enumerate(after[:4]))
    return _as(word, ("link", "suppose")) if word.norm == "were" and _opens_clause(before) and to_verb else None


def _nouns_and_verbs(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    previous = at(before, len(before) - 1)
    if (
        word.norm in ("run", "drive", "haul", "move", "ride", "hop")
        and previous.tag == "det"
        and at(after, 0).tag not in STARTS_NOUN
    ):
        return _as(word, ("cue", "trip"))
    if word.isa("link", "or") and at(after, 0).isa("stop", "?"):
        return _as(word, ("tag", "tag"))
    if word.isa("link", "assume"):
        return _as(word, ("link", "assume"), ("link", "suppose"))
    if word.norm == "got" and previous.tag == "city":
        return _as(word, ("have", "have"))
    names_a_goal = word.norm in (
        "order",
        "orders",
        "request",
        "shipment",
        "delivery",
        "load",
        "run",
        "job",
        "goal",
        "consignment",
    )
    if names_a_goal and previous.tag == "cargo" and at(before, len(before) - 2).tag in ("det", "verb"):
        return []  # "the banana order"
    if word.norm == "attached" and previous.tag != "be" and any(w.isa("prep", "with") for w in before[-4:]):
        return []
    return [] if word.isa("edit", "soft") and previous.tag in ("be", "modal", "we") and after else None


def _question_words(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    if word.isa("wh", "who") and at(before, len(before) - 1).tag in ("city", "we"):
        return []  # "a customer in Bath who wants..."
    if (word.norm in ("were", "wear", "ware") and at(after, 0).isa("be", "is")) or (
        word.norm == "position" and at(after, 0).tag not in STARTS_NOUN
    ):
        return _as(word, ("wh", "where"))
    if word.isa("wh", "departure"):
        return _as(word, ("wh", "when"), ("verb", "leave"))
    if word.norm == "your" and at(after, 0).isa("cue", "plan", "best"):
        return _as(word, ("we", "you"))
    return _as(word, ("wh", "ask")) if word.norm == "tell" and at(after, 0).tag == "wh" else None


def _no_name(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    """ "A bath" is no city."""
    indefinite = any(w.isa("det", "a") for w in before[-2:]) and before[-1].tag in ("det", "unknown")
    indefinite |= word.text.islower() and [w.norm for w in before[-2:]] in (["in", "the"], ["into", "the"])
    return (
        _as(word, ("unknown", word.norm))
        if word.tag == "city" and indefinite and at(after, 0).tag not in (*HEADS, "city", "cue", "site", "we", "want")
        else None
    )


def _padding(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    if (
        word.norm in ("further", "clear", "right")
        and at(before, len(before) - 1).tag not in ("be", "edge")
        and any(w.isa("prep", "to", "via") for w in after[:2])
        and at(after, 0).tag in ("prep", "cue")
    ):
        return []
    if word.isa("cue", "good", "bad") and (
        at(after, 0).tag == "engine"
        and word.norm in ("poor", "lovely", "nice")
        or at(after, 0).tag in ("we", *HEADS)
        and at(before, len(before) - 1).tag == "det"
    ):
        return []  # mere praise: "the good people of Bath"
    if (
        word.norm in ("down", "out")
        and at(after, 0).isa("prep", "at", "to", "from")
        and at(before, len(before) - 1).tag != "be"
    ):
        return []
    if word.tag == "cue" and word.norm == "like" and at(before, len(before) - 1).tag not in ("we", "neg", "do"):
        return []
    return None


def _is_there(before: list[Word], word: Word, after: list[Word]) -> list[Word] | None:
    previous = at(before, len(before) - 1)
    subject = previous.isa("det", "that") or previous.isa("wh", "which") or previous.tag in ("pron", "engine")
    return _as(word, ("be", "is"), ("adv", "there")) if word.isa("be", "is-there") and subject else None


RULES: tuple[Rule, ...] = (
    _to_a_place,
    _lasts,
    _noun_as_verb,
    _verb_as_adjective,
    _no,
    _edit,
    _padding,
    _is_there,
    _noun_plan,
    _subordinator,
    _possessive,
    _light_verb,
    _inverted_condition,
    _nouns_and_verbs,
    _question_words,
    _no_name,
)


def senses(words: list[Word]) -> list[Word]:
    # "First" is filler everywhere but before a constraint, and "later" is a conjunction everywhere but after hours.
    words = [
        replace(w, tag="cue", value="last") if w.norm == "first" and at(words, n + 1).isa("cue", "limit") else w
        for n, w in enumerate(words)
    ]
    words = [
        replace(w, tag="cue", value="late")
        if w.norm == "later"
        and at(words, n - 1).tag == "hours"
        and at(words, n - 2).tag not in ("edge", "link", "stop")
        else w
        for n, w in enumerate(words)
    ]
    supposes = [
        at(words, n - 1).tag in ("edge", "stop", "act")
        and w.norm in ("say", "let us say")
        and any(v.tag == "verb" and v.form in ("past", "s") for v in words[n : n + 5])
        for n, w in enumerate(words)
    ]
    words = [replace(w, tag="link", value="suppose") if flag else w for w, flag in zip(words, supposes, strict=True)]
    words = _without_clefts(_without_filler(words))
    words = _politeness_first(_without_labels(words))
    result: list[Word] = []
    for index, word in enumerate(words):
        if word.tag == "report":
            while result and result[-1].tag in ("det", "unknown", "we", "have", "be", "adv", "modal", "cue", "pron"):
                result.pop()
            continue
        found = (rule(result, word, words[index + 1 : index + 6]) for rule in RULES)
        result += next((sense for sense in found if sense is not None), [word])
    return result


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


def _without_clefts(words: list[Word]) -> list[Word]:
    """ "What we need to do is ship..." means "we need to ship..."; "the goal is to ship..." does too."""
    result, index = [], 0
    while index < len(words):
        end = index + 1
        if words[index].isa("wh", "what") and at(words, end).tag == "we":
            end += 1
            while at(words, end).tag in ("modal", "do", "want", "adv") or (
                at(words, end).tag == "be" and at(words, end + 1).tag == "modal"
            ):
                end += 1
            if at(words, end).tag == "be" or (at(words, end).isa("modal", "need") and words[end - 1].tag != "be"):
                result += [word for word in words[index + 1 : end] if word.tag != "do"]
                index = end + 1
                continue
        if words[index].isa("cue", "goal") and at(words, end).tag == "we":  # "the task I was given is to..."
            end = next((n for n in range(end, min(end + 7, len(words))) if words[n].norm == "is to"), end)
        if words[index].isa("cue", "goal") and (
            at(words, end).isa("link", "colon")
            or at(words, end).isa("modal", "need")
            or (at(words, end).isa("be", "is") and at(words, end + 1).tag not in ("edge", "stop", "cue", "wh", "neg"))
        ):
            while result and result[-1].tag == "det":
                result.pop()
            result += [Word("we", "i"), replace(words[index], tag="want", value="need")]
            index = end + 1 + at(words, end + 1).isa("det", "that")
            continue
        result.append(words[index])
        index += 1
    return result
