"""Runs a line through the interpreter's stages, up to the one that a test is about."""

from domain.meaning import View
from domain.world.file import load_world
from nlu.phrases import phrases
from nlu.quantities import quantities
from nlu.senses import senses
from nlu.tagger import tag

CLASSIC = View(load_world("trains93"))
PROVENCE = View(load_world("provence"), now=6)


def norms(stage, text, view=CLASSIC):
    return " ".join(token.norm for token in tag(text, view.world).user_data[stage])


def counted(text, view=CLASSIC):
    return quantities(tag(text, view.world).user_data["words"], view)


def meant(text, view=CLASSIC):
    return senses(counted(text, view))


def grouped(text, view=CLASSIC):
    return phrases(meant(text, view), view)


def values(words, wanted):
    return [word.value for word in words if word.tag == wanted]
