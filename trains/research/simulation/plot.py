"""A comparison as SVG: a panel for each measure, a row for each policy, and a mark for each rate of garbling."""

from collections.abc import Iterator
from html import escape
from itertools import count

from trains.research.simulation.comparison import MEASURES, Cells

LEFT, TOP, PANEL, GAP, LINE = 120, 52, 130, 34, 11
INKS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#000000")  # Okabe and Ito's, for the colour-blind


def plot(cells: Cells) -> Iterator[str]:
    policies, rates = list(dict.fromkeys(policy for policy, _ in cells)), list(dict.fromkeys(rate for _, rate in cells))
    band = LINE * (len(rates) + 1)
    width, bottom = LEFT + len(MEASURES) * (PANEL + GAP), TOP + band * len(policies)
    yield f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 24}" style="font: 12px sans-serif">'
    yield '<title>Policies compared, with 95% intervals</title><rect width="100%" height="100%" fill="white"/>'
    for n, rate in enumerate(rates):
        yield f'<text x="{LEFT + 110 * n}" y="16" fill="{INKS[n % len(INKS)]}">● {rate:.0%} garbled</text>'
    for n, policy in enumerate(policies):
        yield f'<rect y="{TOP + band * n}" width="{width}" height="{band}" fill="{"white" if n % 2 else "#f2f2f2"}"/>'
        yield f'<text x="6" y="{TOP + band * (n + 0.5) + 4}">{escape(policy)}</text>'
    for column, (name, measure) in enumerate(MEASURES.items()):
        found, left = {key: measure(held) for key, held in cells.items()}, LEFT + column * (PANEL + GAP)
        highest = max(high for *_, high in found.values()) or 1
        most = next(end for power in count(-2) for step in (1, 2, 4, 6, 8) if (end := step * 10**power) >= highest)
        most = min(most, 100) if "%" in name else most
        yield f'<text x="{left}" y="{TOP - 8}" font-weight="bold">{name}</text>'
        yield f'<path d="M{left} {TOP}V{bottom}h{PANEL}" fill="none" stroke="#888"/>'
        yield from (
            f'<text x="{left + PANEL * at}" y="{bottom + 16}" text-anchor="middle">{most * at:g}</text>'
            for at in (0, 0.5, 1)
        )
        for (policy, rate), interval in found.items():
            x, low, high = (round(left + PANEL * value / most, 1) for value in interval)
            y = TOP + band * policies.index(policy) + LINE * (rates.index(rate) + 1)
            ink = INKS[rates.index(rate) % len(INKS)]
            yield f'<path d="M{low} {y}H{high}" stroke="{ink}" stroke-width="2"/>'
            yield f'<circle cx="{x}" cy="{y}" r="3" fill="{ink}"/>'
    yield "</svg>"
