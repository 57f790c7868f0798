r"""Punctuation, and the asides that it sets off.

An opening bracket, a dash or a colon heads the aside that follows it, as `(NP\NP)/NP` does in "a fort (presidio)".
"""

from itertools import pairwise

from ..nodes import CLAUSES, Node, Role
from ..repairs.slips import DEPICTIVE
from ..repairs.traces import QUOTATIVE
from ..repairs.verb_forms import first_verb

_NOMINAL = ("NP", "N", "ADJP", "QP", "FRAG", "UCP")
_ADVERBIAL = ("PP", "ADVP", "RB", "SBAR", "INTJ", "RRC")
_DASHES = ("--", "-", "—", "–", "---")


def bracket_asides(node: Node) -> None:
    position = 1
    while position < len(node.children) - 1:
        mark, rest = node.children[position], node.children[position + 1 :]
        follows_words = any(not child.is_mark for child in node.children[:position])
        if follows_words and (content := _set_off(node, mark, rest)):
            _open(node, mark, content)
        position += 1
    for aside in node:
        if aside.label == "PRN" and not any(child.role for child in aside):
            aside.label = "FRAG"
            aside.role = aside.role or (Role.ADJUNCT if len(node.content) > 1 else None)


def _set_off(node: Node, mark: Node, rest: list[Node]) -> list[Node]:
    """The sisters that a mark opens an aside of."""
    if mark.label != "LRB" and mark.word not in (*_DASHES, ":"):
        return []
    first = next((child for child in rest if not child.is_mark), None)
    if not first or first.label in ("CC", "CONJP"):
        return []
    if first.label == "PRN":
        opened_later = any(child.label == "LRB" for child in rest[: rest.index(first)])
        return [] if opened_later else rest[: rest.index(first) + 1]
    if first.role:
        return []
    if node.label not in _NOMINAL:
        closing = node.after(first)
        is_loose = first.label in CLAUSES and node.label in (*CLAUSES, "VP") and closing and closing.label == "RRB"
        return [first] if mark.label == "LRB" and first is rest[0] and ("ADV" in first.functions or is_loose) else []
    content, depth = [], 0
    for child in rest:
        depth += (child.label == "LRB") - (child.label == "RRB")
        if depth < 0 or (not depth and mark.word in _DASHES and child.word == mark.word):
            break
        content.append(child)
    while content and content[-1].is_mark:
        content.pop()
    inside = [word.label for child in content for word in child.words()]
    return content if inside.count("RRB") <= inside.count("LRB") else []  # The bracket closes within a sister.


def _open(node: Node, mark: Node, content: list[Node]) -> None:
    words = [child for child in content if not child.is_mark]
    inner = words[0] if len(words) == 1 and words[0].label == "PRN" else node.group(words[0], words[-1], "FRAG")
    inner.label = "FRAG"
    core = inner.content[-1]
    is_adverbial = core.category is QUOTATIVE or all(child.label in _ADVERBIAL for child in inner.content)
    aside = node.group(mark, inner, "PRN", Role.ADJUNCT)
    inner.role = Role.HEAD if is_adverbial else Role.COMPLEMENT
    mark.role = Role.HEAD if not is_adverbial else Role.ADJUNCT if mark.label == "LRB" else Role.MARK
    if mark.role is not Role.MARK:
        mark.label = "OPENER"
    for child in aside.children[1:-1]:
        child.role = Role.MARK


def bracket_appositives(node: Node) -> None:
    """Beside a comma, a finite clause or a long noun phrase keeps its category, and the comma makes it an adjunct."""
    head = node.with_role(Role.HEAD)
    if not head or node.label not in (*CLAUSES, "VP"):
        return
    first = node.children[0]
    if DEPICTIVE in first.functions and first.role is Role.ADJUNCT:
        comma = node.children[1]
        if comma.label == "," and node.label == "S":
            first.role = Role.HEAD
            node.group(first, comma, "APPOSITIVE", Role.ADJUNCT)
    for comma, phrase in pairwise(node.children[node.children.index(head) :]):
        if comma.label == "," and phrase.role is Role.ADJUNCT and _keeps_category(phrase):
            comma.role, phrase.role = Role.MARK, Role.HEAD
            node.group(comma, phrase, "APPOSITIVE", Role.ADJUNCT)


def _keeps_category(phrase: Node) -> bool:
    while phrase.label == "FRAG" and len(phrase.children) == 1:
        phrase = phrase.children[0]
    if phrase.label == "NP":
        return bool(phrase.child("NP")) and not phrase.functions & {"TMP", "VOC", "EXT"}
    verb = first_verb(phrase) if phrase.label == "S" and phrase.with_function("SBJ") else None
    return not phrase.category and verb is not None and verb.form == "dcl"
