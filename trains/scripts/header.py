"""A script's header: which settings there are, and the conversation that they start."""

import os
import re
from typing import TYPE_CHECKING, Any

from domain.world import World
from domain.world.errors import WorldError, quoted, suggestion
from domain.world.file import load_world, parse_world
from trains.policies import PolicyError, load_policy
from trains.problems import ProblemError, problem
from trains.scripts.script import Script, ScriptError

if TYPE_CHECKING:
    from trains import Conversation

SETTINGS = ("world", "problem", "initiative", "persona", "policy", "scenario")


def start(script: Script) -> "Conversation":
    # Imported here, so that reading a script does not wait for spaCy.
    from trains import Conversation

    options = {}
    for name, setting in script.settings.items():
        try:
            options[name] = _option(name, setting.value, script)
        except (WorldError, PolicyError, ProblemError, ScriptError) as error:
            raise ScriptError.at(script.source, setting.number, error) from None
    if script.world_toml:
        options["world"] = _own_world(script)
    if "problem" in options and options.get("world") not in (None, load_world("trains93")):
        fault = "the classic problems are set on trains93. Remove the problem or the world."
        raise ScriptError.at(script.source, script.settings["problem"].number, fault)
    return Conversation(**options)


def _option(name: str, value: str, script: Script) -> Any:
    from trains.freight.settings import Initiative, Persona

    if name in ("world", "policy"):
        # A script and its files move together, wherever the script is run from.
        beside = os.path.join(os.path.dirname(script.source), os.path.expanduser(value))
        is_file = ("." in value or os.path.dirname(value)) and not value.startswith("{")
        return (load_world if name == "world" else load_policy)(beside if is_file else value)
    if name == "problem":
        return problem(value).id
    if name == "scenario":
        if not re.fullmatch(r"-?[0-9]{1,4000}", value):
            raise ScriptError(f"{quoted(value)} is not a seed. Give a whole number.")
        return int(value)
    choices = [str(choice) for choice in (Initiative if name == "initiative" else Persona)]
    if value.lower() not in choices:
        raise ScriptError(f"there is no {name} {quoted(value)}. {suggestion(value, choices)}")
    return value.lower()


def _own_world(script: Script) -> World:
    if "world" in script.settings:
        fault = 'the "W>" lines give a world too. Remove one of the two.'
        raise ScriptError.at(script.source, script.settings["world"].number, fault)
    try:
        return parse_world(script.world_toml, script.source)
    except WorldError as error:
        raise ScriptError(str(error)) from None
