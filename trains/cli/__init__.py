"""The `trains` command: which commands exist, and how each of them ends."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from typing import Any

import click
from click.core import ParameterSource

from domain.world.errors import WorldError, printable
from trains.cli import analyse, app, chat, compare, demo, log, parse, problems, score, serve, simulate, test, world
from trains.faults import log_faults
from trains.policies import PolicyError
from trains.problems import ProblemError
from trains.research.analysis.transcript import TranscriptError
from trains.store import StoreError

# Faults in what the user gave us. Their messages are written to be shown as they are.
USER_ERRORS = (WorldError, PolicyError, ProblemError, StoreError, TranscriptError)
INTERRUPTED = 130
ALLOCATIONS_PER_COLLECTION = 200_000


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@app.app_options
@click.version_option(package_name="trains-assistant")
@click.pass_context
def cli(context: click.Context, /, **options: Any) -> None:
    """Plan freight deliveries in English. With no command, open the app."""
    if context.invoked_subcommand is None:
        context.exit(app.open_app(**options))
    for option in context.command.params:
        if option.name in options and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{option.opts[0]} before a command would be ignored. Put its options after it.")


# A command's module imports spaCy, Textual and HiGHS inside its functions, so that --help stays quick.
for module in (analyse, chat, compare, demo, log, parse, problems, score, serve, simulate, test, world):
    cli.add_command(module.command)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. Any failure is one line on standard error."""
    # Python gives None for a stream that the shell has closed.
    sys.stdin, sys.stdout = sys.stdin or io.StringIO(), sys.stdout or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output is read back as UTF-8, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    log_faults()
    # The reader's matrices are too small to share out, and numpy's idle threads would spin on every other core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up and planning make many objects and little garbage. The default of 700 spends a sixth of them collecting.
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    try:
        status = cli.main(arguments, prog_name="trains", standalone_mode=False)
        # Output that is still in the buffer would otherwise fail at exit, out of our reach.
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "trains"
        return _fail(f'{error.format_message()} See "{command} --help".', error.exit_code)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except USER_ERRORS as error:
        return _fail(str(error))
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except OSError as error:
        _drop_unwritten_output()
        place = f"{error.filename}: " if error.filename else ""
        return 1 if isinstance(error, BrokenPipeError) else _fail(f"{place}{error.strerror or error}.")
    except Exception as error:
        if os.environ.get("TRAINS_DEBUG"):
            raise
        logging.getLogger("trains").exception("The command failed")
        return _fail(f"internal error ({type(error).__name__}: {error}). Set TRAINS_DEBUG=1 to see where.")
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int = 1) -> int:
    click.echo(f"trains: {printable(' '.join(message.splitlines()))}", err=True)
    return status


def _drop_unwritten_output() -> None:
    """Python flushes again at exit, and would complain a second time of a closed pipe or a full disk."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
