"""The starter `en-pos`, for results that need Penn tags. A `Predictor` makes those results, so none is used here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from ..data_loading.model_results import analyses_from
from ..data_loading.sentences import Sentence
from ..modeling.word_spelling import without_typography


class PennTagger:
    def __init__(self) -> None:
        from .starters import open_model  # Slow to import.

        self.model, self.tokenizer = open_model("en-pos")

    def many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Sentence]:
        batch = [list(map(without_typography, words)) for words in sentences]
        for words, result in zip(batch, self.model.predict(self.tokenizer, batch), strict=True):
            yield Sentence("1", words, analyses_from(result, "pos"))


penn_tagger = cache(PennTagger)
