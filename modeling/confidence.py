"""An analysis's confidence: the share of its tags that can be expected to be right, where word salad has none right.

    confidence = P(the words are in a real order) * E[share of right tags | they are]

Each factor is a logistic regression, whose weights, with the bias last, are in `config.calibration`. The first,
"order", reads the mean of the word vectors, because a parser that has seen only real sentences finds likely analyses
for scrambled ones too. The second, "accuracy", reads the analysis's score per word, its status and its length.
`inference.calibration` fits both.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from torch import Tensor

Calibration = Mapping[str, Sequence[float]]

_SURE_SCORE = 0.02  # A score per word is read on a logarithmic scale, down to about this distance from 0.


def sentence_vectors(word_vectors: Tensor, word_mask: Tensor) -> np.ndarray:
    """[sentences, width]"""
    totals = word_vectors.float().masked_fill(~word_mask[..., None], 0).sum(1)
    return (totals / word_mask.sum(1, keepdim=True)).cpu().double().numpy()


def analysis_features(result: Mapping[str, Any]) -> list[float]:
    length = len(result["tags"])
    score = result["score"] if "score" in result else sum(math.log(max(one, 1e-9)) for one in result["confidences"])
    return [math.asinh(score / length / _SURE_SCORE), float(result["status"] != "ok"), math.log(length)]


def logistic(weights: Sequence[float], features: Any) -> Any:
    return 0.5 + 0.5 * np.tanh((np.dot(features, weights[:-1]) + weights[-1]) / 2)


def add_confidences(results: Sequence[dict[str, Any]], vectors: np.ndarray, calibration: Calibration) -> None:
    """Give each result and its alternatives their `confidence`. A failure's is 0."""
    for result, in_order in zip(results, np.nan_to_num(logistic(calibration["order"], vectors)), strict=True):
        for one in (result, *result.get("alternatives", ())):
            accuracy = 0 if one["status"] == "failed" else logistic(calibration["accuracy"], analysis_features(one))
            one["confidence"] = round(float(in_order * accuracy), 4)
