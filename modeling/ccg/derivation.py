"""CCG derivations. Trees can be as deep as their sentence is long, so nothing here recurses."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final, TypeVar

from ..errors import InputError
from ..word_spelling import Wording
from .category import Category
from .drawing import draw
from .rules import LEXICAL, PUNCT_LEFT, PUNCT_RIGHT, Rule, combine, head_child, recognise

T = TypeVar("T")
_Row = tuple[Category, int, int, int, int, str, Rule]


class Derivation:
    """A node over the words `start` to `end` (exclusive). Nodes never change, so trees can share them.

    `head` is the index of the head child, and `markup` is a leaf's co-indexed category as its treebank spells it.
    Every node has a `rule`: unless one is given, it is recognised from the categories.

    A tree is built without words, and gets them from the `Sentence` that holds it. Until then its words read as their
    positions. Printing a node draws it.
    """

    __slots__ = ("_wording", "category", "children", "end", "head", "markup", "rule", "start")

    def __init__(
        self,
        category: Category,
        start: int,
        end: int,
        children: tuple["Derivation", ...] = (),
        head: int = 0,
        markup: str = "",
        rule: Rule | None = None,
    ) -> None:
        self.category: Final = category
        self.start: Final = start
        self.end: Final = end
        self.children: Final = children
        self.head: Final = head
        self.markup: Final = markup
        self.rule: Final[Rule] = rule or (_recognise(category, children) if children else LEXICAL)
        self._wording: Wording | None = None

    @property
    def text(self) -> str:
        """The node's words, spaced as they were typed."""
        return self._words().text(self.start, self.end)

    @property
    def sentence_tokens(self) -> Sequence[str]:
        """Those of the whole sentence, which `start` and `end` count in."""
        return self._words().tokens

    @property
    def span(self) -> tuple[int, int]:
        """The position of its first word, and that after its last."""
        return self.start, self.end

    @property
    def head_word(self) -> str:
        """The word that is reached by following head children."""
        node = self
        while node.children:
            node = node.children[node.head]
        return self._words().tokens[node.start]

    @property
    def meaning(self) -> Any:
        """The node's lambda term, as a `ccgformer.Meaning`."""
        return self.interpreted()

    def interpreted(self, lexicon: object = None, unfinished: bool = False) -> Any:
        """Its meaning under another lexicon, or while more words may come."""
        if not (interpreter := self._words().interpreter):
            raise InputError("a tree has a meaning only once a Sentence has given it its words")
        return interpreter(self, lexicon, unfinished)

    def with_words(self, wording: Wording) -> "Derivation":
        """This tree, knowing its words. If it knows other ones already, the result is a copy."""
        if self._wording == wording:
            return self
        nodes = list(self.nodes())
        if any(node._wording and node._wording != wording for node in nodes):
            return _from_rows(self._rows(), wording)
        for node in nodes:
            node._wording = wording
        return self

    def _words(self) -> Wording:
        return self._wording or Wording([*map(str, range(self.end))])

    @staticmethod
    def derive(rule: Rule, *children: "Derivation") -> "Derivation | None":
        """The node that the rule builds on these children, or None if it does not apply."""
        category = combine(rule, *[child.category for child in children])
        return Derivation.over(category, rule, *children) if category else None

    @staticmethod
    def over(category: Category, rule: Rule, *children: "Derivation") -> "Derivation":
        """A node whose category is known, with its span and head worked out."""
        head = head_child(rule, children[0].category, children[1].category) if len(children) == 2 else 0
        return Derivation(category, children[0].start, children[-1].end, children, head, "", rule)

    def with_children(self, *children: "Derivation") -> "Derivation":
        """This node over other children of the same categories."""
        if not children or (children[0] is self.children[0] and children[-1] is self.children[-1]):
            return self
        return Derivation(self.category, children[0].start, children[-1].end, children, self.head, "", self.rule)

    def nodes(self) -> Iterator["Derivation"]:
        """Every node, children before their parent."""
        order, pending = [], [self]
        while pending:
            order.append(node := pending.pop())
            pending.extend(node.children)
        return reversed(order)

    def walk(self) -> Iterator[tuple["Derivation", bool]]:
        """Every node in the order of its brackets: as it opens (True), and again as it closes (False)."""
        pending = [(self, True)]
        while pending:
            node, opens = step = pending.pop()
            yield step
            if opens:
                pending += [(node, False), *((child, True) for child in reversed(node.children))]

    def leaves(self) -> list["Derivation"]:
        """The words' nodes, from left to right."""
        return [node for node in self.nodes() if not node.children]

    def fold(self, combine: Callable[["Derivation", list[T]], T]) -> T:
        """Compute a value bottom-up: `combine` gets each node with the values of its children."""
        values: list[T] = []
        for node in self.nodes():
            if count := len(node.children):
                values[-count:] = [combine(node, values[-count:])]
            else:
                values.append(combine(node, []))
        return values[0]

    def rewrite(self, step: Callable[["Derivation"], "Derivation | None"]) -> "Derivation":
        """Replace nodes, parents first, until `step` has a replacement for none. It must keep a node's category."""
        tree = self
        while True:
            order, pending = [], [tree]
            changed = False
            while pending:
                node = pending.pop()
                while node.children and (replacement := step(node)):
                    node, changed = replacement, True
                order.append(node)
                pending.extend(node.children)
            if not changed:
                return tree
            built: list[Derivation] = []
            for node in reversed(order):
                if count := len(node.children):
                    built[-count:] = [node.with_children(*built[-count:])]
                else:
                    built.append(node)
            tree = built[0]

    def _shape(self) -> tuple[tuple[Category, int, int], ...]:
        """`[nb]` tells supertags apart, and nothing else."""
        return tuple(
            (node.category.plain if node.children else node.category, node.start, len(node.children))
            for node in self.nodes()
        )

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Derivation) and self._shape() == other._shape())

    def __hash__(self) -> int:
        return hash((self.category.plain, self.start, self.end))

    def __reduce__(self) -> tuple[object, ...]:
        """Flat, because `pickle` and `copy` recurse."""
        return _from_rows, (self._rows(), self._wording)

    def _rows(self) -> list[_Row]:
        return [(n.category, n.start, n.end, len(n.children), n.head, n.markup, n.rule) for n in self.nodes()]

    def __str__(self) -> str:
        return draw(self, self._words().tokens)

    def __repr__(self) -> str:
        words = self._words().tokens
        return self.fold(lambda node, parts: f"<{node.category} {' '.join(parts) or words[node.start]}>")


def _from_rows(rows: list[_Row], wording: Wording | None = None) -> Derivation:
    built: list[Derivation] = []
    for category, start, end, arity, head, markup, rule in rows:
        first = len(built) - arity
        built[first:] = [Derivation(category, start, end, tuple(built[first:]), head, markup, rule)]
        built[-1]._wording = wording
    return built[0]


def _recognise(category: Category, children: tuple[Derivation, ...]) -> Rule:
    rule = recognise(category, *[child.category for child in children])
    if rule.degree and children[0].category is children[1].category is category:
        # Where a treebank coordinates by `conj X => X` and `X X => X`, two modifiers only look composed.
        right = children[1]
        while right.rule is PUNCT_LEFT or right.rule is PUNCT_RIGHT:
            right = right.children[right.rule is PUNCT_LEFT]
        if right.rule.name == "tc2" and right.children[0].category.name == "conj":
            return Rule("tc2", (category.plain,) * 3)
    return rule
