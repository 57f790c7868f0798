"""Any `datasets` dataset with a token and a tag column, read as a corpus is."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

import datasets

from ...modeling.errors import InputError
from ..formats.rows import RowReader
from ..sentences import Sentence, in_tagset, tagset_named
from .base_corpus import BaseCorpus
from .redistribution import Redistribution
from .splits import WHOLE, split_name

Tables: TypeAlias = datasets.Dataset | Mapping[str, datasets.Dataset]


class DatasetCorpus(BaseCorpus):
    """`source` is a dataset, a dict of them by split, a folder from `save_to_disk`, or a dataset's name on the Hub."""

    def __init__(
        self, source: Tables | Path | str, reader: RowReader, redistribute: Redistribution | None, skip_bad: bool
    ) -> None:
        self.path = str(source) if isinstance(source, str | Path) else "dataset"
        self.reader, self.redistribute, self.skip_bad = reader, redistribute, skip_bad
        self.tagset = reader.tagset
        data = _fetch(self.path) if isinstance(source, str | Path) else source
        parts = data if isinstance(data, Mapping) else {WHOLE: data}
        self._split_parts = {split_name(str(name)): part for name, part in parts.items()}

    def _own_splits(self) -> list[str]:
        return list(self._split_parts)

    def _read_own(self, split: str, parg: bool) -> Iterator[Sentence]:
        if split != WHOLE and split not in self._split_parts:
            raise self._no_such_split(split)
        for name in self._split_parts if split == WHOLE else [split]:
            part = self._split_parts[name].with_format(None)
            kinds = {column: getattr(feature, "feature", None) for column, feature in part.features.items()}
            labels = {column: getattr(kind, "names", None) for column, kind in kinds.items()}
            sentences = self.reader.read(part, labels, f"{self.path} ({name})", self._faults)
            yield from in_tagset(sentences, tagset_named(self.tagset), self._faults)


def _fetch(name: str) -> Tables:
    try:
        return datasets.load_from_disk(name) if Path(name).is_dir() else datasets.load_dataset(name)
    except (OSError, ValueError, RuntimeError, LookupError, TypeError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{name}: cannot load this dataset: {cause}") from None
