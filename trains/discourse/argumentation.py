"""Argumentation acts, which span the core acts that are linked within them."""

from collections.abc import Iterable
from typing import Any

from domain.acts import Act, Kind


def spans(acts: Iterable[Act[Any]]) -> list[tuple[Kind, list[int]]]:
    """Each with the numbers of its acts, beginning with the one that they respond to."""
    members: dict[tuple[Kind, int], list[int]] = {}
    for act in acts:
        if act.argument:
            members.setdefault((act.argument, act.about), [act.about] * bool(act.about)).append(act.id)
    return [(kind, numbers) for (kind, _), numbers in members.items()]
