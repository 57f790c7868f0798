"""Sentences to train on: a `datasets.Dataset`, or any list of rows. Only the former needs that library."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeGuard, TypeVar

from ..data_loading.files.caches import datasets_cache
from ..data_loading.formats.rows import Row as Row

if TYPE_CHECKING:
    from datasets import Dataset

Rows = Sequence[Row]
Given = TypeVar("Given")


def is_dataset(rows: object) -> TypeGuard["Dataset"]:
    return hasattr(rows, "features")


def column(rows: Rows, name: str) -> Iterable[Any]:
    return rows[name] if is_dataset(rows) else [row[name] for row in rows]


def with_column(rows: Rows, name: str, values: Mapping[int, object]) -> Rows:
    """The rows whose indices have a value, each with that value."""
    if not is_dataset(rows):
        return [rows[index] | {name: value} for index, value in values.items()]
    with datasets_cache():
        return (rows if len(values) == len(rows) else rows.select(values)).add_column(name, list(values.values()))


def with_tag_names(rows: Given) -> Given:
    """Models know tags by name, so a dataset's `ClassLabel` ids become their names."""
    if not is_dataset(rows) or not (names := getattr(getattr(rows.features.get("tags"), "feature", None), "names", ())):
        return rows
    tags = [[None if tag in (None, -1) else names[tag] for tag in sentence] for sentence in rows["tags"][:]]
    with datasets_cache():
        return rows.remove_columns("tags").add_column("tags", tags)
