"""Typed lambda terms in normal form: beta-reduced, and eta-expanded until every head has all its arguments.

The base types are `e`, for things, groups and events alike, and `t`. A bound variable is never reused inside its own
scope, so substitution cannot capture. `canonical` numbers the variables in order, and then equal terms compare equal.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

Type: TypeAlias = "str | tuple[Type, Type]"
E, T = "e", "t"
PROPERTY: Type = (E, T)
QUANTIFIER: Type = (PROPERTY, (PROPERTY, T))

# An "amount" is a quantifier's name said of one thing, as in `few(x)`. A "proper" noun is one that may yet be a name.
Kind = Literal["", "logic", "quantifier", "amount", "name", "proper", "noun", "verb", "adjective"]

EXISTENTIAL = frozenset({"a", "some", "the", "bare", "which"})
COUNTING = re.compile(r"(at_least|at_most|more_than|fewer_than|exactly)_(\d+)")
_OTHER_QUANTIFIERS = frozenset({"every", "no", "any", "only", "most", "many", "few", "several", "under_half"})


class Var(NamedTuple):
    number: int
    type: Type = E
    letter: str = "x"  # How an entity is printed: "e" for an event, and "w" for a possible world.


class Lam(NamedTuple):
    variable: Var
    body: "Term"


class App(NamedTuple):
    """A constant or a variable, with its arguments. A constant gives a truth value, unless it is a name."""

    head: str | Var
    arguments: tuple["Term", ...] = ()
    kind: Kind = ""


Term: TypeAlias = Var | Lam | App
TRUE = App("true", (), "logic")
DUMMY = App("it", (), "name")  # What "there" and an expletive "it" stand for. It is compared by identity.


class Uninterpretable(Exception):
    """There is no term to give. The message says why."""


_numbers = count(-1, -1)
_allowance: ContextVar[Iterator[int] | None] = ContextVar("allowance", default=None)


@contextmanager
def bounded(variables: int = 20_000) -> Iterator[None]:
    """Stop work on a term that is too large. Each coordination can double one."""
    token = _allowance.set(iter(range(variables)))
    try:
        yield
    except RecursionError:
        raise Uninterpretable("its term is too deeply nested") from None
    finally:
        _allowance.reset(token)


def fresh(type: Type = E, letter: str = "x") -> Var:
    allowance = _allowance.get()
    if allowance and next(allowance, None) is None:
        raise Uninterpretable("its term is too large")
    return Var(next(_numbers), type, letter)


def is_quantifier_name(name: str) -> bool:
    return name in EXISTENTIAL or name in _OTHER_QUANTIFIERS or bool(COUNTING.fullmatch(name))


def operands(term: Term, connective: str) -> tuple[Term, ...]:
    """The term's arguments if this is its connective, and otherwise none."""
    return term.arguments if isinstance(term, App) and term.kind == "logic" and term.head == connective else ()


def conjuncts(term: Term) -> tuple[Term, ...]:
    return () if term == TRUE else operands(term, "and") or (term,)


def conjunction(*terms: Term) -> Term:
    parts = tuple(dict.fromkeys(part for term in terms for part in conjuncts(term)))
    return App("and", parts, "logic") if len(parts) > 1 else parts[0] if parts else TRUE


def disjunction(*terms: Term) -> Term:
    return App("or", tuple(part for term in terms for part in operands(term, "or") or (term,)), "logic")


def negation(term: Term) -> Term:
    return (operands(term, "not") or (App("not", (term,), "logic"),))[0]


def implication(condition: Term, consequence: Term) -> Term:
    return consequence if condition == TRUE else App("implies", (condition, consequence), "logic")


def equality(first: Term, second: Term) -> Term:
    return TRUE if first is DUMMY or second is DUMMY or first == second else App("equals", (first, second), "logic")


def binding(binder: str, variable: Var, body: Term) -> Term:
    """The binder is "exists" or "all"."""
    return TRUE if body == TRUE else App(binder, (Lam(variable, body),), "logic")


def exists(body: Callable[[Term], Term], letter: str = "x") -> Term:
    return binding("exists", variable := fresh(E, letter), body(variable))


class Quantified(NamedTuple):
    """A generalised quantifier's term, taken apart, with one variable for both of its properties."""

    name: str
    variable: Var
    restrictor: Term
    scope: Term

    @staticmethod
    def of(term: Term) -> "Quantified | None":
        match term:
            case App(str(name), (Lam(variable, restrictor), Lam(other, scope)), "quantifier"):
                scope = scope if other == variable else substituted(scope, {other: variable})
                return Quantified(name, variable, restrictor, scope)
        return None

    @property
    def term(self) -> App:
        return App(self.name, (Lam(self.variable, self.restrictor), Lam(self.variable, self.scope)), "quantifier")


def parts(term: Term) -> tuple[Term, ...]:
    return term.arguments if isinstance(term, App) else (term.body,) if isinstance(term, Lam) else ()


def with_parts(term: Term, new: list[Term]) -> Term:
    if isinstance(term, Lam):
        return Lam(term.variable, new[0])
    if operands(term, "and"):
        return conjunction(*new)
    return App(term.head, tuple(new), term.kind) if new and isinstance(term, App) else term


def subterms(term: Term) -> Iterator[Term]:
    """Outermost and leftmost first."""
    pending = [term]
    while pending:
        yield (term := pending.pop())
        pending += reversed(parts(term))


def rewritten(term: Term, step: Callable[[Term], Term | None]) -> Term:
    """The term with each outermost part that `step` has a replacement for replaced."""
    return step(term) or with_parts(term, [rewritten(part, step) for part in parts(term)])


def substituted(term: Term, entities: Mapping[Term, Term]) -> Term:
    return rewritten(term, lambda part: None if parts(part) else entities.get(part))


def both(*terms: Term) -> Term:
    """Nouns joined by "and". A quantifier over them applies to each; anywhere else, they are alternatives."""
    return App("both", terms, "logic")


def as_alternatives(term: Term) -> Term:
    def step(part: Term) -> Term | None:
        return disjunction(*map(as_alternatives, nouns)) if (nouns := operands(part, "both")) else None

    return rewritten(term, step)


def free_variables(term: Term) -> list[Var]:
    found = list(subterms(term))
    bound = {part.variable for part in found if isinstance(part, Lam)}
    heads = (part.head if isinstance(part, App) else part for part in found)
    return list(dict.fromkeys(head for head in heads if isinstance(head, Var) and head not in bound))


def canonical(term: Term) -> Term:
    numbers = count()

    def renamed(term: Term, names: dict[Var, Var]) -> Term:
        if isinstance(term, Var):
            return names.get(term, term)
        if isinstance(term, Lam):
            variable = Var(next(numbers), *term.variable[1:])
            return Lam(variable, renamed(term.body, names | {term.variable: variable}))
        head = term.head if isinstance(term.head, str) else names.get(term.head, term.head)
        if term.kind == "quantifier" and (whole := Quantified.of(term)):
            names = names | {whole.variable: (variable := Var(next(numbers)))}
            return Quantified(whole.name, variable, renamed(whole.restrictor, names), renamed(whole.scope, names)).term
        return App(head, tuple(renamed(argument, names) for argument in term.arguments), term.kind)

    return renamed(term, {})


def type_of(term: Term) -> Type:
    """The term's type, once every application in it is checked."""
    if isinstance(term, Var):
        return term.type
    if isinstance(term, Lam):
        return term.variable.type, type_of(term.body)
    given = [type_of(argument) for argument in term.arguments]
    result: Type = E if term.kind == "name" else T
    wanted: list[Type] = []
    if isinstance(term.head, Var):
        result = term.head.type
        while isinstance(result, tuple):
            wanted, result = [*wanted, result[0]], result[1]
    elif term.kind == "quantifier":
        wanted = [PROPERTY, PROPERTY]
    elif term.kind == "logic":
        wanted = [{"exists": PROPERTY, "all": PROPERTY, "equals": E}.get(term.head, T)] * len(given)
    else:
        wanted = [T if type == T else E for type in given]
    if given != wanted:
        raise Uninterpretable(f"the arguments of '{term.head}' are badly typed")
    return result


def type_text(type: Type) -> str:
    """As semanticists write it: `<e,t>`."""
    return type if isinstance(type, str) else f"<{type_text(type[0])},{type_text(type[1])}>"
