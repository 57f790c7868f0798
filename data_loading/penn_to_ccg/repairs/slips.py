"""Brackets that annotators and parsers often close too early or put in the wrong place."""

from itertools import pairwise

from ..nodes import ADVERBS, NOUNS, Node

DEPICTIVE = "DEPICTIVE"  # The function of the first phrase in "A poet at heart, she left".

_PRONOUNS = frozenset({"I", "me", "you", "he", "him", "she", "it", "we", "they", "them"})
_AUXILIARIES = frozenset({"do", "does", "did", "am", "is", "are", "was", "were", "be", "has", "have", "had"})


def lift_auxiliaries(root: Node) -> None:
    """An auxiliary in a verb phrase of its own, as in "[[did not] [go]]", could not govern the next verb's form."""
    for node in root.walk():
        content = node.content
        if len(content) > 1 and _is_bare_auxiliary(content[0]):
            is_inverted = node.label in ("SQ", "SINV") and content[1].label == "NP" and len(content) > 2
            if is_inverted or (node.label == content[1].label == "VP" and node.after(content[0]) is content[1]):
                node.lift(content[0])


def mend_slips(root: Node) -> None:
    for node in root.walk():
        for first, second in pairwise(list(node)):
            if first in node.children and not first.role and not second.role and not first.category:
                _join(node, first, second)
        for child in list(node):
            _relabel(node, child)
        if node.label == "S":
            _extend_subject(node)
        if node.label == "NP":
            _raise_determiner(node)


def _join(node: Node, first: Node, second: Node) -> None:
    labels = [child.label for child in first]
    lacks_object = labels == ["IN"] and (first.label, second.label) in (("PP", "NP"), ("SBAR", "S"))
    lacks_verb = first.label == "S" and second.label == "VP" and bool(labels) and "SBJ" in first.children[-1].functions
    if (lacks_object and not second.functions and not second.trace) or (lacks_verb and not first.child("VP")):
        node.children.remove(second)
        first.children.append(second)


def _is_bare_auxiliary(phrase: Node) -> bool:
    if phrase.label != "VP" or not phrase.children:
        return False
    verb, *rest = phrase.children
    return (verb.label == "MD" or verb.text in _AUXILIARIES) and all(word.label == "RB" for word in rest)


def _relabel(node: Node, child: Node) -> None:
    labels = [inner.label for inner in child]
    if child.label == "VP" and labels and all(label in (*ADVERBS, "ADVP") for label in labels):  # "or not"
        if node.label == "VP" and not any(inner.parallel for inner in child):
            child.label = "ADVP"
    elif child.label in ("SINV", "FRAG", "S") and labels == ["ADJP", "SBAR"] and child.content[1].functions <= {"SBJ"}:
        adjective, clause = child.children  # "make sure that ..."
        clause.functions.clear()
        child.label, child.children = "ADJP", [*adjective.children, clause] if adjective.children else child.children
    elif child.label == "ADJP" and labels[:1] == ["WRB"] and child.children[0].text != "how" and len(labels) == 2:
        child.label, child.children[0].label = "PP", "IN"  # "when appropriate"
    elif child.word and child.label == "PRP" and node.label == "VP" and child.text in _PRONOUNS:
        node.group(child, child, "NP")
    elif child.label == "NP" and len(labels) == 1 and child.children[0].word in _PRONOUNS:
        child.children[0].label = "PRP"
    elif child.label == "S" and "ADV" in child.functions and labels == ["NP"] and child.with_function("PRD"):
        child.label, child.children = "NP", [Node("NP", child.children[0].children)]
        child.functions.add(DEPICTIVE)


def _extend_subject(clause: Node) -> None:
    """In "the operator in a small town rang", no comma makes the phrase an adverbial, so it is the noun's."""
    for subject, phrase, predicate in zip(clause.children, clause.children[1:], clause.children[2:], strict=False):
        is_noun = subject.label == "NP" and "SBJ" in subject.functions and not subject.category and not subject.role
        if is_noun and (phrase.label, predicate.label) == ("PP", "VP") and not phrase.role and not subject.trace:
            is_idiom = [word.label for word in phrase.words()[1:]] in (["NN"], ["JJ"])  # "in fact", "in general"
            if not is_idiom and subject.words()[-1].label in NOUNS and not phrase.functions - {"LOC"}:
                clause.children.remove(phrase)
                subject.children = [Node("NP", subject.children), phrase]
            return


def _raise_determiner(phrase: Node) -> None:
    """Turn "[the cleft palate] phenotype" into "the [cleft palate] phenotype"."""
    noun = phrase.children[0] if phrase.children else None
    while (
        noun
        and noun.label == "N"
        and noun.children
        and not noun.child("CC", "POS", ",")
        and not phrase.child("CC", ",")
    ):
        first = noun.children[0]
        if first.label == "DT" and first.text in ("a", "an", "the") and len(noun.children) > 1:
            phrase.children.insert(0, noun.children.pop(0))
        noun = first if first.children else None
