"""Clauses that a treebank leaves side by side, with nothing to say how they are joined."""

from itertools import pairwise

from ..nodes import CLAUSES, Node, Role
from ..tables import Tables
from .traces import QUOTATIVE
from .verb_forms import first_verb

_STOPS = (";", ":", ".")


def join_run_ons(root: Node, tables: Tables) -> None:
    for node in root.walk():
        if node.label == "PRN":
            _note_quotative(node, tables)
        elif node.label in ("S", "SINV", "UCP", "FRAG"):
            _close_loose_clauses(node, tables)
            _take_quotation(node, tables)
            _lower_quotation(node, tables)
            _close_first_clause(node)
            _find_conjunctions(node)
        elif node.label == "VP":
            _find_then(node)
        elif node.label == "SBAR" and "ADV" in node.functions and [child.label for child in node.content] == ["SQ"]:
            node.content[0].label = "SINV"  # "had she called" is no question.


def _lacks_report(clause: Node, tables: Tables) -> bool:
    """Whether the verb is one of saying or thinking, and does not have what is said."""
    phrase = clause.child("VP")
    if not phrase or not clause.with_function("SBJ") or clause.category:
        return False
    while lower := phrase.child("VP"):
        phrase = lower
    verb = phrase.verb
    has_report = any(child.label in (*CLAUSES, "SBAR", "FRAG") and child.functions <= {"SEZ"} for child in phrase)
    if has_report or not verb:
        return False
    return len(phrase.content) == 1 or verb.text in tables.forms("reporting_verbs")


def _note_quotative(aside: Node, tables: Tables) -> None:
    """In "it is, I think, wrong" the verb's complement is the sentence around it, with or without a trace."""
    if len(content := aside.content) == 1 and content[0].label in CLAUSES and _lacks_report(content[0], tables):
        verb = first_verb(content[0])
        if verb and verb.form == "dcl":
            content[0].category = QUOTATIVE


def _close_loose_clauses(node: Node, tables: Tables) -> None:
    """A fragment may hold a clause without brackets, as in "nothing bad, I hope"."""
    content = node.content
    for subject, phrase in pairwise(content if node.label in ("FRAG", "UCP") else ()):
        if "SBJ" in subject.functions and phrase.label == "VP" and not subject.trace and not node.binds:
            clause = node.group(subject, phrase, "S")
            if subject is not content[0] and _lacks_report(clause, tables):
                node.group(clause, clause, "PRN")


def _take_quotation(clause: Node, tables: Tables) -> None:
    """A quotation before its verb is that verb's complement, though no trace says so."""
    content = clause.content
    if len(content) < 3 or any(child.role for child in clause) or not _lacks_report(clause, tables):
        return
    quotation, verb = content[0], first_verb(clause)
    is_reported = any(word.text in tables.forms("reporting_verbs") for word in clause.words() if word is verb)
    if is_reported and quotation.label in CLAUSES and quotation.functions <= {"TPC", "IMP", "SEZ"}:
        inner = first_verb(quotation)
        if inner and inner.form in ("dcl", "b"):
            quotation.role = Role.COMPLEMENT
    elif is_reported and quotation.label in ("INTJ", "FRAG") and clause.child("RQU"):
        quotation.role = Role.COMPLEMENT


def _lower_quotation(clause: Node, tables: Tables) -> None:
    """A quotation after its verb belongs in the verb phrase."""
    content = clause.content
    if len(content) < 3 or content[-2].label != "VP" or not _is_main(content[-1]) or clause.label == "SINV":
        return
    phrase = content[-2]
    between = clause.children[clause.children.index(phrase) + 1 :]
    is_reported = phrase.children[0].text in tables.forms("reporting_verbs") and _lacks_report(clause, tables)
    if is_reported and any(mark.label == "LQU" for mark in between) and not any(child.role for child in clause):
        phrase.children += between
        del clause.children[-len(between) :]


def _close_first_clause(node: Node) -> None:
    """Bracket the first half of "[subject verb; [clause]]"."""
    phrase = node.child("VP")
    if node.label != "S" or not phrase or node.binds or node.category or any(child.role for child in node):
        return
    stop = node.after(phrase)
    rest = [child for child in node.children[node.children.index(phrase) + 1 :] if not child.is_mark]
    if stop and stop.label in _STOPS and rest and _is_main(rest[0]):
        node.group(node.content[0], phrase, "S")


def _is_main(clause: Node) -> bool:
    if clause.label not in CLAUSES or clause.role or clause.category or not clause.functions <= {"IMP", "HLN"}:
        return False
    verb = first_verb(clause)
    return verb is None or verb.form in ("dcl", "b")


def _find_conjunctions(node: Node) -> None:
    """Bring a conjunction out of the second clause. "So" takes that clause and modifies the first."""
    for first, second in pairwise(node.content):
        if _is_main(first) and _is_main(second) and len(second.content) > 1 and not second.binds:
            word = second.children[0]
            if word.label == "CC" or word.text == "so":
                node.children.insert(node.children.index(second), second.children.pop(0))
    content = node.content
    for first, word, second in zip(content, content[1:], content[2:], strict=False):
        if word.text == "so" and word.label != "CC" and _is_main(first) and _is_main(second) and not node.child("VP"):
            (leaf,) = word.words()
            leaf.label, node.children[node.children.index(word)] = "IN", leaf
            node.group(leaf, second, "SBAR").functions.add("ADV")


def _find_then(node: Node) -> None:
    """In "sat down then left" the adverb is the conjunction."""
    for first, word, second in zip(node.children, node.children[1:], node.children[2:], strict=False):
        if first.label == second.label == "VP" and word.text == "then":
            word.label = "CC"
