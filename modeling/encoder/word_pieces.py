"""From words to the backbone's subwords, in overlapping windows where a sentence is too long for one."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch

from ..errors import InputError
from ..word_spelling import plain_spelling

_REMEMBERED_CHARACTERS = 2**18
_SURROGATE = re.compile("[\ud800-\udfff]")


class WordPieces:
    """Builds the word encoder's inputs.

    Each word is tokenised alone, so its pieces depend on no other word, and each gets at least one piece.
    """

    reads_subwords = True  # Whether the backbone takes the tokenizer's own ids.

    def __init__(self, tokenizer: Any, *, window: int, pooling: str, causal: bool) -> None:
        self.tokenizer, self.pooling, self.causal = tokenizer, pooling, causal
        self._known: dict[str, list[int]] = {}
        self._characters = 0
        bare = tokenizer.encode("a", add_special_tokens=False)
        framed = tokenizer.encode("a")
        start = next(i for i in range(len(framed)) if framed[i : i + len(bare)] == bare)
        self.opening, self.closing = framed[:start], framed[start + len(bare) :]
        if causal:
            boundary = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
            self.opening, self.closing = self.opening or ([] if boundary is None else [boundary]), []
        self.room = window - len(self.opening) - len(self.closing)
        self.padding = tokenizer.pad_token_id or 0
        self.blank = self.padding if tokenizer.unk_token_id is None else tokenizer.unk_token_id

    def __call__(self, sentences: Sequence[Sequence[str]]) -> dict[str, torch.Tensor]:
        """The inputs for a batch.

        Returns:
            input_ids, attention_mask: [windows, pieces].
            piece_words: [windows, pieces], each pooled piece's word, counted through the batch; -1 elsewhere.
            word_mask: [sentences, words].
        """
        return self.of_ids([[*map(self.of_word, words)] for words in sentences])

    def of_ids(self, sentences: Sequence[Sequence[list[int]]]) -> dict[str, torch.Tensor]:
        """The same, for words that are already lists of ids."""
        windows, first_word = [], 0
        for words in sentences:
            windows += self._windows(*self._pieces(words, first_word))
            first_word += len(words)
        shape = (len(windows), max(len(ids) for ids, _ in windows))
        input_ids, attention_mask, piece_words = np.full(shape, self.padding), np.zeros(shape, int), np.full(shape, -1)
        for row, (ids, owners) in enumerate(windows):
            input_ids[row, : len(ids)] = ids
            attention_mask[row, : len(ids)] = 1
            piece_words[row, : len(ids)] = owners
        return {
            "input_ids": torch.from_numpy(input_ids),
            "attention_mask": torch.from_numpy(attention_mask),
            "piece_words": torch.from_numpy(piece_words),
            "word_mask": length_mask([len(words) for words in sentences]),
        }

    @cached_property
    def space(self) -> str:
        """The mark on a subword that starts a word, such as GPT-2's "Ġ", if the vocabulary has one."""
        return self.tokenizer.convert_ids_to_tokens(self._tokenise(["a"])[0])[0][0].replace("a", "")

    @cached_property
    def continuation(self) -> str:
        """The mark on a subword that continues a word, such as BERT's "##", if the vocabulary has one."""
        backend = getattr(self.tokenizer, "backend_tokenizer", None)
        return getattr(backend and backend.model, "continuing_subword_prefix", None) or ""

    def word_openers(self, size: int) -> torch.Tensor:
        """1 for each id that can only start a word, and 0 for the rest."""
        if not (mark := self.space):
            raise InputError("the tokenizer does not mark where a word starts, so words cannot be made of its subwords")
        tokens = self.tokenizer.convert_ids_to_tokens(range(len(self.tokenizer)))
        return torch.tensor([float(token.startswith(mark)) for token in tokens] + [0.0] * (size - len(tokens)))

    def count(self, words: Sequence[str]) -> int:
        return sum(map(len, map(self.of_word, words)))

    def of_word(self, word: str) -> list[int]:
        if word not in self._known:
            self.learn([word])
        return self._known[word]

    def learn(self, words: Iterable[str]) -> None:
        """Tokenise the new words together, which is several times quicker than one by one."""
        if self._characters > _REMEMBERED_CHARACTERS:
            self._known, self._characters = {}, 0
        if new := [word for word in dict.fromkeys(words) if word not in self._known]:
            for word in filter(_SURROGATE.search, new):
                raise InputError(f"the word {word!r} is not valid Unicode")
            self._known.update(zip(new, self._ids_of(new), strict=True))
            self._characters += sum(map(len, new))

    def _ids_of(self, words: list[str]) -> list[list[int]]:
        return self._tokenise(words)

    def _tokenise(self, words: list[str]) -> list[list[int]]:
        # The space tells byte-level vocabularies that a word starts. A word such as "[SEP]" is only text.
        texts = [" " + plain_spelling(word) for word in words]
        encoded = self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True, verbose=False)
        return [pieces or [self.blank] for pieces in encoded["input_ids"]]

    def _pieces(self, words: Sequence[list[int]], first_word: int) -> tuple[list[int], list[int]]:
        ids: list[int] = []
        owners: list[int] = []
        for index, pieces in enumerate(words, first_word):
            ids += pieces
            others = [index if self.pooling == "mean" else -1] * (len(pieces) - 1)
            owners += [*others, index] if self.pooling == "last" else [index, *others]
        return ids, owners

    def _windows(self, ids: list[int], owners: list[int]) -> list[tuple[list[int], list[int]]]:
        """Windows that overlap by half. A piece is pooled from the one that gives it the most context."""
        stride = self.room // 2
        right_context = 0 if self.causal else stride // 2
        windows, start, taken = [], 0, 0
        while taken < len(ids):
            end = min(start + self.room, len(ids))
            until = end if end == len(ids) else end - right_context
            before, after = len(self.opening) + taken - start, end - until + len(self.closing)
            pooled = [-1] * before + owners[taken:until] + [-1] * after
            if max(pooled) >= 0:
                windows.append((self.opening + ids[start:end] + self.closing, pooled))
            start, taken = start + stride, until
        return windows


def length_mask(lengths: Sequence[int]) -> torch.Tensor:
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
