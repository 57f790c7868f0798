r"""Derivations and tags as LaTeX, to `\input` or paste. Each is a plain `array`, which needs no package.

To fit a wide derivation, load `graphicx` and put its `$...$` in `\resizebox{\linewidth}{!}{...}`. Words stay in UTF-8,
so scripts such as Chinese need XeLaTeX or LuaLaTeX, and a font that has them.
"""

import logging
import re
from collections.abc import Callable, Iterable, Iterator

from ....modeling.ccg.drawing import Cell, Rows, column_edges, rule_label
from ....modeling.ccg.rules import Rule
from ...sentences import Sentence
from .layout import checked_pictures

logger = logging.getLogger(__name__)

MAX_COLUMNS = 150  # Even an empty cell costs TeX memory, which runs out on a deep tree of 250 words.
MAX_WIDTH = 2_500  # In characters. TeX measures nothing wider than 16,384 points.

_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {
        "\\": r"$\backslash$",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",  # The default text font has no straight quotation mark.
    }
)
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=[!?])(?=`)")


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for caption, rows, _ in checked_pictures(sentences):
        body = ""
        if rows and (len(rows[0]) > MAX_COLUMNS or column_edges(rows)[-1] > MAX_WIDTH):
            caption += (
                f", not drawn: the limit for LaTeX is {MAX_COLUMNS} words or {MAX_WIDTH:,} characters, so use svg"
            )
            logger.warning("sentence %s", caption)
            body = "".join(f"{_escaped(cell.text)}\n" for cell in rows[0])
        elif rows:
            body = _array(rows)
        yield f"\\noindent{{\\footnotesize {_escaped(caption)}}}\\par\\nopagebreak\n{body}\\par\\bigskip\n\n"


def _array(rows: Rows) -> str:
    lines = [_line(rows[0], lambda cell: rf"\textrm{{{_escaped(cell.text)}}}") + r" \\"]
    for row in rows[1:]:
        if row[0].rule:
            lines[-1] += "[-0.7ex]"
            lines.append(_line(row, lambda cell: rf"\hrulefill{_label(cell.rule)}") + r" \\")
        lines.append(_line(row, lambda cell: rf"\textsf{{{_escaped(cell.text)}}}") + r" \\")
    return "\n".join([rf"\noindent$\begin{{array}}{{*{{{len(rows[0])}}}{{c}}}}", *lines, "\\end{array}$\n"])


def _line(row: list[Cell], content: Callable[[Cell], str]) -> str:
    entries, column = list[str](), 0
    for cell in row:
        span, text = cell.end - cell.start, content(cell)
        entries += [""] * (cell.start - column)
        entries.append(rf"\multicolumn{{{span}}}{{c}}{{{text}}}" if span > 1 else text)
        column = cell.end
    return " & ".join(entries)


def _label(rule: Rule | None) -> str:
    """The rule's label, typeset level with its line."""
    if not rule or not (label := rule_label(rule)):
        return ""
    symbol = r"{<}\&{>}" if label == "<&>" else rf"\mathrm{{{label}}}"
    if rule.name[0] in "<>":
        letter = "T" if rule.arity == 1 else "S" if rule.substitutes else "B" if rule.degree else ""
        symbol = f"{{{rule.name[0]}}}" + (rf"\mathbf{{{letter}}}" if letter else "")
        symbol += (f"^{rule.degree}" if rule.degree > 1 else "") + (r"_\times" if rule.crossed else "")
    return rf"\raisebox{{-0.35ex}}{{$\scriptstyle{symbol}$}}"


def _escaped(text: str) -> str:
    return _LIGATURE.sub(r"\\/", text.translate(_ESCAPES))
