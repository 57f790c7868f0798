r"""A derivation as rows of cells under its words, which every picture starts from, and those rows as plain text.

We     swim
NP   S[dcl]\NP
-------------<
    S[dcl]
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

from .category import Category
from .rules import Rule

GAP = 2  # Between columns, in characters.
_LABELS = {">T": ">T", "<T": "<T", "conj": "conj", "coord": "<&>", "glue": "glue", "gap": "gap"}


class Tree(Protocol):
    """What is drawn of a `Derivation`, which prints itself with this module."""

    @property
    def category(self) -> Category: ...
    @property
    def rule(self) -> Rule: ...
    @property
    def span(self) -> tuple[int, int]: ...
    def fold(self, combine: Callable[["Tree", list[int]], int]) -> int: ...


class Cell(NamedTuple):
    """Text under the words `start` to `end` (exclusive). With a `rule`, it hangs from a line that ends in that."""

    start: int
    end: int
    text: str
    rule: Rule | None = None


Rows = list[list[Cell]]  # The words, any tags, and then the constituents, each as high up as it can be.


def rule_label(rule: Rule | None) -> str:
    """A rule as the textbook writes it (Steedman, 2000): `>`, `<`, `>B`, `<Bx`, `>B2`, `>T`, `<Sx` or `<&>`.

    Type changing and absorbed punctuation are no combinators, and their line has no label.
    """
    if rule is None:
        return ""
    if not rule.direction:
        return _LABELS.get(rule.name, "")
    letter = "S" if rule.substitutes else "B" if rule.degree else ""
    return rule.name[0] + letter + str(rule.degree) * (rule.degree > 1) + "x" * rule.crossed


def draw(tree: Tree, tokens: Sequence[str]) -> str:
    """The tree under its own words, which may be only some of the sentence's."""
    rows, (start, end) = tree_rows([tree], tokens), tree.span
    rows[0] = rows[0][start:end]
    rows = [[cell._replace(start=cell.start - start, end=cell.end - start) for cell in row] for row in rows]
    return "".join(text_lines(rows, column_edges(rows))).removesuffix("\n")


def text_lines(rows: Rows, edges: list[int]) -> Iterator[str]:
    def line(cells: Iterable[tuple[Cell, str]], *, ruled: bool = False) -> str:
        parts, column = [], 0
        for cell, text in cells:
            spare = edges[cell.end] - edges[cell.start] - GAP - display_width(text)
            lead = "-" * spare if ruled else " " * (spare // 2)
            parts.append(" " * (edges[cell.start] - column) + lead + text)
            column = edges[cell.start] + len(lead) + display_width(text)
        return "".join(parts) + "\n"

    for row in rows:
        if rules := [(cell, rule_label(cell.rule)) for cell in row if cell.rule]:
            yield line(rules, ruled=True)
        yield line((cell, cell.text) for cell in row)


def tree_rows(trees: Iterable[Tree], tokens: Sequence[str]) -> Rows:
    """Neighbouring trees under their words."""
    rows = [one_a_word(tokens)]

    def place(node: Tree, child_rows: list[int]) -> int:
        row = max(child_rows, default=0) + 1
        if row == len(rows):
            rows.append([])
        rows[row].append(Cell(*node.span, visible(node.category.text), node.rule if child_rows else None))
        return row

    for tree in trees:
        tree.fold(place)
    return rows


def column_edges(rows: Rows) -> list[int]:
    """Where each word's column starts, and the last one's gap ends, in characters. A wide cell widens its last word."""
    widths = [0] * len(rows[0] if rows else ())
    for row in rows:
        for cell in row:
            needed = max(display_width(cell.text), len(rule_label(cell.rule)) + 1 if cell.rule else 0) + GAP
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


def one_a_word(texts: Sequence[str | None]) -> list[Cell]:
    return [Cell(position, position + 1, visible(text or "")) for position, text in enumerate(texts)]
