"""A word with its arguments, and which of them fills a gap in which.

The indices that give the dependencies say so. Hence control, raising and relatives need no entries in the lexicon.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...modeling.ccg.category import Category
from ...modeling.ccg.coindexation import Part, from_shape
from ...modeling.ccg.matching import is_adjunct
from ..logic.terms import TRUE, App, Term, negation
from ..logic.values import Value, top
from .category_types import final_result
from .lexicon import Sense
from .modifiers import said_of

NEVER_ASSERTED = ("to", "for", "q", "qem", "wq", "bem")  # Forms of clauses.
Known = dict[str, Term]  # The entity that each variable of the co-indexation stands for.


class Argument(NamedTuple):
    category: Category
    slash: str
    variable: str
    gaps: tuple[tuple[str, str], ...]  # The variable and the slash of each noun phrase that it lacks.
    value: Value = None

    @property
    def form(self) -> str | None:
        """A clause's feature, or None for any other phrase."""
        result = final_result(self.category)
        return result.feature if result.name == "S" and not is_adjunct(self.category) else None

    def fillers(self, known: Known, head: Term | None = None, subject: Term | None = None) -> list[Term | None]:
        """Where the indices are silent, a relative's head fills the first gap, and a subject fills a subject's."""
        found = [known.get(variable) for variable, _ in self.gaps]
        if head and found and not any(found):
            return [head, *found[1:]]
        spare = None if subject in found else subject
        return [one or (spare if slash == "\\" else None) for one, (_, slash) in zip(found, self.gaps, strict=True)]

    def said_of(self, referent: Term, fillers: Sequence[Term | None], rest: Value = top) -> Term:
        return said_of(referent, self.category, self.value, fillers, rest)


class Frame(NamedTuple):
    arguments: tuple[Argument, ...]
    result: Category  # An atom or an adjunct.
    modified: Argument | None  # What the adjunct takes.


@lru_cache(maxsize=2**16)
def frame_of(category: Category, word: str) -> Frame:
    def argument(functor: Category, part: Part) -> Argument:
        inner, own, gaps = functor.argument, part.children[1], []
        while inner.slash:
            gaps += [(own.children[1].variable, inner.slash)] if inner.argument.name == "NP" else []
            inner, own = inner.result, own.children[0]
        return Argument(functor.argument, functor.slash, part.children[1].variable, tuple(gaps))

    part, arguments = from_shape(category, word), []
    while category.slash and not is_adjunct(category):
        arguments.append(argument(category, part))
        category, part = category.result, part.children[0]
    return Frame(tuple(arguments), category, argument(category, part) if category.slash else None)


def bound(phrases: Sequence[Argument], known: Known, then: Callable[[Known], Term]) -> Term:
    """Let each noun phrase take scope in turn."""
    if not phrases:
        return then(known)
    return phrases[0].value(top)(lambda x: bound(phrases[1:], known | {phrases[0].variable: x}, then))


class Use:
    """A word that has all its own arguments."""

    def __init__(self, sense: Sense, frame: Frame, values: Sequence[Value]) -> None:
        self.sense, self.result, self.modified, self.values = sense, frame.result, frame.modified, values
        self.lemma, self.is_empty = sense.word.lemma, "empty" in sense.classes
        arguments = [one._replace(value=value) for one, value in zip(frame.arguments, values, strict=True)]
        self.noun_phrases = [one for one in arguments if one.category.name == "NP"]
        self.others = [one for one in arguments if one.category.name != "NP"]
        self.clauses = [one for one in self.others if one.form is not None]

    def predicate(self, x: Term) -> Term:
        """What the word itself says of its referent."""
        if self.sense.category:
            return self.sense.value(x)
        kind = self.sense.word.kind
        keeps_kind = kind == "verb" or self.result.name in ("N", "NP")
        return TRUE if self.is_empty else App(self.lemma, (x,), kind if keeps_kind else "adjective")

    def implies(self, clause: Argument) -> bool:
        """Whether the lexicon says that such a clause of this word's is true."""
        if clause.form in ("dcl", "em"):
            return "factive" in self.sense.classes
        if clause.form in NEVER_ASSERTED:
            return clause.form == "to" and "implicative" in self.sense.classes
        return not self.sense.classes.isdisjoint(("implicative", "perceptive"))

    def embedded(self, holder: Term, complement: Argument, said: Term, link: str = "content") -> Term:
        """A clause is not asserted, unless it is known to be true. Any other complement is."""
        if complement.form is None or said == TRUE or complement.form == self.result.feature == "adj":  # "too hot"
            return said
        is_denied = "negative" in self.sense.classes and complement.form != "qem"
        return App("fact" if self.implies(complement) else link, (holder, negation(said) if is_denied else said))
