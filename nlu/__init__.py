"""The interpreter: typed English and a view of the conversation in, conversation acts out."""

from nlu.interpreter import interpret

__all__ = ["interpret"]
