"""Three ways to tell a word's vector which node of its tree to predict. Each maps (vectors, paths) to vectors."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .nodes import NodeInventory, depths_of


class FeatureAddresses(nn.Module):
    """Prange et al.'s: each step gives 1 or -1 for its side, and 1 or -1 for its slash. Other slashes get a flag."""

    def __init__(self, inventory: NodeInventory, width: int) -> None:
        super().__init__()
        others = [slash for slash in inventory.slashes if slash not in ("/", "\\")]
        self.step_features = [[0] * (2 + len(others))] + [
            [side, {"/": 1, "\\": -1}.get(slash, 0), *(int(slash == other) for other in others)]
            for slash in inventory.slashes
            for side in (1, -1)
        ]
        self.projection = nn.Linear(inventory.path_length * (2 + len(others)), width)

    def forward(self, vectors: Tensor, paths: Tensor) -> Tensor:
        return vectors + self.projection(vectors.new_tensor(self.step_features)[paths].flatten(1))


class EmbeddedAddresses(nn.Module):
    """The thesis's: one embedding for each path. Paths that training never showed share number 0."""

    def __init__(self, inventory: NodeInventory, width: int) -> None:
        super().__init__()
        numbers = {path: number for number, path in enumerate(inventory.paths, 1)}
        steps = range(1, inventory.step_kinds)
        self.successors = [[0] * inventory.step_kinds] + [
            [number, *(numbers.get((*path, step), 0) for step in steps)] for path, number in numbers.items()
        ]
        self.embedding = nn.Embedding(len(self.successors), width)
        self.projection = nn.Linear(width, width)

    def forward(self, vectors: Tensor, paths: Tensor) -> Tensor:
        successors = paths.new_tensor(self.successors)
        numbers = paths.new_ones(len(paths))
        for steps in paths.unbind(1):
            numbers = successors[numbers, steps]
        distinct, inverse = numbers.unique(return_inverse=True)
        return vectors + functional.gelu(self.projection(self.embedding(distinct)))[inverse]


class TwoEndedAddresses(nn.Module):
    r"""The steps counted from the root and from the node, and how many of them enter an argument.

    The S of `(S\NP)/NP` and of `((S\NP)/PP)/NP` then look alike, so what is learnt about one carries over to the
    other. The address also scales the vector, which lets each node pick the features that concern it.
    """

    def __init__(self, inventory: NodeInventory, width: int) -> None:
        super().__init__()
        self.step_kinds, length = inventory.step_kinds, inventory.path_length
        self.projection = nn.Linear(2 * length * self.step_kinds + length + 1, 2 * width)
        self.projection.gain = 2.0  # type: ignore[assignment]

    def forward(self, vectors: Tensor, paths: Tensor) -> Tensor:
        paths, inverse = self._distinct(paths)
        length = paths.shape[1]
        backwards = depths_of(paths)[:, None] - 1 - torch.arange(length, device=paths.device)
        from_node = paths.gather(1, backwards.clamp(min=0)) * (backwards >= 0)
        steps = functional.one_hot(torch.cat([paths, from_node], dim=1), self.step_kinds).flatten(1)
        arguments = functional.one_hot(((paths > 0) & (paths % 2 == 0)).sum(1), length + 1)
        scale, shift = self.projection(torch.cat([steps, arguments], dim=1).to(vectors.dtype)).chunk(2, dim=1)
        return torch.addcmul(shift.index_select(0, inverse), vectors, (1 + scale).index_select(0, inverse))

    def _distinct(self, paths: Tensor) -> tuple[Tensor, Tensor]:
        """Thousands of nodes share a few paths. Numbers sort far more quickly than rows, where a path fits in one."""
        if self.step_kinds ** paths.shape[1] >= 2**63:
            return paths.unique(dim=0, return_inverse=True)
        places = self.step_kinds ** torch.arange(paths.shape[1], device=paths.device)
        numbers, inverse = (paths * places).sum(1).unique(return_inverse=True)
        return numbers[:, None] // places % self.step_kinds, inverse


ADDRESSES = {"features": FeatureAddresses, "embedded": EmbeddedAddresses, "two_ended": TwoEndedAddresses}
