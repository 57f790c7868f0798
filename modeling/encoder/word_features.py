"""From words to the features of their spelling, which the BiLSTM reads in place of subwords."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch
from transformers import PreTrainedTokenizerBase

from ..word_spelling import plain_spelling
from .word_pieces import WordPieces, length_mask

# The word in lower case, its first two letters, its last one, two and three, and its shape.
FEATURE_KINDS = "wp123s"
_SHAPE_LENGTH = 6
_BEFORE_TWO_ALIKE = re.compile(r"(.)(?=\1\1)")


def spelling_features(word: str) -> list[str]:
    """One of each kind. "Ducks" has wducks, pdu, 1s, 2ks, 3cks and sXxx."""
    word = "_".join(plain_spelling(word).split())
    lower = word.lower()
    return [f"w{lower}", f"p{lower[:2]}", f"1{lower[-1:]}", f"2{lower[-2:]}", f"3{lower[-3:]}", f"s{_shape(word)}"]


def _shape(word: str) -> str:
    """Capitals are X, other letters x, and digits d. A run counts twice at most."""
    classes = ["X" if sign.isupper() else "x" if sign.isalpha() else "d" if sign.isdigit() else sign for sign in word]
    return _BEFORE_TWO_ALIKE.sub("", "".join(classes))[:_SHAPE_LENGTH]


class WordFeatures(WordPieces):
    """A word takes one position, which holds the ids of its features. A sentence of any length is one window.

    An unknown feature's id is the number of its kind.
    """

    reads_subwords = False

    def __init__(self, tokenizer: PreTrainedTokenizerBase, features: str, **settings: Any) -> None:
        super().__init__(tokenizer, **settings)
        self._ids = {feature: number for number, feature in enumerate(features.split(), len(FEATURE_KINDS))}

    def of_ids(self, sentences: Sequence[Sequence[list[int]]]) -> dict[str, torch.Tensor]:
        """As for subwords, but `input_ids` is [sentences, words, features]."""
        word_mask = length_mask([*map(len, sentences)])
        ids = np.fromiter(chain.from_iterable(chain.from_iterable(sentences)), np.int64)
        input_ids = torch.zeros(*word_mask.shape, len(FEATURE_KINDS), dtype=torch.long)
        return {
            "input_ids": input_ids.masked_scatter_(word_mask[..., None], torch.from_numpy(ids)),
            "attention_mask": word_mask.long(),
            "piece_words": word_mask.flatten().cumsum(0).view_as(word_mask) * word_mask - 1,
            "word_mask": word_mask,
        }

    def count(self, words: Sequence[str]) -> int:
        return len(words)

    def _ids_of(self, words: list[str]) -> list[list[int]]:
        return [[*map(self._ids.get, spelling_features(word), range(len(FEATURE_KINDS)))] for word in words]
