r"""AUTO derivations from depccg and EasyCCG, in CCGbank's notation.

These parsers label a conjunction with its right conjunct `X\X`, not `X[conj]`, and write the feature variable `S[X]`.
Read as they stand, their coordinations would lose dependencies.
"""

from dataclasses import replace

from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.matching import is_modifier, is_punctuation
from ....modeling.ccg.rules import CONJ, combine
from ...sentences import Sentence
from .parser_trees import category_of


def in_ccgbank_notation(sentence: Sentence) -> Sentence:
    assert sentence.tree
    tree = sentence.tree.fold(_rebuilt)
    tags = [leaf.category.text for leaf in tree.leaves()]
    return replace(sentence, analyses=[replace(sentence.analyses[0], tags=tags, tree=tree)])


def _rebuilt(node: Derivation, children: list[Derivation]) -> Derivation:
    category = category_of(node.category.text)
    if not children and category is node.category:
        return node
    if len(children) == 2 and category.slash == "\\" and is_modifier(category):
        left, right = (child.category for child in children)
        conjunct = left if is_punctuation(right) else right  # As in "and X ," and in ", and X".
        if right.plain is category.result.plain:
            category = combine(CONJ, left, right) or category
        elif conjunct.is_conjunct and conjunct.conjoined.plain is category.result.plain:
            category = conjunct
    return Derivation(category, node.start, node.end, tuple(children), node.head)
