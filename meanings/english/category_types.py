"""A category gives a type.

A noun and a prepositional phrase are properties. A noun phrase takes a restriction, so that "who sleeps" can narrow
"every man" from outside, and then its scope. A clause takes a property of its event, whose existential stays inside the
verb's meaning (Champollion, 2015); so quantifiers and negation outscope the event wherever its modifiers attach.
"""

from functools import lru_cache

from ...modeling.ccg.category import Category
from ...modeling.ccg.matching import is_adjunct, is_punctuation
from ..logic.terms import PROPERTY, QUANTIFIER, T, Type

CONNECTIVE: Type = (T, (T, T))
# X and V are the lexicon's names for any phrase and any verbal phrase.
_ATOMS: dict[str, Type] = {"NP": QUANTIFIER, "S": (PROPERTY, T), "conj": CONNECTIVE, "X": T, "V": T}


@lru_cache(maxsize=2**14)
def type_for(category: Category) -> Type:
    if category.is_conjunct:
        return (type_for(category.conjoined),) * 2
    if category.slash:
        return type_for(category.argument), type_for(category.result)
    return CONNECTIVE if is_punctuation(category) else _ATOMS.get(category.name, PROPERTY)


def final_result(category: Category) -> Category:
    while category.slash:
        category = category.result
    return category


def own_result(category: Category) -> Category:
    """What a word makes once it has its own arguments: an atom, or an adjunct."""
    while category.slash and not is_adjunct(category):
        category = category.result
    return category


def arguments_of(category: Category) -> list[Category]:
    """In the order in which they are taken."""
    return [category.argument, *arguments_of(category.result)] if category.slash else []


def arity(type: Type) -> int:
    return 0 if isinstance(type, str) else 1 + arity(type[1])
