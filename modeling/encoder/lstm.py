"""An LSTM that mixed precision leaves alone."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence


class FullPrecisionLSTM(nn.LSTM):
    """Under bf16 autocast CUDA runs an LSTM in fp16, where unscaled gradients vanish, and many CPUs cannot run one."""

    def forward(self, input: Tensor | PackedSequence, hx: tuple[Tensor, Tensor] | None = None) -> Any:
        weights = next(self.parameters())
        with torch.autocast(weights.device.type, enabled=False):
            return super().forward(input.to(weights.dtype), hx)
