"""Treebank escapes and typography, which spell the same word in several ways."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

BRACKET_ESCAPES = {"(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-"}
_UNESCAPED = {escape: bracket for bracket, escape in BRACKET_ESCAPES.items()} | {
    "-LSB-": "[",
    "-RSB-": "]",
    "-LAB-": "<",
    "-RAB-": ">",
    "-LANGLE-": "<",
    "-RANGLE-": ">",
}

# The soft hyphen, zero-width spaces and joiner of words, and marks of direction. The zero-width joiner and non-joiner
# are not here, because they are part of the spelling in Persian, in Indic scripts and in emoji.
INVISIBLE = "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
_PLAIN = str.maketrans("“”„‟‘’‚‛´ʼ＇‐‑", "\"\"\"\"'''''''--", INVISIBLE)
# A backtick or a prime is an apostrophe within a word, and in a clitic that has been split off.
_APOSTROPHE = re.compile(r"(?<=[^\W\d])[`′](?=[^\W\d])|(?:^|(?<=\w))[`′](?=(?i:s|m|d|re|ve|ll|em)\b(?![`'-]))")
# Ligatures, and the wide, bold and italic letters that stand in for fonts.
_STYLED_LETTERS = re.compile("[\ufb00-\ufb06Ĳĳ\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d6a3]+")


class Wording(NamedTuple):
    """A sentence's tokens and, if it came from running text, where each one stood."""

    tokens: Sequence[str]
    offsets: Sequence[tuple[int, int]] | None = None
    interpreter: Callable[..., Any] | None = None  # Gives a node's meaning. A checkpoint has no code for that.

    def text(self, start: int, end: int) -> str:
        """These tokens, with one space between those that did not touch."""
        tokens, offsets = self.tokens, self.offsets
        return "".join(
            tokens[at] if at == start or (offsets and offsets[at - 1][1] == offsets[at][0]) else " " + tokens[at]
            for at in range(start, end)
        )


def natural_spelling(word: str) -> str:
    r"""The word as running text has it: `-LRB-` is `(`, and the Penn Treebank's `1\/2` is `1/2`."""
    return _UNESCAPED.get(word) or word.replace("\\/", "/").replace("\\*", "*")


def without_typography(text: str) -> str:
    """The text with plain quotation marks, apostrophes and hyphens, and without what only steers its layout."""
    text = text if text.isascii() else text.translate(_PLAIN)
    return _APOSTROPHE.sub("'", text) if "`" in text or "′" in text else text


def plain_spelling(word: str) -> str:
    """The word as a model reads it, however it was escaped or typeset."""
    word = natural_spelling(without_typography(word))
    if word.isascii():
        return word
    return normalize("NFC", _STYLED_LETTERS.sub(lambda letters: normalize("NFKC", letters[0]), word))
