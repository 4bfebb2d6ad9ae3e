"""The table of verbs in Markdown, as docs/commands.md has it: `python -m nlg.verb_table`."""

from collections.abc import Iterable

from domain.verbs import EVENTS, FACTS, RULES, TALK, TOPICS, Verb


def markdown() -> str:
    shared = {mood: set.intersection(*(set(verb.roles[mood]) for verb in EVENTS)) for mood in EVENTS[0].roles}
    own = [(f"`{v.name}`", v.about, _code(r for r in v.roles["do"] if r not in shared["do"])) for v in EVENTS]
    common = Verb(
        "", "", {mood: tuple(r for r in roles if r in shared[mood]) for mood, roles in EVENTS[0].roles.items()}
    )
    rules = [(f"`{v.name}`", v.about, _code(v.roles["do"])) for v in RULES]
    others = [(f"`{v.name}`", v.about, _forms(v)) for v in (*FACTS, *TOPICS)]
    moves = (f"`{v.name}` {v.about}" + f" ({_code(v.roles['say'])})" * bool(v.roles["say"]) for v in TALK)
    sections = (
        _table(("Event", "What happens", "Its own roles"), own),
        f"Each event takes these moods, with these roles too. {_forms(common)}.",
        _table(("Rule", "Says that", "Roles"), rules),
        f"Each rule takes the moods {_code(RULES[0].roles)}.",
        _table(("Verb", "About", "Moods: roles"), others),
        f"With `say`: {'; '.join(moves)}.",
    )
    return "\n\n".join(sections)


def _code(words: Iterable[str]) -> str:
    return f"`{listed}`" if (listed := " ".join(words)) else ""


def _forms(verb: Verb) -> str:
    return "; ".join(_code(moods) + f": {' '.join(roles)}" * bool(roles) for roles, moods in verb.groups.items())


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ("---",) * len(heads), *rows))


if __name__ == "__main__":
    print(markdown())
