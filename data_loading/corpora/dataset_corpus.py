"""Any `datasets` dataset with a token and a tag column, read as a corpus is."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import datasets

from ...modeling.errors import InputError, did_you_mean
from ..files.entries import Faults
from ..files.text_files import located
from ..formats.jsonl import from_record
from ..sentences import Sentence, in_tagset, tagset_named
from .redistribution import Redistribution, read_split, splits_after
from .splits import WHOLE, split_name

_TOKEN_COLUMNS = ("tokens", "words")
_TAG_COLUMNS = {
    "tag": ("tags", "supertags", "labels", "pos_tags", "upos", "xpos"),
    "supertag": ("supertags", "tags", "labels"),
    "pos": ("xpos", "pos", "pos_tags", "tags", "labels"),
    "upos": ("upos", "tags", "labels"),
}


class DatasetCorpus:
    """Tags may be strings or class labels. None and negative labels mark untagged words.

    Args:
        source: A dataset, a dict of them by split, a folder from `save_to_disk`, or a dataset's name on the Hub.
    """

    def __init__(
        self,
        source: Any,
        token_column: str | None = None,
        tag_column: str | None = None,
        redistribute: Redistribution | None = None,
        tagset: str | None = None,
        skip_bad: bool = False,
    ) -> None:
        self.path = str(source) if isinstance(source, str | Path) else "dataset"
        self.token_column, self.tag_column, self.redistribute = token_column, tag_column, redistribute
        self.tagset = tagset_named(tagset)
        self._faults = Faults(skip=skip_bad)
        data = _fetch(self.path) if isinstance(source, str | Path) else source
        parts = data if isinstance(data, dict) else {WHOLE: data}
        self.parts = {split_name(str(name)): part for name, part in parts.items()}

    @property
    def splits(self) -> list[str]:
        return splits_after(self.parts, self.redistribute)

    @property
    def skipped(self) -> list[str]:
        return list(self._faults.skipped)

    def default_split(self, preferred: str) -> str:
        return preferred if len(self.splits) > 1 else self.splits[0]

    def read(self, split: str = WHOLE) -> Iterator[Sentence]:
        def read_own(name: str) -> Iterator[Sentence]:
            return in_tagset(self._read(name), self.tagset, self._faults)

        return read_split(read_own, self.parts, split, self.redistribute)

    def _read(self, split: str) -> Iterator[Sentence]:
        if split != WHOLE and split not in self.parts:
            raise InputError(f"{self.path} has no split '{split}'; it has {', '.join(self.splits)}")
        for name in self.parts if split == WHOLE else [split]:
            part = self.parts[name].with_format(None)
            tokens = self._column(part, self.token_column, _TOKEN_COLUMNS, "token_column")
            tags = self._column(part, self.tag_column, _TAG_COLUMNS[self.tagset or "tag"], "tag_column")
            names = getattr(getattr(part.features[tags], "feature", None), "names", None)
            for number, row in enumerate(part, 1):
                with self._faults.entry(), located(f"{self.path} ({name})", number):
                    record = _record(row, tokens, tags, names)
                    yield from_record(record, str(number), f"{self.path} ({name}):{number}")

    def _column(self, part: Any, stated: str | None, usual: tuple[str, ...], option: str) -> str:
        for name in [stated] if stated else usual:
            if name in part.column_names:
                return name
        hint = did_you_mean(stated or usual[0], part.column_names)
        raise InputError(f"{self.path} has no column '{stated or usual[0]}'; state one with --{option}: {hint}")


def _record(row: dict[str, Any], tokens: str, tags: str, names: list[str] | None) -> dict[str, Any]:
    record = {"id": row.get("id"), "tokens": row[tokens], "tags": _tag_names(row[tags], names)}
    record["tagset"] = {"xpos": "pos", "pos": "pos", "upos": "upos", "supertags": "supertag"}.get(tags)
    if tags == "tags":  # As CorpusBuilder writes them.
        record["tagset"] = row.get("tagset")
        if str(row.get("tree")).startswith("(<"):
            record |= {"tree": row["tree"], "pos": row.get("pos")}
    return record


def _tag_names(labels: Any, names: list[str] | None) -> Any:
    def name(label: Any) -> Any:
        if not isinstance(label, int):
            return label
        if names and label >= len(names):
            raise InputError(f"the label {label} has no name; the column has {len(names)} classes")
        return None if label < 0 else names[label] if names else str(label)

    return [name(label) for label in labels] if isinstance(labels, list) else labels


def _fetch(name: str) -> Any:
    try:
        return datasets.load_from_disk(name) if Path(name).is_dir() else datasets.load_dataset(name)
    except (OSError, ValueError, RuntimeError, LookupError, TypeError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{name}: cannot load this dataset: {cause}") from None
