"""The taggers' objective: the likelihood of gold tags along insertion trajectories."""

from typing import Any
from uuid import uuid4

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ccgformer.evaluation.metric_tags import TagAccuracy
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.tag_table import TagTable
from ccgformer.training.batching import Batch, Row
from ccgformer.training.objective_base import Objective

UNTAGGED = -100


class TaggingObjective(Objective):
    metrics = ("accuracy", "sentence_accuracy")

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        return self.trajectory_loss(wrapped, batch, self.model.tag_table())

    def trajectory_loss(self, wrapped: nn.Module, batch: Batch, table: TagTable) -> Tensor:
        inputs = batch.on(self.model.device)
        labels = [torch.tensor([_label(tag, table) for tag in row["tags"]]) for row in batch.rows]
        inputs["labels"] = pad_sequence(labels, batch_first=True, padding_value=UNTAGGED).to(self.model.device)
        return wrapped(**inputs, table=table, steps=self.model.plan_steps(**inputs, table=table)).loss

    def scores(self, results: list[dict[str, Any]], rows: list[Row]) -> dict[str, Any]:
        config = self.model.config
        scores = TagAccuracy(keep_in_memory=True, experiment_id=uuid4().hex).compute(
            predictions=[result["tags"] for result in results],
            references=[[tag or "" for tag in row["tags"]] for row in rows],
            training_counts=dict(zip(config.tags, config.tag_counts, strict=False)),
            supertags=config.tagset == "supertag",
        )
        if config.has_decoder:
            scores["passes_per_sentence"] = sum(result["passes"] for result in results) / len(results)
        return scores


def _label(tag: str | None, table: TagTable) -> int:
    if tag is not None and tag not in table.ids:
        raise InputError(f"the training tag '{tag}' is not among the config's tags")
    return UNTAGGED if tag is None else table.ids[tag]
