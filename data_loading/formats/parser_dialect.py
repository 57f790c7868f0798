r"""Derivations from depccg and EasyCCG, in CCGbank's notation.

These parsers label a conjunction with its right conjunct `X\X`, not `X[conj]`, and write the feature variable `S[X]`.
Read as they stand, their coordinations would lose dependencies.
"""

from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.ccg.rules import CONJ, combine


def in_ccgbank_notation(tree: Derivation) -> Derivation:
    def rebuild(node: Derivation, children: list[Derivation]) -> Derivation:
        if not children:
            return node
        category = Category.parse(node.category.text.replace("[X]", ""))
        if len(children) == 2 and category.slash == "\\" and category.result.plain is category.argument.plain:
            left, right = (child.category for child in children)
            if right.plain is category.result.plain:
                category = combine(CONJ, left, right) or category
            elif right.is_conjunct and right.conjoined is category.result.plain:  # As in ", and X".
                category = right
        return Derivation(category, node.start, node.end, tuple(children), node.head)

    return tree.fold(rebuild)
