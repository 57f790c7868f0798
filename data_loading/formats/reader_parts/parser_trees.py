r"""Building a derivation from the nodes in a parser's file, for the formats that state no heads.

Parsers write the feature variable `S[X]`, and label a conjunction with its right conjunct `X\X`. Both come out as in
CCGbank, so that a parse has the same dependencies whichever format it was saved in.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from ....modeling.ccg.category import Category
from ....modeling.ccg.matching import is_coordinator, is_modifier, is_punctuation
from ....modeling.errors import InputError
from ....modeling.word_spelling import natural_spelling
from ...sentences import Sentence
from .boxer_trees import BoxerNode, to_sentence
from .parser_output import in_fragments, without_stand_ins

Part = TypeVar("Part")
T = TypeVar("T")

AS_LABELLED = "labelled"  # The rule of a node whose category is in CCGbank's notation already.

_MARKS = {",": ",", ";": ";", ".": ".?!", "LRB": "([{", "RRB": ")]}", "LQU": "`“‘", "RQU": "'\"”’"}


@lru_cache(maxsize=2**12)
def category_of(text: str) -> Category:
    return Category.parse(text.replace("[X]", ""))


def category_of_mark(word: str) -> Category:
    """CCGbank's category for a punctuation mark, for the formats that leave it out."""
    first = natural_spelling(word)[:1] if word != "..." else ":"
    return Category.atom(next((name for name, marks in _MARKS.items() if first in marks), ":"))


def leaf(category: Category, word: str, pos: str | None = None, lemma: str | None = None) -> BoxerNode:
    return BoxerNode(category, "t", [], word, pos, lemma)


def inner(category: Category, children: list[BoxerNode], rule: str = "") -> BoxerNode:
    """`rule` is C&C's name, if the file gives one."""
    if len(children) == 1:
        return BoxerNode(category, "tr" if rule == "tr" else "lx", children)
    if len(children) != 2:
        raise InputError(f"the node {category} has {len(children)} children, but a derivation's nodes have 1 or 2")
    if rule in ("conj", "unk") or not rule.isalpha():
        rule = _coordination_rule(category, children[0].category, children[1].category, is_stated=rule == "conj")
    return BoxerNode(category, rule, children)


def _coordination_rule(parent: Category, left: Category, right: Category, *, is_stated: bool) -> str:
    """Which of the rules that make a conjunct, or pass one on, this node has."""
    if parent.plain is right.plain and (is_punctuation(left) or is_coordinator(left)):
        return "lp"
    if parent.plain is left.plain and is_punctuation(right):
        return "rp"
    is_regular = is_coordinator(left) and is_modifier(parent) and parent.result.plain is right.plain
    return "conj" if parent.slash == "\\" and (is_stated or is_regular) else ""


def glued(pieces: Sequence[BoxerNode]) -> BoxerNode:
    root = pieces[-1]
    for piece in reversed(pieces[:-1]):
        root = BoxerNode(piece.category, "glue", [piece, root])
    return root


def sentence_of(root: BoxerNode, id: str, place: str, *, ccgbank: bool = False) -> Sentence:
    sentence, pieces = to_sentence(root, id, place, ccgbank=ccgbank), 1
    while root.rule == "glue":
        pieces, root = pieces + 1, root.children[1]
    return without_stand_ins(in_fragments(sentence, pieces))


def fold(root: Part, children: Callable[[Part], Sequence[Part]], combine: Callable[[Part, list[T]], T]) -> T:
    """Compute a value from the leaves up, from left to right, in a tree of any depth."""
    order, pending = [], [root]
    while pending:
        below = children(part := pending.pop())
        order.append((part, len(below)))
        pending += below
    values: list[T] = []
    for part, arity in reversed(order):
        first = len(values) - arity
        values[first:] = [combine(part, values[first:])]
    return values[0]


class TreeBuilder:
    """Puts a tree together from the order in which a file opens and closes its nodes."""

    def __init__(self) -> None:
        self._open: list[tuple[Category, str, list[BoxerNode]]] = []
        self._roots: list[BoxerNode] = []

    def open(self, category: Category, rule: str = "") -> None:
        self._open.append((category, rule, []))

    def add(self, node: BoxerNode) -> None:
        (self._open[-1][2] if self._open else self._roots).append(node)

    def close(self, count: int = 1) -> None:
        for _ in range(count):
            if not self._open:
                raise InputError("a bracket closes nothing")
            category, rule, children = self._open.pop()
            self.add(inner(category, children, rule))

    def root(self) -> BoxerNode:
        if self._open:
            raise InputError(f"the derivation stops with {len(self._open)} node(s) unclosed; is the file cut short?")
        if len(self._roots) != 1:
            raise InputError(f"expected one derivation but found {len(self._roots)}")
        return self._roots[0]
