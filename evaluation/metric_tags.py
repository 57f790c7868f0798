"""Tagging accuracy as an `evaluate` module."""

from collections.abc import Mapping
from typing import Any

import datasets
import evaluate

from ccgformer.evaluation.tag_scores import TagScores

_INPUTS = """
Args:
    predictions: A list of tags for each sentence.
    references: The gold tags, likewise. The empty string marks a word with no tag.
    training_counts: Optional. Each training tag's frequency, for accuracy by frequency band.
    supertags: Whether tags are CCG categories, for accuracy by depth and the precision of invented ones.
Returns:
    `accuracy` and `sentence_accuracy` in percent, counts, and the breakdowns that the arguments allow.
"""


class TagAccuracy(evaluate.Metric):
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
    ) -> dict[str, Any]:
        scores = TagScores()
        for predicted, gold in zip(predictions, references, strict=True):
            scores.add([tag or None for tag in predicted], [tag or None for tag in gold])
        return scores.result(training_counts, supertags=supertags)
