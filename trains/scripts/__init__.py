"""Scripted dialogues: what the user says, and what must then hold. The format is described in docs/scripts.md."""

from trains.scripts.reader import parse_script, read_script
from trains.scripts.runner import Failure, failures, run_script
from trains.scripts.script import Script, ScriptError
from trains.scripts.wildcards import reply_line

__all__ = ["Failure", "Script", "ScriptError", "failures", "parse_script", "read_script", "reply_line", "run_script"]
