"""The generator: acts in, English out, from the templates in data/templates.toml."""

from nlg.generator import generate, joined, tables, voiced
from nlg.realiser import realise
from nlg.words import clock

__all__ = ["clock", "generate", "joined", "realise", "tables", "voiced"]
