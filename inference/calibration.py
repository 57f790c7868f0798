"""Fitting the weights of `modeling.confidence` on validation sentences and scrambled copies of them."""

import random
from collections.abc import Mapping, Sequence
from operator import eq
from typing import Any

import numpy as np
import torch

from ..modeling.confidence import analysis_features, logistic, sentence_vectors

MIN_SENTENCES, MAX_SENTENCES = 30, 300
_ORDER_PENALTY, _ACCURACY_PENALTY = 10, 1  # On the squared weights of standardised features.
_NEWTON_STEPS = 12


@torch.inference_mode()
def calibrate(model: Any, tokenizer: Any, validation: Sequence[Mapping[str, Any]] | None) -> None:
    """Set `model.config.calibration`, from rows with `tokens` and `tags`. With too few, it is None."""
    model.config.calibration = None
    if validation is None or len(validation) < MIN_SENTENCES:
        return
    generator = random.Random(0)
    rows = [validation[at] for at in generator.sample(range(len(validation)), min(len(validation), MAX_SENTENCES))]
    real = [list(row["tokens"]) for row in rows]
    salads = [salad for words in real if (salad := scrambled(words, generator)) != words]
    results = model.predict(tokenizer, real)
    scored = [(result, row["tags"]) for result, row in zip(results, rows, strict=True) if result["status"] != "failed"]
    if min(len(salads), len(scored)) >= MIN_SENTENCES / 2:
        vectors = _vectors(model, tokenizer, real + salads)
        model.config.calibration = fit_calibration(vectors[: len(real)], vectors[len(real) :], scored)


def scrambled(words: Sequence[str], generator: random.Random) -> list[str]:
    """The words in random order. Final punctuation and the opening capital stay, or they would give it away."""
    end = max((at + 1 for at, word in enumerate(words) if any(map(str.isalnum, word))), default=0)
    body, has_capital = list(words[:end]), end > 1 and words[0].istitle()
    if has_capital and body[0] != "I":
        body[0] = body[0].lower()
    shuffled = generator.sample(body, end)
    if shuffled == body:
        return list(words)
    if has_capital:
        shuffled[0] = shuffled[0][:1].upper() + shuffled[0][1:]
    return [*shuffled, *words[end:]]


def fit_calibration(
    real: np.ndarray, salads: np.ndarray, scored: Sequence[tuple[Mapping[str, Any], Sequence[str | None]]]
) -> dict[str, list[float]] | None:
    """The weights, from sentence vectors and from results with their gold tags. A diverged model has none."""
    vectors, features = np.concatenate([real, salads]), np.array([analysis_features(one) for one, _ in scored])
    if not (np.isfinite(vectors).all() and np.isfinite(features).all()):
        return None
    is_real = np.arange(len(vectors)) < len(real)
    tagged = np.array([sum(tag is not None for tag in gold) for _, gold in scored])
    right = np.array([sum(map(eq, result["tags"], gold)) for result, gold in scored])
    return {
        "order": _regression(vectors, is_real, np.ones(len(vectors)), _ORDER_PENALTY),
        "accuracy": _regression(features, right, tagged, _ACCURACY_PENALTY),
    }


def _vectors(model: Any, tokenizer: Any, sentences: Sequence[Sequence[str]]) -> np.ndarray:
    found: dict[int, np.ndarray] = {}
    was_training = model.training
    model.eval()
    for batch, inputs in model.batches(model.word_pieces(tokenizer), dict(enumerate(sentences))):
        found.update(zip(batch, sentence_vectors(model.encode(**inputs), inputs["word_mask"]), strict=True))
    model.train(was_training)
    return np.array([found[index] for index in range(len(sentences))])


def _regression(features: np.ndarray, successes: np.ndarray, trials: np.ndarray, penalty: float) -> list[float]:
    """Binomial logistic regression with an L2 penalty, by Newton's method. The weights apply to raw features."""
    mean, scale = features.mean(0), np.where(features.std(0) > 1e-6, features.std(0), 1)
    standard = (features - mean) / scale
    design, weights = np.c_[standard, np.ones(len(features))], np.zeros(features.shape[1] + 1)
    penalties = np.r_[np.full(features.shape[1], penalty), 0.1]
    for _ in range(_NEWTON_STEPS):
        chances = logistic(weights.tolist(), standard)
        gradient = design.T @ (trials * chances - successes) + penalties * weights
        weights -= np.linalg.solve(
            design.T * (trials * chances * (1 - chances)) @ design + np.diag(penalties), gradient
        )
    slopes = weights[:-1] / scale
    return [float(f"{weight:.6g}") for weight in (*slopes, weights[-1] - slopes @ mean)]
