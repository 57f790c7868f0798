"""Training through the beam: a margin (BSO, Wiseman and Rush 2016), or the approximate CRF (Andor et al. 2016)."""

from collections.abc import Sequence

from torch import Tensor, nn

from ccgformer.modeling.parser.search import Search
from ccgformer.modeling.parser.search_options import SearchOptions
from ccgformer.training.batching import Batch
from ccgformer.training.objectives.beam_updates import GuidedJob, Update, find_updates
from ccgformer.training.objectives.parsing import ParsingObjective


class BeamObjective(ParsingObjective):
    """A sentence's loss is the mean of its terms, or zero if it has none."""

    needs_trained_model = True

    def updates(self, batch: Batch) -> list[list[Update]]:
        config = self.model.config
        jobs = [GuidedJob(number, len(row["tokens"]), actions=row["actions"]) for number, row in enumerate(batch.rows)]
        with self.scorer_without_grad(batch) as scorer:
            return find_updates(
                Search(scorer, self.model.grammar, SearchOptions(beam=config.training_beam)), jobs, config
            )

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        found = self.updates(batch)
        # With nothing to correct, a process must still give gradients, or the others wait for it.
        sequences: list[tuple[int, Sequence[int]]] = [(0, batch.rows[0]["actions"][:2])]
        for number, updates in enumerate(found):
            sequences += [(number, h.actions()) for gold, rivals in updates for h in (gold, *rivals)]
        sizes = [1 + len(rivals) for updates in found for _, rivals in updates]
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
