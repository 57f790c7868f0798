"""Dependency F1, supertag accuracy and coverage as an `evaluate` module."""

from typing import Any

import datasets
import evaluate

from ccgformer.data_loading.formats.auto import parse_entry
from ccgformer.data_loading.sentences import Sentence
from ccgformer.evaluation.dependency_scores import DependencyScores
from ccgformer.evaluation.tag_scores import TagScores
from ccgformer.modeling.errors import InputError

_INPUTS = """
Args:
    predictions: Each sentence's derivation in AUTO, with or without its header line. The empty string is a failure.
    references: The gold derivations, likewise.
    strict: Whether a labelled match also needs the same long-range flag.
Returns:
    Labelled and unlabelled F1, precision and recall, `accuracy` of the supertags and `coverage`, all in percent.
"""


class ParseScores(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="CCG parsing scores over the predicate-argument dependencies of Clark et al. (2002).",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=text, references=text),
        )

    def _compute(self, predictions: list[str], references: list[str], strict: bool = False) -> dict[str, Any]:
        links, tags = DependencyScores(strict=strict), TagScores()
        for number, (guess, truth) in enumerate(zip(predictions, references, strict=True), 1):
            gold = parse_entry(truth)
            predicted = parse_entry(guess) if guess else Sentence(gold.id, gold.tokens)
            if len(predicted.tokens) != len(gold.tokens):
                raise InputError(
                    f"prediction {number} has {len(predicted.tokens)} words but its reference has {len(gold.tokens)}"
                )
            links.add(predicted, gold)
            tags.add(predicted.tags, gold.tags)
        return links.result() | tags.result()
