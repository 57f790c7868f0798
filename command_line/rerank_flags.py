"""What `parse` and `score` do with --samples, --rerank and --mbr."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..data_loading.sentences import Sentence
from ..modeling.errors import InputError

if TYPE_CHECKING:
    from ..inference.predictor import Predictor

DEFAULT_SAMPLES = 100


@dataclass(frozen=True)
class Reranker:
    """Puts a sentence's samples in the judge's order, and keeps the first `keep` of them, or all."""

    judge: "Predictor"
    by: str
    keep: int | None

    def __call__(self, sentence: Sentence) -> Sentence:
        ranked = self.judge.rerank(sentence, by=self.by)
        return replace(ranked, analyses=ranked.analyses[: self.keep])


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
    def noted(self) -> dict[str, str | bool | None]:
        """For a run record."""
        return {"rerank": self.model and Path(self.model).name, "mbr": self.mbr} if self.asked else {}

    def reranker(self, sampler: "Predictor", device: str | None, keep: int | None = None) -> Reranker | None:
        from ..inference.predictor import load

        if not self.asked:
            return None
        precision = sampler.model.encoder.kernels.asked
        judge = load(self.model, device=device, precision=precision) if self.model else sampler
        if not judge.is_parser:
            raise InputError(f"{self.model or 'the model'} is a tagger, and only a parser can rerank")
        return Reranker(judge, "mbr" if self.mbr else "score", keep)
