"""Join derivations that may have a gap.

A gap is an argument that has been extracted. It stays as the outermost `/G` of every category above it, by raising
and composition, until it reaches the word that fills it.
"""

from typing import NamedTuple

from ....modeling.ccg.category import Category
from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.matching import S
from ....modeling.ccg.rules import recognise
from ..nodes import Unconvertible
from .phrase_categories import featureless


class Piece(NamedTuple):
    tree: Derivation
    gap: str = ""  # The index of the trace.

    @property
    def category(self) -> Category:
        """As if the gap were filled."""
        return self.tree.category.result if self.gap else self.tree.category


def leaf_at(category: Category, position: int) -> Derivation:
    return Derivation(category, position, position + 1)


def over(category: Category, *children: Derivation) -> Derivation:
    return Derivation.over(category.plain, recognise(category, *[child.category for child in children]), *children)


def join(category: Category, left: Piece, right: Piece) -> Piece:
    """For a functor and its argument, or a phrase and a mark. `category` is the result as if there were no gap."""
    if left.gap and right.gap:
        raise Unconvertible("two gaps in one phrase")
    gapped = left if left.gap else right
    if gapped.gap:
        category = Category.functor(category, "/", gapped.tree.category.argument)
    return Piece(over(category, left.tree, right.tree), gapped.gap)


def apply(functor: Piece, argument: Piece, category: Category) -> Piece:
    """Give a functor its argument. If the functor has the gap, the argument is raised so as to compose with it."""
    argument_is_left = argument.tree.start < functor.tree.start
    if argument.gap and argument_is_left:
        raise Unconvertible("a gap inside a subject or other left argument")
    if functor.gap:
        argument = Piece(raised(argument.tree, featureless(category), "/" if argument_is_left else "\\"), argument.gap)
    return join(category, argument, functor) if argument_is_left else join(category, functor, argument)


def raised(tree: Derivation, target: Category, slash: str) -> Derivation:
    sought = Category.functor(target, "\\" if slash == "/" else "/", tree.category.plain)
    return over(Category.functor(target, slash, sought), tree)


def topicalised(tree: Derivation) -> Derivation:
    return over(Category.functor(S, "/", Category.functor(S, "/", tree.category.plain)), tree)
