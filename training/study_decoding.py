"""A study's predictions. Readings of one model share its backbone's work, and rerankers share their samples."""

import copy
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch

from ccgformer.data_loading.model_results import analyses_from
from ccgformer.data_loading.sentences import Sentence
from ccgformer.evaluation import reranking
from ccgformer.predictor import load
from ccgformer.training.study_plan import Reading


class Decodings:
    """It remembers one model at a time, on both splits."""

    def __init__(self, gold: Callable[[str], list[Sentence]], samples: int) -> None:
        self.gold, self.samples = gold, samples
        self._loaded = lru_cache(1)(load)
        self._encoded = lru_cache(2)(self._encode)
        self._drawn = lru_cache(None)(self._draw)
        self._judged = lru_cache(2)(self._judge)

    def of(self, folder: Path, reading: Reading, sampler: Path | None) -> Iterable[Sentence]:
        if sampler and reading.rerank:
            samples = zip(
                self._drawn(sampler, reading.split), self._judged(folder, sampler, reading.split), strict=True
            )
            return [reranking.reranked(*drawn, scores, reading.rerank) for drawn, scores in samples]
        model = copy.copy(self._loaded(folder).model)
        model.config = copy.deepcopy(model.config)
        model.config.update(reading.config)
        model.check_options(**reading.options)
        gold, results = self.gold(reading.split), {}
        with torch.inference_mode():
            for batch, inputs in self._encoded(folder, reading.split):
                words = [gold[index].tokens for index in batch]
                results.update(
                    zip(batch, model.decode(inputs, words, [None] * len(batch), **reading.options), strict=True)
                )
        return [
            Sentence(one.id, one.tokens, analyses_from(results[i], model.config.tagset)) for i, one in enumerate(gold)
        ]

    @torch.inference_mode()
    def _encode(self, folder: Path, split: str) -> Any:
        predictor = self._loaded(folder)
        model = predictor.model
        batches = model.batches(
            model.word_pieces(predictor.tokenizer), {i: one.tokens for i, one in enumerate(self.gold(split))}
        )
        return [(batch, model.with_vectors(inputs)) for batch, inputs in batches]

    def _draw(self, sampler: Path, split: str) -> list[tuple[Sentence, list[int]]]:
        return [reranking.distinct(one) for one in load(sampler).many(self.gold(split), samples=self.samples)]

    def _judge(self, folder: Path, sampler: Path, split: str) -> list[list[float]]:
        return [self._loaded(folder).score(one) if one.tree else [] for one, _ in self._drawn(sampler, split)]
