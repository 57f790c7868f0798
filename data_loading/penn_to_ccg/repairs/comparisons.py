"""Put a bound with its number, and a "than" phrase with its comparative, wherever the treebank has hung them."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from ..nodes import CLAUSES, Node
from .tokens import prune

_BOUND = re.compile(
    r"(?<!\S)(at (least|most)|up to|as (many|much|few|little) as"
    r"|((no|not|just|slightly|far|much|a little|a bit) )?(more|less|fewer|greater) than) "
)
_STARTS_NUMBER = ("CD", "$")
_NOMINAL = ("NP", "N", "QP")


def bounds(words: Sequence[str], tags: Sequence[str | None]) -> Iterator[range]:
    """The positions of each phrase such as "at least" or "no more than" that a number follows."""
    lowered = [word.lower() for word in words]
    starts = list(accumulate((len(word) + 1 for word in lowered), initial=0))
    for match in _BOUND.finditer(" ".join(lowered)):
        start, end = starts.index(match.start()), starts.index(match.end())
        if tags[end] in _STARTS_NUMBER:
            yield range(start, end)


def attach_comparisons(root: Node) -> None:
    words = root.words()
    for span in bounds([word.word for word in words], [word.label for word in words]):
        _attach_bound(root, words[span.start : span.stop], words[span.stop])
    if any(word.text in ("than", "as") for word in words):
        for node in root.walk():
            _attach_standards(node)


def _attach_bound(root: Node, bound: list[Node], number: Node) -> None:
    """Make one `QP` of them."""
    line = root.path_to(number)
    top = next(node for node in reversed(line) if bound[0] in node.words())
    below = line[line.index(top) + 1 : -1]
    if (top.label == "QP" and not below) or line[-2].label not in _NOMINAL or not _is_bound(bound, top, below, line):
        return
    for word in bound:
        root.path_to(word)[-2].children.remove(word)
    holder = line[-2]
    if holder.label != "QP":
        last = number
        while (following := holder.after(last)) and following.label == "CD":
            last = following
        holder = holder.group(number, last, "QP")
    position = holder.children.index(number)
    holder.children[position:position] = bound
    prune(root)
    for parent, phrase in reversed(list(pairwise(line[:-1]))):
        if phrase.label == "PP" and (phrase is top or phrase in below):
            parent.lift(phrase)


def _is_bound(bound: list[Node], top: Node, below: list[Node], line: list[Node]) -> bool:
    """Rather than the end of an earlier phrase, as in "grew more than 5 others did" and "walked up to two men"."""
    if any(node.label in (*CLAUSES, "SBAR", "VP") or node.role for node in below):
        return False
    if bound[0].text == "at":
        first = top.path_to(bound[0])[1]
        return first.words()[0] is bound[0] and all(node.label in _NOMINAL or node is first for node in below)
    is_object = top.label == line[line.index(top) - 1].label == "PP" and top is not line[line.index(top) - 1].content[0]
    return (top.label in _NOMINAL or is_object) and (not below or top.words()[0] is bound[0])


def _attach_standards(node: Node) -> None:
    """Lower each "than" or "as" phrase into the sister before it, if that has the comparative."""
    for before, standard in pairwise(list(node)):
        if standard.label not in ("PP", "SBAR") or before not in node.children or "PRD" in standard.functions:
            continue
        introducer = next((word.text for word in standard.words()), "")
        if introducer not in ("than", "as") or before.role:
            continue
        earlier = [word for child in node.children[: node.children.index(before)] for word in child.words()]
        if _comparative(earlier, introducer):
            continue
        if (before.label == node.label and not earlier) or not (word := _comparative(before.words(), introducer)):
            continue
        last = before.words()[-1]
        hosts = [phrase for phrase in before.path_to(word)[:-1] if phrase in before.path_to(last)]
        if hosts and (host := hosts[-1]).label in ("NP", "ADJP", "ADVP") and not any(child.role for child in host):
            node.children.remove(standard)
            host.children = [Node(host.label, host.children), standard]


def _comparative(words: list[Node], introducer: str) -> Node | None:
    """The last one, unless it has its "than" or "as" already."""
    for word in reversed(words):
        if word.text == introducer and word.label == "IN":
            return None
        if word.label in ("JJR", "RBR") if introducer == "than" else word.text == "as":
            return word
    return None
