"""Opening whatever a user gives as data."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..modeling.errors import InputError
from .corpora.base_corpus import BaseCorpus
from .corpora.corpus import Corpus
from .corpora.redistribution import Redistribution
from .files.entries import Faults
from .formats.rows import RowReader
from .sentences import Sentence, tagset_named

if TYPE_CHECKING:
    from .corpora.dataset_corpus import Tables

Source: TypeAlias = "Corpus | Tables | Path | str"
HUB_PREFIX = "hf:"


class ConvertingCorpus(Corpus):
    """A corpus whose Penn trees become derivations when supertags are asked for."""

    def _read_file(self, file: Path, faults: Faults) -> Iterator[Sentence]:
        if self.file_format == "penn" and self.tagset == "supertag":
            from .penn_to_ccg.conversion import read_converted  # Slow to import.

            return read_converted(file, faults)
        return super()._read_file(file, faults)


@dataclass(frozen=True)
class DataOptions:
    """How to read the data.

    Args:
        data_format: The file format, if detection fails.
        tagset: `supertag`, `pos` (or `xpos`) or `upos`. By default supertags if there are any, and UPOS in CoNLL-U.
        sections: `ccgbank`, `wsj`, `thesis`, or train/validation/test as in `02-21/00/23`.
        redistribute: Use the long-tail split, with its held-out part `whole` or `halved`.
        token_column, tag_column: Which column to read: a number, from 1, or a heading.
        skip_bad: Pass over malformed entries, and list them.
    """

    data_format: str | None = None
    tagset: str | None = None
    sections: str | None = None
    redistribute: Redistribution | None = None
    token_column: str | None = None
    tag_column: str | None = None
    skip_bad: bool = False

    def open(self, source: Source) -> BaseCorpus:
        """A file or folder, `hf:NAME` on the Hub, a folder from `save_to_disk`, or a dataset in memory."""
        if isinstance(source, str) and source.startswith(HUB_PREFIX):
            source = source.removeprefix(HUB_PREFIX)
        elif isinstance(source, Corpus) or (isinstance(source, str | Path) and not _is_saved_dataset(Path(source))):
            own = asdict(source) if isinstance(source, Corpus) else {"path": source}
            stated = {name.removeprefix("data_"): value for name, value in asdict(self).items() if value}
            return ConvertingCorpus(**own | stated)
        for name in ("data_format", "sections"):
            if getattr(self, name):
                raise InputError(f"--{name} does not apply to a dataset; leave it out")
        from .corpora.dataset_corpus import DatasetCorpus  # Slow to import.

        reader = RowReader(self.token_column, self.tag_column, tagset_named(self.tagset))
        return DatasetCorpus(source, reader, self.redistribute, self.skip_bad)


def _is_saved_dataset(path: Path) -> bool:
    return (path / "dataset_dict.json").is_file() or (path / "dataset_info.json").is_file()
