r"""Derivations drawn for a terminal. Under each constituent is a line that ends in its rule, then its category.

We     swim
NP   S[dcl]\NP
------------<0
    S[dcl]
"""

import logging
from collections.abc import Iterable, Iterator, Sequence

from ccgformer.data_loading.pictures.layout import (
    GAP,
    Cell,
    Rows,
    caption,
    column_edges,
    display_width,
    tree_rows,
    visible,
)
from ccgformer.data_loading.sentences import Sentence
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.errors import InputError

logger = logging.getLogger(__name__)

MAX_AREA = 200_000_000  # In characters. A picture grows with its sentence's length times its depth.


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Every analysis of each sentence, under a line with the id and with any rank, score and failure."""
    for sentence in sentences:
        if not sentence.analyses and not sentence.tokens:
            yield f"# {sentence.id}\n\n"
        elif not sentence.analyses or (sentence.tokens and not sentence.tree and sentence.analyses[0].status == "ok"):
            raise InputError(f"{sentence.name} has no CCG derivation to draw; try jsonl or columns")
        for rank, analysis in enumerate(sentence.analyses, 1):
            title = caption(sentence, analysis, rank)
            rows = tree_rows([analysis.tree], sentence.tokens) if analysis.tree else []
            edges = column_edges(rows)
            if 2 * len(rows) * edges[-1] > MAX_AREA:
                title, rows = f"{title}, not drawn: it is too large for text, so use svg", []
                logger.warning("sentence %s", title)
            yield f"# {title}\n"
            yield from _lines(rows, edges) if rows else [" ".join(map(visible, sentence.tokens)) + "\n"]
            yield "\n"


def draw(tree: Derivation, tokens: Sequence[str]) -> str:
    rows = tree_rows([tree], tokens)
    return "".join(_lines(rows, column_edges(rows))).removesuffix("\n")


def _lines(rows: Rows, edges: list[int]) -> Iterator[str]:
    def line(cells: Iterable[tuple[Cell, str]], *, ruled: bool = False) -> str:
        parts, column = [], 0
        for cell, text in cells:
            spare = edges[cell.end] - edges[cell.start] - GAP - display_width(text)
            lead = "-" * spare if ruled else " " * (spare // 2)
            parts.append(" " * (edges[cell.start] - column) + lead + text)
            column = edges[cell.start] + len(lead) + display_width(text)
        return "".join(parts) + "\n"

    for row in rows:
        if rules := [(cell, cell.rule.name) for cell in row if cell.rule]:
            yield line(rules, ruled=True)
        yield line((cell, cell.text) for cell in row)
