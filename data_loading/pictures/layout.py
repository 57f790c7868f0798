"""What every picture of an analysis shares: its caption, its rows of cells, and the widths of its columns."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ccgformer.data_loading.sentences import Analysis, Sentence, tags_or_none
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.ccg.normal_form import fragments
from ccgformer.modeling.ccg.rules import Rule
from ccgformer.modeling.errors import InputError

GAP = 2  # Between columns, in characters.


class Cell(NamedTuple):
    """Text under the words `start` to `end` (exclusive). With a `rule`, it hangs from a line that ends in that."""

    start: int
    end: int
    text: str
    rule: Rule | None = None


Rows = list[list[Cell]]  # The words, any tags, and then the constituents, each as high up as it can be.


class Picture(NamedTuple):
    caption: str
    rows: Rows
    analysis: Analysis


def pictures(sentence: Sentence) -> Iterator[Picture]:
    """One for each analysis. Fragments stand side by side, and a failed sentence keeps its words."""
    for rank, analysis in enumerate(sentence.analyses or [Analysis(sentence.tags)], 1):
        if analysis.tree:
            rows = tree_rows(fragments(analysis.tree), sentence.tokens)
        else:
            columns = (sentence.tokens, tags_or_none(analysis.tags))
            rows = [_one_a_word(column) for column in columns if column]
        yield Picture(caption(sentence, analysis, rank), rows, analysis)


def checked_pictures(sentences: Iterable[Sentence]) -> Iterator[Picture]:
    """Every sentence's pictures. Bare words are refused, unless a status says why they are bare."""
    for sentence in sentences:
        for picture in pictures(sentence):
            if len(picture.rows) == 1 and picture.analysis.status == "ok":
                raise InputError(f"{sentence.name} has no derivation or tags to draw; try jsonl")
            yield picture


def caption(sentence: Sentence, analysis: Analysis, rank: int) -> str:
    """The id, with any rank, score and failure."""
    notes = [sentence.id]
    if len(sentence.analyses) > 1:
        notes.append(f"rank {rank}")
    if analysis.score is not None:
        notes.append(f"score {analysis.score:.3f}")
    if analysis.status != "ok":
        notes.append(f"{analysis.status}: {analysis.reason}" if analysis.reason else analysis.status)
    return visible(", ".join(notes))


def tree_rows(trees: Iterable[Derivation], tokens: Sequence[str]) -> Rows:
    """Neighbouring trees under their words."""
    rows = [_one_a_word(tokens)]

    def place(node: Derivation, child_rows: list[int]) -> int:
        row = max(child_rows, default=0) + 1
        if row == len(rows):
            rows.append([])
        rows[row].append(Cell(node.start, node.end, visible(node.category.text), node.rule if child_rows else None))
        return row

    for tree in trees:
        tree.fold(place)
    return rows


def column_edges(rows: Rows) -> list[int]:
    """Where each word's column starts, and the last one's gap ends, in characters. A wide cell widens its last word."""
    widths = [0] * len(rows[0] if rows else ())
    for row in rows:
        for cell in row:
            needed = max(display_width(cell.text), len(cell.rule.name) + 1 if cell.rule else 0) + GAP
            # Words come first and each takes some room, so a few columns are enough to tell whether it fits.
            widths[cell.end - 1] += max(0, needed - sum(widths[cell.start : min(cell.end, cell.start + needed)]))
    return [0, *accumulate(widths)]


def display_width(text: str) -> int:
    """How many terminal cells the text fills: two for a wide character, none for a combining or invisible one."""
    if text.isascii():
        return len(text)
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)


def visible(text: str) -> str:
    """Spell out control characters, which would move a cursor, and the others that XML forbids."""
    if text.isprintable():
        return text
    return "".join(
        repr(letter)[1:-1] if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" else letter
        for letter in text
    )


def _one_a_word(texts: Sequence[str | None]) -> list[Cell]:
    return [Cell(position, position + 1, visible(text or "")) for position, text in enumerate(texts)]
