"""GELU and an LSTM's step, for layers that meet a new number of rows in every call."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def gelu(rows: Tensor) -> Tensor:
    """On a CPU, torch compiles a kernel for each shape of contiguous input, which takes longer than the work."""
    return functional.gelu(rows.mT).mT


class GELU(nn.Module):
    def forward(self, rows: Tensor) -> Tensor:
        return gelu(rows)


def lstm_step(cell: nn.LSTMCell, inputs: Tensor, hidden: Tensor, content: Tensor) -> tuple[Tensor, Tensor]:
    """`cell(inputs, (hidden, content))`. A CPU's search saves a fifth by working in place, with no slow `tanh`."""
    is_plain = inputs.is_cpu and inputs.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    if torch.is_grad_enabled() or not is_plain:
        return cell(inputs, (hidden, content))
    gates = functional.linear(inputs, cell.weight_ih, cell.bias_ih + cell.bias_hh).addmm_(hidden, cell.weight_hh.T)
    admitted, kept, new, shown = gates.chunk(4, dim=1)
    new.mul_(2)  # tanh(x) = 2 * sigmoid(2 * x) - 1
    gates.sigmoid_()
    content = (kept * content).addcmul_(admitted, new, value=2).sub_(admitted)
    return (shown * (2 * content).sigmoid_()).mul_(2).sub_(shown), content
