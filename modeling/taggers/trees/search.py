"""Decoding for constructive supertaggers: growing many words' category trees together, and reading off the k best.

A category is a binary tree of slashes over atoms, built from the root down, one depth a step (AddrMLP; Prange et al.
2021, as described by Bais 2024, section 3.2.1). Its probability is the product over its nodes of

    p(the node's symbol | the word, the path from the root).

Given the slashes above them, nodes are thus independent. So a node's best subtrees are its best atoms, or a slash over
the best subtrees of two children, and one upward pass over the grown nodes finds them exactly.

A subtree is never more probable than its top symbol. So a slash is followed only if, with the best symbol at each
sibling on its way, it could still beat the k-th atom of every node above it. That loses nothing, and keeps the search
of an unsure model shallow. `BRANCHES` bounds whatever is left.

Shapes: a depth's nodes, of all words, are scored as [nodes, atoms + slashes]. The upward pass keeps [nodes, k].
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import torch
from torch import Tensor
from torch.nn import functional

from ...ccg.category import Category
from .nodes import COPYING, NodeInventory

# A branch that is no node's first choice is followed only while it is more probable than this.
LOG_FLOOR = math.log(1e-4)
# The most slashes that one word follows at one depth, or 4k if that is more. A full tree of depth 6 fits.
BRANCHES = 32

# Most candidates recur, and would otherwise be dropped and built again.
_functor = lru_cache(maxsize=2**14)(Category.functor)


@dataclass
class _Level:
    """The nodes at one depth. The children of the i-th followed slash are nodes 2i and 2i + 1 of the next level."""

    atom_scores: Tensor  # [nodes, k]
    atoms: Tensor  # [nodes, k]
    slash_scores: Tensor  # [nodes, slashes]
    followed: Tensor  # [nodes, slashes]
    first_choices: Tensor  # [nodes], among the atoms and the followed slashes.
    first_scores: Tensor  # [nodes]


class Forest:
    """Every tree that could be among the k best of each word.

    Args:
        logits: Gives [nodes, symbols] for the nodes' words and paths.
        least: No tree of a lower log-probability is wanted, even if a word then has fewer than k.
        with_greedy: Whether to grow each word's tree of first choices too, however improbable it is.
        on_leaves: Is told, after each depth, the words, atoms and paths of the greedy trees' new leaves.
    """

    def __init__(
        self,
        roots: Tensor,
        inventory: NodeInventory,
        logits: Callable[[Tensor, Tensor], Tensor],
        *,
        k: int,
        max_depth: int,
        least: float = -math.inf,
        with_greedy: bool = False,
        on_leaves: Callable[[Tensor, Tensor, Tensor], None] | None = None,
    ) -> None:
        self.inventory, self.k = inventory, k
        atom_count = len(inventory.atoms)
        owners, paths = roots, roots.new_zeros(len(roots), inventory.path_length)
        reach = torch.zeros(len(roots), device=roots.device)  # The log-probability of the slashes above each node.
        needed = torch.full_like(reach, least)  # What a node's subtree must score to be in one of the k best.
        greedy = torch.full_like(roots, with_greedy or on_leaves is not None, dtype=torch.bool)
        levels, grown = [], []
        for depth in range(max_depth + 1):
            grown.append(owners)
            scores = logits(owners, paths).float().nan_to_num(0.0, neginf=-torch.inf)
            if depth and inventory.copying:  # A copied argument is no choice, so any one atom stands in for it.
                steps = paths[:, depth - 1, None]
                is_copy = (steps % 2 == 0) & (steps > 2 * (len(inventory.slashes) - len(inventory.copying)))
                certain = functional.pad(scores.new_zeros(1), (0, scores.shape[1] - 1), value=-torch.inf)
                scores = torch.where(is_copy, certain, scores)
            if depth == max_depth:
                scores[:, atom_count:] = -torch.inf
            scores = scores.log_softmax(1)
            if depth:
                needed = needed - scores.amax(1).view(-1, 2).flip(1).flatten()  # The sibling's best.
            level = self._level(scores, owners, reach, needed, greedy)
            levels.append(level)
            if on_leaves:
                done = greedy & (level.first_choices < atom_count)
                on_leaves(owners[done], level.first_choices[done], paths[done])
            parents, slashes = (index.repeat_interleave(2) for index in level.followed.nonzero(as_tuple=True))
            if not len(parents):
                break
            owners, paths = owners[parents], paths[parents]
            paths[:, depth] = 1 + 2 * slashes + torch.arange(len(parents), device=roots.device) % 2
            reach = reach[parents] + level.slash_scores[parents, slashes]
            needed = torch.maximum(needed, level.atom_scores[:, -1])[parents] - level.slash_scores[parents, slashes]
            greedy = greedy[parents] & (level.first_choices[parents] == atom_count + slashes)
        self.sizes = torch.searchsorted(roots, torch.cat(grown)).cpu().bincount()  # Each word's number of nodes.
        self._rank_subtrees(levels)

    def ranked(self, word: int, at_least: int) -> list[tuple[Category, float]]:
        """A word's best categories with their log-probabilities: `at_least` so many, and any more above the floor."""
        return [
            (self._subtree(0, word, rank), score)
            for rank, score in enumerate(self._root_scores[word])
            if score > (-math.inf if rank < at_least else LOG_FLOOR)
        ]

    def greedy(self, node: int, depth: int = 0) -> tuple[Category, float]:
        """The tree of first choices, if the forest was grown `with_greedy`."""
        symbol, score = self._first_choices[depth].item(node), self._first_scores[depth].item(node)
        slash = symbol - len(self.inventory.atoms)
        if slash < 0:
            return self.inventory.atoms[symbol], score
        child = self._children[depth].item(node, slash)
        (result, left), (argument, right) = self.greedy(child, depth + 1), self.greedy(child + 1, depth + 1)
        return Category.functor(result, self.inventory.slashes[slash], argument), score + left + right

    def _level(self, scores: Tensor, owners: Tensor, reach: Tensor, needed: Tensor, greedy: Tensor) -> _Level:
        atom_count = len(self.inventory.atoms)
        padded = functional.pad(scores[:, :atom_count], (0, max(0, self.k - atom_count)), value=-torch.inf)
        atom_scores, atoms = padded.topk(self.k)
        slash_scores = scores[:, atom_count:]
        branch_scores = reach[:, None] + slash_scores
        is_first = functional.one_hot(scores.argmax(1), scores.shape[1])[:, atom_count:].bool()
        is_greedy = is_first & greedy[:, None]
        followed = slash_scores > torch.maximum(needed, atom_scores[:, -1])[:, None]
        followed = (followed & (is_first | (branch_scores > LOG_FLOOR))) | is_greedy
        followed = _thinned(followed, owners, branch_scores.masked_fill(is_greedy, 1.0), max(BRANCHES, 4 * self.k))
        open_to = torch.cat([scores[:, :atom_count], slash_scores.masked_fill(~followed, -torch.inf)], dim=1)
        first_scores, first_choices = open_to.max(1)
        return _Level(atom_scores, atoms, slash_scores, followed, first_choices, first_scores)

    def _rank_subtrees(self, levels: list[_Level]) -> None:
        k = self.k
        below = levels[-1].atom_scores[:0]
        choices = []
        for level in reversed(levels):
            pairs = (below[0::2, :, None] + below[1::2, None, :]).flatten(1)  # [followed slashes, k * k]
            functors = pairs.new_full((*level.followed.shape, k * k), -torch.inf)
            functors[level.followed] = pairs + level.slash_scores[level.followed][:, None]
            below, choice = torch.cat([level.atom_scores, functors.flatten(1)], dim=1).topk(k)
            # An atom is noted as -1 - its id, and a functor as (slash * k + result's rank) * k + argument's rank.
            choices.append(torch.where(choice < k, -1 - level.atoms.gather(1, choice.clamp(max=k - 1)), choice - k))
        self._root_scores = below.tolist()
        # Few of the nodes are ever looked at, so these stay arrays.
        self._choices = [choice.cpu().numpy() for choice in reversed(choices)]
        self._children = [
            (2 * level.followed.flatten().cumsum(0) - 2).view_as(level.followed).cpu().numpy() for level in levels
        ]
        self._first_choices = [level.first_choices.cpu().numpy() for level in levels]
        self._first_scores = [level.first_scores.detach().cpu().numpy() for level in levels]

    def _subtree(self, depth: int, node: int, rank: int) -> Category:
        choice = self._choices[depth].item(node, rank)
        if choice < 0:
            return self.inventory.atoms[-1 - choice]
        slash, ranks = divmod(choice, self.k * self.k)
        child = self._children[depth].item(node, slash)
        result = self._subtree(depth + 1, child, ranks // self.k)
        if (symbol := self.inventory.slashes[slash]).endswith(COPYING):
            return _functor(result, symbol.removesuffix(COPYING), result)
        return _functor(result, symbol, self._subtree(depth + 1, child + 1, ranks % self.k))


def _thinned(followed: Tensor, owners: Tensor, priorities: Tensor, most: int) -> Tensor:
    """`followed` [nodes, slashes], with no more than `most` for each owner: those of the highest priority."""
    nodes, slashes = followed.nonzero(as_tuple=True)
    words = owners[nodes]  # Sorted, as the roots are.
    if len(words) <= most or not (words[most:] == words[:-most]).any():
        return followed
    order = priorities[nodes, slashes].argsort(descending=True, stable=True)
    order = order[words[order].argsort(stable=True)]
    surplus = order[most:][words[most:] == words[:-most]]
    return followed.index_put((nodes[surplus], slashes[surplus]), followed.new_zeros(()))
