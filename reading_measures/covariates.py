"""What a regression on reading times needs beside the predictors: properties of the word, and the words before it.

`word_length` counts characters without the punctuation at the word's edges, and `punctuation` is 1 if it has any.
`word_frequency` is wordfreq's Zipf value, the logarithm to base 10 of occurrences in a billion words. `sentence_end` is
1 at a sentence's last word. `--lags N` adds `NAME_lag1` to `NAME_lagN`, which never reach into another item.
"""

import unicodedata
from collections import deque
from collections.abc import Container, Sequence

import regex

from ..modeling.errors import InputError, did_you_mean
from .columns import Measures
from .options import Word

_BARE = regex.compile(r"[\p{L}\p{N}](.*[\p{L}\p{N}])?\p{M}*")  # An accent or a vowel sign is part of its letter.


def word_rows(words: Sequence[Word], sentence_number: int, language: str) -> list[Measures]:
    """The columns of a sentence that need no model."""
    from wordfreq import zipf_frequency

    rows = []
    for number, word in enumerate(words, 1):
        text = unicodedata.normalize("NFC", word.text)
        bare = found[0] if (found := _BARE.search(text)) else ""
        place = {"word": word.text, "sentence_number": sentence_number, "word_number": number}
        sizes = {"word_length": len(bare), "word_frequency": float(zipf_frequency(bare, language))}
        rows.append(place | sizes | {"punctuation": int(bare != text), "sentence_end": int(word.last)})
    return rows


def check_language(language: str) -> None:
    from wordfreq import available_languages, zipf_frequency

    if language not in (known := available_languages()):
        raise InputError(f"there are no word frequencies for '{language}'; {did_you_mean(language, known)}")
    try:
        zipf_frequency("a", language)
    except ImportError:
        raise InputError(f"word frequencies for '{language}' need `pip install 'wordfreq[cjk]'`") from None


class Spillover:
    """Gives each word or region, in reading order, the values of the few before it."""

    def __init__(self, names: Sequence[str], lags: int, first_sentences: Container[int]) -> None:
        """No value is carried into a sentence whose number is in `first_sentences`."""
        self.names = {f"{name}_lag{lag}": (name, lag) for lag in range(1, lags + 1) for name in names}
        self._first_sentences, self._before = first_sentences, deque[Measures](maxlen=lags)

    def __call__(self, values: Measures) -> Measures:
        if values.get("word_number") is None:  # An empty region.
            return values
        if values["word_number"] == 1 and values["sentence_number"] in self._first_sentences:
            self._before.clear()
        before = self._before
        lagged = {new: before[-lag].get(name) for new, (name, lag) in self.names.items() if lag <= len(before)}
        before.append(values)
        return values | lagged
