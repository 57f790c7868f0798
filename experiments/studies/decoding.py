"""A study's predictions. Evaluations of one model share its backbone's work, and rerankers share their samples."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from ...data_loading.sentences import Sentence
from ...evaluation import reranking
from ...inference.encoding import encode_once
from ...inference.predictor import load
from .plan import Evaluation


class Decodings:
    """It remembers one model at a time, on both splits."""

    def __init__(self, gold: Callable[[str], list[Sentence]], samples: int) -> None:
        self.gold, self.samples = gold, samples
        self._loaded = lru_cache(1)(load)
        self._encoded = lru_cache(2)(self._encode)
        self._drawn = lru_cache(None)(self._draw)
        self._judged = lru_cache(2)(self._judge)

    def of(self, folder: Path, evaluation: Evaluation, sampler: Path | None) -> Iterable[Sentence]:
        if sampler and evaluation.rerank:
            samples = zip(
                self._drawn(sampler, evaluation.split), self._judged(folder, sampler, evaluation.split), strict=True
            )
            return [reranking.reranked(*drawn, scores, evaluation.rerank) for drawn, scores in samples]
        return self._encoded(folder, evaluation.split)(**evaluation.options)

    def _encode(self, folder: Path, split: str) -> Callable[..., list[Sentence]]:
        predictor = self._loaded(folder)
        return encode_once(predictor.model, predictor.tokenizer, self.gold(split))

    def _draw(self, sampler: Path, split: str) -> list[tuple[Sentence, list[int]]]:
        return [reranking.distinct(one) for one in load(sampler).many(self.gold(split), samples=self.samples)]

    def _judge(self, folder: Path, sampler: Path, split: str) -> list[list[float]]:
        return [self._loaded(folder).score(one) if one.tree else [] for one, _ in self._drawn(sampler, split)]
