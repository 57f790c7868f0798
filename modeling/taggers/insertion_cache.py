"""What a left-to-right decoder keeps between passes, so that it computes each slot once."""

import torch
from torch import Tensor, nn


class SlotCache:
    """Each attention layer's keys and values. Positions count the start marker, so word i lies at i + 1."""

    def __init__(self, sentences: int, words: int) -> None:
        self._shape = sentences, words + 2
        self._kept: dict[nn.Module, Tensor] = {}
        self._done = torch.zeros(sentences, dtype=torch.long)  # How many of each sentence's positions are final.

    def advance(self, rows: Tensor, slots: Tensor) -> None:
        """Set the `span` of positions that this pass must compute, and its `words`. Each row has one of the `slots`."""
        ends = slots.int().argmax(1) + 2
        start, stop = int(self._done[rows].min()), int(ends.max())
        self._rows, self._done[rows] = rows, ends
        self.span, self.words = slice(start, stop), slice(max(start - 1, 0), stop - 1)

    def keys_values(self, project: nn.Linear, states: Tensor, memory: Tensor | None) -> Tensor:
        """Those of all positions, given the `states` of the span. The memory never changes."""
        if memory is None or project not in self._kept:
            new = project(states if memory is None else memory)
            if project not in self._kept:
                self._kept[project] = new.new_zeros(*self._shape, project.out_features)
            self._kept[project][self._rows, self.span if memory is None else slice(None)] = new
        return self._kept[project][self._rows]
