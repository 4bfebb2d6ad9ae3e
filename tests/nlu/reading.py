"""Runs a line through the pipeline, and picks out what a test is about."""

from domain.world.file import load_world
from nlg.typed_spelling import typed
from nlu import read
from nlu.pipeline import process

CLASSIC = load_world("trains93")
PROVENCE = load_world("provence")


def stage(name, text, world=CLASSIC):
    return process(text, world).user_data[name]


def norms(text, world=CLASSIC):
    return " ".join(token.norm for token in stage("tokens", text, world))


def spelt(commands):
    return " | ".join(typed(command.plain)[1:] for command in commands)


def gist(text, situation=None):
    """Such as "do go engine=E1 to=Bath | when go"."""
    return spelt(command for command in read(text, CLASSIC, situation)[0].commands if not command.says("chat", "ack"))
