"""Leaf context (Bais 2024, section 3.2.3): a node sees the atoms that its neighbours finished at lesser depths."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..configuration_constructive import ConstructiveSupertaggerConfig
from .nodes import NodeInventory, depths_of, roles_of


class Leaves:
    """Each word's leaves so far, breadth first. A word has room for as many as any training category has."""

    def __init__(self, like: Tensor, room: int) -> None:
        self.words = like.shape[1]
        # [rows * words, room, 3]: the atom counted from 1 (0 for none), its depth and its role.
        self.entries = like.new_zeros(like.numel(), room, 3, dtype=torch.long)

    def add(self, owners: Tensor, atoms: Tensor, paths: Tensor) -> None:
        """Append leaves. `owners`, which index the flattened words, must be sorted."""
        earlier = torch.arange(len(owners), device=owners.device) - torch.searchsorted(owners, owners)
        places = (self.entries[owners, :, 0] > 0).sum(1) + earlier
        fits = places < self.entries.shape[1]
        self.entries[owners[fits], places[fits]] = torch.stack([atoms + 1, depths_of(paths), roles_of(paths)], 1)[fits]

    def around(self, owners: Tensor, window: int) -> Tensor:
        """The entries of the `window` words on either side, as [owners, leaves, 3]."""
        offsets = owners.new_tensor([offset for offset in range(-window, window + 1) if offset])
        positions = (owners % self.words)[:, None] + offsets
        inside = (positions >= 0) & (positions < self.words)
        return (self.entries[(owners[:, None] + offsets) * inside] * inside[..., None, None]).flatten(1, 2)


class LeafContext(nn.Module):
    def __init__(self, config: ConstructiveSupertaggerConfig, inventory: NodeInventory, width: int) -> None:
        super().__init__()
        self.kind, self.window = config.leaf_context, config.leaf_window
        leaves = 2 * self.window * inventory.most_leaves
        self.embedding = nn.Embedding(1 + len(inventory.atoms), config.leaf_width)
        self.weighting = None if self.kind == "concatenated" else nn.Linear(leaves * config.leaf_width, leaves)
        self.projection = nn.Linear(config.leaf_width * (1 if self.weighting else leaves), width, bias=False)

    def forward(self, leaves: Leaves, owners: Tensor, paths: Tensor) -> Tensor:
        """What to add to each node's vector. It is zero for a node that sees no leaf, such as a root."""
        # Nodes of one word, depth and role see the same, so each such group is computed once.
        roles = roles_of(paths) * (self.kind == "informed")
        span = paths.shape[1] + 1
        groups, inverse = ((owners * span + depths_of(paths)) * 3 + roles).unique(return_inverse=True)
        atoms, leaf_depths, leaf_roles = leaves.around(groups // (3 * span), self.window).unbind(-1)
        visible = (atoms > 0) & (leaf_depths < (groups // 3 % span)[:, None])
        if self.kind == "informed":  # A result sees arguments and roots; an argument sees results and roots.
            visible &= leaf_roles != (groups % 3)[:, None]
        embedded = self.embedding(atoms) * visible[..., None]
        if not self.weighting:
            return self.projection(embedded.flatten(1))[inverse]
        weights = functional.softmax(self.weighting(embedded.flatten(1)).masked_fill(~visible, -1e4), dim=1)
        return self.projection((weights[..., None] * embedded).sum(1))[inverse]
