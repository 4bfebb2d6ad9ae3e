"""How often a network gives exactly the commands of a label."""

from domain.commands import Reading
from nlu.guard import guarded
from nlu.pipeline import process
from nlu.reader.network import Network
from nlu.stages import markup
from nlu.training.lines import Line, true_reading


def report(lines: list[Line], network: Network) -> tuple[str, list[str]]:
    """The scores in words, and each misread line with its reading, the surest first."""
    right, misses = {True: 0, False: 0}, []
    for line in lines:
        text = line.labelled.text
        for best in process(text, line.world, line.labelled.situation, network).user_data["reader"][:1]:
            exact = _gist(guarded(best, text, line.world)) == _gist(true_reading(line, network.words))
            right[bool(line.conversation)] += exact
            misses += [(best.odds, f"label {line.markup}\n {best.odds:.2f} {markup(text, best)}\n")] * (not exact)
    totals = {live: sum(bool(line.conversation) == live for line in lines) for live in right}
    summary = "\n".join(
        f"{right[live]} of {total} held-out {'live' if live else 'single'} lines exact ({right[live] / total:.1%})"
        for live, total in totals.items()
        if total
    )
    return summary, [text for _, text in sorted(misses, reverse=True)]


def _gist(reading: Reading) -> object:
    """Remarks in passing, and the manner of speaking, carry no meaning."""
    commands = [command.plain for command in reading.commands if not command.says("chat", "sorry")]
    return commands, [trouble.kind for trouble in reading.troubles]
