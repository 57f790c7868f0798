"""What `inspect` reports."""

import logging
from collections import Counter
from collections.abc import Iterable

from ..data_loading.sentences import Sentence
from ..modeling.limits import limit_exceeded
from .incrementality import Incrementality
from .tag_scores import BANDS, band_of

logger = logging.getLogger(__name__)


class CorpusStatistics:
    """Running counts. With `replay`, derivations also go through the parser's oracle."""

    def __init__(self, sentences: Iterable[Sentence] = (), *, replay: bool = False) -> None:
        self.incrementality = Incrementality() if replay else None
        self.lengths: Counter[int] = Counter()
        self.tags: Counter[str] = Counter()
        self.past_limits = 0
        for sentence in sentences:
            self.add(sentence)

    def add(self, sentence: Sentence) -> None:
        self.lengths[len(sentence.tokens)] += 1
        self.tags.update(tag for tag in sentence.tags if tag is not None)
        if reason := limit_exceeded(sentence.tokens):
            self.past_limits += 1
            if self.incrementality:
                logger.warning("%s is only counted, because %s", sentence.name, reason)
        elif self.incrementality:
            self.incrementality.add(sentence)

    def result(self, training_counts: Counter[str] | None = None) -> dict[str, object]:
        """Counts, with tags banded by their frequency in training, or else in these sentences."""
        bands = {band: {"types": 0, "tokens": 0} for band in BANDS}
        for tag, count in self.tags.items():
            band = bands[band_of((training_counts or self.tags)[tag])]
            band["types"] += 1
            band["tokens"] += count
        tokens = sum(length * count for length, count in self.lengths.items())
        return {
            "sentences": self.lengths.total(),
            "tokens": tokens,
            "untagged_tokens": tokens - self.tags.total(),
            "longest_sentence": max(self.lengths, default=0),
            **({"past_limits": self.past_limits} if self.past_limits else {}),
            "tag_types": len(self.tags),
            "by_frequency": bands,
            **(self.incrementality.summary() if self.incrementality and self.incrementality.trees else {}),
        }
