"""A whole derivation over fixed supertags, by CKY, for when the beam has lost it.

A user who pins categories wants them combined, however unlikely the parser finds that. The chart keeps, for each span
and category, the derivation with the fewest raisings, compositions and special rules. The parser's own scores then
choose among those that span the sentence. It takes time cubic in the length, so long sentences are not tried.
"""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress

from ..ccg.category import Category
from ..ccg.derivation import Derivation
from ..ccg.rules import Rule
from .grammar import Grammar
from .oracle import OracleError, oracle
from .search import Job, Search
from .transitions import MAX_UNARY_CHAIN, Hypothesis, State

CHART_WORDS = 60
_CELL_SIZE = 48  # The cheapest categories that a span keeps.

Cell = dict[Category, tuple[int, Derivation]]  # Each category's cheapest derivation, with its cost.


def whole_derivations(tags: Sequence[Category], grammar: Grammar, roots: Set[Category]) -> list[Derivation]:
    """One for each of the roots that the tags can reach, cheapest first."""
    chart: dict[tuple[int, int], Cell] = {}
    for width in range(1, len(tags) + 1):
        for start in range(len(tags) - width + 1):
            end = start + width
            cell: Cell = {tags[start].plain: (0, Derivation(tags[start], start, end))} if width == 1 else {}
            for middle in range(start + 1, end):  # Among equals the first wins, so adjuncts attach low.
                for left_cost, left in chart[start, middle].values():
                    for right_cost, right in chart[middle, end].values():
                        _apply_rules(cell, grammar, left_cost + right_cost, left, right)
            for _ in range(MAX_UNARY_CHAIN - 1):  # The oracle may need to raise the result.
                for cost, tree in list(cell.values()):
                    _apply_rules(cell, grammar, cost, tree)
            chart[start, end] = dict(sorted(cell.items(), key=lambda item: item[1][0])[:_CELL_SIZE])
    return [tree for category, (_, tree) in chart[0, len(tags)].items() if category in roots]


def _apply_rules(cell: Cell, grammar: Grammar, cost: int, *children: Derivation) -> None:
    for rule, result in grammar.results_for(*[child.category.plain for child in children]):
        if result not in cell or cost + _cost(rule) < cell[result][0]:
            cell[result] = cost + _cost(rule), Derivation.over(result, rule, *children)


def _cost(rule: Rule) -> int:
    return 2 if rule.name in ("tc", "tc2") else int(bool(rule.categories or rule.degree))


def combine_pinned(search: Search, job: Job) -> None:
    """If a finished job's best is in fragments, replace its hypotheses by the whole parses with the same supertags."""
    if not job.waiting or job.waiting[0].state.stack.depth == 1 or job.beams is not None or job.length > CHART_WORDS:
        return
    tags = [leaf.category for leaf in job.waiting[0].state.derivation().leaves()]
    sequences = list(_sequences(tags, search.grammar, search.options.roots or search.grammar.roots))
    scores = search.scorer.of_sequences([job.sentence] * len(sequences), sequences).tolist() if sequences else []
    found = [Hypothesis(State(), score) for score in scores]
    for hypothesis, sequence in zip(found, sequences, strict=True):
        for action in sequence:
            hypothesis.state = search.grammar.advance(hypothesis.state, action)
            hypothesis.history = action, hypothesis.history
    job.waiting = sorted(found, key=lambda hypothesis: -hypothesis.score) or job.waiting


def _sequences(tags: Sequence[Category], grammar: Grammar, roots: Set[Category]) -> Iterator[list[int]]:
    for tree in whole_derivations(tags, grammar, roots):
        with suppress(OracleError):
            yield grammar.encode(oracle(tree).actions)
