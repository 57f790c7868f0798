"""Correct a derivation in which "at least" or "at most" does not modify the number after it."""

from ...modeling.ccg.category import Category
from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.matching import NP, VP, is_adjunct, matches
from .bracketing.numbers import SUPERLATIVE
from .categories.phrase_categories import N, modifier
from .categories.pieces import leaf_at, over
from .nodes import Unconvertible

_CAUSE = "a bound does not modify its number"


def with_bound_on_number(tree: Derivation, bound: range, words: list[str], pos: list[str | None]) -> Derivation:
    """`bound` holds the positions of its words. Raises `Unconvertible` where it is beyond correction."""
    is_superlative = words[bound.start] == "at"
    head = tree.leaves()[bound.start if is_superlative else bound.stop - 1]
    if next(head.category.atoms()) is N:
        return tree

    def rebuild(node: Derivation, children: list[Derivation]) -> Derivation:
        if len(children) == 2 and children[0].span == (bound.start, bound.stop) and is_adjunct(children[0].category):
            return _lowered(children[1], bound, pos)
        if len(children) == 2 and children[1].start == bound.start and _takes_at_as_preposition(node):
            verb = leaf_at(Category.functor(node.category, "/", NP), node.start)
            return over(node.category, verb, _lowered(_without_first_word(children[1].children[1]), bound, pos))
        return node.with_children(*children)

    if not is_superlative or (corrected := tree.fold(rebuild)) == tree:
        raise Unconvertible(_CAUSE)
    return corrected


def _takes_at_as_preposition(node: Derivation) -> bool:
    """As in "killed [at [least five people]]", where the noun phrase is really the object."""
    verb, phrase = node.children
    if verb.children or not matches(node.category, VP) or node.category.result.feature in ("pss", "adj"):
        return False
    return phrase.rule.name == ">0" and not phrase.children[0].children and phrase.children[1].category.plain is NP


def _without_first_word(node: Derivation) -> Derivation:
    if not node.children:
        raise Unconvertible(_CAUSE)
    first, *rest = node.children
    if rest and not first.children and is_adjunct(first.category):
        return rest[0]
    return node.with_children(_without_first_word(first), *rest)


def _lowered(node: Derivation, bound: range, pos: list[str | None]) -> Derivation:
    """The phrase with the bound as a modifier of the number that starts it."""
    if node.category in (N, modifier(N, "/")) and all(tag in ("CD", "$") for tag in pos[node.start : node.end]):
        category = modifier(node.category, "/")
        at = leaf_at(Category.functor(category, "/", SUPERLATIVE), bound.start)
        return over(node.category, over(category, at, leaf_at(SUPERLATIVE, bound.start + 1)), node)
    if not node.children:
        raise Unconvertible(_CAUSE)
    return node.with_children(_lowered(node.children[0], bound, pos), *node.children[1:])
