"""Training as the benchmark's rival."""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from tempfile import TemporaryDirectory

import datasets
import torch

from ...data_loading.builders import as_table
from ...data_loading.sentences import Sentence
from ...training.arguments import CcgformerArguments
from ...training.batching import Batch
from ...training.initialisation import initial_model
from ...training.objectives import objective_for
from ...training.recipes import Recipe
from ...training.trainer import CcgformerTrainer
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
    plan, rows = Recipe.load(recipe, {"trajectory": trajectory}), _dataset(sentences)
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


def beam_epoch(model: str, sentences: Sequence[Sentence], bench: Bench) -> Task:
    """An epoch of a trained parser's own objective. A frozen backbone's vectors are cached beforehand."""
    parser, folder = bench.load(model, "float32"), TemporaryDirectory()
    settings = {"num_train_epochs": 1, "per_device_train_batch_size": 8, "save_strategy": "no"}
    arguments = CcgformerArguments(folder.name, use_cpu=bench.device == "cpu", **settings)  # type: ignore[arg-type]
    trainer = CcgformerTrainer(
        parser.model, arguments, processing_class=parser.tokenizer, train_dataset=_dataset(sentences)
    )

    def train() -> None:
        with folder, redirect_stdout(sys.stderr):
            trainer.train()

    return Task(len(sentences), train)


def _dataset(sentences: Sequence[Sentence]) -> datasets.Dataset:
    return as_table(sentences)
