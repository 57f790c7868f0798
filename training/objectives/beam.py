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

Shapes: the model is called once, on every g and h of the batch, and gives scores [hypotheses]. They are split into one
vector [1 + |V|] an update, with gold first.
"""

from collections.abc import Sequence

from torch import Tensor, nn

from ccgformer.modeling.parser.search import Search
from ccgformer.modeling.parser.search_options import SearchOptions
from ccgformer.training.batching import Batch
from ccgformer.training.objectives.beam_updates import GoldJob, Update, find_updates
from ccgformer.training.objectives.parsing import ParsingObjective


class BeamObjective(ParsingObjective):
    needs_trained_model = True

    def updates(self, batch: Batch) -> list[list[Update]]:
        config = self.model.config
        jobs = [GoldJob(number, len(row["tokens"]), actions=row["actions"]) for number, row in enumerate(batch.rows)]
        with self.scorer_without_grad(batch) as scorer:
            return find_updates(
                Search(scorer, self.model.grammar, SearchOptions(beam=config.training_beam)), jobs, config
            )

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        found = self.updates(batch)
        # With nothing to correct, a process must still give gradients, or the others wait for it.
        sequences: list[tuple[int, Sequence[int]]] = [(0, batch.rows[0]["actions"][:2])]
        for number, updates in enumerate(found):
            sequences += [(number, h.actions()) for gold, competitors in updates for h in (gold, *competitors)]
        sizes = [1 + len(competitors) for updates in found for _, competitors in updates]
        idle, *groups = self.rescore(wrapped, batch, sequences).split([1, *sizes])
        total, remaining = 0 * idle[0], iter(groups)
        for updates in filter(None, found):
            terms = [self._terms(next(remaining)) for _ in updates]
            total = total + sum(part.sum() for part in terms) / sum(map(len, terms))
        return total / len(batch.rows)

    def _terms(self, scores: Tensor) -> Tensor:
        """The first score is gold's."""
        if self.model.config.objective == "crf":
            return scores.logsumexp(0, keepdim=True) - scores[0]
        return (scores[1:] + self.model.config.margin - scores[0]).relu()
