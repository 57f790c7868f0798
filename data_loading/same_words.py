"""Telling when two tools have spelt the same sentence."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..modeling.word_spelling import natural_spelling

_SIGNS = {
    **dict.fromkeys(("``", "''", "“", "”", "„", "«", "»"), '"'),
    **dict.fromkeys("`‘’‚", "'"),
    **dict.fromkeys("–—", "--"),
    **dict.fromkeys(" ~", "_"),  # Within a word, as in New_York.
    "&amp;": "&",
    "&quot;": '"',
    "&lt;": "<",
    "&gt;": ">",
}
_SIGN = re.compile("|".join([*_SIGNS, r"-[LR](?:[RCSA]B|ANGLE)-"]))


def comparable(words: Iterable[str]) -> tuple[str, ...]:
    """The words with one spelling for each quotation mark, bracket, dash and accented letter."""
    return tuple(map(_comparable, words))


@lru_cache(maxsize=2**16)
def _comparable(word: str) -> str:
    word = unicodedata.normalize("NFKC", natural_spelling(word))
    return _SIGN.sub(lambda sign: _SIGNS.get(sign[0]) or natural_spelling(sign[0]), word)
