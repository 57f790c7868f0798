"""The stacks of an `ArraySearch`, by row: each one's trees, its vector, and the row of the stack below it."""

import numpy as np
import torch
from torch import Tensor

from ..network.node_features import node_features
from ..network.scorer import Scorer
from ..system.transitions import EMPTY, Stack, stack_after

_POPPED = {"TAG": 0, "UNARY": 1, "BINARY": 2, "ADJOIN": 2}


class StackTable:
    """Row 0 is the empty stack. Rows that no hypothesis can reach are used again, so memory does not grow with time."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer, network = scorer, scorer.network
        self.stacks = np.array([EMPTY], dtype=object)
        self.vectors = torch.zeros(1, network.stack_width, device=scorer.device, dtype=network.rules.weight.dtype)
        self._below = np.zeros(1, dtype=np.int64)
        self._free = self._below[:0]
        self._popped = np.array([_POPPED.get(kind, 0) for kind, _ in scorer.grammar.actions])

    def take_over(self) -> dict[Stack, int]:
        """Start from the stacks that the scorer has encoded, and give their rows."""
        rows, vectors = self.scorer.encoded()
        self.stacks, self.vectors = np.fromiter(rows, object, len(rows)), vectors.clone()
        self._below = np.array([rows[stack.below] for stack in rows])
        return rows

    def summaries(self, rows: np.ndarray) -> Tensor:
        return self.vectors[:, : self.scorer.network.width].index_select(0, self.scorer.tensor(rows))

    def add(self, rows: np.ndarray, actions: np.ndarray, starts: np.ndarray, words: np.ndarray) -> np.ndarray:
        """The rows of the stacks that these actions make of those in `rows`. `starts` are their sentences' rows."""
        scorer, known = self.scorer, self.scorer.grammar.actions
        stacks: list[Stack] = []
        features: list[int] = []
        columns = (column.tolist() for column in (self.stacks[rows], actions, starts, words))
        for old, action, start, end in zip(*columns, strict=True):
            stacks.append(stack := stack_after(old, known[action], end))
            features += node_features(scorer.grammar, stack.tree[0], stack.tree[-1], start, end)
        below = np.choose(self._popped[actions], (rows, self._below[rows], self._below[self._below[rows]]))
        new, self._free = self._free[: len(rows)], self._free[len(rows) :]
        self.stacks[new], self._below[new] = np.fromiter(stacks, object, len(stacks)), below
        nodes = scorer.network.nodes(scorer.tables, scorer.tensor(features).view(len(rows), -1))
        vectors = scorer.network.push(nodes, self.vectors.index_select(0, scorer.tensor(below)))
        self.vectors.index_copy_(0, scorer.tensor(new), vectors.to(self.vectors.dtype))
        return new

    def make_room(self, count: int, *in_use: np.ndarray) -> None:
        """For that many new stacks. Only the rows `in_use`, and those below them, need be kept."""
        if count <= len(self._free):
            return
        kept, rows = np.zeros(len(self._below), dtype=bool), np.concatenate([[0], *in_use])
        while len(rows):
            kept[rows] = True
            rows = self._below[rows]
            rows = rows[~kept[rows]]
        self.stacks[~kept] = EMPTY
        if (wanted := 4 * (kept.sum() + count)) > len(kept):
            self.vectors = torch.cat([self.vectors, self.vectors.new_empty(wanted, self.vectors.shape[1])])
            self.stacks, self._below, kept = (np.pad(old, (0, wanted)) for old in (self.stacks, self._below, kept))
        self._free = np.flatnonzero(~kept)
