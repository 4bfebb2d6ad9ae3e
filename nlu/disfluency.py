"""Stage 3: hesitations, and words said twice over."""

from nlu.lexicon import HESITATIONS
from nlu.tokens import Token

LONGEST_REPEAT = 4


def fluent(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        after_hesitation = token.norm == "," and index > 0 and tokens[index - 1].norm in HESITATIONS
        if token.norm in HESITATIONS and len(tokens) > 2 and kept and kept[-1].norm == ",":
            # In "send, uh, E1" the commas belong to the hesitation.
            if index + 1 < len(tokens) and tokens[index + 1].norm == ",":
                kept.pop()
        elif token.norm not in HESITATIONS and not after_hesitation:
            kept.append(token)
            _drop_repeat(kept)
    return kept


def _drop_repeat(kept: list[Token]) -> None:
    for size in range(1, LONGEST_REPEAT + 1):
        last = [token.norm for token in kept[-size:]]
        # "Engine two two boxcars" is no repeat, nor is "to Bath to Bath" a problem to leave in.
        if last == [token.norm for token in kept[-2 * size : -size]] and not (size == 1 and last[0].isdigit()):
            del kept[-size:]
            return
