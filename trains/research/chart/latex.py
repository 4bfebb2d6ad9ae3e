"""A dialogue as numbered examples with their acts, in a LaTeX document that needs only the base of LaTeX."""

from collections.abc import Iterator
from unicodedata import normalize

from trains.research.chart.layout import Chart
from trains.text import harmless

ESCAPES = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "-": "-{}", "`": r"\`{}"}
    | {'"': r"\texttt{\char34}", "\ufffd": "{[U+FFFD]}"}  # lualatex can't even read the last
)

# pdflatex stops at a character that it does not know, and the Unicode engines leave a gap. Both show its code instead.
SPARE = r"""\ifdefined\Umathcode
  \def\spare#1#2{\catcode"#1=13 \begingroup\lccode`\~="#1
    \lowercase{\endgroup\protected\def~}{\iffontchar\font"#1 \char"#1\relax\else{[U+#1]}\allowbreak\fi}}
\else
  \usepackage[T1]{fontenc}
  \def\spare#1#2{\ifcsname u8:\detokenize{#2}\endcsname\else\DeclareUnicodeCharacter{#1}{{[U+#1]}\allowbreak}\fi}
\fi"""


def document(title: str, chart: Chart) -> Iterator[str]:
    body = list(_body(title, chart))
    yield "% A letter that the font lacks is printed as its code. To have it, use lualatex and a font that does."
    yield r"\documentclass{article}"
    if letters := sorted({char for line in body for char in line if not char.isascii()}):
        yield SPARE
        yield from (rf"\spare{{{ord(char):04X}}}{{{char}}}" for char in letters)
    yield from (r"\begin{document}", *body, r"\end{document}")


def _body(title: str, chart: Chart) -> Iterator[str]:
    yield from (rf"\section*{{{_text(title)}}}", r"\begin{enumerate}")
    for row in chart.rows:
        lines = [_text(line) for line in row.text.split("\n") if line.strip()] or [r"\emph{(an empty line)}"]
        yield rf"\item[({row.number})] \textbf{{{_text(row.speaker)}:}} " + " \\\\\n  ".join(lines)
        if gloss := "; ".join(filter(None, [", ".join(row.acts), *row.notes])):
            yield rf"  \\ {{\footnotesize\textsf{{{_text(gloss)}}}}}"
    yield r"\end{enumerate}"


def _text(text: str) -> str:
    return normalize("NFC", harmless(text)).translate(ESCAPES)
