"""Word accounting: which of a clause's left-over words could change its meaning.

A name, a number, a time or an unknown verb always could. So could any word that stands where the doer or the thing
done to should be. An unknown word that only adds colour to a clause that is whole without it could not.
"""

from nlu.clause import Clause
from nlu.lexicon import WEIGHTY
from nlu.words import THINGS, Word, at

MOST_TOLERATED = 4


def weighty(clause: Clause, left_over: list[Word]) -> list[Word]:
    if len(left_over) > MOST_TOLERATED:
        return left_over
    return [word for word in left_over if word.tag == "strange" or _could_matter(clause, word)]


def _could_matter(clause: Clause, word: Word) -> bool:
    words = clause.words
    index = next(n for n, other in enumerate(words) if other is word)
    before, after = words[:index], words[index + 1 :]
    previous = next((other for other in reversed(before) if other.tag != "unknown"), at(words, -1))
    if any(other.tag == "want" for other in after[:2]) and not any(other.tag in THINGS for other in before):
        return False  # whoever wants it, it is wanted
    named = word.text.istitle() and index > 0
    if word.norm in WEIGHTY or named or not word.norm.isalpha() or not clause.names_something:
        return True
    if (
        previous.tag == "cars"
        and previous is at(before, index - 1)
        and (
            "counted headless" in previous.form
            or ("noun" not in previous.form and previous.value.cargo and not word.norm.endswith(("ed", "ing")))
        )
    ):
        return True  # it is the noun: "two passengers", "banana bread"
    if at(after, 0).tag == "cars" and "noun" in after[0].form and word.text in after[0].text:
        return after[0].value.cargo is None  # "two coal wagons" may name a cargo
    verb = next((n for n, other in enumerate(words) if other.tag in ("verb", "want")), None)
    if verb is None:
        # "The job is two boxcars of oranges for Bath"; but not "E1 is purple" or "paint E1".
        return not (
            any(other.tag == "be" for other in after)
            and any(other.tag == "cars" and other.value.cargo for other in after)
            and not any(other.tag in THINGS for other in before)
        )
    if index < verb:
        return not any(other.tag in ("we", "engines") for other in words[index + 1 : verb]) or (
            index == 0 and at(words, 2).tag != "modal"
        )
    return not any(other.tag in THINGS for other in words) or (
        previous.tag == "verb"
        and not any(other.tag in THINGS for other in after)
        and not any(other.tag == "engines" for other in before)
    )
