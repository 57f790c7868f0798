"""Three things that can be done to a phrase of any category: restrict it, join it, and ask what it says.

Every phrase has a *referent*: a noun's entity, a verb's event, or an adjective's subject.
"""

from collections.abc import Callable, Sequence

from ...modeling.ccg.category import Category
from ...modeling.ccg.matching import is_adjunct
from ..logic.terms import DUMMY, QUANTIFIER, App, Term, Uninterpretable, conjunction, exists
from ..logic.values import Value, applied, curried, lift, top
from .category_types import CONNECTIVE, arguments_of, arity, final_result, type_for

Condition = Callable[[Term, Term | None], Term]  # On a referent, given the subject if there is one.


def restricted(category: Category, value: Value, condition: Condition, subject: Term | None = None) -> Value:
    """The phrase with one more condition on its referent."""
    if _is_verb_phrase(category):
        return lambda phrase: (
            lambda rest: phrase(top)(lambda x: restricted(category.result, value(lift(x)), condition, x)(rest))
        )
    if category.slash:
        return lambda argument: restricted(category.result, value(argument), condition)
    if type_for(category) == CONNECTIVE:
        return value
    if category.name in ("S", "NP"):
        return lambda rest: value(
            lambda x: conjunction(condition(x, x if subject is DUMMY else subject), rest(x)),
        )
    return lambda x: conjunction(value(x), condition(x, None))


def pointwise(category: Category, operator: Callable[..., Term], *values: Value) -> Value:
    """An operator on formulas, applied to phrases.

    A verbal phrase's subject takes scope over it, so that in "a man sings and dances" one man does both. Objects do so
    too if several phrases share them.
    """
    taken = arguments_of(category) if final_result(category).name == "S" else []
    shared = [at for at, argument in enumerate(taken) if argument.name == "NP" and (values[1:] or at == len(taken) - 1)]

    def joined(arguments: Sequence[Value], unbound: Sequence[int] = shared) -> Term:
        if not unbound:
            return operator(*(applied(value, arguments) for value in values))
        at = unbound[-1]
        return arguments[at](top)(lambda x: joined([*arguments[:at], lift(x), *arguments[at + 1 :]], unbound[:-1]))

    return curried(arity(type_for(category)), joined)


def operated_on(category: Category, operator: Callable[[Term], Term], value: Value) -> Value:
    """Like `pointwise`, but "not" in "ran not quickly" leaves the running alone."""
    if not is_adjunct(category):
        return pointwise(category, operator, value)
    return lambda modified: restricted(
        category.argument, modified, lambda x, _: operator(said_of(x, category, value, gaps=[x] * category.depth))
    )


def said_of(referent: Term, category: Category, value: Value, gaps: Sequence[Term | None], rest: Value = top) -> Term:
    """What a phrase says of a referent, once its missing noun phrases are filled in order. None is someone unnamed."""
    fillers = iter(gaps)
    for argument in arguments_of(category):
        if argument.name == "NP":
            value = value(lift(filler) if (filler := next(fillers, None)) else _someone)
        else:
            value = value(_nothing_more(argument, referent))
    type = type_for(result := final_result(category))
    if type == CONNECTIVE:
        raise Uninterpretable(f"a word takes the category {category}")
    if type == QUANTIFIER:
        return value(top)(lambda x: one_of(referent, x))
    return value(rest if result.name == "S" else referent)


def one_of(part: Term, whole: Term) -> Term:
    return conjunction() if part == whole else App("one_of", (part, whole))


def _someone(restriction: Value) -> Value:
    return lambda scope: exists(lambda x: conjunction(restriction(x), scope(x)))


def _nothing_more(category: Category, referent: Term) -> Value:
    """A phrase that adds no condition of its own."""
    if is_adjunct(category):
        return lambda modified: modified
    if category.slash:
        return lambda _: _nothing_more(category.result, referent)
    if category.name in ("S", "NP"):
        return lift(referent) if category.name == "NP" else lambda rest: rest(referent)
    return curried(arity(type_for(category)), lambda _: conjunction())


def _is_verb_phrase(category: Category) -> bool:
    return category.slash == "\\" and category.result.name == "S" and category.argument.name == "NP"
