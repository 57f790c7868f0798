"""From generalised quantifiers and attitudes to first-order logic.

An entity may be a group, so a number is a property of one entity: "at most three dogs bark" denies that a group of
more than three dogs does. A formula that is another constant's argument is said of a possible world, as in
`content(e, w) & leave_at(v, w)`, and so nothing follows from it about this one. Only `fact` also asserts its formula.
"""

from zlib import crc32

from .terms import (
    COUNTING,
    EXISTENTIAL,
    App,
    Lam,
    Quantified,
    T,
    Term,
    Var,
    binding,
    canonical,
    conjunction,
    conjuncts,
    free_variables,
    fresh,
    implication,
    negation,
    substituted,
    subterms,
    type_of,
    with_parts,
)

_DOWNWARD = frozenset({"no", "few", "only", "at_most", "fewer_than", "under_half", "exactly"})


def first_order(term: Term, world: Var | None = None, licensed: bool = False) -> Term:
    """Translate a formula.

    Args:
        world: The possible world that it describes, if not the actual one.
        licensed: Whether it lies under a negation, a condition, a question or an attitude, where "any" means "some".
    """
    if isinstance(term, Lam):
        return Lam(term.variable, first_order(term.body, world, licensed))
    if isinstance(term, Var) or term.kind == "name":
        return term
    if whole := Quantified.of(term):
        return _quantified(whole, world, licensed)
    if term.kind == "logic":
        denies = term.head in ("not", "implies")
        new = [first_order(part, world, licensed or (denies and not at)) for at, part in enumerate(term.arguments)]
        return with_parts(term, new)
    if term.head == "fact" and T in map(type_of, term.arguments[-1:]):
        embedded = first_order(term._replace(head="content"), world, licensed)
        return conjunction(first_order(term.arguments[-1], world, licensed), embedded)
    worlds = {part: fresh(letter="w") for part in term.arguments if type_of(part) == T}
    arguments = tuple(worlds.get(part, part) for part in term.arguments)
    result: Term = App(f"{term.head}_at", (*arguments, world)) if world else term._replace(arguments=arguments)
    for clause, other in worlds.items():
        said = first_order(clause, other, licensed or term.head == "question" or len(arguments) > 1)
        result = binding("exists", other, conjunction(result, said))
    return result


def _quantified(whole: Quantified, world: Var | None, licensed: bool) -> Term:
    name, number = whole.name, ""
    if counting := COUNTING.fullmatch(name):
        name, number = counting.groups()
    if name == "any":
        name = "some" if licensed else "every"
    x = whole.variable

    def some(*amount: Term) -> Term:
        return binding("exists", x, conjunction(*amount, restrictor(), scope()))

    # Each use translates anew and takes a variable, so that nested copies count against the bound on size.
    def restrictor() -> Term:
        return first_order(whole.restrictor, world, licensed or name not in ("a", "some"))

    def scope() -> Term:
        fresh()
        return first_order(whole.scope, world, licensed or name in _DOWNWARD)

    def size(bound: str) -> Term:
        return App(f"{bound}_{number}" if number else bound, (x,), "amount")

    match name:
        case "every":
            return binding("all", x, implication(restrictor(), scope()))
        case "only":
            return conjunction(some(), binding("all", x, implication(scope(), restrictor())))
        case "no":
            return negation(some())
        case "few" | "at_most" | "fewer_than":
            return negation(some(size({"few": "many", "at_most": "more_than", "fewer_than": "at_least"}[name])))
        case "exactly":
            return conjunction(some(size("at_least")), negation(some(size("more_than"))))
        case "most" | "under_half":
            others = [other for other in free_variables(whole.restrictor) if other != x]
            share = App(f"{'most' if name == 'most' else 'half'}_{label(Lam(x, whole.restrictor))}", (x, *others))
            return some(share) if name == "most" else negation(some(share))
    return some() if name in EXISTENTIAL else some(size(name))


def label(property: Lam) -> str:
    """A name for a property, which is the same wherever that property is described in the same way."""
    closed = substituted(property, {other: Var(-at - 1) for at, other in enumerate(free_variables(property))})
    nouns = [str(part.head) for part in subterms(property) if isinstance(part, App) and part.kind == "noun"]
    if conjuncts(property.body) == tuple(App(noun, (property.variable,), "noun") for noun in nouns[:1]):
        return "".join(nouns)
    return f"{''.join(nouns[:1])}_{crc32(repr(canonical(closed)).encode()):08x}"
