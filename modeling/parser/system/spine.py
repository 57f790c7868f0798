r"""Tree rotation: the trees on the parser's stack, kept right-branching (Stanojević and Steedman 2019).

To connect each word as it arrives, the parser builds left-branching trees by type raising (>T) and composition (>B).
Those lack the constituents that a right adjunct modifies: "We bake" + "bread" has no verb phrase for "often". So each
reduction is rotated at once into the right-branching tree with the same meaning, where every such constituent lies on
the right spine:

              S                             S
            /   \                         /   \
         S/NP    NP                S/(S\NP)    S\NP
        /    \   bread      ->        We      /    \
    S/(S\NP)  (S\NP)/NP               (S\NP)/NP     NP
       We       bake                     bake      bread

With >n for forward composition of degree n, and >0 for application, the rewrite is

    >x(>y(a, b), c)  ->  >(x + y - 1)(a, >x(b, c))      if y >= 1 and x + y - 1 <= 2

and it recurs on the new right child. `reduce_binary` does this. Revealing then needs only the spine: `sites` lists the
nodes that an adjunct can modify, and `adjoin` attaches it to one of them.

Representation: every action changes only a tree's right spine, so a tree is stored as that spine: a tuple of nodes
from the root down to the last word, each holding its left child. A node does not store where it ends, so the nodes
above a change are shared, not copied. Two bounds keep an action's cost independent of the sentence's length: rotation
goes `HIGH` nodes down, and the middle of a very long spine is folded into one node, where nothing can adjoin.
"""

from dataclasses import dataclass

from ...ccg.category import Category
from ...ccg.derivation import Derivation
from ...ccg.normal_form import rotated_rule
from ...ccg.rules import CONJ, LEXICAL, PUNCT_LEFT, PUNCT_RIGHT, Rule, adjunction, combine

HIGH, LOW = 24, 40  # How many nodes stay in reach at the top and at the bottom of a spine.
MAX_SPINE = HIGH + 1 + LOW

FOLDED = Rule("folded")


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A constituent that ends where its tree does. Hypotheses share nodes, so none is ever changed."""

    category: Category  # Without `[nb]`.
    rule: Rule
    start: int
    first_tag: Category  # The supertag of the word at `start`.
    left: "Spine" = ()  # A binary node's left child, or the nodes that a folded one stands for.


Spine = tuple[Node, ...]


def leaf(tag: Category, position: int) -> Spine:
    return (Node(tag.plain, LEXICAL, position, tag),)


def reduce_unary(rule: Rule, tree: Spine) -> Spine | None:
    """The rule's node over the tree, below any opening punctuation. None if the rule does not apply."""
    category = combine(rule, tree[0].category)
    if category is None:
        return None
    opening: Spine = ()
    while (top := tree[0]).rule is PUNCT_LEFT:
        opening += (Node(category, PUNCT_LEFT, top.start, top.first_tag, top.left),)
        tree = tree[1:]
    return _bounded((*opening, Node(category, rule, top.start, top.first_tag), *tree))


def reduce_binary(rule: Rule, left: Spine, right: Spine) -> Spine | None:
    """The rule's node over two trees, rotated. None if the rule does not apply."""
    top = left[0]
    category = combine(rule, top.category, right[0].category)
    if category is None:
        return None
    if rule is PUNCT_RIGHT:
        return _attach(rule, left, len(left) - 1, right)
    if top.rule.degree or top.rule is PUNCT_LEFT:
        rotated = _rotate(rule, left, right, HIGH)
        if rotated and rotated[0].category is category:
            return _bounded(rotated)
    return _bounded((Node(category, rule, top.start, top.first_tag, left), *right))


def _rotate(rule: Rule, left: Spine, right: Spine, reach: int) -> Spine | None:
    """`rule(left, right)`, rotated at most `reach` nodes down. In the rewrite, a is `top.left` and b is `left[1:]`."""
    top = left[0]
    if reach:
        if top.rule is PUNCT_LEFT:
            lower = _rotate(rule, left[1:], right, reach - 1)
            return lower and (Node(lower[0].category, PUNCT_LEFT, top.start, top.first_tag, top.left), *lower)
        if top.rule.degree and rule.direction == "/" and (upper := rotated_rule(rule, top.rule)):
            lower = _rotate(rule, left[1:], right, reach - 1)
            # A composition that the limit on degrees held back may be free to rotate now.
            return lower and _rotate(upper, top.left, lower, min(reach - 1, 2))
    category = combine(rule, top.category, right[0].category)
    return (Node(category, rule, top.start, top.first_tag, left), *right) if category else None


def rotations(rule: Rule, left: Spine, right: Spine) -> int:
    """How many compositions `reduce_binary` rotates. Each leaves one more node on the spine above the right tree."""
    rotated = _rotate(rule, left, right, HIGH)
    if not rotated or rotated[0].category is not combine(rule, left[0].category, right[0].category):
        return 0
    return max(sum(node.rule is not PUNCT_LEFT for node in rotated[: -len(right)]) - 1, 0)


def sites(tree: Spine, adjunct: Category) -> tuple[int, ...]:
    """The depths on the spine, from the top, at which the adjunct can attach."""
    return tuple(
        depth
        for depth, node in enumerate(tree)
        if adjunction(node.category, adjunct)
        and node.rule is not PUNCT_LEFT
        and node.rule is not CONJ
        and node.rule is not FOLDED
    )


def adjoin(tree: Spine, depth: int, adjunct: Spine) -> Spine | None:
    """The tree with the adjunct attached to the node at that depth. None if it cannot attach there."""
    rule = adjunction(tree[depth].category, adjunct[0].category)
    return _attach(rule, tree, depth, adjunct) if rule else None


def _attach(rule: Rule, tree: Spine, depth: int, right: Spine) -> Spine:
    target = tree[depth]
    return _bounded((*tree[:depth], Node(target.category, rule, target.start, target.first_tag, tree[depth:]), *right))


def _bounded(tree: Spine) -> Spine:
    if len(tree) <= MAX_SPINE:
        return tree
    top = tree[HIGH]
    return (*tree[:HIGH], Node(top.category, FOLDED, top.start, top.first_tag, tree[HIGH:-LOW]), *tree[-LOW:])


def unfolded(tree: Spine) -> Spine:
    """The whole spine, however long."""
    nodes, pending = [], list(reversed(tree))
    while pending:
        if (node := pending.pop()).rule is FOLDED:
            pending.extend(reversed(node.left))
        else:
            nodes.append(node)
    return tuple(nodes)


def to_derivation(tree: Spine) -> Derivation:
    """The tree as it stands, with its raising and its low punctuation."""
    order: list[Node] = []  # Parents first, then the left subtree, then the right one.
    pending = list(reversed(tree))
    while pending:
        node = pending.pop()
        if node.rule is not FOLDED:
            order.append(node)
        pending.extend(reversed(node.left))
    built: list[Derivation] = []
    for node in reversed(order):
        if node.rule is LEXICAL:
            built.append(Derivation(node.first_tag, node.start, node.start + 1))
        else:
            children = (built.pop(), built.pop()) if node.left else (built.pop(),)
            built.append(Derivation.over(node.category, node.rule, *children))
    return built[0]
