"""The scores of given sequences of actions, for training and reranking.

They equal what a search adds up step by step. Here all stacks of one depth are encoded together, all states of one
phase are scored together, and only the scores of the actions taken are kept. Nothing waits for the device.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from .layers import full_precision_on_cpu
from .prefix_tree import PrefixTree
from .scorer import Scorer, States


def sequence_scores(scorer: Scorer, sentences: Sequence[int], sequences: Sequence[Sequence[int]]) -> Tensor:
    """The total of each sequence of legal actions on its sentence. A sequence may stop short."""
    groups: dict[int, list[int]] = {}
    for number, sentence in enumerate(sentences):
        groups.setdefault(sentence, []).append(number)
    reach = scorer.config.hindsight
    trees = [PrefixTree.of(scorer.grammar, [sequences[n] for n in group], reach) for group in groups.values()]
    order = [number for group in groups.values() for number in group]
    return _totals(scorer, list(groups), trees, np.repeat(order, [len(sequences[n]) for n in order]), len(order))


def gold_scores(scorer: Scorer, trees: Sequence[PrefixTree]) -> Tensor:
    """The same for one sequence on each of the scorer's sentences, given as its tree."""
    owners = np.repeat(np.arange(len(trees)), [len(tree.paths) for tree in trees])
    return _totals(scorer, range(len(trees)), trees, owners, len(trees))


@full_precision_on_cpu
def _totals(
    scorer: Scorer, sentences: Sequence[int], trees: Sequence[PrefixTree], owners: np.ndarray, count: int
) -> Tensor:
    tree = PrefixTree.joined(trees, scorer.tables.starts[list(sentences)].tolist())
    scores = _step_scores(scorer, tree).index_select(0, scorer.tensor(tree.paths))
    return scores.new_zeros(count).index_add(0, scorer.tensor(owners), scores)


def _step_scores(scorer: Scorer, tree: PrefixTree) -> Tensor:
    summaries, stack_rows = _summaries(scorer, tree.stacks)
    phases, stacks, words = tree.states.T[:3]
    states = States(phases, stack_rows[stacks], words, tree.states[:, 3:], tree.choices, tree.sites)
    sources, actions = tree.steps.T
    scores = torch.zeros(len(tree.steps), device=scorer.device)
    for rows, first, values in scorer(summaries, states):
        steps = np.flatnonzero(phases[sources] == phases[rows[0]])
        cells = scorer.tensor(rows.searchsorted(sources[steps]) * values.shape[1] + actions[steps] - first)
        scores = scores.index_copy(0, scorer.tensor(steps), values.flatten().index_select(0, cells))
    return scores


def _summaries(scorer: Scorer, stacks: np.ndarray) -> tuple[Tensor, np.ndarray]:
    """The stacks' summaries by depth, and the row that each stack has there."""
    network, order = scorer.network, stacks[:, 0].argsort(kind="stable")
    rows = np.zeros(1 + len(stacks), dtype=np.int64)
    rows[1 + order] = 1 + np.arange(len(stacks))
    stacks = stacks[order]
    starts = np.r_[0, 1 + stacks[:, 0].searchsorted(np.arange(1, stacks[:, 0].max(initial=0) + 2))]  # Of each depth.
    sizes = [end - start for start, end in pairwise(starts[1:].tolist())]
    level = network.empty_stack()
    summaries = [level[:, : network.width]]
    if sizes:
        below = scorer.tensor(rows[stacks[:, 1]] - starts[stacks[:, 0] - 1])
        nodes = network.nodes(scorer.tables, scorer.tensor(stacks[:, 2:]))
        for tops, places in zip(nodes.split(sizes), below.split(sizes), strict=True):
            level = network.push(tops, level, places)
            summaries.append(level[:, : network.width])
    return torch.cat(summaries), rows
