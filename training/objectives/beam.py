"""The max-margin loss of beam search optimisation (BSO), and the beam's approximation to a CRF loss.

A locally normalised parser cannot lower the score of a hypothesis that a later word proves wrong: its next actions'
probabilities still sum to 1 (label bias). These losses train whole prefixes instead. The score s(h) of a hypothesis h
is the total of its actions' unnormalised scores. A beam search without gradients (`beam_updates.py`) finds the
sentence's updates. Each is a gold prefix g and a set V of hypotheses that g should have beaten, and gives these terms:

    bso:  max(0, margin + s(h) - s(g)), one for each h in V
    crf:  log(exp s(g) + sum of exp s(h) over V) - s(g)

A sentence's loss is the mean of its terms, or zero if it has none, and a batch's is the mean over its sentences.

Sources: Wiseman and Rush (2016) for BSO with one violation an update; Stanojević and Steedman (2020, section 4.2) for
BSO with all violations in the beam; Andor et al. (2016) for the CRF.

Shapes: the model is called once, on every g and h of the batch, and gives scores [hypotheses]. They are laid out as
[updates, 1 + the largest |V|], with gold first.
"""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from ...modeling.parser.search.options import SearchOptions
from ..batching import Batch
from .beam_updates import Update, find_updates
from .parsing import ParsingObjective


class BeamObjective(ParsingObjective):
    needs_trained_model = True

    def updates(self, batch: Batch) -> list[list[Update]]:
        config = self.model.config
        options = self.model.search_options() if config.train_as_decoded else SearchOptions()
        golds = [row["actions"] for row in batch.rows]
        with self.scorer_without_grad(batch) as scorer:
            return find_updates(scorer, replace(options, beam=config.training_beam), golds)

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        found = self.updates(batch)
        # With nothing to correct, a process must still give gradients, or the others wait for it.
        sequences: list[tuple[int, Sequence[int]]] = [(0, batch.rows[0]["actions"][:2])]
        prefixes = [(n, h) for n, updates in enumerate(found) for gold, others in updates for h in (gold, *others)]
        sequences += [(number, prefix.actions()) for number, prefix in prefixes]
        scores = self.rescore(wrapped, batch, sequences)
        scores = scores - scores.new_tensor([0, *(prefix.penalty for _, prefix in prefixes)])
        return 0 * scores[0] + self._loss(scores[1:], found)

    def _loss(self, scores: Tensor, found: list[list[Update]]) -> Tensor:
        is_crf = self.model.config.objective == "crf"
        sizes = [1 + len(competitors) for updates in found for _, competitors in updates]
        if not sizes:
            return scores.sum()
        terms_of = [len(updates) if is_crf else sum(len(one.competitors) for one in updates) for updates in found]
        weights = [1 / terms for terms, updates in zip(terms_of, found, strict=True) for _ in updates]
        is_used = torch.arange(max(sizes)) < torch.tensor(sizes)[:, None]
        table = scores.new_full(is_used.shape, -torch.inf).masked_scatter(is_used.to(scores.device), scores)
        leads = table - table[:, :1]
        terms = leads.logsumexp(1) if is_crf else (leads[:, 1:] + self.model.config.margin).relu().sum(1)
        return (terms * scores.new_tensor(weights)).sum() / len(found)
