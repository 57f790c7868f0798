"""Insertion decoding (TagInsert; Bais 2024, section 3.1.3): tag the easiest word first, and let it inform the rest.

A sentence has one slot a word, and all start open. A pass runs the decoder on the words and the tags inserted so far,
which gives each open slot i a distribution p_i over tags. The slot with the most probable tag is filled with it:

    i* = argmax over open i of max_t p_i(t),    tag[i*] = argmax_t p_i*(t)

Passes repeat until no slot is open, so a model chooses its own order. The thesis fills one slot a pass, as
`threshold=1` does. A lower threshold also fills every slot that the model is surer of than that, which takes far fewer
passes. `ranks` imposes an order, such as left to right, and a pinned slot is filled from the start.

Shapes: `pinned`, `word_mask` and `ranks` are [sentences, words]. The model comes in as the function `propose`, which
gives the k best tags of the slots that it is asked about, as [slots, k]. The result's tags are [sentences, words, k].
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from .insertion_trajectories import ranks_by

OPEN = -1
WORDS_A_SLOT = 128  # A pass costs the square of the length, so very long sentences must not need more passes too.
# A pass may search this many tree nodes for each word, counting at least so many words. Trained models need far fewer.
NODES_A_WORD, LEAST_WORDS = 64, 16


@dataclass
class Proposal:
    """A model's best tags for some slots."""

    tags: Tensor  # [slots, k], best first; OPEN where there are fewer than k.
    probabilities: Tensor  # [slots, k]
    confidence: Tensor  # [slots], between 0 and 1: what easiest-first order sorts by.
    nodes: Tensor | None = None  # [slots], on the host: how much a constructive model searched for each.

    @classmethod
    def of_labels(cls, logits: Tensor, top_k: int) -> "Proposal":
        best = logits.float().softmax(-1).topk(min(top_k, logits.shape[1]))
        missing = (0, top_k - best.indices.shape[1])
        ids, chances = functional.pad(best.indices, missing, value=OPEN), functional.pad(best.values, missing)
        return cls(ids, chances, confidence=chances[:, 0])

    def cpu(self) -> "Proposal":
        return Proposal(self.tags.cpu(), self.probabilities.cpu(), self.confidence.cpu(), self.nodes)


@dataclass
class Insertions:
    tags: Tensor  # [sentences, words, k], as proposed when the slot was filled.
    probabilities: Tensor  # [sentences, words, k]
    steps: Tensor  # [sentences, words], the order of insertion from 1; 0 for pinned slots.
    passes: Tensor  # [sentences]


def insert(
    propose: Callable[[Tensor, Tensor, Tensor], Proposal],
    pinned: Tensor,
    word_mask: Tensor,
    *,
    top_k: int,
    threshold: float,
    ranks: Tensor | None = None,
) -> Insertions:
    """Fill every slot that is OPEN in `pinned`.

    A pass sorts each sentence's open slots by `ranks`, or else easiest first. It fills the first, and the ones after
    it for as long as their confidence exceeds `threshold`. Below a threshold of 1, it is sure to fill one more for
    every `WORDS_A_SLOT` words. It then also fills all the slots of a sentence whose search was wider than
    `NODES_A_WORD`, since so unsure a model would repeat that search for every word.
    Finished sentences leave the batch.

    Args:
        propose: Takes the indices of the unfinished sentences, their tags so far and the slots to tag.
    """
    is_open = word_mask & (pinned == OPEN)
    tags = pinned.new_full((*pinned.shape, top_k), OPEN)
    probabilities = torch.zeros(tags.shape, device=tags.device)
    tags[..., 0], probabilities[..., 0] = pinned, 1.0
    steps, passes = torch.zeros_like(pinned), pinned.new_zeros(len(pinned))
    lengths = word_mask.sum(1, keepdim=True)
    least = 1 + (threshold < 1) * (lengths // WORDS_A_SLOT)
    while len(active := is_open.any(1).nonzero()[:, 0]):
        slots = is_open[active]
        if ranks is not None and threshold >= 1:  # The one slot that this pass fills is known beforehand.
            slots = ranks_by(ranks[active], slots) == 0
        proposal = propose(active, tags[active, :, 0], slots)
        confidence = torch.full(slots.shape, -torch.inf, device=slots.device)
        confidence[slots] = proposal.confidence.float().nan_to_num(0.0).clamp(max=1.0)
        keys = -confidence if ranks is None else ranks[active].float().masked_fill(~slots, torch.inf)
        queue = keys.argsort(dim=1, stable=True)
        confident = confidence.gather(1, queue) > threshold
        confident |= torch.arange(slots.shape[1], device=slots.device) < least[active]
        if proposal.nodes is not None and threshold < 1:
            searched = torch.zeros_like(confidence).masked_scatter(slots, proposal.nodes.to(confidence))
            confident |= searched.sum(1, keepdim=True) > NODES_A_WORD * lengths[active].clamp(min=LEAST_WORDS)
        places = queue.argsort(dim=1)
        filled = slots & (places < confident.cummin(1).values.sum(1, keepdim=True))

        rows, words = filled.nonzero(as_tuple=True)
        where = active[rows], words
        tags[where] = proposal.tags[filled[slots]]
        probabilities[where] = proposal.probabilities[filled[slots]].float()
        steps[where] = steps.amax(1)[active[rows]] + places[filled] + 1
        is_open[where] = False
        passes[active] += 1
    return Insertions(tags, probabilities, steps, passes)
