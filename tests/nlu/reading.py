"""Runs a line through the pipeline, and picks out what a test is about."""

from domain.world.file import load_world
from nlu.interpreter import clauses_of
from nlu.pipeline import process

CLASSIC = load_world("trains93")
PROVENCE = load_world("provence")


def stage(name, text, world=CLASSIC):
    return process(text, world).user_data[name]


def norms(text, world=CLASSIC):
    return " ".join(token.norm for token in stage("tokens", text, world))


def gist(text, world=CLASSIC):
    """Such as "do move engine=E1 to=Bath | when move"."""
    return " | ".join(
        " ".join([c.force, c.frame, *(f"{slot.role}={slot.words}" for slot in c.slots)])
        for c in clauses_of(text, world)
    )
