"""Held-out sentences that also occur in training, which flatter a score."""

import logging
from collections.abc import Iterable, Sequence
from textwrap import shorten

from ..same_words import comparable

logger = logging.getLogger(__name__)


def warn_of_leaks(training: Iterable[Sequence[str]], held_out: Iterable[Sequence[str]], split: str) -> int:
    """Count the sentences of `split` whose words are those of a training sentence, and warn if there are any."""
    waiting: dict[tuple[str, ...], list[Sequence[str]]] = {}  # The smaller side, so that training can stream.
    for words in filter(None, held_out):
        waiting.setdefault(comparable(words), []).append(words)
    total = sum(map(len, waiting.values()))
    leaked = [words for seen in training for words in waiting.pop(comparable(seen), ())]
    if leaked:
        longest = max(leaked, key=len)
        logger.warning(
            "%d of the %d %s sentences also occur in training, which flatters their score; the longest is '%s'",
            len(leaked),
            total,
            split,
            shorten(" ".join(longest), 80, placeholder=" ..."),
        )
    return len(leaked)
