"""Finishing a composed term, where English puts a word lower in the tree than its meaning belongs.

"Few" and "nobody" are parsed as parts of a noun, so they leave an amount such as `few(x)` in a restrictor; here that
becomes the quantifier. A bare proper noun becomes a name, and a quantifier in an adjunct rises over its event. All this
depends only on the normal form, so two derivations of one reading still agree.
"""

from ..logic.terms import (
    EXISTENTIAL,
    TRUE,
    App,
    Lam,
    Quantified,
    Term,
    Uninterpretable,
    Var,
    as_alternatives,
    binding,
    canonical,
    conjunction,
    conjuncts,
    disjunction,
    free_variables,
    fresh,
    negation,
    operands,
    parts,
    rewritten,
    substituted,
    subterms,
    with_parts,
)
from .lexicon import Lexicon

_SELF, _THEY = App("self", (), "name"), App("they", (), "name")
_NOT_SIZES = ("no", "every", "any", "only", "most", "under_half")
_MORE, _FEWER = "more", "fewer"


def settled(term: Term, lexicon: Lexicon) -> Term:
    term = canonical(as_alternatives(_Settler(lexicon).term(term)))
    if not isinstance(term, Lam) and any(part[::2] == ("no", "amount") for part in subterms(term)):
        raise Uninterpretable("the parse gives its negative word nothing to deny")
    return term


class _Settler:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def term(self, term: Term) -> Term:
        match term:
            case App("not", (App("but", (denied, affirmed), "logic"),), "logic"):  # "is not tea but coffee"
                return self.term(conjunction(negation(denied), affirmed))
            case App("but", joined, "logic"):
                return self.term(conjunction(*joined))
        if whole := Quantified.of(term):
            if comparison := _comparison(whole):
                return self.term(comparison)
            return self._quantified(
                whole._replace(restrictor=self.term(whole.restrictor), scope=self.term(whole.scope))
            )
        match term := with_parts(term, [self.term(part) for part in parts(term)]):
            case App("exists", (Lam(Var(letter="e") as event, body),), "logic"):
                return _lifted(event, _with_roles(event, body))
            case App("not", (App(str(modal), (inner,), ""),), "logic") if self._has(modal, "over_negation"):
                return App(modal, (negation(inner),))
        return term

    def _has(self, operator: str, name: str) -> bool:
        return self.lexicon.has_class(operator, name)

    def _quantified(self, whole: Quantified) -> Term:
        name, x, restrictor, scope = whole
        said = conjuncts(restrictor)
        own = [part for part in said if isinstance(part, App) and part.arguments == (x,)]

        def without(part: Term, *new: Term) -> Term:
            return conjunction(*(one for other in said for one in (new if other is part else [other])))

        for part in said:
            if nouns := operands(part, "both"):
                return conjunction(*(self._quantified(_copy(whole, without(part, noun))) for noun in nouns))
            if name == "bare" and any(one[2:] == ("proper",) for one in operands(part, "or")):
                return disjunction(*(self._quantified(_copy(whole, without(part, noun))) for noun in parts(part)))
        if name not in EXISTENTIAL or name == "which":
            return whole.term
        amounts = [part for part in own if part.kind == "amount" and (name != "the" or part.head == "every")]
        proper = [part for part in own if part.kind == "proper"]
        if proper and name in ("bare", "the") and not amounts:
            entity = App(proper[-1].head, (), "name")
            return substituted(conjunction(without(proper[-1]), scope), {x: entity})
        if amounts and amounts[0].head == "some":
            return self._quantified(Quantified("some", x, without(amounts[0]), scope))
        is_existential = not any(part.head in _NOT_SIZES for part in amounts)
        for part in conjuncts(scope) if is_existential else ():  # To be a dog, or one of the dogs, is to be a dog.
            if part[0] in ("equals", "one_of") and parts(part)[1:] == (x,) != parts(part)[:1]:
                rest = (other for other in conjuncts(scope) if other is not part)
                return substituted(conjunction(restrictor, *rest), {x: parts(part)[0]})
        if amounts:
            noun = without(amounts[0])  # With none, as in "both left", it is one that the context supplies.
            return Quantified(str(amounts[0].head), x, App("one_of", (x, _THEY)) if noun == TRUE else noun, scope).term
        match scope:
            case App(str(modal), (inner,), "") if name in ("a", "bare") and self._has(modal, "over_indefinites"):
                return App(modal, (whole._replace(scope=inner).term,))
        return whole.term


def _copy(whole: Quantified, restrictor: Term) -> Quantified:
    names: dict[Term, Term] = {whole.variable: (x := fresh())}
    return Quantified(whole.name, x, substituted(restrictor, names), substituted(whole.scope, names))


def _filler(role: str, term: Term, event: Var | None = None) -> Term | None:
    atoms = (part for part in subterms(term) if isinstance(part, App) and part.head == role and part.arguments[1:])
    return next((atom.arguments[1] for atom in atoms if event in (None, atom.arguments[0])), None)


def _with_roles(event: Var, body: Term) -> Term:
    """A reflexive is the agent, and so is what "by" introduces after a passive."""
    if agent := _filler("agent", body, event):
        return substituted(body, {_SELF: agent}) if _SELF in subterms(body) else body

    def renamed(part: Term) -> Term | None:
        is_by = isinstance(part, App) and part.head == "by" and len(part.arguments) == 2 and part.arguments[0] == event
        return App("agent", parts(part)) if is_by else None

    return rewritten(body, renamed)


def _lifted(event: Var, body: Term) -> Term:
    """Two that are not existential stay inside, for they may be conjuncts: "with no hat and no coat"."""
    found = {part: whole for part in conjuncts(body) if (whole := Quantified.of(part))}
    if sum(whole.name not in EXISTENTIAL for whole in found.values()) < 2:
        for part, whole in found.items():
            if event not in free_variables(whole.restrictor):
                inner = conjunction(*(whole.scope if other is part else other for other in conjuncts(body)))
                return whole._replace(scope=_lifted(event, inner)).term
    return binding("exists", event, body)


def _comparison(whole: Quantified) -> Term | None:
    """In "Ann read more books than Sue" and "than poems", two groups are described and their sizes compared."""
    x = whole.variable
    degree = next((one for one in (_MORE, _FEWER) if App(one, (x,)) in conjuncts(whole.restrictor)), None)
    if not degree or not _filler("than", whole.term):
        return None
    phrase = next(part for part in subterms(whole.term) if _is_than(part) or _is_than_phrase(part))
    ours = rewritten(
        conjunction(whole.restrictor, whole.scope), lambda part: TRUE if part in (phrase, App(degree, (x,))) else None
    )
    rival, agent = Quantified.of(phrase), _filler("agent", whole.scope)
    is_noun = rival and rival.name == "bare" and any(part[2:] == ("noun",) for part in conjuncts(rival.restrictor))
    y, outer = fresh(), free_variables(whole.term)
    if not {*free_variables(rival.restrictor if rival else parts(phrase)[1])} <= {*outer, *(rival or ())[1:2]}:
        return None
    if rival and is_noun:
        scope = rewritten(whole.scope, lambda part: TRUE if part == phrase else None)
        theirs = substituted(conjunction(rival.restrictor, scope), {rival.variable: y, x: y})
    elif agent and (agent in outer or isinstance(agent, App)):
        theirs = substituted(ours, {agent: rival.variable if rival else parts(phrase)[1], x: y})
    else:
        return None
    (large, larger), (small, smaller) = [(x, ours), (y, theirs)][:: 1 if degree == _MORE else -1]
    exceeds = Quantified("every", small, smaller, App("outnumber", (large, small))).term
    claim = Quantified("some", large, larger, exceeds).term
    return rival._replace(scope=claim).term if rival and not is_noun else claim


def _is_than(term: Term) -> bool:
    return isinstance(term, App) and term.head == "than" and len(term.arguments) == 2


def _is_than_phrase(term: Term) -> bool:
    return bool((whole := Quantified.of(term)) and _is_than(whole.scope))
