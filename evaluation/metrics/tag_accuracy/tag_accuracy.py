"""Tagging accuracy as an `evaluate` module."""

from collections.abc import Mapping

import datasets
import evaluate

from ccgformer.evaluation.metric_inputs import as_tags, tag_accuracy
from ccgformer.evaluation.metrics import converting  # `evaluate.load` would take a base class for the metric.
from ccgformer.evaluation.reports import Scores

_INPUTS = """
Args:
    predictions: For each sentence, a list of tags or of label ids, a model's result, or a derivation.
    references: The gold tags, likewise. None, the empty string or -100 marks a word with no tag.
    training_counts: Optional. Each training tag's frequency, for accuracy by frequency band.
    supertags: Whether tags are CCG categories, for accuracy by depth and the precision of invented ones.
Returns:
    `accuracy` and `sentence_accuracy` in percent, counts, and the breakdowns that the arguments allow.
"""


class TagAccuracy(converting.ConvertingMetric):
    """An `evaluate` module for a tagger's scores. It takes tags, or what `predict` gives."""

    def _convert(self, prediction: object, reference: object) -> tuple[list[str], list[str]]:
        return as_tags(prediction, reference)

    def _info(self) -> evaluate.MetricInfo:
        tags = datasets.List(datasets.Value("string"))
        return evaluate.MetricInfo(
            description="Per-word tagging accuracy.",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=tags, references=tags),
        )

    def _compute(
        self,
        predictions: list[list[str]],
        references: list[list[str]],
        training_counts: Mapping[str, int] | None = None,
        supertags: bool = False,
    ) -> Scores:
        return tag_accuracy(predictions, references, training_counts, supertags)
