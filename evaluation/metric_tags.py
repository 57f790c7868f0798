"""Tagging accuracy as an `evaluate` module."""

from collections.abc import Iterable, Mapping
from typing import Any

import datasets
import evaluate

from ccgformer.evaluation import metric_inputs  # `evaluate.load` would take a class imported by name for the metric.
from ccgformer.evaluation.tag_scores import TagScores
from ccgformer.modeling.errors import InputError

_INPUTS = """
Args:
    predictions: For each sentence, a list of tags or of label ids, or a model's result.
    references: The gold tags, likewise. None, the empty string or -100 marks a word with no tag.
    training_counts: Optional. Each training tag's frequency, for accuracy by frequency band.
    supertags: Whether tags are CCG categories, for accuracy by depth and the precision of invented ones.
Returns:
    `accuracy` and `sentence_accuracy` in percent, counts, and the breakdowns that the arguments allow.
"""


class TagAccuracy(metric_inputs.ConvertingMetric):
    def _convert(self, prediction: Any, reference: Any) -> tuple[list[str], list[str]]:
        return _tags(prediction), _tags(reference)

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
        return tag_accuracy(predictions, references, training_counts, supertags)


def tag_accuracy(
    predictions: Iterable[Any], references: Iterable[Any], training_counts: Mapping[str, int] | None, supertags: bool
) -> dict[str, Any]:
    scores = TagScores()
    for number, (guess, truth) in enumerate(zip(map(_tags, predictions), map(_tags, references), strict=True), 1):
        if len(guess) != len(truth):
            raise InputError(f"prediction {number} has {len(guess)} tags but its reference has {len(truth)}")
        scores.add([tag or None for tag in guess], [tag or None for tag in truth])
    if not scores.sentences:
        raise InputError("no reference has a tag, so there is nothing to score")
    return scores.result(training_counts, supertags=supertags)


def _tags(sentence: Any) -> list[str]:
    """The empty string stands for no tag."""
    tags = sentence["tags"] if isinstance(sentence, Mapping) else getattr(sentence, "tags", sentence)
    if isinstance(tags, str) or not isinstance(tags, Iterable):
        raise InputError(f"each sentence must be a list of tags, not {tags!r:.60}")
    tags = tags.tolist() if hasattr(tags, "tolist") else tags
    if any(isinstance(tag, float | list | dict) for tag in tags):
        raise InputError("a tag must be text or a label id; of logits, give the argmax")
    return ["" if tag in (None, -100) else str(tag) for tag in tags]
