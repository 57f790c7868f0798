"""A whole derivation over fixed supertags, by CKY, for when the beam has lost it.

A user who pins categories wants them combined, however unlikely the parser finds that. The chart keeps, for each span
and category, the derivation with the fewest raisings, compositions and special rules. The parser's own scores then
choose among those that span the sentence. It takes time cubic in the length, so long sentences are not tried.

Under span constraints, a cell that crosses a span stays empty, and a span's own cell keeps only the derivations that
have its category. The normal form may still regroup the words, so each result is checked as the search checks its own.
"""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from functools import reduce

from ...ccg.category import Category
from ...ccg.derivation import Derivation
from ...ccg.rules import GAP, MODIFIER, Rule
from ...ccg.spans import Span
from ..network.scorer import Scorer
from ..network.sequence_scores import sequence_scores
from ..system.grammar import Grammar
from ..system.oracle import OracleError, oracle
from ..system.span_check import SpanCheck
from ..system.transitions import MAX_UNARY_CHAIN, State
from .expander import Job
from .histories import Hypothesis
from .options import SearchOptions

CHART_WORDS = 60
_CELL_SIZE = 48  # The cheapest categories that a span keeps.

Cell = dict[Category, tuple[int, Derivation]]  # Each category's cheapest derivation, with its cost.


def whole_derivations(
    tags: Sequence[Category], grammar: Grammar, roots: Set[Category], spans: Sequence[Span] = ()
) -> list[Derivation]:
    """One for each of the roots that the tags can reach, cheapest first."""
    chart: dict[tuple[int, int], Cell] = {}
    for width in range(1, len(tags) + 1):
        for start in range(len(tags) - width + 1):
            end = start + width
            if any(span.crosses(start, end) for span in spans):
                chart[start, end] = {}
                continue
            cell: Cell = {tags[start].plain: (0, Derivation(tags[start], start, end))} if width == 1 else {}
            for middle in range(start + 1, end):  # Among equals the first wins, so adjuncts attach low.
                for left_cost, left in chart[start, middle].values():
                    for right_cost, right in chart[middle, end].values():
                        _apply_rules(cell, grammar, left_cost + right_cost, left, right)
            _apply_unary_rules(cell, grammar)
            for span in (span for span in spans if span.category and span[:2] == (start, end)):
                cell = {category: entry for category, entry in cell.items() if span.holds_in(entry[1])}
                _apply_unary_rules(cell, grammar)  # A category's cheapest derivation may have been one that went.
            chart[start, end] = dict(sorted(cell.items(), key=lambda item: item[1][0])[:_CELL_SIZE])
    return [tree for category, (_, tree) in chart[0, len(tags)].items() if category in roots]


def _apply_unary_rules(cell: Cell, grammar: Grammar) -> None:
    for _ in range(MAX_UNARY_CHAIN - 1):  # The oracle may need to raise the result.
        for cost, tree in list(cell.values()):
            _apply_rules(cell, grammar, cost, tree)


def _apply_rules(cell: Cell, grammar: Grammar, cost: int, *children: Derivation) -> None:
    for rule, result in grammar.results_for(*[child.category.plain for child in children]):
        if result not in cell or cost + _cost(rule) < cell[result][0]:
            cell[result] = cost + _cost(rule), Derivation.over(result, rule, *children)


def _cost(rule: Rule) -> int:
    if rule in (GAP, MODIFIER):  # Almost any two phrases could be taken for remnants.
        return 6
    return 2 if rule.name in ("tc", "tc2") else int(bool(rule.categories or rule.degree))


def combine_pinned(scorer: Scorer, options: SearchOptions, job: Job, finished: list[Hypothesis]) -> list[Hypothesis]:
    """If a search found no whole parse, the whole parses with its best supertags, best first and without histories."""
    grammar = scorer.grammar
    if job.length > CHART_WORDS or not (tags := _tags_to_combine(job, finished, grammar)):
        return []
    roots, spans = options.roots or grammar.roots, job.spans.spans if job.spans else ()
    sequences = list(_sequences(whole_derivations(tags, grammar, roots, spans), grammar, job.spans))
    scores = sequence_scores(scorer, [job.sentence] * len(sequences), sequences).tolist() if sequences else []
    states = (reduce(grammar.advance, sequence, State()) for sequence in sequences)
    return sorted(map(Hypothesis, states, scores), key=lambda hypothesis: -hypothesis.score)


def _tags_to_combine(job: Job, finished: list[Hypothesis], grammar: Grammar) -> list[Category]:
    """Those of a result in fragments. If spans stopped every hypothesis, the pins serve, if all are given."""
    if finished:
        best = finished[0].state
        return [] if best.stack.depth == 1 else [leaf.category for leaf in best.derivation().leaves()]
    pinned = [grammar.supertags[pin] for pin in job.pins or () if pin is not None]
    return pinned if job.spans and len(pinned) == job.length else []


def _sequences(trees: Sequence[Derivation], grammar: Grammar, check: SpanCheck | None) -> Iterator[list[int]]:
    for tree in trees:
        with suppress(OracleError):
            replay = oracle(tree, attach_late=grammar.attaches_late)
            if not check or check.allows_shift(replay.state):
                yield grammar.encode(replay.actions)
