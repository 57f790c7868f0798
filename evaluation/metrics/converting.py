"""What the `evaluate` modules share: they take results as the models and the Trainer give them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import evaluate

from ...modeling.errors import InputError
from ..reports import rates

if TYPE_CHECKING:
    from transformers import EvalPrediction


class ConvertingMetric(evaluate.Metric):
    """`evaluate` stores its inputs as plain columns, so each pair is first converted to that form."""

    def _convert(self, prediction: object, reference: object) -> tuple[object, object]:
        raise NotImplementedError

    def __call__(self, evaluated: "EvalPrediction") -> dict[str, float]:
        """As a Trainer's `compute_metrics`: the rates, from logits or from a model's results."""
        predictions = evaluated.predictions
        if getattr(predictions, "ndim", None) == 3:
            predictions = predictions.argmax(2)  # type: ignore[union-attr]
        return rates(self.compute(predictions=predictions, references=evaluated.label_ids))

    def add(self, *, prediction: object = None, reference: object = None, **others: object) -> None:
        """Add one sentence."""
        prediction, reference = others.pop("predictions", prediction), others.pop("references", reference)
        self.add_batch(predictions=[prediction], references=[reference], **others)

    def add_batch(
        self, *, predictions: Iterable | None = None, references: Iterable | None = None, **others: object
    ) -> None:
        """Add several sentences."""
        if predictions is None or references is None:
            raise InputError("scoring needs both predictions and references")
        predictions, references = list(predictions), list(references)
        if len(predictions) != len(references):
            raise InputError(f"there are {len(predictions)} predictions but {len(references)} references")
        pairs = list(map(self._convert, predictions, references))
        super().add_batch(predictions=[one for one, _ in pairs], references=[one for _, one in pairs], **others)
