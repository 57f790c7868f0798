"""CCG derivations. Trees can be as deep as their sentence is long, so nothing here recurses."""

from collections.abc import Callable, Iterator
from typing import Final, TypeVar

from .ccg_category import Category

T = TypeVar("T")


class Derivation:
    """A node over the words `start` to `end` (exclusive). Nodes never change, so trees can share them.

    The words themselves stay in the sentence. `head` is the index of the head child, and `markup` is a leaf's
    co-indexed category as its treebank spells it.
    """

    __slots__ = ("category", "children", "end", "head", "markup", "start")

    def __init__(
        self,
        category: Category,
        start: int,
        end: int,
        children: tuple["Derivation", ...] = (),
        head: int = 0,
        markup: str = "",
    ) -> None:
        self.category: Final = category
        self.start: Final = start
        self.end: Final = end
        self.children: Final = children
        self.head: Final = head
        self.markup: Final = markup

    def nodes(self) -> Iterator["Derivation"]:
        """Every node, children before their parent."""
        order, pending = [], [self]
        while pending:
            order.append(node := pending.pop())
            pending.extend(node.children)
        return reversed(order)

    def leaves(self) -> list["Derivation"]:
        return [node for node in self.nodes() if not node.children]

    def fold(self, combine: Callable[["Derivation", list[T]], T]) -> T:
        """Compute a value bottom-up: `combine` gets each node with the values of its children."""
        values: list[T] = []
        for node in self.nodes():
            first = len(values) - len(node.children)
            values[first:] = [combine(node, values[first:])]
        return values[0]

    def _shape(self) -> tuple[tuple[Category, int, int], ...]:
        return tuple((node.category, node.start, len(node.children)) for node in self.nodes())

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Derivation) and self._shape() == other._shape())

    def __hash__(self) -> int:
        return hash((self.category, self.start, self.end))

    def __repr__(self) -> str:
        return self.fold(lambda node, parts: f"<{node.category} {' '.join(parts) or node.start}>")
