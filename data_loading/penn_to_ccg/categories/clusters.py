"""The remnants of a conjunct without a verb are raised, and compose into one function that waits for that verb."""

from collections.abc import Callable

from ....modeling.ccg.category import Category
from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.matching import VP, S
from ....modeling.ccg.rules import GAP
from ..nodes import Node, Role, Unconvertible
from .phrase_categories import modifier
from .pieces import Piece, over, raised


def cluster(node: Node, build: Callable[[Node, Category | None], Piece]) -> Derivation:
    """With a subject among the remnants, the result is a gapped clause."""

    def whole(member: Node, category: Category | None = None) -> Derivation:
        if member.trace or (piece := build(member, category)).gap:
            raise Unconvertible("gapping", "a remnant has a gap")
        return piece.tree

    result, sought = VP, VP
    tree: Derivation | None = None
    for member in reversed(node.children):
        if member.is_mark:
            assert tree
            tree = over(tree.category, whole(member, Category.atom(member.label)), tree)
            continue
        if "SBJ" in member.functions:
            part, result = raised(whole(member), S, "/"), S
        elif member.role is Role.COMPLEMENT:
            part = raised(whole(member), sought, "\\")
            sought = part.category.argument
        else:  # An adjunct that stands before the subject or a complement looks to its right.
            part = whole(member, modifier(result, "\\" if sought is VP and result is VP else "/"))
        tree = over(Category.functor(result, "\\", sought), part, tree) if tree else part
    assert tree
    return (result is S and Derivation.derive(GAP, tree)) or tree
