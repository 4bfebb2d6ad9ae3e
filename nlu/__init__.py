"""From a typed line to conversation acts. docs/language.md has the stages."""

from nlu.interpreter import interpret

__all__ = ["interpret"]
