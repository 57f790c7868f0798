"""The taggers' objective: the likelihood of gold tags along insertion trajectories."""

import logging
from collections import Counter

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...data_loading.corpora.samples import evenly_spread
from ...data_loading.formats.auto import parse_tree
from ...evaluation.metric_inputs import tag_accuracy
from ...evaluation.reports import Scores
from ...modeling.ccg.lattice import productions_of
from ...modeling.configuration_base import CcgformerConfig
from ...modeling.errors import InputError
from ...modeling.plain_results import Result
from ...modeling.taggers.configuration_constructive import ConstructiveSupertaggerConfig
from ...modeling.taggers.modeling_tagger import Tagger
from ..batching import Batch
from ..rows import Row, Rows, column
from .base import Inventory, Objective

logger = logging.getLogger(__name__)

UNTAGGED = -100
_GRAMMAR_SENTENCES, _RARE_ONE_IN = 10_000, 2_000


class TaggingObjective(Objective[Tagger]):
    metrics = ("accuracy", "sentence_accuracy")

    @classmethod
    def inventory(cls, dataset: Rows, config: CcgformerConfig) -> Inventory:
        inventory = super().inventory(dataset, config)
        if isinstance(config, ConstructiveSupertaggerConfig) and config.revises:
            inventory["productions"] = _productions(dataset)
        return inventory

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


def _productions(dataset: Rows) -> list[list[str]]:
    """Those of a sample of the derivations, but for the rarest, which would let wrong categories combine."""
    texts = [text for text in column(dataset, "tree") if text and text.startswith("(<")] if "tree" in dataset[0] else []
    trees = [tree for text in evenly_spread(texts, _GRAMMAR_SENTENCES) if (tree := parse_tree(text).tree)]
    if not trees:
        logger.warning("the corpus has no derivations, so it adds no rules to the grammar that chooses categories")
    counts = Counter(production for tree in trees for production in productions_of(tree))
    return sorted(list(production) for production, count in counts.items() if count * _RARE_ONE_IN >= len(trees))
