"""An incremental model's `WordTables`, extended word by word from the backbone's cache."""

import copy
from dataclasses import fields, replace
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor
from transformers import Cache

from ...encoder.word_pieces import WordPieces
from ..modeling_parser import IncrementalCCGParserModel
from ..network.layers import Memory, WordTables
from ..network.subwords import Generation
from ..network.word_fit import Evidence

_Tables = TypeVar("_Tables", bound=WordTables | Evidence | Generation)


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

    def read(self, word: str, encoded: Encoded | None = None) -> WordTables:
        """A caller that runs the backbone itself gives `encoded`, and must do so for every word."""
        model, network = self.model, self.model.network
        vectors, generation = encoded or self._encoded(word)
        pooled = {"first": vectors[0], "last": vectors[-1], "mean": vectors.mean(0)}[model.config.pooling]
        features, self._memory = network.features(pooled[None, None], None, self._memory)
        self._recent = torch.cat([self._recent[:, -model.config.hindsight :], features], dim=1)
        row = network.tables(self._recent, self.tables.categories)
        row.generation = generation
        if model.config.generative and not generation:
            row.word_ids = torch.tensor([model.word_id(word)], device=model.device)
        self.tables = _with_last_row(self.tables, row)
        return self.tables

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


def _with_last_row(tables: object, new: _Tables) -> _Tables:
    """Every table with the last row of the new one appended. A table that starts with a word gets a row for none."""
    grown: dict[str, object] = {}
    for name in (field.name for field in fields(new) if field.name not in ("categories", "beliefs")):
        old, value = getattr(tables, name, None), getattr(new, name)
        if isinstance(value, Evidence | Generation):
            grown[name] = _with_last_row(old, value)
        elif isinstance(value, Tensor):
            grown[name] = torch.cat([value[-1:] if old is None else old, value[-1:]])
    return replace(new, **grown)  # type: ignore[arg-type]
