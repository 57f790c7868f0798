"""What `parse` and `score` do with --samples, --rerank and --mbr."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..data_loading.sentences import Sentence
from ..modeling.errors import InputError

DEFAULT_SAMPLES = 100


@dataclass(frozen=True)
class Reranking:
    """With --mbr alone, the model reranks its own samples."""

    model: str | None
    mbr: bool
    samples: int | None

    @property
    def asked(self) -> bool:
        return bool(self.model or self.mbr)

    @property
    def sampling(self) -> dict[str, int]:
        """The options for the model that draws the samples."""
        if self.samples is None:
            return {"samples": DEFAULT_SAMPLES} if self.asked else {}
        return {"samples": self.samples}

    @property
    def noted(self) -> dict[str, Any]:
        """For a run record."""
        return {"rerank": self.model and Path(self.model).name, "mbr": self.mbr} if self.asked else {}

    def chooser(self, sampler: Any, device: str | None, keep: int | None = None) -> Callable[[Sentence], Sentence]:
        from ..inference.predictor import load

        if not self.asked:
            return lambda sentence: sentence
        precision = sampler.model.encoder.kernels.precision
        judge = load(self.model, device=device, precision=precision) if self.model else sampler
        if not judge.is_parser:
            raise InputError(f"{self.model or 'the model'} is a tagger, and only a parser can rerank")

        def choose(sentence: Sentence) -> Sentence:
            ranked = judge.rerank(sentence, by="mbr" if self.mbr else "score")
            return replace(ranked, analyses=ranked.analyses[:keep])

        return choose
