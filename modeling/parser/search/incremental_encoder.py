"""An incremental model's `WordTables`, extended word by word from the backbone's cache."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from transformers import Cache

from ...encoder.word_pieces import WordPieces
from ..modeling_parser import IncrementalCCGParserModel
from ..network.layers import Memory, WordTables
from ..network.subwords import Generation
from ..network.word_fit import Evidence

_Tables = TypeVar("_Tables", bound=WordTables | Evidence | Generation)
_BLOCK = 32
_POOLINGS: dict[str, Callable[[Tensor], Tensor]] = {
    "first": lambda vectors: vectors[0],
    "last": lambda vectors: vectors[-1],
    "mean": lambda vectors: vectors.mean(0),
}


class Encoded(NamedTuple):
    """All that the backbone gives for one word."""

    vectors: Tensor  # [subwords, width]
    generation: Generation | None


class IncrementalEncoder:
    @torch.inference_mode()
    def __init__(self, model: IncrementalCCGParserModel, pieces: WordPieces) -> None:
        self.model, self.pieces, network = model, pieces, model.network
        self._window: list[int] = []
        self._cache: Cache | None = None
        self._last_state: Tensor | None = None  # The backbone's top vector before the next subword.
        self._memory: Memory = None
        self._recent = network.word_tags.weight.new_zeros(1, 1, network.word_tags.in_features)
        self.vocabulary = model.subword_vocabulary()
        self._restart()
        self.tables: WordTables = network.tables(self._recent, network.categories())

    @torch.inference_mode()
    def fork(self) -> "IncrementalEncoder":
        twin = copy.copy(self)
        twin._cache = copy.deepcopy(self._cache)  # The backbone changes it in place. All else is replaced, not changed.
        return twin

    def read(self, word: str) -> None:
        self._extend([word], [self._encoded(word)], 1)

    def take(self, words: Sequence[str], encoded: Sequence[Encoded]) -> None:
        """All the words, from a caller that ran the backbone itself.

        They go through in padded blocks of one size, so that no word is rounded by how many follow it.
        """
        self._cache = None
        for start in range(0, len(words), _BLOCK):
            self._extend(words[start : start + _BLOCK], encoded[start : start + _BLOCK], _BLOCK)

    def _extend(self, words: Sequence[str], encoded: Sequence[Encoded], size: int) -> None:
        model, network = self.model, self.model.network
        pooled = torch.stack([_POOLINGS[model.config.pooling](one.vectors) for one in encoded])
        padded = functional.pad(pooled, (0, 0, 0, size - len(words)))
        features, self._memory = network.features(padded[None], None, self._memory)
        self._recent = torch.cat([self._recent[:, -model.config.hindsight :], features], dim=1)
        new = network.tables(self._recent, self.tables.categories)
        if generations := [vars(one.generation).values() for one in encoded if one.generation]:
            new.generation = Generation(*map(torch.cat, zip(*generations, strict=True)))
        elif model.config.generative:
            new.word_ids = torch.tensor([*map(model.word_id, words)], device=model.device)
        self.tables = _with_last_rows(self.tables, new, size, len(words))

    def _encoded(self, word: str) -> Encoded:
        vectors, states, places = self._encode(self.pieces.of_word(word))
        if not (self.vocabulary and self.model.network.subwords):
            return Encoded(vectors, None)
        table = torch.tensor(places, device=self.model.device)
        owners = torch.zeros_like(table[:, 0])
        return Encoded(vectors, self.model.network.subwords(self.vocabulary, states, table, owners))

    def _encode(self, ids: list[int]) -> tuple[Tensor, Tensor, list[tuple[int, int, int]]]:
        """The subwords' vectors, and the `states` and `pieces` of `SubwordGenerator`. Windows are `WordPieces`'s."""
        vectors, states, places, room = [], [], [], self.pieces.room
        while ids:
            if len(self._window) == room:
                self._window = self._window[room // 2 :]
                self._restart()
            now, ids = ids[: room - len(self._window)], ids[room - len(self._window) :]
            self._window = self._window + now
            states += [] if self._last_state is None else [self._last_state]
            first = sum(map(len, states))
            summed, top = self._run(now)
            vectors.append(summed)
            states.append(top)
            places += [(piece, row - 1, row) for row, piece in enumerate(now, first)]
        return torch.cat(vectors), torch.cat(states), places

    def _restart(self) -> None:
        self._cache = None
        if ids := self.pieces.opening + self._window:
            self._run(ids)

    def _run(self, ids: list[int]) -> tuple[Tensor, Tensor]:
        encoder = self.model.encoder
        summed, output = encoder.run(
            input_ids=torch.tensor([ids], device=self.model.device), cache=self._cache, use_cache=True
        )
        self._cache, self._last_state = output.cache, output.last_hidden_state[0, -1:]
        return summed[0], output.last_hidden_state[0]


def end_to_end(sentences: Sequence[WordTables]) -> WordTables:
    """One set of tables for them all."""
    sizes = np.array([len(one.tag_logits) for one in sentences])
    return replace(_joined(sentences), starts=sizes.cumsum() - sizes)


def _joined(parts: Sequence[_Tables]) -> _Tables:
    whole: dict[str, object] = {}
    for name, value in _by_row(parts[0]):
        own = [getattr(part, name) for part in parts]
        whole[name] = torch.cat(own) if isinstance(value, Tensor) else _joined(own)
    return replace(parts[0], **whole)  # type: ignore[arg-type]


def _by_row(tables: _Tables) -> list[tuple[str, Tensor | Evidence | Generation]]:
    """The fields that a search reads a word's row of."""
    kinds = Tensor, Evidence, Generation
    return [(name, value) for name, value in vars(tables).items() if isinstance(value, kinds) and name != "beliefs"]


def _with_last_rows(tables: object, new: _Tables, size: int, count: int) -> _Tables:
    """Every table with `count` of the new one's last `size` rows. A table that starts with a word gets one for none."""
    grown: dict[str, object] = {}
    for name, value in _by_row(new):
        old = getattr(tables, name, None)
        if isinstance(value, Tensor):
            grown[name] = torch.cat([value[:1] if old is None else old, value[-size:][:count]])
        else:
            grown[name] = _with_last_rows(old, value, size, count)
    return replace(new, **grown)  # type: ignore[arg-type]
