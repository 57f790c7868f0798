"""One search of several sentences, word by word, in which no later word changes even the rounding.

A step of the search costs about as much for a few hypotheses as for a hundred, so sentences take their steps together.
Their hypotheses lie in the sentences' order, and the network meets them in padded blocks of set sizes. So the shapes
that a hypothesis is multiplied in are always the same, and its place in them depends only on the sentences before it.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor

from ...inference.precision import BlockKernels
from ...modeling.parser.network.layers import ParserNetwork, WordTables
from ...modeling.parser.network.scorer import Scorer
from ...modeling.parser.search.expander import Job
from ...modeling.parser.search.hypotheses import Hypotheses
from ...modeling.parser.search.incremental_encoder import end_to_end
from ...modeling.parser.search.stack_table import StackTable
from ...modeling.parser.search.stream import Step, WordSearch, WordStream
from ...modeling.parser.system.grammar import Choices

_FIRST_BLOCK, _BLOCK = 64, 256  # Rows. The late steps of a word, and those of a lone sentence, fit in the first.
_KERNELS = WeakKeyDictionary[ParserNetwork, BlockKernels]()


def read_together(streams: Sequence[WordStream], *, with_ends: bool = False) -> list[Iterator[Step]]:
    """For streams that expect a word or more, the steps that feeding them would give, but for rounding.

    The streams stay as they are. A step has no hypotheses if the scores are not finite. `with_ends` adds a step to each
    sentence, for its last word once more, now with `last`.
    """
    queues = [deque[Step]() for _ in streams]
    found = _steps(streams, with_ends)

    def steps(number: int) -> Iterator[Step]:
        for _ in range(len(streams[number].expected) + with_ends):
            if not queues[number]:
                for job, step in next(found):
                    queues[job].append(step)
            yield queues[number].popleft()

    return [*map(steps, range(len(streams)))]


@torch.inference_mode()
def _steps(streams: Sequence[WordStream], with_ends: bool) -> Iterator[list[tuple[int, Step]]]:
    """At each word, the steps of the sentences that are so long."""
    options, lengths = streams[0].options, np.array([len(one.expected) for one in streams])
    scorer = _BlockScorer(streams[0].scorer, end_to_end([one.scorer.tables for one in streams]))
    stacks, live = StackTable(scorer, shares=True), Hypotheses.initial(len(streams), scorer.config.hindsight)

    def read(hypotheses: Hypotheses, length: int, numbers: np.ndarray) -> tuple[Hypotheses, list[tuple[int, Step]]]:
        search = WordSearch(scorer, options, [Job(number, length) for number in range(len(streams))], stacks)
        search.kept_stacks = live.stack
        survivors, steps = search.read(hypotheses[np.isin(hypotheses.job, numbers)])
        return survivors, [(number, steps[number]) for number in numbers.tolist()]

    for word in range(1, lengths.max() + 1):
        ends = read(live, word, np.flatnonzero(lengths == word))[1] if with_ends else []
        live, steps = read(live, word + 1, np.flatnonzero(lengths >= word))
        yield steps + ends


class _BlockNetwork(ParserNetwork):
    """The same layers, run in blocks."""

    def __init__(self, network: ParserNetwork) -> None:
        vars(self).update(vars(network))
        self._kernels = _KERNELS.setdefault(network, BlockKernels())

    def multiplied(self, function: Callable[..., Tensor], *columns: Tensor | Sequence) -> Tensor:
        with self._kernels.during(self.rules.weight):
            return _in_blocks(function, *columns)

    def nodes(self, tables: WordTables, features: Tensor) -> Tensor:
        return _in_blocks(partial(super().nodes, tables), features)

    def push(self, nodes: Tensor, stacks: Tensor, below: Tensor) -> Tensor:
        push = super().push
        return self.multiplied(lambda tops, rows: push(tops, stacks, rows), nodes, below)

    def states(self, tables: WordTables, stacks: Tensor, rows: Tensor, words: Tensor) -> Tensor:
        words, order = words.sort(stable=True)  # They come by phase, and must go by sentence.
        vectors = _in_blocks(partial(super().states, tables, stacks), rows.index_select(0, order), words)
        return vectors.index_select(0, order.argsort())

    def adjoin_logits(self, states: Tensor, nodes: Tensor, from_top: Tensor, from_bottom: Tensor) -> Tensor:
        return self.multiplied(super().adjoin_logits, states, nodes, from_top, from_bottom)


class _BlockScorer(Scorer):
    def __init__(self, like: Scorer, tables: WordTables) -> None:
        network = _BlockNetwork(like.network)
        super().__init__(like.config, network, like.grammar, tables)
        self._multiplied, self.least_sites = network.multiplied, len(like.grammar.adjoin_actions)

    def expected_tags(self, vectors: Tensor) -> Tensor:
        return self._multiplied(super().expected_tags, vectors)

    def tag_scores(self, vectors: Tensor, words: Tensor) -> Tensor:
        return self._multiplied(super().tag_scores, vectors, words)

    def parse_scores(self, vectors: Tensor, choices: Sequence[Choices]) -> Tensor:
        return self._multiplied(super().parse_scores, vectors, choices)

    def word_scores(self, vectors: Tensor, words: Tensor, tags: Tensor) -> Tensor:
        return self._multiplied(super().word_scores, vectors, words, tags)


def _in_blocks(function: Callable[..., Tensor], *columns: Tensor | Sequence) -> Tensor:
    """What the function gives for the rows of these columns."""
    count = len(columns[0])
    bounds = pairwise((0, _FIRST_BLOCK, *range(_BLOCK, count + _BLOCK, _BLOCK)))
    blocks = [
        function(*(_padded(column[start:end], end - start) for column in columns))
        for start, end in bounds
        if start < count
    ]
    return (torch.cat(blocks) if len(blocks) > 1 else blocks[0])[:count]


def _padded(rows: Tensor | Sequence, size: int) -> Tensor | Sequence:
    """With the last row repeated."""
    if not (missing := size - len(rows)):
        return rows
    if isinstance(rows, Tensor):
        return torch.cat([rows, rows[-1:].expand(missing, *rows.shape[1:])])
    return [*rows, *[rows[-1]] * missing]
