"""Fitting the weights of `modeling.confidence` on validation sentences, scrambled copies and other languages."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import PreTrainedTokenizerBase

from ..data_loading.formats.auto import parse_tree
from ..data_loading.formats.rows import Row
from ..data_loading.model_results import analyses_from
from ..data_loading.sentences import Analysis, Sentence
from ..evaluation.dependency_scores import is_all_right
from ..modeling.confidence import OTHER_TAGS, Calibration, Result, analysis_features, logistic, sentence_vectors
from ..modeling.modeling_base import CcgformerModel

MIN_SENTENCES, MAX_SENTENCES = 30, 300
_LANGUAGES = Path(__file__).with_name("languages.txt")  # Model-written sentences, one language a line.
_TELLING_WORDS, _SAME_LANGUAGE = 50, 0.4  # A corpus in a line's language has this share of the line's first words.
_MOST_SALADS = 1_000
_ODDS_OF_REAL_TEXT = 8  # What users give is far more often real than these fits' examples are.
_GATE_PENALTY, _FEATURE_PENALTY, _VECTOR_PENALTY = 5, 1, 5_000  # On the squared weights of standardised features.
_RISK_PRIOR = 10  # A tag's rate of error starts from so many words at the mean rate.
_NEWTON_STEPS = 12


@torch.inference_mode()
def calibrate(
    model: CcgformerModel,
    tokenizer: PreTrainedTokenizerBase,
    validation: Sequence[Row] | None,
    most: int = MAX_SENTENCES,
) -> None:
    """Set `model.config.calibration`, from rows with `tokens`, `tags` and any `tree`. With too few, it is None."""
    model.config.calibration = None
    if validation is None or len(validation) < MIN_SENTENCES:
        return
    generator = random.Random(0)
    rows = [validation[at] for at in generator.sample(range(len(validation)), min(len(validation), most))]
    real = [list(row["tokens"]) for row in rows]
    own, foreign = by_language(real)
    salads = [salad for words in (*own, *real[:_MOST_SALADS]) if (salad := scrambled(words, generator)) != words]
    results = model.predict(tokenizer, real)
    kept = [at for at, result in enumerate(results) if result["status"] != "failed"]
    if min(len(salads), len(kept)) < MIN_SENTENCES / 2:
        return
    vectors, *unreal = (_vectors(model, tokenizer, part) for part in (real + own, salads, foreign))
    if all(np.isfinite(part).all() for part in (vectors, *unreal)):  # A diverged model gets none.
        gates = {"order": _gate(vectors, unreal[0]), "language": _gate(vectors, unreal[1])}
        if right := fit_right([results[at] for at in kept], [rows[at] for at in kept], vectors[kept]):
            model.config.calibration = gates | right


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


def by_language(real: Sequence[Sequence[str]]) -> tuple[list[list[str]], list[list[str]]]:
    """Our sentences in the language of the real ones, if we have it, and those in the other languages.

    Ours are short and plain. Without the former, a fit would take any such sentence for a foreign one.
    """
    known = {word.lower() for words in real for word in words if word.isalpha()}

    def share_known(line: str) -> float:
        words = [word for word in line.lower().split() if word.isalpha()][:_TELLING_WORDS]
        return sum(map(known.__contains__, words)) / len(words)

    *others, nearest = sorted(_LANGUAGES.read_text("utf-8").splitlines(), key=share_known)
    own = nearest.split(" | ") if share_known(nearest) > _SAME_LANGUAGE else []
    return [one.split() for one in own], [one.split() for line in others for one in line.split(" | ")]


def _is_right(result: Result, row: Row) -> bool:
    gold = Sentence("1", row["tokens"], [Analysis(row["tags"])])
    if "dependencies" in result and (row.get("tree") or "").startswith("(<"):
        gold = parse_tree(row["tree"])
    return is_all_right(Sentence("1", gold.tokens, analyses_from(result, "tag")), gold)


def fit_right(results: Sequence[Result], rows: Sequence[Row], vectors: np.ndarray) -> Calibration | None:
    risks = _risks(results, rows)
    features = np.array([analysis_features(result, risks) for result in results])
    if not np.isfinite(features).all():
        return None
    penalties = np.r_[np.full(features.shape[1], _FEATURE_PENALTY), np.full(vectors.shape[1], _VECTOR_PENALTY)]
    right = np.array([*map(_is_right, results, rows)])
    return {"risks": risks, "right": _regression(np.c_[features, vectors], right, penalties)}


def _risks(results: Sequence[Result], rows: Sequence[Row]) -> dict[str, float]:
    """How often each tag that the model gives is wrong. The rare tags count as one."""
    tagged = (zip(result["tags"], row["tags"], strict=True) for result, row in zip(results, rows, strict=True))
    pairs = [(tag, gold) for sentence in tagged for tag, gold in sentence if gold]
    counts = Counter(tag for tag, _ in pairs)
    outcomes = [(tag if tag and counts[tag] >= _RISK_PRIOR else OTHER_TAGS, tag != gold) for tag, gold in pairs]
    given, wrong = Counter(tag for tag, _ in outcomes), Counter(tag for tag, is_wrong in outcomes if is_wrong)
    prior = _RISK_PRIOR * (wrong.total() + 1) / (given.total() + 2)
    return {tag: _rounded((wrong[tag] + prior) / (given[tag] + _RISK_PRIOR)) for tag in (OTHER_TAGS, *given)}


def _gate(real: np.ndarray, unreal: np.ndarray) -> list[float]:
    is_real = np.arange(len(real) + len(unreal)) < len(real)
    *slopes, bias = _regression(np.r_[real, unreal], is_real, np.full(real.shape[1], _GATE_PENALTY))
    return [*slopes, _rounded(bias + math.log(_ODDS_OF_REAL_TEXT * len(unreal) / len(real)))]


def _vectors(
    model: CcgformerModel, tokenizer: PreTrainedTokenizerBase, sentences: Sequence[Sequence[str]]
) -> np.ndarray:
    found: dict[int, np.ndarray] = {}
    was_training = model.training
    model.eval()
    for batch, inputs in model.batches(model.word_pieces(tokenizer), dict(enumerate(sentences))):
        found.update(zip(batch, sentence_vectors(model.encode_rows(**inputs), inputs["word_mask"]), strict=True))
    model.train(was_training)
    return np.array([found[index] for index in range(len(sentences))])


def _regression(features: np.ndarray, outcomes: np.ndarray, penalties: np.ndarray) -> list[float]:
    """Logistic regression with an L2 penalty on each feature, by Newton's method. The weights apply to raw features."""
    mean, scale = features.mean(0), np.where(features.std(0) > 1e-6, features.std(0), 1)
    standard = (features - mean) / scale
    design, weights = np.c_[standard, np.ones(len(features))], np.zeros(features.shape[1] + 1)
    penalties = np.r_[penalties, 0.1]
    for _ in range(_NEWTON_STEPS):
        chances = logistic(weights.tolist(), standard)
        gradient = design.T @ (chances - outcomes) + penalties * weights
        weights -= np.linalg.solve(design.T * (chances * (1 - chances)) @ design + np.diag(penalties), gradient)
    slopes = weights[:-1] / scale
    return [*map(_rounded, (*slopes, weights[-1] - slopes @ mean))]


def _rounded(number: float) -> float:
    return float(f"{number:.6g}")
