r"""The clauses of a Prolog file of derivations, in its two dialects.

    ccg(1, lx(np, n, t(n, 'Otters', 'otter', 'NNS', 'I-NP', 'O'))).

    ccg(1, lex('N', 'NP', lf(1, 1, 'N'))).
    w(1, 1, 'Otters', 'otter', 'NNS', 'I-NP', 'O', 'N').

The first is Boxer's, which depccg and the Parallel Meaning Bank follow: a node's own category comes first, and a leaf
holds its word. In the second, of C&C and EasyCCG, the node's category comes last, and the words follow as facts.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from .....modeling.ccg.category import Category
from .....modeling.ccg.matching import VP, is_modifier
from .....modeling.errors import InputError, did_you_mean
from ....files.entries import check_parts
from ...reader_parts.boxer_trees import BoxerNode
from ...reader_parts.parser_trees import inner, leaf
from .terms import QUOTED, prolog_category, unquoted

VALUE = rf"{QUOTED}|[^\s,()\[\]']+"
BOXER_NAMES = {"lex": "lx", "fx": "fxc", "bx": "bxc", "gfx": "gfxc", "gbx": "gbxc"}  # Where C&C's XML differs.

_UNARY_RULES = "lx tr adnext adnint adv0 adv1"
_BINARY_RULES = """fa ba fc bc fxc bxc gfc gbc gfxc gbxc fs bs fxs bxs conj lp rp ltc rtc funny appo glue other
    sseq bc1 bc2 bc3 bc4 fx1 fx2 fx3"""
_ARITIES = dict.fromkeys(_UNARY_RULES.split(), 1) | dict.fromkeys(_BINARY_RULES.split(), 2)

_SPACE = re.compile(r"(?:\s+|%.*|/\*(?s:.*?)(?:\*/|\Z))*+")
_ATOM = re.compile(VALUE)
_FUNCTOR = re.compile(r"([a-z][a-z0-9_]*+)\(")
_FIRST_LEAF = re.compile(r"\b(t|lf)\(")
_CATEGORY = re.compile(rf"(?:{QUOTED}|[^\s,']|(?<=[/\\|(:])\s++|\s++(?=[/\\|):]))++|,")
_SCORE = re.compile(r"none|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_NUMBER = re.compile(r"\d{1,9}")
_ATTRIBUTE = re.compile(rf"(\w+)\s*:\s*({VALUE}|\[(?:{QUOTED}|[^\]'])*+\])")
# An unclosed quotation is scanned only once.
_OF_INTEREST = re.compile(rf"{QUOTED}?|%.*|(?P<leaf>\b(?:t|lf)\()|(?P<word>\bw\()")


class Note(NamedTuple):
    """Our own `ccg_analysis/6`."""

    number: str
    rank: int
    id: str
    status: str
    score: str
    words: list[str]


class Word(NamedTuple):
    """A fact `w/8`."""

    number: str
    position: int
    text: str
    lemma: str
    pos: str


@dataclass
class Tree:
    """A fact `ccg/2`."""

    number: str
    root: BoxerNode = field(init=False)
    wordless: list[tuple[int, BoxerNode]] = field(default_factory=list)  # The `lf` leaves, by their words' positions.


class Scanner:
    """Reads the clauses of one entry, keeping its place for messages."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.taken = 0

    def note(self) -> Note | None:
        if not self.accept("ccg_analysis("):
            return None
        fields = []
        patterns = {"a number": _NUMBER, "a rank": _NUMBER, "an id": _ATOM, "a status": _ATOM, "a score": _SCORE}
        for description, pattern in patterns.items():
            fields.append(unquoted(self.take(pattern, description)[0]))
            self.expect(",")
        self.expect("[")
        words = []
        while not self.accept("]"):
            words.append(self.atom("a word or ']'"))
            self.accept(",")
        self.expect(")", ".")
        number, rank, id, status, score = fields
        return Note(number, int(rank), id, status, score, words)

    def tree(self) -> Tree:
        self.expect("ccg(")
        tree = Tree(self.atom("a sentence number"))
        self.expect(",")
        first_leaf = _FIRST_LEAF.search(self.text, self.position)
        own_label = -1 if first_leaf and first_leaf[1] == "lf" else 0
        open_nodes: list[tuple[str, Category, list[BoxerNode]]] = []
        while True:
            name = self.take(_FUNCTOR, "a rule such as 'fa(' or a leaf 't('")[1]
            if name not in ("t", "lf"):
                if (rule := BOXER_NAMES.get(name, name)) not in _ARITIES:
                    raise InputError(f"'{name[:40]}' is not a rule; {did_you_mean(name[:40], _ARITIES)}")
                open_nodes.append((rule, self.labels()[own_label], []))
                continue
            node = self.boxer_leaf() if name == "t" else self.wordless_leaf(tree)
            self.expect(")")
            while open_nodes and len(open_nodes[-1][2]) + 1 == _ARITIES[open_nodes[-1][0]]:
                rule, category, children = open_nodes.pop()
                node = _node(category, [*children, node], rule)
                self.expect(")")
            if not open_nodes:
                self.expect(")", ".")
                tree.root = node
                return tree
            open_nodes[-1][2].append(node)
            self.expect(",")

    def words(self) -> list[Word]:
        """The `w` facts among whatever else follows. A leaf there belongs to a derivation that would be lost."""
        words: list[Word] = []
        while not (self.accept("ccg(") or self.accept("ccg_analysis(")):
            found = next((one for one in _OF_INTEREST.finditer(self.text, self.position) if one.lastgroup), None)
            if not found:
                return words
            self.position = found.end()
            if found["leaf"]:
                raise InputError("this leaf is in no derivation; each must start a line with 'ccg('")
            number = self.atom("a sentence number")
            self.expect(",")
            position = int(self.take(_NUMBER, "a word's position")[0])
            fields = []
            while self.accept(","):
                fields.append(self.atom("a word, a lemma or a tag"))
            if len(fields) < 3:
                raise self.unexpected("a word, a lemma and a POS tag")
            self.expect(")", ".")
            words.append(Word(number, position, *fields[:3]))
        raise InputError("a second derivation starts on this line; give each a line of its own")

    def labels(self) -> list[Category]:
        """The categories before a node's first child. A degree of composition is passed over."""
        categories: list[Category] = []
        while not categories or not _FUNCTOR.match(self.text, self.skip()):
            text = self.take(_CATEGORY, "a category")[0]
            if not categories or not text.isdecimal():
                categories.append(prolog_category(text))
            self.expect(",")
        return categories

    def boxer_leaf(self) -> BoxerNode:
        """It has Boxer's fields, or the PMB's list of attributes."""
        category = prolog_category(self.take(_CATEGORY, "a category")[0])
        self.expect(",")
        word = self.atom("a word")
        fields: list[str] = []
        attributes: dict[str, str] = {}
        while self.accept(","):
            if not self.accept("["):
                # depccg leaves the tag of a closing quote unescaped.
                fields.append("''" if fields and self.accept("'''',", stay=1) else self.atom("a lemma or a tag"))
                continue
            while not self.accept("]"):
                key, value = self.take(_ATTRIBUTE, "an attribute such as lemma:'word', or ']'").groups()
                attributes[key] = unquoted(value)
                self.accept(",")
        attributes.update(zip(("lemma", "pos"), fields, strict=False))
        return leaf(category, word, attributes.get("pos"), attributes.get("lemma"))

    def wordless_leaf(self, tree: Tree) -> BoxerNode:
        self.take(_NUMBER, "a sentence number")
        self.expect(",")
        position = int(self.take(_NUMBER, "a word's position")[0])
        self.expect(",")
        node = leaf(prolog_category(self.take(_ATOM, "a quoted category")[0]), "")
        tree.wordless.append((position, node))
        return node

    def lines_read(self) -> int:
        return self.text.rstrip().count("\n", 0, self.position)

    def skip(self) -> int:
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        return self.position

    def accept(self, literal: str, *, stay: int = 0) -> bool:
        """Move past the literal if it is next, but for its last `stay` characters."""
        found = self.text.startswith(literal, self.skip())
        self.position += (len(literal) - stay) * found
        return found

    def expect(self, *literals: str) -> None:
        for literal in literals:
            if not self.accept(literal):
                raise self.unexpected(f"'{literal}'")

    def atom(self, description: str) -> str:
        return unquoted(self.take(_ATOM, description)[0])

    def take(self, pattern: re.Pattern[str], description: str) -> re.Match[str]:
        if not (match := pattern.match(self.text, self.skip())):
            raise self.unexpected(description)
        self.position, self.taken = match.end(), self.taken + 1
        check_parts(self.taken)
        return match

    def unexpected(self, description: str) -> InputError:
        found = self.text[self.position : self.position + 40].partition("\n")[0]
        return InputError(f"expected {description} but " + (f"found '{found}'" if found else "the derivation stops"))


def _node(category: Category, children: list[BoxerNode], rule: str) -> BoxerNode:
    """depccg writes each of its rules for left punctuation as two nodes, `lx` over `lp`. They become one again."""
    below = children[0]
    if rule == "lx" and below.rule == "lp":
        mark = below.children[0].category.name
        sought = category.result if is_modifier(category) else None
        if category is below.category:
            return below
        if (mark == "," and sought is VP) or (mark in ("LRB", "LQU") and sought is below.category):
            return inner(category, below.children, "ltc")
    return inner(category, children, rule)
