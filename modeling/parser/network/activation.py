"""GELU for layers that meet a new number of rows in every call."""

from torch import Tensor, nn
from torch.nn import functional


def gelu(rows: Tensor) -> Tensor:
    """On a CPU, torch compiles a kernel for each shape of contiguous input, which takes longer than the work."""
    return functional.gelu(rows.mT).mT


class GELU(nn.Module):
    def forward(self, rows: Tensor) -> Tensor:
        return gelu(rows)
