"""The log-probability of each of a list of categories, for many words at once.

A category's is the sum over its nodes of log p(symbol | word, path). Categories share paths, so each path is scored
once, one depth a step. Below slashes that together are less probable than `LOG_FLOOR`, nodes are not scored, and their
symbols count as equally probable. So the score of every category above that floor is exact.
"""

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from .nodes import Node, NodeInventory
from .search import LOG_FLOOR


def category_scores(
    words: Tensor, trees: Sequence[list[Node]], inventory: NodeInventory, logits: Callable[[Tensor, Tensor], Tensor]
) -> Tensor:
    """[words, trees]. `logits` gives [nodes, symbols] for the nodes' words and paths."""
    symbols, length = len(inventory.symbol_ids), inventory.path_length
    totals = torch.zeros(len(words), len(trees), device=words.device)
    paths: list[tuple[int, ...]] = [()]
    reach = totals.new_zeros(len(words), 1)  # [words, paths]: the log-probability of the slashes above.
    while True:
        depth, numbers = len(paths[0]), {path: number for number, path in enumerate(paths)}
        padded = words.new_tensor([[*path, *[0] * (length - depth)] for path in paths])
        rows, columns = (reach > LOG_FLOOR).nonzero(as_tuple=True)
        scores = reach.new_full((*reach.shape, symbols), -math.log(symbols))  # [words, paths, symbols]
        if len(rows):
            scores = scores.index_put((rows, columns), logits(words[rows], padded[columns]).log_softmax(1))
        nodes = [(n, numbers[path], s) for n, tree in enumerate(trees) for s, path in tree if len(path) == depth]
        tree_ids, path_ids, symbol_ids = words.new_tensor(nodes).T
        totals = totals.index_add(1, tree_ids, scores[:, path_ids, symbol_ids])
        if not (paths := [path for path in inventory.paths if len(path) == depth + 1]):
            return totals
        parents = words.new_tensor([numbers[path[:-1]] for path in paths])
        slashes = words.new_tensor([len(inventory.atoms) + (path[-1] - 1) // 2 for path in paths])
        reach = reach[:, parents] + scores.detach()[:, parents, slashes]
