"""Running a causal model on many subwords at once, without letting later ones change even the rounding.

A matrix product rounds a row in the same way whatever the other rows hold, but not however many there are. So the
text goes through the model in blocks of set sizes, the last of them padded, and the model's cache carries the rest.

A text that is longer than the window is read in windows that overlap by half. Each subword belongs to the first window
that holds it, so past the first window it has between a half and a whole window of text before it.
"""

import copy
from bisect import bisect
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, NamedTuple, Self, TypeVar

import torch
from torch import Tensor
from transformers import Cache

_SHORT, _LONG = 32, 128  # Most sentences take one or two short blocks. In a long text, long ones are a third quicker.
_KEPT = 2  # A word can lie across two blocks, or be read again in another spelling from the block before.

T = TypeVar("T")


class Place(NamedTuple, Generic[T]):
    """A subword's row in what a block gave, counted from its end."""

    block: T
    row: int


class Predictions(NamedTuple):
    """Log-probabilities after each subword of a block. All of the vocabulary's would take 25 MB."""

    following: Tensor  # [block]: of the subword that does come next in the block.
    after_last: Tensor  # [vocabulary]
    opening: Tensor  # [block, classes]: that a word of each class starts.

    @classmethod
    def of(cls, logits: Tensor, ids: Tensor, openers: Tensor) -> Self:
        """`openers` is [vocabulary, classes], with 0 for a subword that continues a word."""
        following, opening = [], []
        for part, chosen in zip(logits.split(_SHORT), ids.roll(-1).split(_SHORT), strict=True):
            predicted = part.float().log_softmax(1)
            following.append(predicted.gather(1, chosen[:, None])[:, 0])
            opening.append(predicted.exp_() @ openers.float())
        return cls(torch.cat(following), logits[-1].float().log_softmax(0), torch.cat(opening).clamp(min=1e-30).log())

    def of_next(self, row: int, piece: int) -> Tensor:
        return self.after_last[piece] if row == -1 else self.following[row]


@dataclass
class _Block(Generic[T]):
    result: T | None
    cache: Cache | None


class BlockReader(Generic[T]):
    """`run` takes a block's ids, the cache before it, and whether any of its rows is wanted. It gives the block's
    result, or None if it is not wanted, and the cache after it.

    Subwords must be asked for in order, unless `rereads`, which takes the memory of two more caches.
    """

    def __init__(
        self,
        run: Callable[[Sequence[int], Cache | None, bool], tuple[T | None, Cache | None]],
        opening: Sequence[int],
        window: int,
        *,
        rereads: bool = False,
    ) -> None:
        self._run, self._opening, self._window, self._rereads = run, tuple(opening), window, rereads
        self._blocks = OrderedDict[tuple[int, ...], _Block[T]]()  # By the window's ids up to the block's end.
        starts = (0, _SHORT, 2 * _SHORT, *range(_LONG, window, _LONG))
        self._bounds = [*(start for start in starts if start < window), window]

    def places(self, ids: Sequence[int], start: int, end: int) -> Iterator[tuple[Place[T], Place[T]]]:
        """For each of the subwords from `start` to `end`, the row that predicts it and its own row."""
        room = self._window - len(self._opening)
        stride = room // 2
        for index in range(start, end):
            first = max(0, (index - room) // stride + 1) * stride
            window, at = (*self._opening, *ids[first : first + room]), len(self._opening) + index - first
            yield self._place(window, max(at - 1, 0)), self._place(window, at)

    def _place(self, window: tuple[int, ...], at: int) -> Place[T]:
        last = bisect(self._bounds, at)
        end = self._bounds[last]
        ids = window[:end] + (0,) * (end - len(window))
        if (block := self._blocks.get(ids)) is None or block.result is None:
            known = next(
                (number for number in range(last - 1, 0, -1) if ids[: self._bounds[number]] in self._blocks), 0
            )
            for start, stop in pairwise(self._bounds[known : last + 1]):
                block = self._read(ids[:stop], start, is_wanted=stop == end)
        assert block and block.result is not None
        self._blocks.move_to_end(ids)
        return Place(block.result, at - end)

    def _read(self, ids: tuple[int, ...], start: int, *, is_wanted: bool) -> _Block[T]:
        cache = None
        if start:
            self._blocks.move_to_end(ids[:start])
            cache = self._blocks[ids[:start]].cache
        while len(self._blocks) >= (_KEPT if start or self._rereads else 1):
            self._blocks.popitem(last=False)
        cache = copy.deepcopy(cache) if self._rereads else cache  # The model changes it.
        # A model that gives no cache reads the window again.
        self._blocks[ids] = _Block(*self._run(ids if cache is None else ids[start:], cache, is_wanted))
        return self._blocks[ids]
