"""How long a sentence and a word may be. Past these, that one sentence is flagged and the rest go on."""

from collections.abc import Sequence

MAX_WORDS = 2_000
MAX_WORD_LENGTH = 10_000


def limit_exceeded(words: Sequence[str]) -> str | None:
    if len(words) > MAX_WORDS:
        return f"it has {len(words):,} words, and the limit is {MAX_WORDS:,}"
    if any(len(word) > MAX_WORD_LENGTH for word in words):
        return f"it has a word of more than {MAX_WORD_LENGTH:,} characters"
    return None
