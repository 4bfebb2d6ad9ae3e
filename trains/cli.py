"""The `trains` command: which commands exist, and how each of them ends."""

import io
import os
import sys
from collections.abc import Sequence

import click

from domain.world_errors import WorldError, printable
from trains.commands import app, chat, parse, problems, world
from trains.problems import ProblemError

# Faults in what the user gave us. Their messages are written to be shown as they are.
USER_ERRORS = (WorldError, ProblemError)
INTERRUPTED = 130


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--world", "railway", metavar="NAME_OR_FILE", help="The railway to plan on. By default, trains93.")
@click.option("--problem", metavar="ID", help="Start on one of the classic problems.")
@click.version_option(package_name="trains-assistant")
@click.pass_context
def cli(context: click.Context, railway: str | None, problem: str | None) -> None:
    """Plan freight deliveries in English. With no command, open the app."""
    if context.invoked_subcommand is None:
        context.exit(app.open_app(railway, problem))
    if railway is not None or problem is not None:
        raise click.UsageError("--world and --problem before a command would be ignored. Put its options after it.")


# A command's module imports spaCy, Textual and HiGHS inside its functions, so that --help stays quick.
cli.add_command(chat.command)
cli.add_command(parse.command)
cli.add_command(problems.command)
cli.add_command(world.command)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. Any failure is one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output is read back as UTF-8, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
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
