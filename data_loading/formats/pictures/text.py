"""Derivations drawn for a terminal."""

import logging
from collections.abc import Iterable, Iterator

from ....meanings.english.lexicon import Lexicon
from ....modeling.ccg.drawing import column_edges, text_lines, visible
from ....modeling.ccg.drawing import draw as draw
from ....modeling.errors import InputError
from ...sentences import Sentence
from .layout import caption, derivation_rows

logger = logging.getLogger(__name__)

MAX_AREA = 200_000_000  # In characters. A picture grows with its sentence's length times its depth.


def write(sentences: Iterable[Sentence], lexicon: Lexicon | None = None) -> Iterator[str]:
    """Every analysis of each sentence, under a line with the id and with any rank, score and failure."""
    for sentence in sentences:
        if not sentence.analyses and not sentence.tokens:
            yield f"# {sentence.id}\n\n"
        elif not sentence.analyses or (sentence.tokens and not sentence.tree and sentence.analyses[0].status == "ok"):
            raise InputError(f"{sentence.name} has no CCG derivation to draw; try jsonl or columns")
        for rank, analysis in enumerate(sentence.analyses, 1):
            title = caption(sentence, analysis, rank)
            rows = derivation_rows([analysis.tree], sentence.tokens, lexicon) if analysis.tree else []
            edges = column_edges(rows)
            if 2 * len(rows) * edges[-1] > MAX_AREA:
                title, rows = f"{title}, not drawn: it is too large for text, so use svg", []
                logger.warning("sentence %s", title)
            yield f"# {title}\n"
            yield from text_lines(rows, edges) if rows else [" ".join(map(visible, sentence.tokens)) + "\n"]
            yield "\n"
