"""Span constraints: these words are one constituent of the normal form, perhaps of this category."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import NamedTuple

from ..errors import InputError
from .category import Category
from .derivation import Derivation
from .matching import Features, unify
from .rules import GLUE

# As users give them: `(start, end)` or `(start, end, category)`.
Spans = Sequence[tuple[int, int] | tuple[int, int, str | Category | None]]


class Span(NamedTuple):
    """The words from `start` up to, but not including, `end`."""

    start: int
    end: int
    category: Category | None = None

    def accepts(self, category: Category) -> bool:
        """Whether a constituent may have that category. `S` accepts `S[dcl]`, but `S[dcl]` does not accept `S`."""
        lacking: Features = {}
        return self.category is None or (unify(self.category.plain, category.plain, {}, lacking) and not lacking)

    def crosses(self, start: int, end: int) -> bool:
        """Whether it overlaps these words without either holding the other."""
        return start < self.start < end < self.end or self.start < start < self.end < end

    def holds_in(self, tree: Derivation) -> bool:
        nodes = (node for node in tree.nodes() if node.span == self[:2] and node.rule is not GLUE)
        return any(self.accepts(node.category) for node in nodes)

    def name(self, words: Sequence[str]) -> str:
        """How a message refers to it."""
        text = " ".join(words[self.start : self.end])
        text = text if len(text) <= 60 else f"{text[:28]} ... {text[-28:]}"
        return f"the span ({self.start}, {self.end}{f', {self.category}' if self.category else ''}), '{text}'"


def read_spans(given: object, words: Sequence[str]) -> list[Span]:
    """The constraints, or an InputError that names one that no tree over these words could meet."""
    if not isinstance(given, list | tuple):
        raise InputError(f"spans must be a list, such as [(0, 2), (3, 5, 'NP')], not {given!r:.60}")
    spans = [_read_span(item, len(words)) for item in given]
    _check_nesting(spans, words)
    return spans


def _read_span(item: object, length: int) -> Span:
    if not (isinstance(item, list | tuple) and len(item) in (2, 3) and all(map(_is_position, item[:2]))):
        raise InputError(f"spans must be a list of (start, end) or (start, end, category), but it holds {item!r:.60}")
    start, end, category = int(item[0]), int(item[1]), item[2] if len(item) == 3 else None
    if not 0 <= start < end <= length:
        raise InputError(
            f"the span ({start}, {end}) is not within the {length} words; positions count from 0, and the end is "
            "the position after the last word"
        )
    return Span(start, end, None if category is None else Category.parse(str(category)))


def _is_position(edge: object) -> bool:
    return isinstance(edge, Integral) and not isinstance(edge, bool)


def _check_nesting(spans: Iterable[Span], words: Sequence[str]) -> None:
    around: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        while around and around[-1].end <= span.start:
            around.pop()
        if around and around[-1].end < span.end:
            raise InputError(f"{around[-1].name(words)}, crosses {span.name(words)}, so no tree has both; drop one")
        around.append(span)
