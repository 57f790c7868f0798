"""How long a sentence and a word may be. Past these, that one sentence is flagged and the rest go on.

A model marks such a sentence as `failed`, `train` leaves it out, and `inspect` counts it under `past_limits`.

| What | Limit | Past it |
|---|---|---|
| a sentence | 2,000 words, in a tree of any depth | flagged |
| a word | 10,000 characters | flagged |
| a category | 32 levels and 100,000 characters | a bad entry |
| a PARG header | 100,000 words | a bad entry |
| an entry or line | 1,000,000 lines, fields or elements, and 100,000,000 characters | refused |
| a derivation's dependencies | 1,000,000 | refused |

Nothing is truncated: a long sentence reaches the backbone in overlapping windows. Corpora of any size stream, but
`score --predictions` holds its split in memory.
"""

from collections.abc import Sequence

MAX_WORDS = 2_000
MAX_WORD_LENGTH = 10_000


def limit_exceeded(words: Sequence[str]) -> str | None:
    if len(words) > MAX_WORDS:
        return f"it has {len(words):,} words, and the limit is {MAX_WORDS:,}"
    if max(map(len, words), default=0) > MAX_WORD_LENGTH:
        return f"it has a word of more than {MAX_WORD_LENGTH:,} characters"
    return None
