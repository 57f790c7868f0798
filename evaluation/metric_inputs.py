"""What the `evaluate` modules share: they take results as the models give them."""

from typing import Any

import evaluate

from ..modeling.errors import InputError


class ConvertingMetric(evaluate.Metric):
    """`evaluate` stores its inputs as plain columns, so each pair is first converted to that form."""

    def _convert(self, prediction: Any, reference: Any) -> tuple[Any, Any]:
        raise NotImplementedError

    def add(self, *, prediction: Any = None, reference: Any = None, **others: Any) -> None:
        """Add one sentence."""
        prediction, reference = others.pop("predictions", prediction), others.pop("references", reference)
        self.add_batch(predictions=[prediction], references=[reference], **others)

    def add_batch(self, *, predictions: Any = None, references: Any = None, **others: Any) -> None:
        """Add several sentences."""
        if predictions is None or references is None:
            raise InputError("scoring needs both predictions and references")
        predictions, references = list(predictions), list(references)
        if len(predictions) != len(references):
            raise InputError(f"there are {len(predictions)} predictions but {len(references)} references")
        pairs = list(map(self._convert, predictions, references))
        super().add_batch(predictions=[one for one, _ in pairs], references=[one for _, one in pairs], **others)
