r"""Derivations drawn for a terminal. Under each constituent is a line that ends in its rule, then its category.

We     swim
NP   S[dcl]\NP
------------<0
    S[dcl]
"""

from collections.abc import Iterable, Iterator, Sequence

from ccgformer.data_loading.picture_layout import GAP, Cell, caption, column_edges, display_width, tree_rows, visible
from ccgformer.data_loading.sentences import Sentence
from ccgformer.modeling.ccg_derivation import Derivation
from ccgformer.modeling.errors import InputError


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Every analysis of each sentence, under a line with the id and with any rank, score and failure."""
    for sentence in sentences:
        if not sentence.analyses and not sentence.tokens:
            yield f"# {sentence.id}\n\n"
        elif not sentence.analyses or (sentence.tokens and not sentence.tree and sentence.analyses[0].status == "ok"):
            raise InputError(f"{sentence.name} has no CCG derivation to draw; try jsonl or columns")
        for rank, analysis in enumerate(sentence.analyses, 1):
            body = draw(analysis.tree, sentence.tokens) if analysis.tree else " ".join(map(visible, sentence.tokens))
            yield f"# {caption(sentence, analysis, rank)}\n{body}\n\n"


def draw(tree: Derivation, tokens: Sequence[str]) -> str:
    rows = tree_rows([tree], tokens)
    edges = column_edges(rows)

    def line(cells: Iterable[tuple[Cell, str]], *, ruled: bool = False) -> str:
        parts, column = [], 0
        for cell, text in cells:
            spare = edges[cell.end] - edges[cell.start] - GAP - display_width(text)
            lead = "-" * spare if ruled else " " * (spare // 2)
            parts.append(" " * (edges[cell.start] - column) + lead + text)
            column = edges[cell.start] + len(lead) + display_width(text)
        return "".join(parts)

    lines = []
    for row in rows:
        if rules := [(cell, cell.rule.name) for cell in row if cell.rule]:
            lines.append(line(rules, ruled=True))
        lines.append(line((cell, cell.text) for cell in row))
    return "\n".join(lines)
