"""The steps that an insertion model trains on.

A sentence with n tagged words has a trajectory of n steps. At step t, the first t words of a permutation show their
gold tags, and the loss is the mean over the other tagged words (Bais 2024, equation 3.1). A batch's loss is the mean
over all its steps. Drawing steps uniformly estimates that mean without bias, at a fraction of the cost.
"""

from dataclasses import dataclass

import torch
from torch import Tensor


@dataclass
class Steps:
    """Rows of decoder input. The loss is the sum of `weights` times each slot's negative log-likelihood."""

    sentences: Tensor  # [rows], the sentence of each row.
    revealed: Tensor  # [rows, words], the slots that show their gold tag.
    weights: Tensor  # [rows, words]

    def rows(self, start: int, count: int) -> "Steps":
        part = slice(start, start + count)
        return Steps(self.sentences[part], self.revealed[part], self.weights[part])


def ranks_by(keys: Tensor, tagged: Tensor) -> Tensor:
    """Each word's place, from 0, when the tagged words are sorted by key and the others follow."""
    return keys.float().masked_fill(~tagged, torch.inf).argsort(dim=1, stable=True).argsort(dim=1)


def random_ranks(tagged: Tensor) -> Tensor:
    return ranks_by(torch.rand(tagged.shape, device=tagged.device), tagged)


def single_step(tagged: Tensor, *, revealed: bool) -> Steps:
    """One row a sentence, with a loss on every tagged word.

    Under a causal mask, revealing everything gives the whole left-to-right trajectory in this one row.
    """
    sentences = torch.arange(len(tagged), device=tagged.device)
    return Steps(sentences, tagged & revealed, tagged / tagged.sum().clamp(min=1))


def full_trajectory(tagged: Tensor, ranks: Tensor, *, next_only: bool) -> Steps:
    sentences, positions = tagged.nonzero(as_tuple=True)
    times = ranks[sentences, positions]
    shares = torch.ones_like(times) / tagged.sum().clamp(min=1)
    return _steps_at(times, sentences, tagged, ranks[sentences], shares, next_only)


def sampled_steps(tagged: Tensor, count: int, ranks: Tensor | None = None, *, next_only: bool) -> Steps:
    """`count` steps a sentence, evenly spread from a random start. Without `ranks`, each has its own permutation."""
    device = tagged.device
    sentences = torch.arange(len(tagged), device=device).repeat_interleave(count)
    lengths = tagged.sum(1)[sentences]
    fractions = (torch.rand(len(tagged), 1, device=device) + torch.arange(count, device=device)) / count
    times = torch.minimum((fractions.flatten() * lengths).long(), lengths - 1)
    row_ranks = random_ranks(tagged[sentences]) if ranks is None else ranks[sentences]
    return _steps_at(times, sentences, tagged, row_ranks, lengths / lengths.sum().clamp(min=1), next_only)


def _steps_at(
    times: Tensor, sentences: Tensor, tagged: Tensor, ranks: Tensor, shares: Tensor, next_only: bool
) -> Steps:
    revealed = ranks < times[:, None]
    scored = tagged[sentences] & (ranks == times[:, None] if next_only else ~revealed)
    weights = scored / scored.sum(1, keepdim=True).clamp(min=1)
    return Steps(sentences, revealed, weights * shares[:, None])
