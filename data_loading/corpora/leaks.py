"""Held-out sentences that also occur in training, which would flatter a score."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Self, TypedDict, TypeVar

from ..same_words import comparable
from ..sentences import Sentence

logger = logging.getLogger(__name__)

_Pair = TypeVar("_Pair", bound=tuple[object, Sentence])


def digest_of(words: Sequence[str]) -> str:
    """The same however the quotation marks are spelt. It can be shared where the corpus cannot."""
    return hashlib.blake2b(repr(comparable(words)).encode(), digest_size=6).hexdigest()


def tags_and_digests(training: Iterable[Sentence]) -> tuple[Counter[str], set[str]]:
    """How often the sentences have each tag, and their digests, in one pass."""
    counts, digests = Counter[str](), set[str]()
    for sentence in training:
        counts.update(tag for tag in sentence.tags if tag is not None)
        digests.add(digest_of(sentence.tokens))
    return counts, digests


class OverlapCounts(TypedDict):
    sentences: int
    left_out: int


class Noted(TypedDict, total=False):
    also_in_training: OverlapCounts


@dataclass(frozen=True)
class Overlap:
    """Which of a split's sentences training has too, by their digests."""

    seen: Set[str] = frozenset()
    sentences: int = 0
    left_out: bool = True  # Of scores.

    @classmethod
    def of(cls, training: Iterable[str], held_out: Iterable[Sequence[str]], split: str, *, keep: bool = False) -> Self:
        """`training` is digests, and may stream. If it has every held-out sentence, they are kept, or none would be."""
        digests = [digest_of(words) for words in held_out if words]
        seen = frozenset(digests).intersection(training)
        sentences = sum(digest in seen for digest in digests)
        keep = keep or sentences == len(digests)
        if sentences:
            fate = "which flatters their score" if keep else "so scores leave them out"
            logger.warning("%d of the %d %s sentences also occur in training, %s", sentences, len(digests), split, fate)
        return cls(seen, sentences, not keep)

    @property
    def noted(self) -> Noted:
        """For a report of scores."""
        counts = OverlapCounts(sentences=self.sentences, left_out=self.sentences * self.left_out)
        return {"also_in_training": counts} if self.sentences else {}

    def counts(self, words: Sequence[str]) -> bool:
        """Whether a sentence counts towards scores."""
        return not (self.left_out and self.seen and digest_of(words) in self.seen)

    def unseen(self, pairs: Iterable[_Pair]) -> Iterator[_Pair]:
        """The pairs whose second, gold, sentence counts."""
        return (pair for pair in pairs if self.counts(pair[1].tokens))
