"""Every rule in data/senses.toml is needed: without it, its own example is read differently."""

import pytest

from domain.meaning import View
from domain.world.file import load_world
from nlu.quantities import quantities
from nlu.senses import RULES, senses
from nlu.tagger import tag

VIEW = View(load_world("trains93"))


def words_of(text):
    return quantities(tag(text, VIEW.world).user_data["words"], VIEW)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.example)
def test_a_rule_decides_its_example(rule):
    others = tuple(other for other in RULES if other is not rule)
    assert senses(words_of(rule.example)) != senses(words_of(rule.example), others)
