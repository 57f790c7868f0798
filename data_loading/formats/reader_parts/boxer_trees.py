r"""Derivations as Boxer writes them, in Prolog or XML, and their conversion to ours.

Boxer differs from CCGbank in four ways. A conjunct is `X\X`, which always becomes `X[conj]` here. Modifiers repeat
the features of what they modify, punctuation marks are modifiers, and determiners have no `[nb]`; those three are
changed back on request. Boxer gives no heads, so they are worked out.

The formats `gmb-ccgbank` and `prolog-ccgbank` make that request.
"""

from dataclasses import dataclass, field

from ....modeling.ccg.category import Category
from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.matching import NP, S, is_modifier
from ....modeling.ccg.rules import head_child, recognise
from ....modeling.word_spelling import BRACKET_ESCAPES
from ...sentences import Analysis, Sentence, tags_or_none

_FORWARD_RULES = frozenset({"fa", "fc", "fxc", "gfc", "gfxc"})
_BACKWARD_RULES = frozenset({"ba", "bc", "bxc", "gbc", "gbxc"})
_PUNCTUATION_TAGS = frozenset({",", ".", ":", ";", "LRB", "RRB", "LQU", "RQU"})
_FINITE_TAGS = frozenset({"VBD", "VBZ", "VBP", "MD"})
_DETERMINER = Category.functor(NP, "/", Category.atom("N"))
_MARKED_DETERMINER = Category.parse("NP[nb]/N")


@dataclass(eq=False, repr=False)
class BoxerNode:
    """A node under Boxer's name for its rule, or a leaf with its word."""

    category: Category
    rule: str = ""
    children: list["BoxerNode"] = field(default_factory=list)
    word: str = ""
    pos: str | None = None
    lemma: str | None = None
    # `_survey` works these out.
    is_conjunct: bool = False  # Whether it is a conjunction with its right conjunct, perhaps inside punctuation.
    functor_pos: str | None = None  # The part of speech of the word that its functors lead down to.


# The category that a node is to have, whether it is a conjunct, and its head if that is settled.
_Label = tuple[Category, bool, int | None]


def to_sentence(root: BoxerNode, id: str, place: str, *, ccgbank: bool) -> Sentence:
    """The derivation as it stands or, with `ccgbank`, in CCGbank's conventions."""
    _survey(root)
    order: list[tuple[BoxerNode, _Label]] = []
    pending = [(root, root.category)]
    while pending:
        node, category = pending.pop()
        label, below = _restore(node, category.within_limits()) if ccgbank else (_keep(node), _own_categories(node))
        order.append((node, label))
        pending.extend(zip(node.children, below, strict=True))

    leaves: list[BoxerNode] = []
    built: list[Derivation] = []
    for node, (category, is_conjunct, head) in reversed(order):
        category = _mark_determiners(category) if ccgbank else category
        category = Category.conjunct(category) if is_conjunct else category
        if not node.children:
            built.append(Derivation(category, len(leaves), len(leaves) + 1))
            leaves.append(node)
            continue
        children = tuple(built[-len(node.children) :])
        if head is None:
            categories = [child.category for child in children]
            head = head_child(recognise(category, *categories), *categories)
        built[-len(children) :] = [Derivation(category, children[0].start, children[-1].end, children, head)]

    words = [leaf.word for leaf in leaves]
    return Sentence(
        id,
        [BRACKET_ESCAPES.get(word, word).replace(" ", "_") for word in words] if ccgbank else words,
        [Analysis([leaf.category.text for leaf in built[0].leaves()], "supertag", built[0])],
        pos=tags_or_none([leaf.pos for leaf in leaves]),
        lemmas=tags_or_none([leaf.lemma for leaf in leaves]),
        place=place,
    )


def _own_categories(node: BoxerNode) -> list[Category]:
    return [child.category for child in node.children]


def _keep(node: BoxerNode) -> _Label:
    if node.is_conjunct and node.category.slash:
        return node.category.argument, True, None
    return node.category, False, None


def _restore(node: BoxerNode, category: Category) -> tuple[_Label, list[Category]]:
    """The node's label, given the category that its parent needs, and the categories that its children then need."""
    if len(node.children) < 2:
        return (category, False, 0), _own_categories(node)
    left, right = node.children

    def passed_to(child: BoxerNode) -> Category:
        return category if child.category is node.category else child.category

    if node.rule == "conj":
        is_regular = node.category.is_functor and right.category is node.category.result
        return (category, True, 1), [left.category, category if is_regular else right.category]
    if node.rule == "ba" and right.is_conjunct:
        return (category, False, 0), [passed_to(left), category]
    forward = node.rule in _FORWARD_RULES
    functor, other = (left, right) if forward else (right, left)
    if not (forward or node.rule in _BACKWARD_RULES) or not functor.category.slash:
        return (category, node.is_conjunct, None), [passed_to(left), passed_to(right)]

    applies, slash = node.rule in ("fa", "ba"), "/" if forward else "\\"
    is_conjunct = False
    if _is_adjunct(functor):
        heads_itself, for_other = False, passed_to(other)
        if functor.pos in _PUNCTUATION_TAGS:
            for_functor, is_conjunct = Category.atom(functor.pos), other.is_conjunct
        else:
            modified = _without_copied_features(category if applies else functor.category.result)
            for_functor = Category.functor(modified, slash, modified)
    else:
        heads_itself, for_other = functor.category is not _DETERMINER and functor.rule != "tr", other.category
        for_functor = Category.functor(category, slash, functor.category.argument) if applies else functor.category
    below = [for_functor, for_other] if forward else [for_other, for_functor]
    return (category, is_conjunct, int(forward != heads_itself)), below


def _survey(root: BoxerNode) -> None:
    """Note at each node, from the leaves up, what would otherwise take a walk down from every one."""
    nodes = [root]
    for node in nodes:
        nodes.extend(node.children)
    for node in reversed(nodes):
        if not node.children:
            node.functor_pos = node.pos
            continue
        from_right = node.rule in _BACKWARD_RULES or node.rule == "conj" or node.children[0].rule == "tr"
        node.functor_pos = node.children[-1 if from_right else 0].functor_pos
        node.is_conjunct = node.rule == "conj"
        if node.rule in ("fa", "ba", "lp", "rp"):
            mark, rest = node.children if node.rule in ("fa", "lp") else reversed(node.children)
            absorbs = node.rule in ("lp", "rp") or (mark.pos in _PUNCTUATION_TAGS and _is_adjunct(mark))
            node.is_conjunct = absorbs and rest.is_conjunct


def _is_adjunct(node: BoxerNode) -> bool:
    """With features filled in, only the part of speech tells a modifier of clauses from a verb."""
    if not is_modifier(node.category):
        return False
    if all(atom.name != "S" for atom in node.category.atoms()):
        return True
    pos, could_be_auxiliary = node.functor_pos, not node.children and node.category.slash == "/"
    if pos is None:
        return not (could_be_auxiliary and node.category.argument.text == "S[b]\\NP")
    return not (pos in _FINITE_TAGS or (could_be_auxiliary and pos.startswith("VB")))


def _without_copied_features(category: Category) -> Category:
    """What a modifier of this category seeks. Modifiers of `S[adj]` keep their feature."""
    if not category.slash:
        return S if category.name == "S" and category.feature != "adj" else category
    result = _without_copied_features(category.result)
    return Category.functor(result, category.slash, result if is_modifier(category) else category.argument)


def _mark_determiners(category: Category) -> Category:
    if category is _DETERMINER:
        return _MARKED_DETERMINER
    if not category.slash:
        return category
    return Category.functor(_mark_determiners(category.result), category.slash, _mark_determiners(category.argument))
