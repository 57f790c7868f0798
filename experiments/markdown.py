"""Markdown tables that also read well in a terminal."""

import re
from collections.abc import Iterable


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    lines = [[escaped(str(cell)) for cell in line] for line in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)


def escaped(text: str) -> str:
    """One line in which Markdown and HTML mean nothing. Underscores within a word and a lone `<` are harmless."""
    return re.sub(r"([\\`*\[\]|&~$]|<(?! )|\b_|_\b)", r"\\\1", " ".join(text.split()))
