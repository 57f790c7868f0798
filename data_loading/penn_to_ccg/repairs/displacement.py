"""Refuse a tree without traces in which a phrase may stand away from its place. Only a trace could show that."""

from collections.abc import Iterator
from itertools import pairwise

from ..nodes import CLAUSES, WH_PHRASES, Node, Unconvertible
from ..tables import Tables
from .gap_sites import UNCLEAR, is_stranded, possible_gaps
from .verb_forms import BE

_EXPLETIVE = 'the tree lacks traces, and "it" may be an expletive'
_COMPLEMENTISERS = ("that", "whether", "if", "for")
_IMPERSONAL = ("seem", "appear", "turn", "happen", "follow", "matter")
_NEVER_PASSIVE = frozenset({"been", "become", "come", "got", "gotten", "gone", "had", "happened"})
_NAMING = frozenset({"called", "considered", "named", "termed"})


def refuse_displacement(node: Node, tables: Tables) -> None:
    content = node.content
    if node.label != "FRAG" and any(map(is_stranded, node)):
        raise Unconvertible(UNCLEAR, "a preposition has no object")
    ends_in_object = len(content) > 3 and content[-1].label == "NP" and not content[-1].functions
    if ends_in_object and node.label in ("S", "VP") and node.child("CC") and content[-2].label == node.label:
        raise Unconvertible(UNCLEAR, "an object may be shared")
    if node.label in ("VP", "SQ"):
        _refuse_hidden_passive(node)
    if node.label == "VP":
        _refuse_extraposition(node, tables)
    if node.label in CLAUSES and (subject := node.with_function("SBJ")):
        _refuse_fronting(node, content[: content.index(subject)], tables)
        if subject.text == "it" and any(map(_may_explain_it, _spine(node))):
            raise Unconvertible(_EXPLETIVE)


def _spine(phrase: Node) -> Iterator[Node]:
    """The phrase, and the verb phrases below it that have its subject."""
    yield phrase
    for child in phrase:
        if child.label == "VP" or (child.label == "S" and not child.functions and not child.with_function("SBJ")):
            yield from _spine(child)


def _clauses(phrase: Node) -> list[Node]:
    """The children that are clauses but not adverbials."""
    clauses = [child for child in phrase if child.label in ("S", "SBAR") and not child.functions]
    return [child for child in clauses if child.content[0].label != "IN" or child.content[0].text in _COMPLEMENTISERS]


def _refuse_fronting(clause: Node, before: list[Node], tables: Tables) -> None:
    if not (phrase := clause.child("VP")):
        return
    if phrase in before and any(child.label in ("PP", "ADVP", "ADJP", "NP") for child in before):
        raise Unconvertible(UNCLEAR, "a phrase is inverted with the subject")
    fronted = [child for child in before if child.functions <= {"TPC", "PRD"}]
    gaps = possible_gaps(phrase, tables)
    lacks_predicate = bool(gaps) and gaps[0][0].function == "PRD"
    for child in fronted if gaps else ():
        if child.label == "NP" or (child.label in ("ADJP", "PP") and (lacks_predicate or "TPC" in child.functions)):
            raise Unconvertible(UNCLEAR, "a phrase may be topicalised")


def _refuse_hidden_passive(phrase: Node) -> None:
    """As in "it's made of wood" and the headline "Man arrested"."""
    verb, lower = phrase.verb, phrase.child("VP")
    if verb and verb.text == "'s" and lower:
        phrase, verb = lower, lower.verb
    elif not verb or verb.form != "dcl":
        return
    is_doubtful = verb and verb.label == "VBN" and verb.text not in _NEVER_PASSIVE
    if verb and is_doubtful and (verb.text in _NAMING or not phrase.child("NP", "SBAR")):
        raise Unconvertible(UNCLEAR, "a participle may be passive")


def _refuse_extraposition(phrase: Node, tables: Tables) -> None:
    """As in "said something today that I missed" and "find it odd that ..."."""
    verb, noun = phrase.verb, phrase.child("NP")
    for before, child in pairwise(phrase.content if verb else ()):
        is_relative = child.label == "SBAR" and before.label == "PP" and child.child(*WH_PHRASES)
        is_reduced = child.label == "VP" and before.label == "NP" and before.functions <= {"PRD"}
        if not child.functions and (is_relative or is_reduced):
            raise Unconvertible(UNCLEAR, "a clause may have moved")
    if not verb or not noun or not noun.functions <= {"PRD"}:
        return
    takes_both = verb.text in tables.forms("object_control_verbs") | tables.forms("reporting_verbs")
    for clause in _clauses(phrase):
        position = phrase.children.index(clause)
        is_adjacent = all(child.is_mark or child is noun for child in phrase.children[1:position])
        if position > phrase.children.index(noun) and clause.child("VP", "S") and not (takes_both and is_adjacent):
            raise Unconvertible(_EXPLETIVE) if noun.text == "it" else Unconvertible(UNCLEAR, "a clause may have moved")


def _may_explain_it(phrase: Node) -> bool:
    """As in "it is odd that ...", "it was Kim who ...", "it is said that ..." and "it costs little to ..."."""
    verb, predicates = phrase.verb, [child for child in phrase if child.label in ("ADJP", "NP", "PP")]
    predicates = [child for child in predicates if "SBJ" not in child.functions]
    clauses = _clauses(phrase)
    is_copular = not verb or verb.text in BE or phrase.child("ADJP")
    if predicates and (clauses or (is_copular and any(map(_clauses, predicates)))):
        return True
    is_impersonal = verb is not None and (verb.form == "pss" or verb.text.startswith(_IMPERSONAL))
    return is_impersonal and any(clause.label == "SBAR" for clause in clauses)
