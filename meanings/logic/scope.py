"""The other scopes that a term's quantifiers can take.

A quantifier changes places with the quantifier, negation or modal next to it, or rises out of a prepositional phrase in
another's restrictor. It never leaves a clause or a conjunct, nor passes a variable that it depends on.
"""

from collections.abc import Iterator

from .terms import (
    EXISTENTIAL,
    App,
    Quantified,
    T,
    Term,
    Var,
    canonical,
    conjunction,
    conjuncts,
    free_variables,
    operands,
    parts,
    subterms,
    type_of,
    with_parts,
)

MAX_ORDERS = 720  # Those of six operators.
_FIXED_UNDER_NEGATION = frozenset({"no", "few", "any", "only", "which"})


def readings(term: Term) -> list[Term]:
    """The term itself, and then its other readings, the nearest first. Orders that mean the same count once."""
    orders, seen = [term], {term}
    for order in orders:
        new = [other for other in _moves(order) if other not in seen][: MAX_ORDERS - len(orders)]
        seen.update(new)
        orders += new
    distinct: dict[frozenset[tuple[Var, Var | str]], Term] = {}
    for order in orders:
        distinct.setdefault(frozenset(_outscoped(order, ())), order)
    return [canonical(order) for order in distinct.values()]


def _moves(term: Term) -> Iterator[Term]:
    if outer := Quantified.of(term):
        if (inner := Quantified.of(outer.scope)) and _can_pass(inner, outer):
            yield inner._replace(scope=outer._replace(scope=inner.scope).term).term
        if _is_operator(outer.scope) and outer.name not in _FIXED_UNDER_NEGATION:
            yield with_parts(outer.scope, [outer._replace(scope=parts(outer.scope)[0]).term])
        for part in conjuncts(outer.restrictor):
            inner = Quantified.of(part)
            if inner and _can_pass(inner, outer) and not any(operands(one, "exists") for one in subterms(inner.scope)):
                rest = conjunction(*(inner.scope if other is part else other for other in conjuncts(outer.restrictor)))
                yield inner._replace(scope=outer._replace(restrictor=rest).term).term
    elif _is_operator(term) and (inner := Quantified.of(parts(term)[0])) and inner.name not in _FIXED_UNDER_NEGATION:
        yield inner._replace(scope=with_parts(term, [inner.scope])).term
    own = parts(term)
    for at, part in enumerate(own):
        yield from (with_parts(term, [*own[:at], moved, *own[at + 1 :]]) for moved in _moves(part))


def _can_pass(inner: Quantified, outer: Quantified) -> bool:
    return outer.variable not in free_variables(inner.restrictor)


def _is_operator(term: Term) -> bool:
    """Whether it is a negation or a modal."""
    if not isinstance(term, App) or term.head in ("question", "imperative") or isinstance(term.head, Var):
        return False
    return len(term.arguments) == 1 and type_of(term.arguments[0]) == T


def _outscoped(term: Term, above: tuple[tuple[str, Var | str], ...]) -> Iterator[tuple[Var, Var | str]]:
    """Each quantifier's variable, with each operator above it whose place matters."""
    if (whole := Quantified.of(term)) and whole.name != "the":
        force = "some" if whole.name in EXISTENTIAL else whole.name
        commutes = force in ("some", "every")
        yield from ((whole.variable, name) for other, name in above if not (commutes and other == force))
        above = (*above, (force, whole.variable))
    elif isinstance(term, App) and _is_operator(term):
        above = (*above, ("", f"{term.head} {sum(not force for force, _ in above)}"))
    for part in parts(term):
        yield from _outscoped(part, above)
