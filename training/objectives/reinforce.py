"""REINFORCE on labelled dependency F1, with the gold derivation among the samples (Fried and Klein 2018)."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import reduce

import torch
from torch import Tensor, nn

from ccgformer.evaluation.dependency_scores import labelled_f1
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.parser.search import Job, Search
from ccgformer.modeling.parser.search_options import SearchOptions
from ccgformer.modeling.parser.transitions import Hypothesis, State
from ccgformer.training.batching import Batch
from ccgformer.training.objectives.parsing import ParsingObjective


class ReinforceObjective(ParsingObjective):
    """The loss is minus the mean, over all samples, of standardised reward times log-probability."""

    needs_trained_model = True

    def samples(self, batch: Batch, seed: int) -> list[list[Hypothesis]]:
        jobs = [Job(number, len(row["tokens"])) for number, row in enumerate(batch.rows)]
        with self.scorer_without_grad(batch) as scorer:
            search = Search(scorer, self.model.grammar, SearchOptions())
            return search.sample(jobs, self.model.config.training_beam, [random.Random(seed)] * len(jobs))

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        drawn = self.samples(batch, seed=int(torch.randint(2**62, ())))  # A checkpoint keeps torch's generator.
        sequences: list[tuple[int, Sequence[int]]] = []
        rewards, copies = [], []
        for number, (row, hypotheses) in enumerate(zip(batch.rows, drawn, strict=True)):
            wanted = _links(reduce(self.model.grammar.advance, row["actions"], State()), row["tokens"])
            sequences.append((number, row["actions"]))
            rewards.append(1.0)
            copies.append(1)
            for hypothesis, count in Counter(hypotheses).items():
                sequences.append((number, hypothesis.actions()))
                rewards.append(labelled_f1(_links(hypothesis.state, row["tokens"]), wanted))
                copies.append(count)
        scores = self.rescore(wrapped, batch, sequences)
        repeats = torch.tensor(copies, device=scores.device)
        advantages = self.model.rewards(scores.new_tensor(rewards).repeat_interleave(repeats))
        return -(advantages * scores.repeat_interleave(repeats)).mean()


def _links(state: State, words: Sequence[str]) -> set:
    return {link.labelled for link in dependencies(state.derivation(), words)}
