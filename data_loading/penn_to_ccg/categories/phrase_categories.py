"""The category that a phrase has as a complement, and the one that it has as an adjunct of another."""

from ....modeling.ccg.category import Category
from ....modeling.ccg.matching import NP, VP, S, is_adjunct, matches
from ..bracketing.noun_phrases import PRONOUNS
from ..bracketing.numbers import ADJECTIVE
from ..nodes import ADJECTIVES, ADVERBS, CLAUSES, NOUNS, WH_PHRASES, Node, Role
from ..tables import Tables

N, PP = Category.atom("N"), Category.atom("PP")
_BY_LABEL = {
    **dict.fromkeys([*NOUNS, *PRONOUNS, "NP", "CD", "QP", "SYM", "$", "LS", "LST"], NP),
    **dict.fromkeys([*ADJECTIVES, *ADVERBS, "ADJP", "ADVP", "PRT", "RP"], ADJECTIVE),
    **dict.fromkeys(["PP", "IN"], PP),
    **dict.fromkeys(["INTJ", "UH"], Category.atom("S", "intj")),
    **dict.fromkeys(["SBARQ", *WH_PHRASES, "WRB"], Category.atom("S", "wq")),
}


def own_category(node: Node, tables: Tables) -> Category | None:
    """None where the phrase has whatever category its head or its conjuncts turn out to have."""
    if node.category:
        return node.category
    if node.label == "CLUSTER":
        return None
    if node.label == "N":
        return N if node.role is Role.COMPLEMENT else NP
    if node.label in ("NP", "PP", "ADJP", "ADVP", "QP") or node.trace:
        return _BY_LABEL.get(node.label)
    if node.with_role(Role.CONJUNCT) or (
        node.children and not node.with_role(Role.COMPLEMENT) and not _head(node).word
    ):
        return None
    if node.label == "SBAR":
        return _subordinate(node, tables)
    if node.label == "SQ":
        return Category.atom("S", "q")
    if node.label in ("S", "SINV"):
        form = form_of(node)
        return Category.atom("S", form) if form and node.with_role(Role.COMPLEMENT) else None
    if node.label == "VP" or node.form:
        return Category.functor(Category.atom("S", form_of(node)), "\\", NP)
    if node.word and node.label.startswith("VB"):
        return ADJECTIVE
    return _BY_LABEL.get(node.label)


def _head(node: Node) -> Node:
    return next(child for child in node if child.role in (Role.HEAD, Role.CONJUNCT))


def form_of(node: Node) -> str:
    while node.children and not node.form and node.label not in ("ADJP", "NP", "PP", "ADVP"):
        node = _head(node)
    return node.form or ("adj" if node.label in ("ADJP", "ADVP", *ADJECTIVES) else "")


def _subordinate(node: Node, tables: Tables) -> Category:
    head, clause = _head(node), node.with_role(Role.COMPLEMENT)
    if head.label in WH_PHRASES:
        return NP if "NOM" in node.functions else Category.atom("S", "qem")
    feature = tables.complementisers.get(head.words()[0].text)
    if feature == "qem" and "ADV" in node.functions:  # A condition that stands alone: "If you want."
        return PP
    if feature == "em" and clause and form_of(clause) == "b":
        feature = "bem"
    return Category.atom("S", feature) if feature else PP


def is_clausal(node: Node) -> bool:
    """Whether the phrase keeps its own category as an adjunct or a noun phrase, under a type-changing rule."""
    if node.label == "SBAR":
        head = _head(node)
        return head.label in CLAUSES or ("REL" in node.functions and head.text == "for")
    if node.label == "VP" and node.with_role(Role.CONJUNCT):
        return len({form_of(child) for child in node if child.role is Role.CONJUNCT}) == 1
    return node.label in CLAUSES or node.label == "VP"


def modifier(head: Category, slash: str) -> Category:
    """An adjunct's category. It leaves out the features, and the arguments that composition can pass."""
    core = head
    while core.slash and not matches(core, VP) and not is_adjunct(core):
        core = core.result
    if matches(core, VP):
        target = ADJECTIVE if core.result.feature in ("adj", "asup") else VP
    else:
        target = S if core.name == "S" else featureless(head)
    return Category.functor(target, slash, target)


def featureless(category: Category) -> Category:
    if category.slash:
        return Category.functor(featureless(category.result), category.slash, featureless(category.argument))
    return category if category.feature == "adj" else Category.atom(category.name)
