"""Dependency F1, supertag accuracy and coverage as an `evaluate` module."""

import datasets
import evaluate

from ccgformer.evaluation.metric_inputs import as_auto, parse_scores
from ccgformer.evaluation.metrics import converting  # `evaluate.load` would take a base class for the metric.
from ccgformer.evaluation.reports import Scores

_INPUTS = """
Args:
    predictions: Each sentence's derivation: a `Sentence`, a pipeline's result, the `tree` of either, or AUTO text
        with or without its header line. None or the empty string is a failure.
    references: The gold derivations, likewise.
    strict: Whether a labelled match also needs the same long-range flag.
Returns:
    Labelled and unlabelled F1, precision and recall, `accuracy` of the supertags and `coverage`, all in percent.
"""


class ParseScores(converting.ConvertingMetric):
    """An `evaluate` module for a parser's scores. It takes parses, as trees or as what `predict` gives."""

    def _convert(self, prediction: object, reference: object) -> tuple[str, str]:
        gold = as_auto(reference)
        return as_auto(prediction, gold), gold

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="CCG parsing scores over the predicate-argument dependencies of Clark et al. (2002).",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=text, references=text),
        )

    def _compute(self, predictions: list[str], references: list[str], strict: bool = False) -> Scores:
        return parse_scores(predictions, references, strict)
