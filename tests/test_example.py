"""The example in docs/examples works, and needs only what the discourse core exports."""

import ast
import re
import runpy
import subprocess
import sys
from pathlib import Path

import trains.discourse
from trains.discourse import Agent

DOCS = Path(__file__).parents[1] / "docs"
PATH = DOCS / "examples" / "pizzeria.py"
EXAMPLE = runpy.run_path(str(PATH))


def talk(*lines):
    agent = Agent(EXAMPLE["Counter"]())
    for line in ("", *lines):
        agent, reply = EXAMPLE["respond"](agent, line)
    return agent, reply


def test_it_holds_the_dialogue_in_the_manual():
    block = re.search(r"```text\n(.*?)```", (DOCS / "reuse.md").read_text(encoding="utf-8"), re.DOTALL)[1].splitlines()
    typed = "".join(f"{line[2:]}\n" for line in block if line.startswith("> "))
    done = subprocess.run([sys.executable, PATH], input=typed, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == [line for line in block if not line.startswith("> ")]


def test_it_uses_only_exported_names():
    source = PATH.read_text(encoding="utf-8")
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    (ours,) = [node for node in imports if node.module.split(".")[0] not in sys.stdlib_module_names]
    assert ours.module == "trains.discourse"
    assert {name.name for name in ours.names} <= set(trains.discourse.__all__)


def test_a_promise_is_a_commitment():
    agent, _ = talk("A funghi.", "No.", "Yes.")
    assert agent.task.order == ("funghi",)
    assert [commitment.act.kind for commitment in agent.context.commitments] == ["promise"]


def test_what_is_not_understood_orders_nothing():
    agent, reply = talk("I don't want a funghi.")
    assert agent.task.order == () and "What do you mean" in reply


def test_an_item_that_is_sold_out_is_rejected():
    agent, reply = talk("A diavola, please.")
    assert agent.task.order == () and reply == "Sorry, the diavola is sold out. What would you like?"


def test_the_manuals_aloof_waiter_gives_no_price():
    snippet = re.findall(r"```python\n(.*?)```", (DOCS / "reuse.md").read_text(encoding="utf-8"), re.DOTALL)[-1]
    names = vars(trains.discourse) | EXAMPLE
    exec(snippet, names)
    agent, _ = EXAMPLE["respond"](names["agent"], "")
    assert "euros" not in EXAMPLE["respond"](agent, "How much is a funghi?")[1]


def test_a_refused_order_is_torn_up():
    agent, reply = talk("A funghi and a lemonade.", "No.")
    assert agent.task.order == () and reply.endswith("What would you like?")
