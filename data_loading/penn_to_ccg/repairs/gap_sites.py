"""The places in a clause without traces where a phrase could be missing."""

from typing import NamedTuple

from ..nodes import CLAUSES, WH_PHRASES, Node
from ..tables import Tables
from .verb_forms import BE, first_verb

UNCLEAR = "the tree lacks a trace, and does not show where the gap is"


class Site(NamedTuple):
    """A trace could be child number `position` of `phrase`."""

    phrase: Node
    position: int
    function: str = ""
    is_certain: bool = False  # Something is missing here, whether or not the verb is transitive.


Gap = list[Site]  # One site in each conjunct.


def possible_gaps(phrase: Node, tables: Tables) -> list[Gap]:
    """The certain ones, if there are any."""
    gaps = _in_clause(phrase, tables) if phrase.label in CLAUSES else _in_verb_phrase(phrase, tables)
    return [gap for gap in gaps if all(site.is_certain for site in gap)] or gaps


def is_stranded(node: Node) -> bool:
    return node.label == "PP" and [child.label for child in node.content] in (["IN"], ["TO"])


def _in_clause(clause: Node, tables: Tables) -> list[Gap]:
    verb, phrase = first_verb(clause), clause.child("VP")
    if not phrase and (conjuncts := [child for child in clause if child.label in CLAUSES and not child.functions]):
        return _across(conjuncts, tables)
    if verb and verb.form == "dcl" and not clause.with_function("SBJ"):
        return [[Site(clause, clause.children.index(verb if verb in clause.children else phrase or verb), "SBJ", True)]]
    return _in_verb_phrase(clause, tables)


def _across(conjuncts: list[Node], tables: Tables) -> list[Gap]:
    each = [possible_gaps(conjunct, tables) for conjunct in conjuncts]
    if len(each) == 1:
        return each[0]
    return [[site for (gap,) in each for site in gap]] if all(len(gaps) == 1 for gaps in each) else []


def _in_verb_phrase(phrase: Node, tables: Tables) -> list[Gap]:
    gaps = [[Site(inner, len(inner.children), "", True)] for child in phrase for inner in _stranded_in(child)]
    if lower := [child for child in phrase if child.label == "VP"]:
        return gaps + _across(lower, tables)
    clauses = [child for child in phrase if child.label in ("S", "SBAR") and child.functions <= {"CLR"}]
    clauses += [inner for child in phrase if child.label == "ADJP" for inner in child if inner.label == "S"]
    for clause in clauses:
        if not clause.child(*WH_PHRASES) and (inner := clause if clause.label == "S" else clause.child("S")):
            gaps += _in_clause(inner, tables)
    verb = next((child for child in reversed(phrase.children) if child.form), None)
    objects = [child for child in phrase if child.label in ("NP", "ADJP", "UCP") and child.functions <= {"PRD", "CLR"}]
    if not verb or objects or verb.form in ("pss", "to") or verb.label == "MD" or phrase.with_function("PRD"):
        return gaps
    takes_both = verb.text in tables.forms("object_control_verbs") and all(map(_is_infinitive, clauses))
    if clauses and not takes_both:
        return gaps
    subject = phrase.with_function("SBJ")
    position = max(phrase.children.index(verb), phrase.children.index(subject) if subject else 0) + 1
    return [*gaps, [Site(phrase, position, "PRD" if verb.text in BE else "", verb.text in BE and not gaps)]]


def _is_infinitive(clause: Node) -> bool:
    return clause.label == "S" and clause.words()[0].form == "to"


def _stranded_in(node: Node) -> list[Node]:
    if is_stranded(node):
        return [node]
    is_open = node.label in ("PP", "NP", "ADJP", "ADVP") and "SBJ" not in node.functions
    return [inner for child in node for inner in _stranded_in(child)] if is_open else []
