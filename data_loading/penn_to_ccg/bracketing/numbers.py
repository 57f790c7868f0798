"""Money, dates, ranges and compared quantities."""

from itertools import pairwise

from ....modeling.ccg.category import Category
from ..nodes import Node, Role
from ..tables import Tables

NUMBER = Category.parse("N[num]")
SUPERLATIVE = Category.parse(r"S[asup]\NP")
ADJECTIVE = Category.parse(r"S[adj]\NP")
CURRENCIES = frozenset({"$", "us$", "c$", "£", "€", "¥", "#"})
SUPERLATIVES = frozenset({"least", "most", "best", "worst"})
_COMPARED = frozenset({"JJR", "RBR", "JJ", "RB"})


def bracket_numbers(node: Node, tables: Tables) -> None:
    if node.is_settled:
        return
    for first, second in pairwise(list(node)):
        if first not in node.children or second not in node.children:
            continue
        if first.text == "at" and second.text in SUPERLATIVES:
            _pair(node, first, second, "ADVP", SUPERLATIVE)
        elif node.label not in ("N", "QP", "ADJP"):
            continue
        elif (first.text in CURRENCIES or first.text in tables.months) and is_number(second):
            _pair(node, first, _whole_number(node, second) if first.text in CURRENCIES else second, "QP", NUMBER)
        elif node.label == "QP" and second.text in ("than", "as") and first.label in _COMPARED and node.after(second):
            _compare(node, first, second)
        elif node.label == "QP" and (first.text, second.text) == ("up", "to"):
            second.role = Role.HEAD
            node.group(first, second, "ADVP")
    if node.label in ("QP", "N"):
        _bracket_range(node)


def is_number(node: Node) -> bool:
    return node.label in ("CD", "QP") or node.word.isdigit()


def _whole_number(node: Node, first: Node) -> Node:
    """One phrase of the number that starts here, as in "5 million"."""
    last = first
    while (following := node.after(last)) and is_number(following):
        last = following
    return first if last is first else node.group(first, last, "QP")


def _pair(node: Node, head: Node, complement: Node, label: str, category: Category) -> None:
    head.role, complement.role, complement.category = Role.HEAD, Role.COMPLEMENT, category
    if len(node.children) > 2:
        node.group(head, complement, label).functions.add("DATE" if head.word.isalpha() else "SUM")


def _compare(node: Node, compared: Node, word: Node) -> None:
    """In "more than 5" and "as many as 5", the last word before the number takes the others."""
    if compared is not node.children[0]:
        compared = node.group(node.children[0], compared, "ADJP")
    word.role, compared.role, compared.category = Role.HEAD, Role.COMPLEMENT, ADJECTIVE
    node.group(compared, word, "ADVP")


def _bracket_range(node: Node) -> None:
    """In "5 to 10", "to" takes one number and modifies the other."""
    for low, word, high in zip(node.children, node.children[1:], node.children[2:], strict=False):
        if word.text in ("to", "±", "×", "x", "+/-", "in", "of") and is_number(low) and is_number(high):
            high = _whole_number(node, high)
            word.role, high.role = Role.HEAD, Role.COMPLEMENT
            limit = node.group(word, high, "PRN", Role.ADJUNCT)
            if node.label == "N" and limit is not node.children[-1]:
                node.group(low, limit, "QP")
            return
