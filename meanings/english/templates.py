"""A word's meaning, from its entry or else from its co-indexed category.

The category says what the word makes: a clause, a noun, or a modifier. The indices that give the dependencies say which
argument fills a gap in another. So control, raising and relatives need no entries, and nor does a new category.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...modeling.ccg.category import Category
from ...modeling.ccg.coindexation import SELF, Part, from_shape
from ...modeling.ccg.matching import is_adjunct
from ..logic.terms import DUMMY, TRUE, App, Term, conjunction, equality, exists, negation
from ..logic.values import Value, applied, curried, lift, quantifier, top
from .category_types import CONNECTIVE, arguments_of, final_result, type_for
from .lexicon import Sense, is_operator, uninverted
from .modifiers import one_of, operated_on, restricted, said_of

_NEVER_ASSERTED = ("to", "for", "q", "qem", "wq", "bem")


class _Argument(NamedTuple):
    category: Category
    slash: str
    variable: str
    gaps: tuple[tuple[str, str], ...]  # The variable and the slash of each noun phrase that it lacks.

    @property
    def form(self) -> str | None:
        """A clause's feature, or None for any other phrase."""
        result = final_result(self.category)
        return result.feature if result.name == "S" and not is_adjunct(self.category) else None


class _Frame(NamedTuple):
    arguments: tuple[_Argument, ...]
    result: Category  # An atom or an adjunct.
    modified: _Argument | None


def meaning_of(sense: Sense) -> Value:
    category = sense.word.category.plain
    if plain := uninverted(category):
        value = meaning_of(sense._replace(word=sense.word._replace(category=plain)))
        return curried(len(arguments_of(category)), lambda given: applied(value, [*given[1:], given[0]]))
    if category.name == "NP" and (category.feature in ("expl", "thr") or "expletive" in sense.classes):
        return lift(DUMMY)
    if sense.category and final_result(sense.category).name != "PP":
        return _generalised(sense.category, category, sense.value)
    frame = _frame(category, next((key for key in sorted(sense.word.keys) if key.islower()), ""))
    return curried(len(frame.arguments), lambda given: _Use(sense, frame, given).value())


def _generalised(general: Category, category: Category, value: Value) -> Value:
    if is_operator(general):
        return lambda modified: operated_on(category.argument, value, modified)
    if general.slash:
        return lambda argument: _generalised(general.result, category.result, value(argument))
    return value


@lru_cache(maxsize=2**16)
def _frame(category: Category, word: str) -> _Frame:
    def argument(functor: Category, part: Part) -> _Argument:
        inner, own, gaps = functor.argument, part.children[1], []
        while inner.slash:
            gaps += [(own.children[1].variable, inner.slash)] if inner.argument.name == "NP" else []
            inner, own = inner.result, own.children[0]
        return _Argument(functor.argument, functor.slash, part.children[1].variable, tuple(gaps))

    part, arguments = from_shape(category, word), []
    while category.slash and not is_adjunct(category):
        arguments.append(argument(category, part))
        category, part = category.result, part.children[0]
    return _Frame(tuple(arguments), category, argument(category, part) if category.slash else None)


class _Use:
    """A word that has all its own arguments."""

    def __init__(self, sense: Sense, frame: _Frame, given: Sequence[Value]) -> None:
        self.sense, self.frame, self.given = sense, frame, given
        self.lemma, self.is_empty = sense.word.lemma, "empty" in sense.classes
        pairs = list(zip(frame.arguments, given, strict=True))
        self.noun_phrases = [pair for pair in pairs if pair[0].category.name == "NP"]
        self.others = [pair for pair in pairs if pair[0].category.name != "NP"]

    def value(self) -> Value:
        result, modified = self.frame.result, self.frame.modified
        if modified and modified.category.name == "S" and modified.slash == "/" and not self.sense.category:
            return lambda clause: (
                lambda rest: self._bound(  # "In every park, a dog barks."
                    self.noun_phrases,
                    {},
                    lambda known: clause(lambda e: conjunction(self._about(e, None, known), rest(e))),
                )
            )
        if modified:
            return lambda phrase: restricted(modified.category, phrase, self._condition)
        if result.name == "S":
            return self._question if result.feature in ("wq", "qem") and self.others else self._clause
        if result.name == "NP":
            return lambda restriction: (
                lambda scope: quantifier("bare", lambda x: conjunction(self._condition(x, None), restriction(x)), scope)
            )
        if type_for(result) == CONNECTIVE:
            return lambda first: lambda second: conjunction(first, second)
        return lambda x: self._condition(x, None)

    def _bound(
        self,
        phrases: Sequence[tuple[_Argument, Value]],
        known: dict[str, Term],
        then: Callable[[dict[str, Term]], Term],
    ) -> Term:
        """Let each noun phrase take scope in turn. `known` gives the entity that each variable stands for."""
        if not phrases:
            return then(known)
        argument, phrase = phrases[0]
        return phrase(top)(lambda x: self._bound(phrases[1:], known | {argument.variable: x}, then))

    def _own(self, x: Term, in_compound: bool = False) -> Term:
        """The word's own predicate."""
        if self.sense.category:
            return self.sense.value(x)
        if self.is_empty:
            return TRUE
        kind = self.sense.word.kind
        if in_compound and kind == "noun":  # A school bus is no school.
            return exists(lambda y: conjunction(App(self.lemma, (y,), kind), App("rel", (x, y))))
        is_noun = self.frame.result.name in ("N", "NP")
        return App(self.lemma, (x,), kind if is_noun or kind == "verb" else "adjective")

    def _condition(self, referent: Term, subject: Term | None) -> Term:
        """What a noun, a preposition or a modifier says of its referent."""
        if self.sense.category and self.sense.category.slash:
            return applied(self.sense.value, self.given)(referent)
        return self._bound(self.noun_phrases, {}, lambda known: self._about(referent, subject, known))

    def _about(self, referent: Term, subject: Term | None, known: dict[str, Term]) -> Term:
        modified = self.frame.modified
        is_nominal = final_result(self.frame.result).name in ("N", "NP")
        if modified and not self.noun_phrases and self._nouns() and not self.others[1:]:  # "every day", "last year"
            return quantifier(
                "bare",
                lambda x: conjunction(self._own(x), *(noun(x) for noun in self._nouns())),
                lambda x: App("rel", (referent, x)),
            )
        said = [self._related(referent, x) for x in known.values()]
        is_preposition = not self.is_empty and not self.sense.category and self.frame.result.name not in ("N", "NP")
        clauses = [argument for argument, _ in self.others if argument.form is not None]
        names_clause = is_preposition and len(clauses) == 1 and not self._is_true(clauses[0])
        if self.sense.category or not (said or names_clause):
            said.append(self._own(referent, in_compound=bool(modified) and is_nominal and not self.others))
        link = self.lemma if names_clause else "purpose" if clauses and clauses[0].form == "to" else "content"
        known = known | {SELF: referent}
        if modified and is_nominal:
            known[modified.variable] = referent
        elif modified and subject:
            known |= {variable: subject for variable, _ in modified.gaps}
        relative = self.is_empty and bool(modified) and is_nominal
        for argument, value in self.others:
            gaps = _fillers(argument, known, referent if relative else None, subject)
            clause = said_of(referent, argument.category, value, gaps)
            is_free_relative = self.frame.result.name == "NP" and referent in gaps
            is_asserted = referent in gaps if is_nominal else self.is_empty and argument.form != "b"
            is_asserted = is_asserted and (self.is_empty or is_free_relative) and argument.form not in _NEVER_ASSERTED
            said.append(clause if is_asserted else self._embedded(referent, argument, clause, link))
        return conjunction(*said)

    def _nouns(self) -> list[Value]:
        return [value for argument, value in self.others if argument.category.name == "N"]

    def _related(self, referent: Term, x: Term) -> Term:
        if not self.sense.word.keys:  # The "than" of "more than two dogs" leaves the dogs as they are.
            return one_of(referent, x)
        return App("rel" if self.is_empty else self.lemma, (referent, x))

    def _is_true(self, clause: _Argument) -> bool:
        """Whether the lexicon says that this word's clause is."""
        classes = {"dcl": ["factive"], "em": ["factive"], "to": ["implicative"]}.get(clause.form or "")
        is_small = clause.form not in _NEVER_ASSERTED
        return not self.sense.classes.isdisjoint(classes or ["implicative", "perceptive"] * is_small)

    def _embedded(self, holder: Term, argument: _Argument, said: Term, link: str = "content") -> Term:
        """A complement. A clause is not asserted, unless it is known to be true."""
        if argument.form is None or said == TRUE:
            return said
        if argument.form == "adj" and self.frame.result.feature == "adj":  # "too hot to drink"
            return said
        is_denied = "negative" in self.sense.classes and argument.form != "qem"
        return App("fact" if self._is_true(argument) else link, (holder, negation(said) if is_denied else said))

    def _clause(self, rest: Value) -> Term:
        phrases = self.noun_phrases
        if phrases and phrases[-1][0].slash == "\\":
            phrases = [phrases[-1], *phrases[:-1]]
        if self.is_empty:
            return self._bound(phrases, {}, lambda known: self._copula(known, rest))
        has_clause = any(argument.form is not None for argument, _ in self.others)
        if self.frame.result.feature in ("adj", "asup") and phrases and not has_clause:
            return self._bound(phrases, {}, lambda known: self._adjective(known, rest))
        inside = phrases[1:] if "intensional" in self.sense.classes else []
        outside = phrases[: len(phrases) - len(inside)]
        return self._bound(outside, {}, lambda known: exists(lambda e: self._event(e, known, inside, rest), "e"))

    def _adjective(self, known: dict[str, Term], rest: Value) -> Term:
        subject, *objects = known.values()
        said = [App(self.lemma, (subject, x)) for x in objects] or [self._own(subject)]
        said += [said_of(subject, argument.category, value, [subject]) for argument, value in self.others]
        return conjunction(*said, rest(subject))

    def _event(self, e: Term, known: dict[str, Term], inside: Sequence[tuple[_Argument, Value]], rest: Value) -> Term:
        subject = next(iter(known.values()), None)
        is_passive = self.frame.result.feature == "pss"
        objects = len(self.noun_phrases) - (not is_passive)
        roles = [*["agent"][is_passive:], *["recipient"] * (objects - 1), "theme"]
        said = [self._own(e), *(App(role, (e, x)) for role, x in zip(roles, known.values(), strict=False))]
        said = [part for part in said if not (isinstance(part, App) and part.arguments[-1:] and part[1][-1] is DUMMY)]

        def complement(argument: _Argument, value: Value, known: dict[str, Term]) -> Term:
            return said_of(e, argument.category, value, _fillers(argument, known, None, subject))

        clauses = [pair for pair in self.others if pair[0].form is not None]
        if inside and not clauses:  # "want a unicorn"
            wanted = self._bound(inside, {}, lambda own: conjunction(*(App("theme", (e, x)) for x in own.values())))
            said.append(App("content", (e, wanted)))
        for argument, value in self.others:
            taken = inside if argument.form is not None else []
            clause = self._bound(taken, known, lambda known, a=argument, v=value: complement(a, v, known))  # type: ignore[misc]
            said.append(self._embedded(e, argument, clause))
        return conjunction(*said, rest(e))

    def _copula(self, known: dict[str, Term], rest: Value) -> Term:
        """A verb that adds nothing: its noun phrases are one entity, which its other complements describe."""
        entities = list(known.values())
        if not entities or entities[-1] is DUMMY:
            return exists(lambda x: self._copula({**dict.fromkeys(known, x), SELF: x}, rest))
        x = entities[-1]
        said = [equality(entities[0], x)]
        is_extraposed = any(argument.category.feature == "expl" for argument, _ in self.noun_phrases)
        for at, (argument, value) in enumerate(self.others):
            is_predicate = bool(argument.gaps) and not (is_extraposed and (at or len(self.noun_phrases) > 1))
            is_predicate = is_predicate or "silent" in self.sense.classes
            is_asserted = argument.form is None or (is_predicate and argument.form not in _NEVER_ASSERTED)
            if is_asserted and argument.form is not None:
                said.append(said_of(x, argument.category, value, _fillers(argument, known, x, x), rest))
                rest = top
            else:
                gaps = _fillers(argument, known, x, x) if is_asserted else []
                said.append(self._embedded(x, argument, said_of(x, argument.category, value, gaps)))
        return conjunction(*said, rest(x))

    def _question(self, rest: Value) -> Term:
        *described, (argument, clause) = self.others

        def scope(x: Term) -> Term:
            if argument.gaps and (argument.form != "to" or argument.gaps[1:]):
                return said_of(x, argument.category, clause, [x], rest)
            relation = self.lemma or "rel"  # "where", "why"
            return said_of(x, argument.category, clause, [], lambda e: conjunction(App(relation, (e, x)), rest(e)))

        def restrictor(x: Term) -> Term:
            return conjunction(*(said_of(x, one.category, value, [x]) for one, value in described))

        return self._bound(self.noun_phrases, {}, lambda _: quantifier("which", restrictor, scope))


def _fillers(argument: _Argument, known: dict[str, Term], head: Term | None, subject: Term | None) -> list[Term | None]:
    """What fills each gap. Where the indices are silent, a relative's head fills the first, and a subject a subject."""
    found = [known.get(variable) for variable, _ in argument.gaps]
    if head and found and not any(found):
        return [head, *found[1:]]
    lacks_subject = [not filler and slash == "\\" for filler, (_, slash) in zip(found, argument.gaps, strict=True)]
    return [subject if lacks and subject not in found else one for one, lacks in zip(found, lacks_subject, strict=True)]
