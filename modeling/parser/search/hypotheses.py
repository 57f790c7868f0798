"""The hypotheses of many sentences as the rows of one table of integers, so that taking rows is one operation."""

from typing import Self

import numpy as np

from .histories import SHIFT_ID

_COLUMNS = 7


class Hypotheses:
    """The table's columns are views, which can be written to.

    Attributes:
        job: Which of a search's jobs a hypothesis belongs to.
        words: How many it has read.
        stack: A row of the `StackTable`. If `action` makes a stack, this is still the old one until it is scored.
        action: The last one taken.
        key: Shared by those that merge.
        mark: What its children inherit. Training marks gold with it, and sampling counts copies.
        score: The total of its actions' scores.
        tags: The latest supertags, nearest first, or -1.
    """

    def __init__(self, table: np.ndarray) -> None:
        self.table, self.tags, columns = table, table[:, _COLUMNS:], table.T
        self.job, self.words, self.stack, self.action = columns[0], columns[1], columns[2], columns[3]
        self.key, self.mark, self.score = columns[4], columns[5], columns[6].view(np.float64)

    @classmethod
    def initial(cls, jobs: int, hindsight: int) -> Self:
        """An empty one for each job. It keeps `hindsight` supertags, and at least the two that merging compares."""
        empty = cls(np.zeros((jobs, _COLUMNS + max(2, hindsight)), dtype=np.int64))
        empty.job[:], empty.action[:], empty.tags[:] = np.arange(jobs), SHIFT_ID, -1
        return empty

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: np.ndarray | slice) -> "Hypotheses":
        if isinstance(rows, slice):
            return Hypotheses(self.table[rows])
        return Hypotheses(self.table.compress(rows, 0) if rows.dtype == bool else self.table.take(rows, 0))

    def __add__(self, other: "Hypotheses") -> "Hypotheses":
        return Hypotheses(np.concatenate([self.table, other.table]))

    def by_job(self) -> "Hypotheses":
        """Sorted by job, and otherwise in the same order."""
        return self[self.job.argsort(kind="stable")]
