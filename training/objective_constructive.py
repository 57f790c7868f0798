r"""The constructive supertaggers' objective, with composed examples that teach categories beyond the training set.

Trained on a fixed set of categories, a model learns to recall them whole: "getting" takes an NP, whatever follows.
So now and then two neighbours `X/Y Y/Z` become the first word alone, tagged `X/Z`. "failing to keep" turns into
"failing keep" with `(S[ng]\NP)/(S[b]\NP)`, where the result must come from the word and the argument from its context.
"""

import logging
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import datasets
import torch
from torch import Tensor, nn

from ccgformer.data_loading.sentences import Tags
from ccgformer.modeling.ccg_category import Category
from ccgformer.training.batching import Batch, Row
from ccgformer.training.objective_tagging import TaggingObjective

logger = logging.getLogger(__name__)


def compositions(tags: Tags) -> Iterator[tuple[int, str]]:
    """Each position whose category composes with the next one into a different category, and that category."""
    for position, (first, second) in enumerate(pairwise(tags)):
        if first and second:
            left, right = Category.parse(first), Category.parse(second)
            if left.slash == right.slash == "/" and left.argument.plain is right.result.plain:
                composed = Category.functor(left.result, "/", right.argument)
                if composed is not left:
                    yield position, composed.text


class ConstructiveObjective(TaggingObjective):
    chances: dict[str, float] | None = None  # How likely an occurrence of each composed category is to be used.

    def prepare(self, dataset: datasets.Dataset) -> datasets.Dataset:
        config = self.model.config
        if config.composed_examples and config.freeze_backbone:
            logger.warning("composed_examples is off, because a frozen backbone's vectors are cached by sentence")
        elif config.composed_examples:
            counts = Counter(tag for tags in dataset["tags"] for _, tag in compositions(tags))
            self.chances = {tag: config.composed_examples / count for tag, count in counts.items()}
        return dataset

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        if not self.chances:
            return super().loss(wrapped, batch)
        rows = [self._perhaps_composed(row, self.chances) for row in batch.rows]
        table = self.model.tag_table()
        for tag in (tag for row in rows for tag in row["tags"] if tag in self.chances):
            table.add(tag)
        return self.trajectory_loss(wrapped, Batch(rows, self.pieces([row["tokens"] for row in rows])), table)

    def _perhaps_composed(self, row: Row, chances: dict[str, float]) -> Row:
        tokens, tags = row["tokens"], row["tags"]
        for position, tag in compositions(tags):
            # Even a rare pair keeps its real tags half of the time. Torch's generator is restored on resuming.
            if torch.rand(()) < min(chances[tag], 0.5):
                rest = slice(position + 2, None)
                return {"tokens": tokens[: position + 1] + tokens[rest], "tags": [*tags[:position], tag, *tags[rest]]}
        return row
