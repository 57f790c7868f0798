"""Choosing a category for each word, among candidates, so that the words combine.

A choice costs what its categories are less probable than each word's best, in nats, plus `weight` for each piece of
its best derivation. A derivation in one piece is free if its category is that of a whole sentence. CKY finds the
cheapest choice, among those in which no one piece costs more than `weight`.

Application, coordination, punctuation and a modifier's crossed composition apply to any categories, seen or not. All
other rules apply only as in the *productions* of a treebank, which keeps the chart small. A production is a parent
with its one or two children, and with no children it is the category of a whole sentence.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from operator import itemgetter

from .category import Category
from .derivation import Derivation
from .rules import GAP, Rule, combine, slashes_allow

Candidates = Sequence[tuple[str, float]]  # A word's categories with their log-probabilities, best first.
Production = tuple[str, ...]

MOST_WORDS = 100  # The chart takes cubic time, so longer sentences keep their best categories.
_MOST_PAIRS = 2**20  # Of categories, whose results are remembered.
_GENERAL = tuple(map(Rule.from_json, (">0", "<0", "<1x", "conj", "coord", "punctL", "punctR")))
_RULES_BY_SLASHES: dict[tuple[str, str], list[Rule]] = {}  # None of those rules looks past the outermost two.

_Changes = tuple[tuple[int, int], ...]  # The words that do not get their best candidate, each with the one it gets.
_Way = tuple[float, _Changes]  # To derive something, with its cost.
_Piece = tuple[int, float, _Changes]  # A way, after the word at which it starts.
_Join = tuple[float, int, str, _Changes]  # A piece, with the category that it makes of what follows it.
_NO_WAY: _Way = math.inf, ()


def productions_of(tree: Derivation) -> Iterator[Production]:
    """Those that the general rules do not cover. Gapping is left out, since almost any two phrases would pass."""
    yield (tree.category.plain.text,)
    for node in tree.nodes():
        if node.children and node.rule not in (*_GENERAL, GAP):
            yield tuple(part.category.plain.text for part in (node, *node.children))


class LatticeParser:
    """Categories go by their texts here, which hash far more quickly."""

    def __init__(self, productions: Iterable[Sequence[str]]) -> None:
        self.parents: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for parent, *children in productions:
            self.parents[tuple(children)].append(parent)
        self.roots = frozenset(self.parents.get((), ()))
        self._results: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)  # By right child, then by left.
        self._pairs = 0

    def choose(self, words: Sequence[Candidates], weight: float) -> list[int]:
        """The index of each word's chosen candidate."""
        chosen = [0] * len(words)
        has_rival = any(len(word) > 1 and word[0][1] - word[1][1] < weight for word in words)
        # Most often the best categories combine, which a far smaller chart shows.
        if has_rival and len(words) <= MOST_WORDS and self._cheapest([word[:1] for word in words], weight)[0]:
            for word, candidate in self._cheapest(words, weight)[1]:
                chosen[word] = candidate
        return chosen

    def changed(self, category: str) -> tuple[str, ...]:
        """The category, and all that up to two unary rules make of it."""
        once = self.parents.get((category,), ())
        twice = (parent for child in once for parent in self.parents.get((child,), ()))
        return tuple(dict.fromkeys([category, *once, *twice]))

    def combined(self, left: str, right: str) -> tuple[str, ...]:
        """All that a binary rule, and then any unary ones, make of two categories."""
        parents = (*_by_general_rules(left, right), *self.parents.get((left, right), ()))
        return tuple(dict.fromkeys(result for parent in parents for result in self.changed(parent)))

    def _cheapest(self, words: Sequence[Candidates], weight: float) -> _Way:
        if self._pairs > _MOST_PAIRS:
            self._results, self._pairs = defaultdict(dict), 0
        # For each position: the pieces that end there, by category; what those make of each category that has started
        # there; and the cheapest way to cover the words before.
        ending: list[dict[str, list[_Piece]]] = [{}]
        joins: list[dict[str, list[_Join]]] = [{} for _ in words]
        covers: list[_Way] = [(0.0, ())]
        for last, candidates in enumerate(words):
            cells: list[dict[str, _Way]] = [*({} for _ in range(last)), self._lexical(last, candidates, weight)]
            pieces, cover = defaultdict(list), _NO_WAY
            for middle in range(last, -1, -1):
                roots = self.roots if middle == 0 and last == len(words) - 1 else ()
                for right, (cost, changes) in cells[middle].items():
                    pieces[right].append((middle, cost, changes))
                    total = covers[middle][0] + cost + (0 if right in roots else weight)
                    if total < cover[0]:
                        cover = total, covers[middle][1] + changes
                    if (made := joins[middle].get(right)) is None:
                        made = joins[middle][right] = self._joins(ending[middle], right)
                    for left_cost, start, result, left_changes in made:
                        if (both := left_cost + cost) >= weight:
                            break
                        if both < cells[start].get(result, _NO_WAY)[0]:
                            cells[start][result] = both, left_changes + changes
            ending.append(pieces)
            covers.append(cover)
        return covers[-1]

    def _lexical(self, word: int, candidates: Candidates, weight: float) -> dict[str, _Way]:
        cell: dict[str, _Way] = {}
        for rank, (tag, score) in enumerate(candidates):
            if (cost := candidates[0][1] - score) < weight:
                for category in self.changed(Category.parse(tag).plain.text):
                    cell.setdefault(category, (cost, ((word, rank),) if rank else ()))
        return cell

    def _joins(self, before: dict[str, list[_Piece]], right: str) -> list[_Join]:
        """What the pieces `before` make of a category that follows them, the cheapest first."""
        known = self._results[right]
        for left in filterfalse(known.__contains__, before):
            known[left] = self.combined(left, right)
            self._pairs += 1
        partners = filter(known.get, before)  # Few are, and `filter` passes over the rest far more quickly than a loop.
        joins = [
            (cost, start, result, changes)
            for left in partners
            for result in known[left]
            for start, cost, changes in before[left]
        ]
        return sorted(joins, key=itemgetter(0))


def _by_general_rules(left: str, right: str) -> list[str]:
    first, second = Category.parse(left), Category.parse(right)
    if (rules := _RULES_BY_SLASHES.get(slashes := (first.slash, second.slash))) is None:
        rules = _RULES_BY_SLASHES[slashes] = [rule for rule in _GENERAL if slashes_allow(rule, first, second)]
    return [result.text for rule in rules if (result := combine(rule, first, second))]
