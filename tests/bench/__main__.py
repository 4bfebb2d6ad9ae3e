"""`python -m tests.bench [SECTION ...]` prints the figures that the manual quotes."""

import platform
import sys
from importlib import import_module

# Each is a module in this directory with a `main()`.
SECTIONS = [
    "planner",
    "waits",
    "turns",
    "conversations",
    "saving",
    "startup",
    "reading_line",
    "analysis",
    "fuzz",
    "laws",
    "screen",
    "visitors",
]


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in SECTIONS]:
        sys.exit(f"There is no section {unknown[0]!r}. Choose from {', '.join(SECTIONS)}.")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names or SECTIONS:
        print(f"\n== {name} ==", flush=True)
        import_module(f"tests.bench.{name}").main()


if __name__ == "__main__":
    main(sys.argv[1:])
