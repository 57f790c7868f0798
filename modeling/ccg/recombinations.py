"""Which unseen categories are plausible."""

import re
from collections.abc import Iterable

from .category import Category


class Recombinations:
    r"""The unseen functors whose result, whose argument and whose shape without features were each seen.

    `(S[pt]\NP)/S[em]` is one, given `(S[pt]\NP)/NP` and `(S[dcl]\NP)/S[em]`. Most other unseen categories that a
    model builds are accidents: blends of two seen ones between which it cannot decide.
    """

    def __init__(self, seen: Iterable[Category]) -> None:
        self.seen = set(seen)
        self.shapes = {_shape(category) for category in self.seen}
        self.results = set(self.seen)
        self.arguments: set[tuple[str, Category]] = set()
        pending = list(self.seen)
        while pending:
            if (category := pending.pop()).is_functor:
                self.results.add(category.result)
                self.arguments.add((category.slash, category.argument))
                pending += [category.result, category.argument]

    def __contains__(self, category: Category) -> bool:
        return (
            category.is_functor
            and category not in self.seen
            and category.result in self.results
            and (category.slash, category.argument) in self.arguments
            and _shape(category) in self.shapes
        )


def _shape(category: Category) -> str:
    return re.sub(r"\[[^]]*\]", "", category.text)
