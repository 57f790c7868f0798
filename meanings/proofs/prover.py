"""Asking Z3 whether formulas can be true together.

Its work is bounded by its own count of steps, not by the clock, so an answer is the same on every run.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...modeling.errors import InputError
from ..logic.first_order import first_order
from ..logic.notations import symbol
from ..logic.terms import COUNTING, App, Lam, Term, Var, binding, fresh, subterms

STEPS = 150_000
_BACKSTOP_MILLISECONDS = 20_000  # For any loop in which Z3 does not count.
_SIGNS = {"implies": "=>", "equals": "=", "all": "forall"}
_BOUNDS = {"at_least": ">=", "at_most": "<=", "more_than": ">", "fewer_than": "<", "exactly": "="}
# An entity is a group of one or more. "Many" is some number, the same throughout a problem.
_PRELUDE = """(declare-sort Entity 0) (declare-fun members (Entity) Int) (declare-const many Int) (assert (> many 2))
(define-fun size ((x Entity)) Int (ite (> (members x) 1) (members x) 1)) (declare-fun event (Entity) Bool)"""


class Outcome(NamedTuple):
    result: Literal["sat", "unsat", "unknown", "inconsistent"]
    used: tuple[Term, ...] = ()  # The axioms that a refutation needs.


def require_z3() -> None:
    try:
        import z3  # noqa: F401
    except ImportError:
        raise InputError("proofs need the prover Z3; install it with: pip install 'ccgformer[logic]'") from None


def satisfiable(formulas: Sequence[Term], axioms: Sequence[Term]) -> Outcome:
    """The formulas are first-order. The axioms hold in every possible world."""
    return _solved(_script(formulas, axioms), axioms)


def _solved(script: str, axioms: Sequence[Term]) -> Outcome:
    import z3

    context = z3.Context()  # A shared one would let earlier problems change the search.
    solver = z3.SimpleSolver(ctx=context)
    solver.set(rlimit=STEPS, timeout=_BACKSTOP_MILLISECONDS)
    solver.set("core.minimize", True)
    solver.from_string(script)
    result = solver.check(*(z3.Bool(f"axiom{at}", context) for at in range(len(axioms))))
    if result != z3.unsat:
        return Outcome("sat" if result == z3.sat else "unknown")
    core = {str(label) for label in solver.unsat_core()}
    return Outcome("unsat", tuple(axiom for at, axiom in enumerate(axioms) if f"axiom{at}" in core))


def _script(formulas: Sequence[Term], axioms: Sequence[Term]) -> str:
    found = [part for formula in formulas for part in subterms(formula)]
    kinds = {(part.head, part.kind) for part in found if isinstance(part, App)}
    writer = _Writer({head for head, kind in kinds if kind == "verb" and (head, "noun") in kinds})
    lines = [f"(assert {writer.text(formula)})" for formula in formulas]
    has_worlds = any(isinstance(part, Var) and part.letter == "w" for part in found)
    for at, axiom in enumerate(axioms):
        versions = [first_order(axiom)]
        if has_worlds:
            versions.append(binding("all", world := fresh(letter="w"), first_order(axiom, world)))
        lines.append(f"(declare-const axiom{at} Bool)")
        lines += [f"(assert (=> axiom{at} {writer.text(version)}))" for version in versions]
    return "\n".join([_PRELUDE, *writer.declarations.values(), *lines])


class _Writer:
    """SMT-LIB. A word that is both a noun and a verb is told apart by whether it is said of an event."""

    def __init__(self, ambiguous: set[str | Var]) -> None:
        self.declarations: dict[str, str] = {}
        self._ambiguous, self._variables = ambiguous, dict[Var, str]()

    def text(self, term: Term) -> str:
        if isinstance(term, Var):
            return self._variables.setdefault(term, f"x{len(self._variables)}")
        if isinstance(term, Lam):
            return f"(({self.text(term.variable)} Entity)) {self.text(term.body)}"
        head, arguments = str(term.head), [self.text(argument) for argument in term.arguments]
        if term.kind == "logic":
            return _call(_SIGNS.get(head, head), arguments)
        if term.kind == "amount" and (counting := COUNTING.fullmatch(head)):
            return f"({_BOUNDS[counting[1]]} (size {arguments[0]}) {int(counting[2])})"
        if term.kind == "amount" and head in ("several", "many"):
            return f"(>= (size {arguments[0]}) {2 if head == 'several' else head})"
        if head == "outnumber" and len(arguments) == 2:
            return "(> (size {}) (size {}))".format(*arguments)
        name, sort = (f"c_{symbol(term)}", "Entity") if term.kind == "name" else (f"p_{symbol(term)}", "Bool")
        self.declarations[name] = f"(declare-fun {name} ({' '.join(['Entity'] * len(arguments))}) {sort})"
        if head in self._ambiguous and term.kind in ("noun", "verb"):
            return f"(and {_call(name, arguments)} (= (event {arguments[0]}) {str(term.kind == 'verb').lower()}))"
        return _call(name, arguments)


def _call(function: str, arguments: Sequence[str]) -> str:
    return f"({function} {' '.join(arguments)})" if arguments else function
