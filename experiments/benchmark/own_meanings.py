"""What meanings and proofs cost, once the sentences are parsed."""

from collections.abc import Sequence
from statistics import median

from ...data_loading.problems import Problem
from ...data_loading.sentences import Sentence
from ...evaluation.entailment_scores import entailment_scores
from ...inference.entailing import Reasoner
from .timing import WARM_UP, Bench, Figures, Task


def interpreting(model: str, gold: Sequence[Sentence], bench: Bench) -> Task:
    """Parsing and then composing, each on its own clock. The treebank's own trees are not timed."""
    parser = bench.load(model)
    str(parser(WARM_UP[:13]).meaning)

    def run() -> tuple[float, list[bool]]:
        start = bench.now()
        parsed = list(parser.many(one.tokens for one in gold))
        middle = bench.now()
        found = [bool(one.meaning) for one in parsed]
        return (bench.now() - middle) / (middle - start), found

    def score(result: tuple[float, list[bool]]) -> Figures:
        coverage = {"parses": result[1], "gold_trees": [bool(one.meaning) for one in gold]}
        shares = {f"{name}_with_a_term": 100 * sum(found) / len(found) for name, found in coverage.items()}
        return {"meanings_over_parsing": result[0]} | shares

    return Task(len(gold), run, score)


def proving(model: str, problems: Sequence[Problem], bench: Bench) -> Task:
    reasoner = Reasoner()
    parsed = reasoner.parsed(bench.load(model), problems)
    reasoner.verdict(problems[0], parsed)  # This loads the prover and WordNet.

    def timed(problem: Problem) -> tuple[str, float]:
        start = bench.now()
        return reasoner.verdict(problem, parsed).label, bench.now() - start

    def score(results: list[tuple[str, float]]) -> Figures:
        labels, seconds = zip(*results, strict=True)
        return {"median_seconds": median(seconds), "most_seconds": max(seconds)} | entailment_scores(problems, labels)

    return Task(len(problems), lambda: [*map(timed, problems)], score)
