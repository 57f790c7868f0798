r"""Gapping: in "Ann reads novels and Sue poems", the second clause has no verb.

Its *remnants* are raised and composed into a cluster that seeks one, here `S\((S\NP)/NP)` (Steedman, 1990). The rule
`gap` makes that a clause, which coordinates like any other. It means what the clause before it does, with each remnant
in the place of its *correlate*: "Sue" for "Ann", and "poems" for "novels". So whatever lies between the correlates is
shared, be it a verb or "has often tried to read".
"""

from collections.abc import Iterator

from .derivation import Derivation
from .matching import NP, VP, S, is_adjunct, is_verbal, matches, seeks
from .rules import BACKWARD, CONJ, COORD, FORWARD, GAP, PUNCT_LEFT, PUNCT_RIGHT, Rule, nearest_combinator


def with_gaps_filled(tree: Derivation) -> Derivation:
    """The tree with each gapped clause spelt out, if there is a clause before it to copy.

    Copied words keep their positions, so the result serves to compose meanings but its spans are not the sentence's.
    """
    if not any(node.rule is GAP for node in tree.nodes()):
        return tree
    originals: list[Derivation] = []  # Those whose parents are still to come.
    filled: list[Derivation] = []
    for node in tree.nodes():
        first = len(filled) - len(node.children)
        result = node.with_children(*filled[first:])
        if node.rule is GAP and (antecedent := next(filter(None, map(_clause, reversed(originals[:first]))), None)):
            result = _spelt_out(antecedent, list(_remnants(result.children[0]))) or result
        originals[first:], filled[first:] = [node], [result]
    return filled[0]


def _clause(node: Derivation) -> Derivation | None:
    """The subject and verb phrase at the heart of a sentence, or of its last conjunct that has them."""
    pending = [node]
    while pending:
        node = pending.pop()
        if len(node.children) != 2 or not matches(node.category.conjoined if node.rule is CONJ else node.category, S):
            continue
        if node.rule is BACKWARD[0] and matches(node.children[1].category, VP):
            return node
        pending += node.children if node.rule is COORD else [node.children[node.head]]
    return None


def _remnants(cluster: Derivation) -> Iterator[Derivation]:
    """From right to left. Arguments are still raised."""
    pending = [cluster]
    while pending:
        node = pending.pop()
        if node.rule is PUNCT_LEFT or node.rule is PUNCT_RIGHT:
            pending.append(node.children[node.rule is PUNCT_LEFT])
        elif node.rule.degree:
            pending += node.children
        else:
            yield node


def _verb_chain(phrase: Derivation) -> Iterator[tuple[Derivation, bool]]:
    """From the top right: each phrase that a verb or auxiliary heads (False), and each phrase after one (True)."""
    pending = [(phrase, False)]
    while pending:
        node, is_dependent = step = pending.pop()
        yield step
        if len(node.children) != 2 or (is_dependent and not matches(node.category, VP)):
            continue
        left, right = node.children
        rule = nearest_combinator(node.rule)
        if rule is PUNCT_LEFT or (rule.direction == "/" and is_adjunct(left.category)):
            pending.append((right, False))
        elif rule is PUNCT_RIGHT:
            pending.append((left, False))
        elif rule is FORWARD[0] or (rule.direction == "\\" and is_adjunct(right.category)):
            pending += [(left, False), (right, True)]


def _spelt_out(antecedent: Derivation, remnants: list[Derivation]) -> Derivation | None:
    subject, predicate = antecedent.children
    chain = list(_verb_chain(predicate))
    free = [node for node, is_dependent in chain if is_dependent]
    replaced: dict[int, Derivation] = {}  # By the correlate's id.
    added: list[Derivation] = []  # Adjuncts that have no correlate.
    for remnant in remnants:
        phrase = remnant if is_adjunct(remnant.category) or len(remnant.children) != 1 else remnant.children[0]
        correlate = next((node for node in free if matches(node.category, phrase.category)), None)
        if remnant.rule.name == "<T":  # Predicates may be unlike: "Ann is a doctor and Sue rich".
            correlate = correlate or next((node for node in free if not is_verbal(node.category)), None)
            correlate = correlate or next(reversed(free), None)
        if remnant.rule.name == ">T" and matches(phrase.category, NP):
            replaced[id(subject)] = phrase
        elif correlate:
            replaced[id(correlate)] = _in_place_of(correlate, phrase)
            free = [node for node in free if node.end <= correlate.start]
            chain = [step for step in chain if not correlate.start <= step[0].start < correlate.end]
        elif is_adjunct(phrase.category):
            added.insert(0, phrase)
        else:
            return None
    verb_phrases = [node for node, _ in chain if matches(node.category, VP) and is_verbal(node.category)]
    lowest = verb_phrases[-1] if verb_phrases else predicate

    def copy(node: Derivation, children: list[Derivation]) -> Derivation:
        result = replaced.get(id(node)) or node.with_children(*children)
        for adjunct in added if node is lowest or node is antecedent else ():
            result = _modified(result, adjunct) or result
        return result

    fitting = (matches(adjunct.category.argument, S) or matches(adjunct.category.argument, VP) for adjunct in added)
    return antecedent.fold(copy) if id(subject) in replaced and all(fitting) else None


def _in_place_of(correlate: Derivation, phrase: Derivation) -> Derivation:
    old, new = phrase.category.plain, correlate.category.plain
    return phrase if matches(old, new) else Derivation.over(new, Rule("tc", (old, new)), phrase)


def _modified(phrase: Derivation, adjunct: Derivation) -> Derivation | None:
    if seeks(adjunct.category, "/"):
        return Derivation.derive(FORWARD[0], adjunct, phrase)
    return Derivation.derive(BACKWARD[0], phrase, adjunct)
