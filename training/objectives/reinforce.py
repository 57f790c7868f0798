"""REINFORCE on labelled dependency F1, with the gold derivation among the samples (Fried and Klein 2018).

For each sentence, `training_beam` derivations y are drawn from the model, and the gold one is added. The reward r(y)
is y's labelled F1 against gold, and the loss is the mean over all derivations of the batch of

    -(r(y) - mean) / deviation * log p(y | words)

where the mean and deviation are those of all rewards so far. Training on the model's own derivations exposes it to its
own errors (Stanojević and Steedman 2020, section 4).

Shapes: equal samples are scored once, as [distinct derivations], and then repeated to [sentences * (1 + samples)].
"""

import random
from collections import Counter
from collections.abc import Sequence
from functools import reduce

import torch
from torch import Tensor, nn

from ...evaluation.dependency_scores import labelled, labelled_f1
from ...modeling.ccg.dependencies import dependencies
from ...modeling.parser.search.expander import Job
from ...modeling.parser.search.histories import Hypothesis
from ...modeling.parser.search.sampling import sample
from ...modeling.parser.system.transitions import State
from ..batching import Batch
from .parsing import ParsingObjective


class ReinforceObjective(ParsingObjective):
    needs_trained_model = True

    def samples(self, batch: Batch, seed: int) -> list[list[Hypothesis]]:
        jobs = [Job(number, len(row["tokens"])) for number, row in enumerate(batch.rows)]
        with self.scorer_without_grad(batch) as scorer:
            return sample(scorer, jobs, self.model.config.training_beam, [random.Random(seed)] * len(jobs))

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        drawn = self.samples(batch, seed=int(torch.randint(2**62, ())))  # A checkpoint keeps torch's generator.
        sequences: list[tuple[int, Sequence[int]]] = []
        rewards, copies = [], []
        for number, (row, hypotheses) in enumerate(zip(batch.rows, drawn, strict=True)):
            wanted = _labelled_dependencies(reduce(self.model.grammar.advance, row["actions"], State()), row["tokens"])
            sequences.append((number, row["actions"]))
            rewards.append(1.0)
            copies.append(1)
            for hypothesis, count in Counter(hypotheses).items():
                sequences.append((number, hypothesis.actions()))
                rewards.append(labelled_f1(_labelled_dependencies(hypothesis.state, row["tokens"]), wanted))
                copies.append(count)
        scores = self.rescore(wrapped, batch, sequences)
        repeats = torch.tensor(copies, device=scores.device)
        assert self.model.rewards
        advantages = self.model.rewards(scores.new_tensor(rewards).repeat_interleave(repeats))
        return -(advantages * scores.repeat_interleave(repeats)).mean()


def _labelled_dependencies(state: State, words: Sequence[str]) -> set:
    return labelled(dependencies(state.derivation(), words))
