"""TRAINS: plan freight deliveries in English. The names here are the public API."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from domain.world.file import WorldError
    from trains.conversation import Conversation
    from trains.turn import Turn

__all__ = ["Conversation", "Turn", "WorldError"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `trains --help` and `trains.discourse` do not wait for spaCy.
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("domain.world.file" if name == "WorldError" else "trains.conversation"), name)
