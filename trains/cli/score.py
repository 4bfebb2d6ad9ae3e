"""`trains score`: hold conversations, and count those that go as expected."""

from pathlib import Path

import click

from domain.world.errors import printable

PERCENT = click.FloatRange(0, 100)


@click.command("score")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--typed", is_flag=True, help="Send each turn's typed command in place of its English.")
@click.option("--confirm", is_flag=True, help="Say yes whenever the assistant checks its reading.")
@click.option("--at-least", type=PERCENT, default=0, metavar="PERCENT", help="Exit with 1 if fewer pass.")
@click.option(
    "--silent-at-most", type=PERCENT, default=100, metavar="PERCENT", help="Exit with 1 if more are silently wrong."
)
@click.option("--verbose", "-v", is_flag=True, help="Show each conversation that fails.")
def command(
    files: tuple[Path, ...], typed: bool, confirm: bool, at_least: float, silent_at_most: float, verbose: bool
) -> None:
    """Score the assistant on files of conversations with expected results."""
    from trains.research.scoring.cases import CaseError, Result, play, read_cases

    results = list[Result]()
    try:
        for case in [case for file in files for case in read_cases(file)]:
            results.append(result := play(case, typed, confirm))
            if verbose and result.failure:
                heading = f"{case.id} failed{', silently wrong' * result.silent}{', misanswered' * result.misanswered}"
                click.echo("\n  ".join(map(printable, [heading, *result.failure.split("\n")])))
    except CaseError as error:
        raise click.ClickException(str(error)) from None
    kinds = dict.fromkeys(result.case.kind for result in results)
    groups = [(printable(kind), [result for result in results if result.case.kind == kind]) for kind in kinds]
    width = max(len(name) for name in ("kind", *dict(groups)))
    click.echo(f"{'kind':<{width}}  cases  pass  silently wrong  misanswered")
    for name, group in (*groups, ("all", results)):
        passed, silent = sum(not result.failure for result in group), sum(result.silent for result in group)
        misanswered = sum(result.misanswered for result in group)
        click.echo(f"{name:<{width}}  {len(group):5}  {passed:4}  {silent:14}  {misanswered:11}")
    click.echo(f"{passed / len(results):.1%} pass, and {silent / len(results):.1%} are silently wrong.")
    if 100 * passed < at_least * len(results):
        raise click.ClickException(f"fewer than {at_least:g}% pass.")
    if 100 * silent > silent_at_most * len(results):
        raise click.ClickException(f"more than {silent_at_most:g}% are silently wrong.")
