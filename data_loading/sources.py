"""Opening whatever a user gives as data."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ccgformer.data_loading.corpus import Corpus
from ccgformer.data_loading.redistribution import Redistribution

if TYPE_CHECKING:
    from ccgformer.data_loading.dataset_corpus import DatasetCorpus

HUB_PREFIX = "hf:"


@dataclass(frozen=True)
class DataOptions:
    """How to read the data. `Corpus` and `DatasetCorpus` describe the fields."""

    data_format: str | None = None
    tagset: str | None = None
    sections: str | None = None
    redistribute: Redistribution | None = None
    token_column: str | None = None
    tag_column: str | None = None

    def open(self, source: Any) -> "Corpus | DatasetCorpus":
        """A file or folder, `hf:NAME` on the Hub, a folder from `save_to_disk`, or a dataset in memory."""
        if isinstance(source, Corpus):
            return source
        if isinstance(source, str) and source.startswith(HUB_PREFIX):
            source = source.removeprefix(HUB_PREFIX)
        elif isinstance(source, str | Path) and not _is_saved_dataset(Path(source)):
            return Corpus(source, self.data_format, self.tagset, self.sections, self.redistribute)
        from ccgformer.data_loading.dataset_corpus import DatasetCorpus

        return DatasetCorpus(source, self.token_column, self.tag_column, self.redistribute)


def _is_saved_dataset(path: Path) -> bool:
    return (path / "dataset_dict.json").is_file() or (path / "dataset_info.json").is_file()
