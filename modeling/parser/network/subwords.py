"""A generative parser's word probabilities, made of subwords so that no word is unknown.

The backbone's language model gives p(word | earlier words). The parser's state then shifts probability between soft
classes of first subwords. That keeps the total at 1, and costs a hypothesis one small softmax, not a vocabulary's:

    p(word | state) = p(word) * sum_c p(c | word) exp(shift_c) / sum_c p(c | earlier words) exp(shift_c)

A word's probability includes that of its ending there, which would otherwise be charged to the next word.
"""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ...taggers.slot_decoder import SmallInitLinear
from .activation import GELU

CLASSES = 64
_CHUNK = 512  # Subwords whose whole distributions are held at once.


@dataclass
class Vocabulary:
    embeddings: Tensor
    memberships: Tensor  # [subwords, classes]: p(class | subword).
    openers: Tensor  # The same, but 0 for a subword that continues a word.
    log_shares: Tensor | None = None  # In a sample, the logarithm of how many subwords each one stands for.

    def predictions(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Log-probabilities after each state: of each subword, and that a word of each class starts."""
        predicted = nn.functional.linear(states, self.embeddings, self.log_shares).float().log_softmax(1)
        return predicted, (predicted.exp() @ self.openers).float().clamp(min=1e-30).log()

    def classes_of(self, ids: Tensor) -> Tensor:
        return self.memberships[ids].clamp(min=1e-30).log()


@dataclass
class Generation:
    """Log-probabilities for each word, which no parser state affects."""

    word: Tensor  # [words]
    class_given_word: Tensor  # [words, classes]
    class_before_word: Tensor  # [words, classes]


class SubwordGenerator(nn.Module):
    def __init__(self, vocabulary: int, backbone_width: int, width: int) -> None:
        super().__init__()
        self.opens_word = nn.Buffer(torch.ones(vocabulary))  # 1 for a subword that can only start a word, else 0.
        self.classes = nn.Linear(backbone_width, CLASSES)
        self.shift = nn.Sequential(nn.Linear(width, width), GELU(), SmallInitLinear(width, CLASSES))

    def initial_values(self) -> dict[str, Tensor]:
        return {"opens_word": torch.ones_like(self.opens_word)}

    def vocabulary(self, embeddings: Tensor) -> Vocabulary:
        return self._vocabulary_of(embeddings, slice(None))

    def sampled_vocabulary(self, embeddings: Tensor, needed: Tensor, size: int) -> tuple[Vocabulary, Tensor]:
        """A vocabulary whose sums estimate the whole one's, and the places of the `needed` subwords in it.

        Beside those, half of its `size` goes to the lowest ids, which are BPE's commonest subwords, and half to a
        uniform sample of the rest (Jean et al. 2015).
        """
        is_certain = torch.arange(len(embeddings), device=needed.device) < size // 2
        is_certain[needed] = True
        certain, rest = is_certain.nonzero()[:, 0], (~is_certain).nonzero()[:, 0]
        drawn = rest[torch.randperm(len(rest), device=rest.device)[: size - size // 2]]
        vocabulary = self._vocabulary_of(embeddings, torch.cat([certain, drawn]))
        vocabulary.log_shares = embeddings.new_zeros(len(certain) + len(drawn))
        vocabulary.log_shares[len(certain) :] = math.log(len(rest) / len(drawn)) if len(rest) else 0
        return vocabulary, torch.searchsorted(certain, needed)

    def _vocabulary_of(self, embeddings: Tensor, ids: Tensor | slice) -> Vocabulary:
        centre, rows = embeddings.mean(0), embeddings[ids]
        spread = (embeddings[:4096] - centre).std()
        if rows.dtype != torch.float32 or torch.is_autocast_enabled(rows.device.type):
            # Centring changes no probability, and GPT-2's logits are otherwise too far from 0 for half precision.
            rows, centre = rows - centre, torch.zeros_like(centre)
        memberships = ((self.classes(rows) - self.classes.weight @ centre).float() / spread).softmax(1)
        return Vocabulary(rows, memberships, memberships * self.opens_word[ids, None])

    def forward(self, vocabulary: Vocabulary, states: Tensor, pieces: Tensor, owners: Tensor) -> Generation:
        """Probabilities of the words that `owners` numbers, in order from 0.

        Args:
            states: The backbone's vectors. `pieces` is [subwords, 3]: the subword's id, then the rows of `states`
                before it and at it.
        """
        ids, before, at = pieces.unbind(1)
        is_first = torch.cat([owners.new_ones(1), owners.diff()]).bool()
        following = torch.zeros(len(states), dtype=torch.long, device=ids.device).index_put_((before,), ids)
        chosen, openings = [], []
        for part, targets in zip(states.split(_CHUNK), following.split(_CHUNK), strict=True):
            predicted, opening = vocabulary.predictions(part)
            chosen.append(predicted.gather(1, targets[:, None])[:, 0])
            openings.append(opening)
        piece, by_class = torch.cat(chosen)[before], torch.cat(openings)
        boundary = by_class.logsumexp(1)
        word = piece.new_zeros(int(is_first.sum())).index_add(0, owners, piece)
        return Generation(
            word - boundary[before[is_first]] + boundary[at[is_first.roll(-1)]],
            vocabulary.classes_of(ids[is_first]),
            by_class[before[is_first]].log_softmax(1),
        )

    def scores(self, generation: Generation, states: Tensor, words: Tensor) -> Tensor:
        shift = self.shift(states).float()
        raised = (generation.class_given_word[words] + shift).logsumexp(1)
        return generation.word[words] + raised - (generation.class_before_word[words] + shift).logsumexp(1)
