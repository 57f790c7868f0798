"""What kind of thing a category is, and when two categories match.

The few atoms named here follow CCGbank. None is required: a treebank that spells them otherwise only goes without
the restrictions and the subject raising that mention them.
"""

from functools import lru_cache

from .category import Category

S = Category.atom("S")
NP = Category.atom("NP")
VP = Category.functor(S, "\\", NP)

_NAMED_PUNCTUATION = frozenset({"LRB", "RRB", "LQU", "RQU"})
_COORDINATORS = frozenset({"conj", ",", ";", ":", "."})

Features = dict[str, str]  # For an atom's name, the feature that its bare occurrences take.


def seeks(category: Category, direction: str) -> bool:
    r"""Whether the category takes its argument on that side, `/` or `\`. The slash `|` takes either."""
    return category.slash[:1] in (direction, "|")


@lru_cache(maxsize=2**12)
def is_punctuation(category: Category) -> bool:
    name = category.name
    return bool(name) and (name.strip("-") in _NAMED_PUNCTUATION or not any(map(str.isalpha, name)))


def is_coordinator(category: Category) -> bool:
    return category.name in _COORDINATORS


def is_modifier(category: Category) -> bool:
    return category.is_functor and category.result.plain is category.argument.plain


def is_plain_modifier(category: Category) -> bool:
    return is_modifier(category) and not any(atom.plain.feature for atom in category.atoms())


def is_adjunct(category: Category) -> bool:
    r"""A modifier whose head is what it modifies. `(S[b]\NP)/(S[b]\NP)` has the shape, but is a verb."""
    return is_modifier(category) and all(atom.name != "S" or atom.feature in ("", "adj") for atom in category.atoms())


def is_determiner(category: Category) -> bool:
    return category.is_functor and category.result.name == "NP" and category.argument.name == "N"


def is_raised(category: Category) -> bool:
    r"""Whether the category has the shape `R/(R\A)` or `R\(R/A)`."""
    if not (category.slash and category.argument.slash):
        return False
    inner = category.argument
    return {category.slash, inner.slash} == {"/", "\\"} and category.result.plain is inner.result.plain


def sought_by_cluster(category: Category, result: Category) -> list[Category] | None:
    r"""If the category is `result\V`, and V is a verb without features: V's complements, the last one first."""
    if category.slash != "\\" or category.result is not result:
        return None
    complements: list[Category] = []
    verb = category.argument
    while verb.slash == "/":
        complements.insert(0, verb.argument)
        verb = verb.result
    return complements if verb is VP else None


def is_verbal(category: Category) -> bool:
    """Whether the results lead to an S other than `S[adj]` without meeting a modifier."""
    while category.slash:
        if is_modifier(category):
            return False
        category = category.result
    return category.name == "S" and category.feature != "adj"


def matches(first: Category, second: Category) -> bool:
    """Whether two categories are equal but for features that one of them lacks."""
    return first is second or unify(first.plain, second.plain, {}, {})


def unify(first: Category, second: Category, first_gains: Features, second_gains: Features) -> bool:
    """Match two categories, noting the features that each one's bare atoms meet. The leftmost one counts."""
    if first.slash:
        return (
            first.slash == second.slash
            and unify(first.result, second.result, first_gains, second_gains)
            and unify(first.argument, second.argument, first_gains, second_gains)
        )
    if first.is_conjunct:
        return second.is_conjunct and unify(first.conjoined, second.conjoined, first_gains, second_gains)
    if first.name != second.name:
        return False
    if first.feature and second.feature:
        return first.feature == second.feature
    if first.feature:
        second_gains.setdefault(first.name, first.feature)
    elif second.feature:
        first_gains.setdefault(first.name, second.feature)
    return True


def with_features(category: Category, gains: Features) -> Category:
    """The category with its bare atoms filled in."""
    if not gains:
        return category
    if category.slash:
        result, argument = with_features(category.result, gains), with_features(category.argument, gains)
        return Category.functor(result, category.slash, argument)
    if category.name in gains and not category.feature:
        return Category.atom(category.name, gains[category.name])
    return category
