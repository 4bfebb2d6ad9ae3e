"""From a typed line to commands. docs/language.md has the stages."""

from nlu.interpreter import keeps_turn, read

__all__ = ["keeps_turn", "read"]
