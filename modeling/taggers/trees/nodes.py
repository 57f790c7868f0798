"""Categories as tensors of nodes.

A node has a symbol, which is an atom or else a slash, and a path from the root. Each step of a path says which slash
it passes and to which side: 1 + 2 * slash for the result, and one more for the argument. Paths are padded with 0.

A model may also have a copying twin of each slash, written `/=`, whose argument is its result and has no nodes. A
modifier then costs one decision more than what it modifies, however large that is.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ...ccg.category import Category
from ...errors import InputError, did_you_mean
from ..configuration_constructive import ConstructiveSupertaggerConfig

NO_NODE = -1
COPYING = "="
ROOT, RESULT, ARGUMENT = range(3)

Node = tuple[int, tuple[int, ...]]


def depths_of(paths: Tensor) -> Tensor:
    return (paths > 0).sum(-1)


def roles_of(paths: Tensor) -> Tensor:
    """Whether each node is a ROOT, a RESULT or an ARGUMENT."""
    last = paths.gather(-1, (depths_of(paths)[..., None] - 1).clamp(min=0))[..., 0]
    return torch.where(last > 0, ARGUMENT - last % 2, ROOT)


class NodeInventory:
    """The symbols and shapes of the training categories."""

    def __init__(self, config: ConstructiveSupertaggerConfig) -> None:
        self.atoms = [Category.parse(atom) for atom in config.atoms]
        self.copying = [slash + COPYING for slash in config.slashes if config.revises]
        self.slashes = [*config.slashes, *self.copying]
        self.symbol_ids = {symbol: index for index, symbol in enumerate([*config.atoms, *self.slashes])}
        self.step_kinds = 1 + 2 * len(self.slashes)
        self.categories = {Category.parse(tag) for tag in config.tags}
        # Such atoms have no spelling inside a functor.
        self.root_only = [index for index, atom in enumerate(self.atoms) if atom.is_conjunct or ")" in atom.text]
        trees = [self.nodes(tag) for tag in config.tags]
        self.paths = sorted({path for tree in trees for _, path in tree})
        self.path_length = max(1, config.max_depth, *map(len, self.paths))
        self.most_leaves = max(len(tree) + 1 for tree in trees) // 2
        self._training_trees = {tag: self._to_tensor(tag) for tag in config.tags}

    def nodes(self, tag: str) -> list[Node]:
        """A category's nodes, breadth first."""
        nodes: list[Node] = []
        queue: list[tuple[Category, tuple[int, ...]]] = [(Category.parse(tag), ())]
        for category, path in queue:
            symbol = category.slash or category.text
            if symbol not in self.symbol_ids:
                raise InputError(f"the model has no symbol '{symbol}'; {did_you_mean(symbol, self.symbol_ids)}")
            copies = self.copying and category.is_functor and category.result is category.argument
            symbol += COPYING if copies else ""
            nodes.append((self.symbol_ids[symbol], path))
            if category.is_functor:
                step = 1 + 2 * self.slashes.index(symbol)
                queue.append((category.result, (*path, step)))
                if not copies:
                    queue.append((category.argument, (*path, step + 1)))
        return nodes

    def tensors(self, tags: Tensor, names: Sequence[str]) -> tuple[Tensor, Tensor]:
        """The symbols [tags, nodes] and paths [tags, nodes, steps] of tag ids. A negative id has no nodes."""
        distinct, inverse = tags.unique(return_inverse=True)
        texts = [names[tag] if tag >= 0 else "" for tag in distinct.tolist()] or [""]
        trees = [
            self._training_trees[text] if text in self._training_trees else self._to_tensor(text) for text in texts
        ]
        nodes = pad_sequence(trees, batch_first=True, padding_value=NO_NODE).to(tags.device)[inverse]
        return nodes[..., 0], nodes[..., 1:].clamp(min=0)

    def _to_tensor(self, tag: str) -> Tensor:
        """One row a node: the symbol, then the path. A pin deeper than all else keeps its paths' last steps."""
        length = self.path_length
        nodes = self.nodes(tag) if tag else [(NO_NODE, ())]
        rows = [[symbol, *path[-length:], *[0] * (length - len(path))] for symbol, path in nodes]
        return torch.tensor(rows, device="cpu")  # Not on the meta device, where a model is built for loading.
