"""Penn trees in the form that the converter works on: open to change, with their labels taken apart."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto

from ...modeling.ccg.category import Category

_TOKEN = re.compile(r"[()]|[^() ]+")
_LABEL_PART = re.compile(r"([-=])([^-=]+)")
_EMPTY = "-NONE-"

NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS", "FW", "ADD", "XX", "GW"})
VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD", "BES", "HVS"})
ADJECTIVES = frozenset({"JJ", "JJR", "JJS", "AFX"})
ADVERBS = frozenset({"RB", "RBR", "RBS"})
CLAUSES = frozenset({"S", "SQ", "SINV", "SBARQ"})
WH_PHRASES = frozenset({"WHNP", "WHPP", "WHADVP", "WHADJP"})
WH_WORDS = frozenset({"WDT", "WP", "WP$", "WRB"})
MARKS = frozenset({",", ".", ":", ";", "LRB", "RRB", "LQU", "RQU"})


class Unconvertible(Exception):
    """A tree has no derivation that we trust. `cause` is the same text for all failures of one kind."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause = cause


@contextmanager
def refusing_surprises() -> Iterator[None]:
    """Labels combine freely, and one tree of a shape that no rule foresaw must not stop the rest."""
    try:
        yield
    except Unconvertible:
        raise
    except RecursionError:
        raise Unconvertible("the tree is too deep") from None
    except Exception as error:
        raise Unconvertible("no rule covers the tree's shape") from error


class Role(Enum):
    """What a node is to its parent."""

    HEAD = auto()
    COMPLEMENT = auto()
    ADJUNCT = auto()
    MARK = auto()  # Punctuation.
    CONJUNCT = auto()
    CONJUNCTION = auto()
    FILLER = auto()  # Topicalised or right-node-raised: it fills a gap in its sisters.
    CLUSTER = auto()  # A verb's coordinated argument clusters.


@dataclass(eq=False)
class Node:
    """A phrase, a word or an empty category. The label of a punctuation mark is its CCG atom."""

    label: str
    children: list["Node"] = field(default_factory=list)
    word: str = ""
    tag: str = ""  # A word's part of speech, as it will be written.
    functions: set[str] = field(default_factory=set)  # SBJ, TMP, CLR and so on.
    index: str = ""  # Shared by a trace and its antecedent.
    parallel: str = ""  # The 1 of `=1`, which a remnant of gapping shares with its correlate.
    trace: str = ""  # An empty category's kind, such as `*T*`.
    form: str = ""  # The feature that a verb gives its clause.
    binds: str = ""  # The index of the gap that stays in this phrase's category, for the word that takes it.
    role: Role | None = None
    category: Category | None = None  # Set where the label would suggest another.

    def __iter__(self) -> Iterator["Node"]:
        return iter(self.children)

    def walk(self) -> Iterator["Node"]:
        """Every node, parents first. Changes to a node's children count if made before the next step."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.children))

    def words(self) -> list["Node"]:
        return [node for node in self.walk() if node.word]

    @property
    def text(self) -> str:
        """The words in lower case."""
        return " ".join(node.word for node in self.words()).lower() if self.children else self.word.lower()

    @property
    def is_mark(self) -> bool:
        return self.label in MARKS

    @property
    def content(self) -> list["Node"]:
        """The children other than punctuation."""
        return [child for child in self.children if not child.is_mark]

    @property
    def is_settled(self) -> bool:
        """Whether it has its head or its conjuncts, and so is bracketed already."""
        return any(child.role in (Role.HEAD, Role.CONJUNCT) for child in self.children)

    @property
    def verb(self) -> "Node | None":
        return next((child for child in self.children if child.form), None)

    def child(self, *labels: str) -> "Node | None":
        return next((child for child in self.children if child.label in labels), None)

    def with_function(self, function: str) -> "Node | None":
        return next((child for child in self.children if function in child.functions), None)

    def with_role(self, role: Role) -> "Node | None":
        return next((child for child in self.children if child.role is role), None)

    def after(self, child: "Node") -> "Node | None":
        return next(iter(self.children[self.children.index(child) + 1 :]), None)

    def path_to(self, target: "Node") -> list["Node"]:
        """The nodes from this one down to the target. Empty if that is not below."""
        if self is target:
            return [self]
        return next(([self, *path] for child in self.children if (path := child.path_to(target))), [])

    def group(self, first: "Node", last: "Node", label: str, role: Role | None = None) -> "Node":
        """Put the children from `first` to `last` under a new phrase."""
        span = slice(self.children.index(first), self.children.index(last) + 1)
        phrase = Node(label, self.children[span], role=role)
        self.children[span] = [phrase]
        return phrase

    def lift(self, child: "Node") -> None:
        """Replace a child by its own children."""
        position = self.children.index(child)
        self.children[position : position + 1] = child.children

    def __str__(self) -> str:
        label = "-".join([self.label, *sorted(self.functions), *filter(None, [self.index])])
        return f"({label} {self.word or self.trace or ' '.join(map(str, self.children))})"


def parse(brackets: str) -> Node:
    """The tree that the Penn reader's `brackets` spell. An empty category is a leaf without a word."""
    stack = [Node("")]
    previous = ""
    for token in _TOKEN.findall(brackets):
        node = stack[-1]
        if token == "(":
            node.children.append(child := Node(""))
            stack.append(child)
        elif token == ")":
            stack.pop()
        elif previous == "(":
            _read_label(node, token)
        elif node.label == _EMPTY:
            node.trace, _, node.index = token.partition("-")
        else:
            node.word, node.tag = token, node.label
        previous = token
    return stack[0].children[0]


def _read_label(node: Node, label: str) -> None:
    if label.startswith("-") or not (first := _LABEL_PART.search(label, 1)):
        node.label = label
        return
    node.label = label[: first.start()].partition("|")[0]
    for joint, part in _LABEL_PART.findall(label, first.start()):
        if joint == "=":
            node.parallel = part
        elif part.isdigit():
            node.index = part
        else:
            node.functions.add(part)
