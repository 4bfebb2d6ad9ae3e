"""The app for one visitor of `trains serve`, which starts it as `python -m trains.tui.visit [PARTICIPANT]`."""

import json
import logging
import os
import sys

from trains.cli import log_faults
from trains.store import open_conversation
from trains.tui.app import run
from trains.tui.shell.screen import MainScreen


class VisitorScreen(MainScreen):
    def tell(self, text: str, warning: bool = False) -> None:
        """A warning about saving names the host's files."""
        super().tell("This conversation is not being saved just now." if warning else text, warning)


def main() -> int:
    log_faults()
    options = json.loads(os.environ["TRAINS_VISIT"])
    options["participant"] = next(iter(sys.argv[1:]), options["participant"])
    pause, setting = options.pop("pause"), f"problem {options['problem']}" if options["problem"] else ""
    try:
        return run(VisitorScreen(lambda: open_conversation(**options), setting, pause), visitor=True)
    except Exception:
        logging.getLogger("trains").exception("A visit failed")
        return 1


if __name__ == "__main__":
    sys.exit(main())
