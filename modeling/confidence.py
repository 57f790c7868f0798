"""An analysis's confidence: the chance that all its dependencies are right, or for a tagger all its tags.

    confidence = P(the words are in a real order) * P(they are of the model's language) * P(all is right | both)

Each factor is a logistic regression, whose weights, with the bias last, are in `config.calibration`. "order" and
"language" read the mean of the word vectors, because a parser that has seen only real sentences finds likely analyses
for any words. "right" reads the analysis's score, status and length, the sum of its tags' "risks", which are their
rates of error, and that mean too. `inference.calibration` fits them all.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .plain_results import Result

Calibration = Mapping[str, Any]

OTHER_TAGS = ""  # The key of the risk that every tag without its own has.
_SURE_SCORE = 0.002  # A score is read on a logarithmic scale, down to about this distance from 0.


def sentence_vectors(word_rows: Tensor, word_mask: Tensor) -> np.ndarray:
    """[sentences, width], from [words, width]."""
    lengths, words = word_mask.sum(1), torch.arange(len(word_rows), device=word_rows.device)
    return functional.embedding_bag(words, word_rows.float(), lengths.cumsum(0) - lengths).cpu().double().numpy()


def analysis_features(result: Result, risks: Mapping[str, float]) -> list[float]:
    risk = sum(risks.get(tag or OTHER_TAGS, risks[OTHER_TAGS]) for tag in result["tags"])
    length, is_broken = len(result["tags"]), float(result["status"] != "ok")
    return [math.asinh(_score(result) / _SURE_SCORE), is_broken, math.log(length), math.log(risk)]


def logistic(weights: Sequence[float], features: Any) -> Any:
    return 0.5 + 0.5 * np.tanh((np.dot(features, weights[:-1]) + weights[-1]) / 2)


def add_confidences(results: Sequence[Result], vectors: np.ndarray, calibration: Calibration) -> None:
    """Give each result and its alternatives their `confidence`. A failure's is 0."""
    gates = [logistic(calibration[name], vectors) for name in ("order", "language") if name in calibration]
    for result, vector, is_real in zip(results, vectors, np.nan_to_num(np.prod(gates, axis=0)), strict=True):
        best = 0 if result["status"] == "failed" or not is_real else is_real * _all_right(result, vector, calibration)
        result["confidence"] = round(float(best), 4)
        for other in result.get("alternatives", ()):
            # The regression has met only best analyses. Another is as much less likely as the model finds it.
            share = math.exp(min(0, _score(other) - _score(result)))
            other["confidence"] = round(float(best * share), 4)


def _score(result: Result) -> float:
    return result["score"] if "score" in result else sum(math.log(max(one, 1e-9)) for one in result["confidences"])


def _all_right(result: Result, vector: np.ndarray, calibration: Calibration) -> float:
    if "right" in calibration:
        return logistic(calibration["right"], np.r_[analysis_features(result, calibration["risks"]), vector])
    # Checkpoints of release 0.2.0 store a regression for the share of right tags. Wrong tags come about two at a time.
    length = len(result["tags"])
    features = [math.asinh(_score(result) / length / 0.02), float(result["status"] != "ok"), math.log(length)]
    return logistic(calibration["accuracy"], features) ** (length / 2)
