"""`trains serve`: the app in a browser."""

from importlib.util import find_spec
from typing import Any

import click

from trains.cli.app import check_options, pause_option
from trains.cli.options import conversation_options


@click.command("serve")
@conversation_options
@pause_option
@click.option("--no-save", is_flag=True, help="Keep no record of the conversations.")
@click.option(
    "--host", default="localhost", show_default=True, help="0.0.0.0 lets in anyone who can reach this machine."
)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--visitors", type=click.IntRange(min=1), default=10, show_default=True, help="The most at one time.")
def command(host: str, port: int, visitors: int, no_save: bool, **options: Any) -> None:
    """Put the app in a browser, with a conversation for each visitor. It has no login."""
    check_options(options)
    if not find_spec("textual_serve"):
        raise click.ClickException('serving needs an extra. Install "trains-assistant[serve]".')
    from trains.serving import Host

    Host(host, port, visitors, options | {"save": not no_save}).serve()
