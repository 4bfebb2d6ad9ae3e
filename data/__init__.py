"""Worlds, problems, the lexicon and the reply templates."""
