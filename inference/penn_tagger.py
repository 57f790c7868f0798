"""The starter `en-pos`, for the exports that need Penn tags. Results call on it, so it cannot be a `Predictor`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from ..data_loading.formats.registry import NEED_LEMMAS
from ..data_loading.model_results import analyses_from
from ..data_loading.sentences import Sentence
from ..data_loading.text.annotation import with_lemmas_and_pos
from ..modeling.word_spelling import without_typography
from .starters import open_model


def ready_for(
    format: str, sentences: Iterable[Sentence], device: str | None = None, precision: str = "auto"
) -> Iterable[Sentence]:
    """The sentences, with Penn tags and lemmas if the format's readers depend on them."""
    if format not in NEED_LEMMAS:
        return sentences
    return with_lemmas_and_pos(sentences, lambda: penn_tagger(device, precision))


class PennTagger:
    def __init__(self, device: str | None, precision: str) -> None:
        from ..modeling.word_model import default_device  # These two bring torch.
        from .precision import FastKernels

        self.model, self.tokenizer = open_model("en-pos")
        self.model.to(device or default_device())
        FastKernels(precision).fit(self.model, self.tokenizer)

    def many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Sentence]:
        batch = [list(map(without_typography, words)) for words in sentences]
        for words, result in zip(batch, self.model.predict(self.tokenizer, batch), strict=True):
            yield Sentence("1", words, analyses_from(result, "pos"))


penn_tagger = cache(PennTagger)
