"""Normalisation by evaluation (Berger and Schwichtenberg, 1991).

While a meaning is composed, a function is a Python function, so applying one is a call. Only the finished value is read
back as a term. Values that are equal by beta and eta read back alike, however a derivation bracketed them.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .terms import TRUE, App, Kind, Lam, Quantified, Term, Type, Var, conjunction, fresh

Value: TypeAlias = Any  # A `Term` at a base type, and otherwise a function from values to values.


def reify(value: Value, type: Type) -> Term:
    if isinstance(type, str):
        return value
    variable = fresh(type[0])
    argument = variable if isinstance(variable.type, str) else reflect(variable, variable.type)
    return Lam(variable, reify(value(argument), type[1]))


def reflect(head: str | Var, type: Type, kind: Kind = "", arguments: tuple[Term, ...] = ()) -> Value:
    """The value of a constant or a variable: it gathers its arguments."""
    if isinstance(type, str):
        return App(head, arguments, kind)
    return lambda argument: reflect(head, type[1], kind, (*arguments, reify(argument, type[0])))


def curried(arity: int, function: Callable[[Sequence[Value]], Value], given: tuple[Value, ...] = ()) -> Value:
    """Take that many arguments, one at a time, and then call the function on them all."""
    return function(given) if len(given) == arity else lambda argument: curried(arity, function, (*given, argument))


def applied(value: Value, arguments: Sequence[Value]) -> Value:
    for argument in arguments:
        value = value(argument)
    return value


def top(_: Term) -> Term:
    """The property that everything has."""
    return TRUE


def lift(entity: Term) -> Value:
    """The noun phrase that names an entity."""
    return lambda restriction: lambda scope: conjunction(restriction(entity), scope(entity))


def quantifier(name: str, restrictor: Value, scope: Value) -> Term:
    return Quantified(name, variable := fresh(), restrictor(variable), scope(variable)).term
