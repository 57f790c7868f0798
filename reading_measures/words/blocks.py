"""Running a causal model on many subwords at once, without letting later ones change even the rounding.

A matrix product rounds a row in the same way whatever the other rows hold, but not however many there are. So the
text goes through the model in blocks of one size, the last of them padded, and the model's cache carries the rest.

A text that is longer than the window is read in windows that overlap by half. Each subword belongs to the first window
that holds it, so past the first window it has between a half and a whole window of text before it.
"""

import copy
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

BLOCK = 32  # Most sentences take one or two, and longer blocks make a product little quicker.
_KEPT = 3  # A word can lie across two blocks, and be read again in another spelling from the one before them.

T = TypeVar("T")


class Place(NamedTuple, Generic[T]):
    """A subword's row in what a block gave."""

    block: T
    row: int


@dataclass
class _Block(Generic[T]):
    finish: Callable[[], T]
    cache: Any
    result: T | None = None


class BlockReader(Generic[T]):
    """`run` takes a block's ids and the cache before it. It gives the cache after it, and a function that finishes
    the block's result, which is called only if one of its rows is wanted."""

    def __init__(
        self, run: Callable[[Sequence[int], Any], tuple[Callable[[], T], Any]], opening: Sequence[int], window: int
    ) -> None:
        self._run, self._opening, self._window = run, tuple(opening), window
        self._blocks = OrderedDict[tuple[int, ...], _Block[T]]()  # By the window's ids up to the block's end.

    def places(self, ids: Sequence[int], start: int, end: int) -> Iterator[tuple[Place[T], Place[T]]]:
        """For each of the subwords from `start` to `end`, the row that predicts it and its own row."""
        room = self._window - len(self._opening)
        stride = room // 2
        for index in range(start, end):
            first = max(0, (index - room) // stride + 1) * stride
            window, at = (*self._opening, *ids[first : first + room]), len(self._opening) + index - first
            yield self._place(window, max(at - 1, 0)), self._place(window, at)

    def _place(self, window: tuple[int, ...], at: int) -> Place[T]:
        ends = [min(end, self._window) for end in range(BLOCK, at + BLOCK + 1, BLOCK)]
        padded = window + (0,) * (ends[-1] - len(window))
        known = next((count for count in range(len(ends), 0, -1) if padded[: ends[count - 1]] in self._blocks), 0)
        for number in range(max(known - 1, 0), len(ends)):
            key = padded[: ends[number]]
            if key not in self._blocks:
                start = number * BLOCK
                cache = copy.deepcopy(self._blocks[key[:start]].cache) if start else None  # The model changes it.
                # A model that gives no cache reads the window again.
                self._blocks[key] = _Block(*self._run(key if cache is None else key[start:], cache))
            self._blocks.move_to_end(key)
            while len(self._blocks) > _KEPT:
                self._blocks.popitem(last=False)
        block = self._blocks[key]
        if block.result is None:
            block.result = block.finish()
        return Place(block.result, at - ends[-1])  # Counted from the block's end.
