"""The stacks of a search, by row: each one's trees, its history, its vector, and the row of the stack below it."""

import copy

import numpy as np
import torch

from ..network.node_features import NODE_FEATURES, node_features
from ..network.scorer import Scorer
from ..system.transitions import State, with_new_stack
from .histories import REVEAL_ID, SHIFT_ID, History

_POPPED = {"UNARY": 1, "BINARY": 2, "ADJOIN": 2}
_MIXERS = np.random.default_rng(0).integers(2**63, size=1 + NODE_FEATURES) | 1  # For a 64-bit hash.


class StackTable:
    """Row 0 is the empty stack. Rows that no hypothesis can reach are used again, so memory does not grow with time.

    `states` has the state just after each stack was made.

    Args:
        shares: Encode only one of the stacks that would get the same vector. That depends on just the top nodes of
            their trees, so in a wide beam half of them have a twin.
    """

    def __init__(self, scorer: Scorer, *, shares: bool = False) -> None:
        grammar = scorer.grammar
        self.states, self.histories = np.fromiter([State()], object), np.fromiter([()], object)
        self.vectors = scorer.network.empty_stack()
        self._below = np.zeros(1, dtype=np.int64)
        self._free = self._below[:0]
        self._shares, self._codes = shares, self._below.copy()  # Twins have the same code.
        self._popped = np.array([_POPPED.get(kind, 0) for kind, _ in grammar.actions])
        forced = {"WORD": (SHIFT_ID,), "TAG": (SHIFT_ID, grammar.word_action), "ADJOIN": (REVEAL_ID,)}
        self._links = [(*forced.get(kind, ()), number) for number, (kind, _) in enumerate(grammar.actions)]

    def fork(self) -> "StackTable":
        twin = copy.copy(self)
        twin.states, twin.histories, twin._below = self.states.copy(), self.histories.copy(), self._below.copy()
        twin.vectors, twin._codes = self.vectors.clone(), self._codes.copy()
        return twin

    def distinct(self, rows: np.ndarray, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places in `rows` of each sentence's stacks that have no twin before them, and which of those each is."""
        _, firsts, which = np.unique(self._codes[rows] + sentences, return_index=True, return_inverse=True)
        order = firsts.argsort()
        return firsts[order], order.argsort()[which]

    def histories_after(self, rows: np.ndarray, actions: np.ndarray) -> list[History]:
        """Those of the hypotheses that went on from the stacks in `rows`, as far as these actions."""
        return [*zip(map(self._links.__getitem__, actions.tolist()), self.histories[rows].tolist(), strict=True)]

    def add(
        self, scorer: Scorer, rows: np.ndarray, actions: np.ndarray, starts: np.ndarray, words: np.ndarray
    ) -> np.ndarray:
        """The rows of the stacks that these actions make of those in `rows`. `starts` are their sentences' rows."""
        grammar, count = scorer.grammar, len(rows)
        states: list[State] = []
        features: list[int] = []
        columns = (column.tolist() for column in (self.states[rows], actions, starts, words))
        for old, action, start, end in zip(*columns, strict=True):
            states.append(state := with_new_stack(old, grammar.actions[action], end))
            tree = state.stack.tree
            features += node_features(grammar, tree[0], tree[-1], start, end)
        popped = self._popped[actions]
        below = np.where(popped > 0, self._below[rows], rows)
        below = np.where(popped > 1, self._below[below], below)
        new, self._free = self._free[:count], self._free[count:]
        self.states[new], self._below[new] = np.fromiter(states, object, count), below
        self.histories[new] = np.fromiter(self.histories_after(rows, actions), object, count)
        table = np.fromiter(features, np.int64, len(features)).reshape(count, -1)
        if self._shares:
            codes = table @ _MIXERS[1:] + self._codes[below] * _MIXERS[0]
            self._codes[new] = codes ^ (codes >> 31)
            distinct, which = self.distinct(new, starts)
            vectors = self._pushed(scorer, table[distinct], below[distinct]).index_select(0, scorer.tensor(which))
        else:
            vectors = self._pushed(scorer, table, below)
        self.vectors.index_copy_(0, scorer.tensor(new), vectors)
        return new

    def _pushed(self, scorer: Scorer, features: np.ndarray, below: np.ndarray) -> torch.Tensor:
        nodes = scorer.network.nodes(scorer.tables, scorer.tensor(features))
        return scorer.network.push(nodes, self.vectors, scorer.tensor(below))

    def make_room(self, count: int, *in_use: np.ndarray) -> None:
        """For that many new stacks. Only the rows `in_use`, and those below them, need be kept."""
        if count <= len(self._free):
            return
        kept, rows = np.zeros(len(self._below), dtype=bool), np.concatenate([[0], *in_use])
        while len(rows):
            kept[rows] = True
            rows = self._below[rows]
            rows = rows[~kept[rows]]
        self.states[~kept] = self.histories[~kept] = None
        if (wanted := 2 * (kept.sum() + count)) > len(kept):
            self.vectors = torch.cat([self.vectors, self.vectors.new_empty(wanted, self.vectors.shape[1])])
            grown = (np.pad(old, (0, wanted)) for old in (self.states, self.histories, self._below, self._codes, kept))
            self.states, self.histories, self._below, self._codes, kept = grown
        self._free = np.flatnonzero(~kept)
