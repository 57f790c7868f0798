"""The taggers' objective: the likelihood of gold tags along insertion trajectories."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...evaluation.metric_inputs import tag_accuracy
from ...evaluation.reports import Scores
from ...modeling.errors import InputError
from ...modeling.plain_results import Result
from ...modeling.taggers.modeling_tagger import Tagger
from ..batching import Batch
from ..rows import Row
from .base import Objective

UNTAGGED = -100


class TaggingObjective(Objective[Tagger]):
    metrics = ("accuracy", "sentence_accuracy")

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        inputs = batch.on(self.model.device)
        labels = [torch.tensor([self._label(tag) for tag in row["tags"]]) for row in batch.rows]
        inputs["labels"] = pad_sequence(labels, batch_first=True, padding_value=UNTAGGED).to(self.model.device)
        return wrapped(**inputs, steps=self.model.plan_steps(**inputs)).loss

    def scores(self, results: list[Result], rows: list[Row]) -> Scores:
        config = self.model.config
        counts = dict(zip(config.tags, config.tag_counts, strict=False))
        scores = tag_accuracy(results, [row["tags"] for row in rows], counts, config.tagset == "supertag")
        if config.has_decoder:
            scores["passes_per_sentence"] = sum(result["passes"] for result in results) / len(results)
        return scores

    def _label(self, tag: str | None) -> int:
        if tag is not None and tag not in self.model.tag_ids:
            raise InputError(f"the training tag '{tag}' is not among the config's tags")
        return UNTAGGED if tag is None else self.model.tag_ids[tag]
