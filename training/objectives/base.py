"""What the Trainer needs to know about a kind of model."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import ClassVar, Generic, TypedDict, TypeVar

from torch import Tensor, nn

from ...evaluation.reports import Scores
from ...modeling.configuration_base import CcgformerConfig
from ...modeling.errors import InputError
from ...modeling.modeling_base import CcgformerModel
from ...modeling.plain_results import Result
from ..batching import Batch
from ..rows import Row, Rows, column

Model = TypeVar("Model", bound=CcgformerModel)


class Inventory(TypedDict, total=False):
    """The config fields that come from the training data."""

    tags: list[str]
    tag_counts: list[int]
    tagset: str
    grammar: dict
    vocabulary: list[str]
    productions: list[list[str]]


class Objective(ABC, Generic[Model]):
    metrics: ClassVar[tuple[str, ...]]  # Those that can pick the best epoch, the default first.
    needs_trained_model: ClassVar[bool] = False

    def __init__(self, model: Model, autocast: Callable[[], AbstractContextManager] = nullcontext) -> None:
        """`autocast` gives the precision that the wrapped model has."""
        self.model, self.autocast = model, autocast

    @classmethod
    def inventory(cls, dataset: Rows, config: CcgformerConfig) -> Inventory:
        """`config` holds the recipe's own fields."""
        counts = Counter(tag for tags in column(dataset, "tags") for tag in tags if tag is not None)
        if not counts:
            raise InputError("the training sentences have no tags; check --tagset")
        tags = sorted(counts, key=lambda tag: (-counts[tag], tag))
        return {"tags": tags, "tag_counts": [counts[tag] for tag in tags], "tagset": dataset[0]["tagset"]}

    def check_validation(self, dataset: Rows) -> None:
        """Refuse, before training starts, rows that could not be scored."""

    def prepare(self, dataset: Rows) -> Rows:
        """The training rows, with whatever `loss` needs added."""
        return dataset

    @abstractmethod
    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        """Prepare what needs no gradient on `self.model`, then call `wrapped` exactly once, as DDP requires."""

    def reference(self, row: Row) -> object:
        """The gold analysis that a row's result is scored against, or None if it has none."""
        return row["tags"] if any(row.get("tags") or ()) else None

    @abstractmethod
    def scores(self, results: list[Result], rows: list[Row]) -> Scores:
        """Validation scores of decoded sentences."""
