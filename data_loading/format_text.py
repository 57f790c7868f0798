r"""Derivations drawn for a terminal. Under each constituent is a line that ends in its rule, then its category.

We     swim
NP   S[dcl]\NP
------------<0
    S[dcl]
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ccgformer.data_loading.sentences import Sentence
from ccgformer.modeling.ccg_derivation import Derivation
from ccgformer.modeling.errors import InputError

_GAP = 2


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Every analysis of each sentence, under a line with the id and with any rank, score and failure."""
    for sentence in sentences:
        if not sentence.analyses and not sentence.tokens:
            yield f"# {sentence.id}\n\n"
        elif not sentence.analyses or (sentence.tokens and not sentence.tree and sentence.analyses[0].status == "ok"):
            raise InputError(f"{sentence.name} has no CCG derivation to draw; try jsonl or columns")
        for rank, analysis in enumerate(sentence.analyses, 1):
            notes = [sentence.id]
            if len(sentence.analyses) > 1:
                notes.append(f"rank {rank}")
            if analysis.score is not None:
                notes.append(f"score {analysis.score:.3f}")
            if analysis.status != "ok":
                notes.append(f"{analysis.status}: {analysis.reason}" if analysis.reason else analysis.status)
            body = draw(analysis.tree, sentence.tokens) if analysis.tree else " ".join(map(_visible, sentence.tokens))
            yield f"# {', '.join(notes)}\n{body}\n\n"


def draw(tree: Derivation, tokens: Sequence[str]) -> str:
    words = [_visible(token) for token in tokens]
    widths = [display_width(word) + _GAP for word in words]  # Of each column, with the gap after it.
    rows: dict[int, list[Derivation]] = defaultdict(list)

    def place(node: Derivation, heights: list[int]) -> int:
        needed = max(display_width(node.category.text), len(node.rule.name) + 1 if heights else 0) + _GAP
        widths[node.end - 1] += max(0, needed - sum(widths[node.start : node.end]))
        height = max(heights, default=-1) + 1
        rows[height].append(node)
        return height

    tree.fold(place)
    edges = [0, *accumulate(widths)]

    def line(cells: Iterable[tuple[Derivation, str]], *, ruled: bool = False) -> str:
        parts, column = [], 0
        for node, text in cells:
            spare = edges[node.end] - edges[node.start] - _GAP - display_width(text)
            lead = "-" * spare if ruled else " " * (spare // 2)
            parts.append(" " * (edges[node.start] - column) + lead + text)
            column = edges[node.start] + len(lead) + display_width(text)
        return "".join(parts)

    lines = [line((leaf, words[leaf.start]) for leaf in rows[0])]
    for height in range(len(rows)):
        if height:
            lines.append(line(((node, node.rule.name) for node in rows[height]), ruled=True))
        lines.append(line((node, node.category.text) for node in rows[height]))
    return "\n".join(lines)


def display_width(text: str) -> int:
    """How many terminal cells the text fills: two for a wide character, none for a combining or invisible one."""
    if text.isascii():
        return len(text)
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)


def _visible(word: str) -> str:
    """Control characters would move the cursor, so they are spelt out."""
    return "".join(repr(letter)[1:-1] if unicodedata.category(letter) == "Cc" else letter for letter in word)
