"""Training as the benchmark's rival."""

from collections import Counter
from collections.abc import Sequence

import torch

from ...data_loading.builders import as_table
from ...data_loading.sentences import Sentence
from ...training.batching import Batch
from ...training.initialisation import initial_model
from ...training.objectives import objective_for
from ...training.recipes import Recipe
from .timing import Bench, Task


def typical_batch(sentences: Sequence[Sentence], size: int) -> list[Sentence]:
    """The sentences whose length is nearest that of the average word's sentence.

    A word's share of a full trajectory costs in proportion to its sentence's length, so at this length the ratio of
    two ways to train is that of a whole epoch.
    """
    counts = Counter(len(one.tokens) for one in sentences)
    length = sum(n * n * count for n, count in counts.items()) / sum(counts.elements())
    return sorted(sentences, key=lambda one: abs(len(one.tokens) - length))[:size]


def updating(recipe: str, sentences: Sequence[Sentence], bench: Bench, *, trajectory: str) -> Task:
    """One update of a new tagger on one batch: the loss, its gradient and the optimiser's step."""
    torch.set_num_threads(bench.threads)
    torch.manual_seed(0)
    plan, rows = Recipe.load(recipe, {"trajectory": trajectory}), as_table(sentences)
    model, tokenizer, _ = initial_model(plan, rows, None)
    model.to(bench.device).train()
    inputs = Batch([], model.word_pieces(tokenizer)([one.tokens for one in sentences])).on(model.device)
    if model.config.freeze_backbone:  # Training caches its vectors.
        with torch.no_grad():
            inputs = model.with_vectors(inputs)
    objective = objective_for(model.config)(model)
    weights = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=0.0, fused=True)
    for parameter in weights:  # The optimiser makes its state in its first step.
        parameter.grad = torch.zeros_like(parameter)
    optimizer.step()

    def update() -> float:
        loss = objective.loss(model, Batch(rows.to_list(), inputs))
        loss.backward()
        optimizer.step()
        return loss.item()

    return Task(len(sentences), update, lambda loss: {"loss": loss})
