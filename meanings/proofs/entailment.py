"""Whether premises entail a hypothesis, contradict it, or neither."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

from ..logic.first_order import first_order, label
from ..logic.notations import Writer
from ..logic.terms import (
    EXISTENTIAL,
    App,
    Lam,
    Quantified,
    T,
    Term,
    Uninterpretable,
    bounded,
    conjunction,
    conjuncts,
    free_variables,
    negation,
    operands,
    substituted,
)
from ..meaning import Meaning
from .axioms import lexical_axioms
from .prover import Outcome, satisfiable

Label = Literal["entailment", "contradiction", "neutral"]
Reason = Literal["proof", "countermodel", "gave up", "inconsistent premises", "no meaning"]
MAX_ATTEMPTS = 8


@dataclass(frozen=True)
class Verdict:
    """An answer and its grounds. It is true in an `if` only for an entailment.

    Attributes:
        reason: "proof", or why the label is neutral: a "countermodel" exists, the search "gave up", the best parses
            give "inconsistent premises", or a sentence has "no meaning".
        premises: The meaning of each sentence of the premises, from the parses that gave the answer.
        axioms: The lexical axioms that the proof needs.
    """

    label: Label
    reason: Reason
    premises: tuple[Meaning, ...]
    hypothesis: tuple[Meaning, ...]
    axioms: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.label == "entailment"

    def to_dict(self) -> dict[str, str | list[str]]:
        """As JSON can hold it, with the meanings written out."""
        lists = {"premises": self.premises, "hypothesis": self.hypothesis, "axioms": self.axioms}
        return {"label": self.label, "reason": self.reason} | {name: [*map(str, one)] for name, one in lists.items()}

    def __str__(self) -> str:
        lines = [f"{self.label} ({self.reason})"]
        for name, items in (("premise", self.premises), ("hypothesis", self.hypothesis), ("axiom", self.axioms)):
            lines += [f"  {name:10}  {item}" for item in items]
        return "\n".join(lines)


def judge(
    premises: Sequence[Sequence[Meaning]],
    hypothesis: Sequence[Sequence[Meaning]],
    axioms: Sequence[Term] = (),
    *,
    same_scene: bool = True,
) -> Verdict:
    """Each sentence comes as the meanings of its parses, best first. The first choice that gives a proof counts."""
    formulas = [[*dict.fromkeys(one for one in parses if one.type == T)] for parses in (*premises, *hypothesis)]
    options = [found or parses[:1] for found, parses in zip(formulas, (*premises, *hypothesis), strict=True)]
    neutral = []
    for choice in islice(_choices(options), MAX_ATTEMPTS):
        given, claimed = choice[: len(premises)], choice[len(premises) :]
        try:
            with bounded():
                found, reason, used = _answer(given, claimed, axioms, same_scene)
        except Uninterpretable:
            found, reason, used = "neutral", "gave up", ()
        verdict = Verdict(found, reason, given, claimed, tuple(Writer().text(axiom) for axiom in used))
        if found != "neutral":
            return verdict
        neutral.append(verdict)
    return next((verdict for verdict in neutral if verdict.reason == "gave up"), neutral[0])


def _choices(options: Sequence[Sequence[Meaning]]) -> Iterator[tuple[Meaning, ...]]:
    """One for each sentence, in order of the sum of their ranks."""
    ranks = [(0,) * len(options)]
    for chosen in ranks:
        yield tuple(sentence[rank] for sentence, rank in zip(options, chosen, strict=True))
        later = (
            (*chosen[:at], rank + 1, *chosen[at + 1 :]) for at, rank in enumerate(chosen) if options[at][rank + 1 :]
        )
        ranks += [one for one in islice(later, MAX_ATTEMPTS) if one not in ranks]


def _answer(
    premises: Sequence[Meaning], hypothesis: Sequence[Meaning], own: Sequence[Term], same_scene: bool
) -> tuple[Label, Reason, Sequence[Term]]:
    if any(one.type != T for one in hypothesis):
        return "neutral", "no meaning", ()
    given = [one.parts[0] for one in premises if one.type == T]
    claim = conjunction(*(one.parts[0] for one in hypothesis))
    axioms = lexical_axioms([*given, claim], own)
    facts = [first_order(_asserted(term, same_scene=False)) for term in given]
    proof = _refutation([facts], [negation(first_order(claim))], axioms, own)
    if proof.result == "unsat":
        return "entailment", "proof", proof.used
    if proof.result == "inconsistent":
        return "neutral", "inconsistent premises", proof.used
    sides = [[first_order(_asserted(term, same_scene)) for term in side] for side in (given, [claim])]
    disproof = _refutation(sides, [], axioms, own)
    if disproof.result == "unsat":
        return "contradiction", "proof", disproof.used
    if len(given) < len(premises):
        return "neutral", "no meaning", ()
    return "neutral", "gave up" if "unknown" in (proof.result, disproof.result) else "countermodel", ()


def _refutation(
    sides: Sequence[Sequence[Term]], rest: Sequence[Term], axioms: Sequence[Term], own: Sequence[Term]
) -> Outcome:
    """Whether all these formulas clash. It proves nothing if one side clashes by itself.

    If axioms of ours cause that, as "black" against "white" does in "a black and white dog", they are dropped.
    """
    while (outcome := satisfiable([*chain(*sides), *rest], axioms)).result == "unsat":
        clash = next((one for side in sides if (one := satisfiable(side, axioms)).result == "unsat"), None)
        if not clash:
            break
        if not (wrong := [axiom for axiom in clash.used if axiom not in own]):
            return clash._replace(result="inconsistent")
        axioms = [axiom for axiom in axioms if axiom not in wrong]
    return outcome


def _asserted(term: Term, same_scene: bool) -> Term:
    """A formula with what asserting it takes for granted.

    "The dog" is the same dog in every sentence, and what is denied of it is true of no dog at hand. In one scene, that
    also holds for "a dog" and "two dogs", but never for "some dogs", which suggests that there are others.
    """
    if joined := operands(term, "and"):
        return conjunction(*(_asserted(part, same_scene) for part in joined))
    whole = Quantified.of(term)
    if not whole or not (whole.name in EXISTENTIAL or whole.name.startswith("at_least")):
        return term
    name, x, restrictor, scope = whole
    result: Term = whole._replace(scope=_asserted(scope, same_scene)).term
    if name == "the" and free_variables(restrictor) in ([], [x]):
        witness = App(f"the_{label(Lam(x, restrictor))}", (), "name")
        result = _asserted(substituted(conjunction(restrictor, scope), {x: witness}), same_scene)
    denials = [part for part in conjuncts(scope) if operands(part, "not") or part[::2] == ("no", "quantifier")]
    if denials and (name == "the" or (same_scene and name != "some")):
        rest = conjunction(restrictor, *(part for part in conjuncts(scope) if part not in denials))
        return conjunction(result, Quantified("every", x, rest, conjunction(*denials)).term)
    return result
