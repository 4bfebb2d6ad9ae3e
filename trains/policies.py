"""Policies by name, from a file, or written out on one line. The format is in docs/research.md."""

import json
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from domain.world.errors import WorldError, printable, quoted, suggestion
from domain.world.file import read_file

if TYPE_CHECKING:
    from trains.discourse import Policy

BUILT_IN = ("paper", "eager", "goals-first", "no-obligations", "no-grounding")
KEYS = ("name", "order", "interrupts")
LONGEST_NAME = 40


class PolicyError(ValueError):
    """A policy that can't be used. The message names the cause."""


def load_policy(wanted: "str | Policy") -> "Policy":
    if not isinstance(wanted, str):
        return wanted
    if (name := wanted.strip().lower()) in BUILT_IN:
        return _parsed((files("trains_data") / "policies" / f"{name}.toml").read_text(encoding="utf-8"), name, name)
    if name.startswith("{"):
        return _parsed(f"policy = {wanted}", "own", "the policy")
    if not set(wanted) & set("./\\"):
        raise PolicyError(f"there is no policy {quoted(wanted)}. {suggestion(name, BUILT_IN)}")
    try:
        return _parsed(read_file(wanted), Path(wanted).stem[:LONGEST_NAME], wanted)
    except WorldError as error:
        raise PolicyError(str(error)) from None


def dump_policy(policy: "Policy") -> str:
    """One line that `load_policy` takes, and that depends on no file of the user's."""
    if policy.name in BUILT_IN and policy == load_policy(policy.name):
        return policy.name
    return "{" + ", ".join(f"{key} = {json.dumps(getattr(policy, key), ensure_ascii=False)}" for key in KEYS) + "}"


def _parsed(text: str, name: str, source: str) -> "Policy":
    try:
        table = {key.lower(): value for key, value in tomllib.loads(text).items()}
        inner = table.get("policy")
        return _policy(
            {k.lower(): v for k, v in inner.items()} if isinstance(inner, dict) and len(table) == 1 else table, name
        )
    except tomllib.TOMLDecodeError as error:
        raise PolicyError(f"{printable(source)}: this is not TOML. {error}.") from None
    except RecursionError:
        raise PolicyError(f"{printable(source)}: this is nested too deeply to be a policy.") from None
    except ValueError as error:
        raise PolicyError(f"{printable(source)}: {error}") from None


def _policy(table: dict[str, Any], name: str) -> "Policy":
    from trains.discourse import Policy, Source  # not for `trains --help`, which only lists the names

    for key in table.keys() - KEYS:
        raise ValueError(f"there is no key {quoted(key)}. {suggestion(key, KEYS)}")
    name, order, interrupts = table.get("name", name), table.get("order"), table.get("interrupts", False)
    if not isinstance(order, list) or not all(isinstance(source, str) for source in order):
        raise ValueError(f"it needs a list of sources, such as order = {json.dumps(list(Source))}.")
    if not isinstance(interrupts, bool):
        raise ValueError('"interrupts" is true or false, without quotes.')
    if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise ValueError(f'"name" is text of up to {LONGEST_NAME} characters.')
    sources = [source.strip().lower() for source in order]
    for source in (source for source in sources if source not in list(Source)):
        raise ValueError(f"there is no source {quoted(source)}. {suggestion(source, list(map(str, Source)))}")
    return Policy(name, tuple(map(Source, sources)), interrupts)
