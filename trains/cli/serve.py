"""`trains serve`: the app in a browser."""

import os
import re
from importlib.util import find_spec
from typing import Any

import click

from trains.cli.app import check_options, screen_options
from trains.cli.options import conversation_options

PUBLIC_URL = re.compile(r"https?://([A-Za-z0-9.-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?(/[\w~-][\w.~-]*)*/?", re.ASCII)


@click.command("serve")
@conversation_options
@screen_options
@click.option("--no-save", is_flag=True, help="Keep no record of the conversations.")
@click.option(
    "--host", default="localhost", show_default=True, help="0.0.0.0 lets in anyone who can reach this machine."
)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--visitors", type=click.IntRange(min=1), default=10, show_default=True, help="The most at one time.")
@click.option("--public-url", metavar="URL", help="Where a proxy shows it, such as https://example.edu/trains/.")
def command(host: str, port: int, visitors: int, public_url: str | None, no_save: bool, **options: Any) -> None:
    """Put the app in a browser, with a conversation for each visitor. It has no login."""
    check_options(options)
    if not options["no_reading_line"]:
        del options["no_reading_line"]  # a visit is found by its options, and those saved earlier lack this one
    if public_url is not None and not PUBLIC_URL.fullmatch(public_url):
        raise click.UsageError("--public-url takes a plain address with no query, such as https://example.edu/trains/.")
    if not all(map(find_spec, ("textual_serve", "ifaddr"))):
        raise click.ClickException('serving needs an extra. Install "trains-assistant[serve]".')
    from trains.serving.address import Address
    from trains.serving.server import Server

    try:
        address = Address(host, port, public_url)
        banner = f"Serving up to {visitors} visitors at {' or '.join(address.links())}, with no login. Ctrl+C stops it."
        Server(address, visitors, options | {"save": not no_save}).run(listening=lambda: click.echo(banner))
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None) or 0
        why = os.strerror(code) if code > 0 else getattr(error, "strerror", error)  # asyncio's own words are long
        raise click.ClickException(f"can't serve on {host}, port {port}: {why}.") from error
