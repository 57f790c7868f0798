"""How well a word fits each analysis of the words before it, so that a garden path loses as soon as the word arrives.

This is ccgformer's own remedy for label bias, and is not in Stanojević and Steedman (2020). When word i arrives, a
hypothesis with earlier supertags t gains two log-likelihood ratios, each times its weight:

    expectation = log sum_c p(c | the stack) * p(c | words up to i) / p(c | words before i)
    hindsight   = sum over the last few words j of log p(t_j | words up to i) / p(t_j | words before i)

Here c ranges over the supertags of word i. The first asks whether the stack expects a supertag that the word supports,
and the second how far the word revises the supertags already chosen. Every distribution is trained on gold supertags.

Shapes: `WordFit.forward` gives [1, rows, 2 + reach, supertags] once a batch, and `scores` gives two [states].
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...taggers.slot_decoder import SmallInitLinear
from .activation import GELU, gelu


@dataclass
class Evidence:
    """Log-ratios, in the rows of a `WordTables`."""

    support: Tensor  # [rows, supertags]: what the word adds to the case for each supertag of its own.
    revisions: Tensor  # [rows, reach, supertags]: the same for the words before it, nearest first.


class WordFit(nn.Module):
    def __init__(self, word_width: int, width: int, supertags: int, reach: int) -> None:
        super().__init__()
        self.expected = nn.Sequential(nn.Linear(width, width), GELU(), SmallInitLinear(width, supertags))
        self.prior = nn.Linear(word_width, supertags)
        self.by_distance = nn.ModuleList(nn.Linear(word_width, width) for _ in range(reach + 1))
        self.revised = nn.ModuleList(SmallInitLinear(width, supertags) for _ in range(reach))

    def forward(self, words: Tensor, tag_logits: Tensor) -> Tensor:
        """Log-probabilities [1, rows, 2 + reach, supertags] that are known at each word.

        They are of its supertag without the word, then with it, then of each earlier word's supertag.
        """
        logits, context = [_delayed(self.prior(words), 1), tag_logits], self.by_distance[0](words)
        for distance, revised in enumerate(self.revised, 1):
            context = _delayed(context, 1) + self.by_distance[distance](words)
            logits.append(_delayed(tag_logits, distance) + revised(gelu(context)))
        return torch.stack(logits, dim=2).float().log_softmax(-1)

    @staticmethod
    def evidence(beliefs: Tensor) -> Evidence:
        support = beliefs[:, :, 1] - beliefs[:, :, 0]
        revisions = beliefs[:, :, 2:] - _delayed(beliefs[:, :, 1:-1], 1)
        return Evidence(support.flatten(0, 1), revisions.flatten(0, 1))

    @staticmethod
    def teacher_forced(beliefs: Tensor, tags: Tensor) -> tuple[Evidence, Tensor]:
        """Evidence that makes a word's fit the log-probability of its gold supertag, and the beliefs' summed loss.

        `tags` is [1, rows], with -1 in the rows that hold no word.
        """
        earlier = [tags]
        for _ in range(beliefs.shape[2] - 2):  # No supertag is carried past the start of a sentence.
            earlier.append((_delayed(earlier[-1] + 1, 1) - 1).masked_fill(tags < 0, -1))
        own_ignored = torch.full_like(tags, -1)  # `word_loss_weight` trains that one.
        targets = torch.stack([tags, own_ignored, *earlier[1:]], dim=2)
        loss = functional.nll_loss(beliefs.flatten(0, 2), targets.flatten(), ignore_index=-1, reduction="sum")
        certain = functional.one_hot(tags.clamp(min=0).flatten(), beliefs.shape[-1]).log()
        return Evidence(certain, torch.zeros_like(beliefs[:, :, 2:]).flatten(0, 1)), loss

    def scores(self, evidence: Evidence, states: Tensor, rows: Tensor, earlier_tags: Tensor) -> tuple[Tensor, Tensor]:
        """Expectation and hindsight for the words in `rows`. `earlier_tags` is [states, reach], and -1 for none."""
        expectation = (self.expected(states).float().log_softmax(1) + evidence.support[rows]).logsumexp(1)
        distances = torch.arange(len(self.revised), device=rows.device)
        hindsight = evidence.revisions[rows[:, None], distances, earlier_tags] * (earlier_tags >= 0)
        return expectation, hindsight.sum(1)


def _delayed(table: Tensor, rows: int) -> Tensor:
    """Each row replaced by the one that many words earlier, or by zeros."""
    return functional.pad(table, (0, 0) * (table.dim() - 2) + (rows, 0))[:, : table.shape[1]]
