"""The meaning of a word that makes a clause: a verb, an adjective, a copula or a question word."""

from collections.abc import Sequence

from ...modeling.ccg.coindexation import SELF
from ..logic.terms import DUMMY, App, Term, conjunction, equality, exists
from ..logic.values import Value, quantifier, top
from .frames import NEVER_ASSERTED, Argument, Known, Use, bound


def clause(use: Use, rest: Value) -> Term:
    """`rest` is what adjuncts say of the event. The subject takes the widest scope, and then each object in turn."""
    phrases = use.noun_phrases
    if phrases and phrases[-1].slash == "\\":
        phrases = [phrases[-1], *phrases[:-1]]
    if use.result.feature in ("wq", "qem") and use.others:
        return bound(phrases, {}, lambda _: _question(use, rest))
    if use.is_empty:
        return bound(phrases, {}, lambda known: _copula(use, known, rest))
    if use.result.feature in ("adj", "asup") and phrases and not use.clauses:
        return bound(phrases, {}, lambda known: _adjective(use, known, rest))
    outside, inside = (phrases[:1], phrases[1:]) if "intensional" in use.sense.classes else (phrases, [])
    return bound(outside, {}, lambda known: exists(lambda e: conjunction(_event(use, e, known, inside), rest(e)), "e"))


def _event(use: Use, e: Term, known: Known, inside: Sequence[Argument]) -> Term:
    """The objects in `inside` need not exist, so they take scope within the verb's content."""
    subject = next(iter(known.values()), None)
    agent = [] if use.result.feature == "pss" else ["agent"]
    roles = [*agent, *["recipient"] * (len(use.noun_phrases) - len(agent) - 1), "theme"]
    said = [App(role, (e, x)) for role, x in zip(roles, known.values(), strict=False) if x is not DUMMY]

    def complement(one: Argument) -> Term:
        if one.form == "to" and len(one.gaps) == 1 and any(other.category.name == "PP" for other in use.others):
            return use.embedded(e, one, one.said_of(e, []))  # In "call on Ann to act", it is not the subject who acts.
        objects = inside if one.form is not None else []
        return use.embedded(e, one, bound(objects, known, lambda all: one.said_of(e, one.fillers(all, None, subject))))

    if inside and not use.clauses:
        wanted = bound(inside, {}, lambda objects: conjunction(*(App("theme", (e, x)) for x in objects.values())))
        said.append(App("content", (e, wanted)))
    return conjunction(use.predicate(e), *said, *map(complement, use.others))


def _adjective(use: Use, known: Known, rest: Value) -> Term:
    """It has no event, so it says the same before a noun as after "is"."""
    subject, *objects = known.values()
    own = conjunction(*(App(use.lemma, (subject, x)) for x in objects)) if objects else use.predicate(subject)
    return conjunction(own, *(one.said_of(subject, [subject]) for one in use.others), rest(subject))


def _copula(use: Use, known: Known, rest: Value) -> Term:
    """A verb that adds nothing: its noun phrases are one entity, which its other complements describe."""
    entities = list(known.values())
    if not entities or entities[-1] is DUMMY:
        return exists(lambda x: _copula(use, dict.fromkeys([*known, SELF], x), rest))
    x = entities[-1]
    said = [equality(entities[0], x)]
    is_expletive = any(one.category.feature == "expl" for one in use.noun_phrases)
    for at, one in enumerate(use.others):
        is_extraposed = is_expletive and at + len(use.noun_phrases) > 1  # "It is hard to swim" has no swimming.
        is_predicate = "silent" in use.sense.classes or (bool(one.gaps) and not is_extraposed)
        if one.form is None:
            said.append(one.said_of(x, one.fillers(known, x, x)))
        elif is_predicate and one.form not in NEVER_ASSERTED:
            said.append(one.said_of(x, one.fillers(known, x, x), rest))
            rest = top
        else:
            said.append(use.embedded(x, one, one.said_of(x, [])))
    return conjunction(*said, rest(x))


def _question(use: Use, rest: Value) -> Term:
    *described, asked = use.others

    def scope(x: Term) -> Term:
        if asked.gaps[asked.form == "to" :]:
            return asked.said_of(x, [x], rest)
        return asked.said_of(x, [], lambda e: conjunction(App(use.lemma or "rel", (e, x)), rest(e)))  # "where", "why"

    return quantifier("which", lambda x: conjunction(*(one.said_of(x, [x]) for one in described)), scope)
