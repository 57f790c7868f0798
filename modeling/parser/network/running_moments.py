"""The mean and deviation of all values so far. They are stored with the weights, so a resumed run goes on with them."""

import torch
from torch import Tensor, nn


class RunningMoments(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.moments = nn.Buffer(torch.zeros(3))  # The count, the mean and the mean square.

    def initial_values(self) -> dict[str, Tensor]:
        return {"moments": torch.zeros(3)}

    def forward(self, values: Tensor) -> Tensor:
        """Take the values in, and standardise them."""
        self.moments[0] += len(values)
        powers = torch.stack([values, values**2], dim=1)
        self.moments[1:] += (powers - self.moments[1:]).sum(0) / self.moments[0]
        _, mean, square = self.moments
        return (values - mean) / (square - mean**2).clamp(min=1e-4).sqrt()
