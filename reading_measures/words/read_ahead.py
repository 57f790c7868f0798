"""What a parser's backbone gives for each token, worked out a block at a time instead of word by word."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import torch
from torch import Tensor
from torch.nn import functional
from transformers import Cache

from ...inference.precision import BlockKernels, FastKernels
from ...modeling.parser.network.subwords import Generation
from ...modeling.parser.search.incremental_encoder import Encoded, IncrementalEncoder
from .blocks import BlockReader, Place, Predictions

_KERNELS = WeakKeyDictionary[
    torch.nn.Module, BlockKernels
]()  # By model, since callers often measure one sentence at a time.


class _Rows(NamedTuple):
    vectors: Tensor
    predictions: Predictions | None


class ReadAhead:
    def __init__(self, encoder: IncrementalEncoder) -> None:
        self.model, self.pieces, self.vocabulary = encoder.model, encoder.pieces, encoder.vocabulary
        self._kernels = _KERNELS.setdefault(self.model, BlockKernels())
        if self.vocabulary:  # The quick kernels serve only parameters.
            embeddings = torch.nn.Parameter(self.vocabulary.embeddings, requires_grad=False)
            self.vocabulary = replace(self.vocabulary, embeddings=embeddings)

    def __call__(
        self, tokens: Sequence[str], window: int, first: int = 0, *, generate: bool = True
    ) -> Iterator[Encoded]:
        """Each token from the `first` on, as `IncrementalEncoder` would encode it, but for rounding."""
        spelt = [self.pieces.of_word(token) for token in tokens]
        ids, start = [piece for pieces in spelt for piece in pieces], sum(map(len, spelt[:first]))
        reader = BlockReader(partial(self._run, generate=generate), self.pieces.opening, window)
        for pieces in spelt[first:]:
            yield self._encoded(pieces, reader.places(ids, start, start + len(pieces)))
            start += len(pieces)

    @torch.inference_mode()
    def _encoded(self, ids: list[int], places: Iterator[tuple[Place[_Rows], Place[_Rows]]]) -> Encoded:
        vectors, chosen, openings = [], [], []
        for piece, (before, own) in zip(ids, places, strict=True):
            vectors.append(own.block.vectors[own.row])
            if (earlier := before.block.predictions) and (later := own.block.predictions):
                chosen.append(earlier.of_next(before.row, piece))
                openings += [earlier.opening[before.row], later.opening[own.row]]
        if not (chosen and self.vocabulary):
            return Encoded(torch.stack(vectors), None)
        word = torch.stack(chosen).sum() - openings[0].logsumexp(0) + openings[-1].logsumexp(0)
        classes = self.vocabulary.classes_of(torch.tensor(ids[:1], device=word.device))
        return Encoded(torch.stack(vectors), Generation(word[None], classes, openings[0].log_softmax(0)[None]))

    @torch.inference_mode()
    def _run(
        self, ids: Sequence[int], cache: Cache | None, is_wanted: bool, *, generate: bool
    ) -> tuple[_Rows | None, Cache | None]:
        inputs = torch.tensor([ids], device=self.model.device)
        encoder = self.model.encoder
        kernels = self._kernels if encoder.kernels.precision == "float32" else encoder.kernels
        vectors, output = encoder.run(input_ids=inputs, kernels=kernels, cache=cache, use_cache=True)
        if not (is_wanted and generate and self.vocabulary):
            return _Rows(vectors[0], None) if is_wanted else None, output.cache
        with FastKernels().during(inputs):
            logits = functional.linear(output.last_hidden_state[0], self.vocabulary.embeddings, None)
        return _Rows(vectors[0], Predictions.of(logits, inputs[0], self.vocabulary.openers)), output.cache
