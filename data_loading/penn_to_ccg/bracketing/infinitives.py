"""Hang an infinitive from the word whose category can fill its gap."""

from itertools import pairwise

from ..nodes import Node, Role


def bracket_infinitives(node: Node) -> None:
    if node.label == "ADJP":
        _join_for_phrase(node)
        _join_enough(node)
    elif node.label == "VP":
        for before, clause in pairwise(node.content):  # In "bought a book to read", the book is what is read.
            if before.label == "NP" and before.children and not before.functions - {"PRD"} and _lacks_object(clause):
                clause.functions = {"REL"}
                node.group(before, clause, "NP").functions = set(before.functions)


def _lacks_object(clause: Node) -> bool:
    is_relative = clause.label == "SBAR" and bool(clause.binds) and "REL" in clause.functions and not clause.role
    return is_relative and clause.words()[0].text in ("to", "for")


def _join_for_phrase(node: Node) -> None:
    """In "easy for us to find", "us" is the subject of "find", though treebanks often make "for us" a phrase."""
    for before, clause in pairwise(node.content):
        is_for_phrase = before.label == "PP" and [child.text for child in before][:-1] == ["for"]
        if is_for_phrase and _lacks_object(clause) and clause.words()[0].text == "to" and len(clause.children) == 1:
            before.children[1].role = clause.children[0].role = Role.COMPLEMENT
            clause.children[:0] = before.children
            node.children.remove(before)


def _join_enough(node: Node) -> None:
    """In "ripe enough to pick", "enough" takes the infinitive."""
    content = node.content
    if len(content) < 2 or content[-1].label not in ("S", "SBAR") or content[-1].role:
        return
    before, clause = content[-2:]
    if before.label == "ADJP" and before.children and before.children[-1].text == "enough" and not before.child("CC"):
        node.lift(before)
        before = before.children[-1]
    if before.text == "enough" and before is not node.content[0] and clause.words()[0].text in ("to", "for"):
        node.group(before, clause, "ADVP", Role.ADJUNCT)
        before.role, clause.role = Role.HEAD, Role.COMPLEMENT
