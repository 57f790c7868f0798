"""An analysis's confidence: the chance that all its dependencies are right, or for a tagger all its tags.

    confidence = P(the words are in a real order) * P(they are of the model's language) * P(all is right | both)

Each factor is a logistic regression, whose weights, with the bias last, are in `config.calibration`. "order" and
"language" read the mean of the word vectors, because a parser that has seen only real sentences finds likely analyses
for any words. "right" reads the analysis's score, status and length, the sum of its tags' "risks", which are their
rates of error, and that mean too. `inference.calibration` fits them all.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import TypedDict

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .plain_results import Result


class Calibration(TypedDict, total=False):
    order: list[float]
    language: list[float]
    right: list[float]
    risks: dict[str, float]
    accuracy: list[float]  # Release 0.2.0 has this in place of the two above.


OTHER_TAGS = ""  # The key of the risk that every tag without its own has.
_SURE_SCORE = 0.002  # A score is read on a logarithmic scale, down to about this distance from 0.
_LEAST_CHANCE = 1e-9


def sentence_vectors(word_rows: Tensor, word_mask: Tensor) -> np.ndarray:
    """[sentences, width], from [words, width]."""
    lengths, words = word_mask.sum(1), torch.arange(len(word_rows), device=word_rows.device)
    return functional.embedding_bag(words, word_rows.float(), lengths.cumsum(0) - lengths).cpu().double().numpy()


def analysis_features(result: Result, risks: Mapping[str, float]) -> list[float]:
    risk = sum(map(risks.get, result["tags"], repeat(risks[OTHER_TAGS])))  # type: ignore[arg-type]
    length, is_broken = len(result["tags"]), float(result["status"] != "ok")
    return [math.asinh(_score(result) / _SURE_SCORE), is_broken, math.log(length), math.log(risk)]


def logistic(weights: Sequence[float], features: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh((np.dot(features, weights[:-1]) + weights[-1]) / 2)


def add_confidences(results: Sequence[Result], vectors: np.ndarray, calibration: Calibration) -> None:
    """Give each result and its alternatives their `confidence`. A failure's is 0."""
    gates = [logistic(calibration[name], vectors) for name in ("order", "language") if name in calibration]
    chances = np.nan_to_num(np.prod(gates, axis=0)) * [result["status"] != "failed" for result in results]
    if len(real := chances.nonzero()[0]):
        chances[real] *= _all_right([results[at] for at in real], vectors[real], calibration)
    for result, best in zip(results, chances.tolist(), strict=True):
        result["confidence"] = round(best, 4)
        for other in result.get("alternatives", ()):
            # The regression has met only best analyses. Another is as much less likely as the model finds it.
            share = math.exp(min(0, _score(other) - _score(result)))
            other["confidence"] = round(best * share, 4)


def _score(result: Result) -> float:
    if "score" in result:
        return result["score"]
    return sum([math.log(one if one > _LEAST_CHANCE else _LEAST_CHANCE) for one in result["confidences"]])


def _all_right(results: Sequence[Result], vectors: np.ndarray, calibration: Calibration) -> np.ndarray:
    if "right" in calibration:
        features = [analysis_features(result, calibration["risks"]) for result in results]
        return logistic(calibration["right"], np.hstack([features, vectors]))
    # Checkpoints of release 0.2.0 store a regression for the share of right tags. Wrong tags come about two at a time.
    scores, broken, lengths = np.array([(_score(one), one["status"] != "ok", len(one["tags"])) for one in results]).T
    columns = np.arcsinh(scores / lengths / 0.02), broken, np.log(lengths)
    return logistic(calibration["accuracy"], np.transpose(columns)) ** (lengths / 2)
