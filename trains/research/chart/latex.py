"""A dialogue as numbered examples with their acts, in a LaTeX document that needs no package."""

from collections.abc import Iterator

from trains.research.chart.layout import Chart
from trains.text import harmless

ESCAPES = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "-": "-{}", "`": r"\`{}"}
    | {'"': r"\texttt{\char34}"}
)


def document(title: str, chart: Chart) -> Iterator[str]:
    yield "% For letters outside the Latin alphabet, use lualatex and a font that has them."
    yield from (r"\documentclass{article}", r"\begin{document}", rf"\section*{{{_text(title)}}}", r"\begin{enumerate}")
    for row in chart.rows:
        lines = [_text(line) for line in row.text.split("\n") if line.strip()] or [r"\emph{(an empty line)}"]
        yield rf"\item[({row.number})] \textbf{{{_text(row.speaker)}:}} " + " \\\\\n  ".join(lines)
        if gloss := "; ".join(filter(None, [", ".join(row.acts), *row.notes])):
            yield rf"  \\ {{\footnotesize\textsf{{{_text(gloss)}}}}}"
    yield from (r"\end{enumerate}", r"\end{document}")


def _text(text: str) -> str:
    return harmless(text).translate(ESCAPES)
