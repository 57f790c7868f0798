"""A corpus on disk: its files, format and splits."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

from ...modeling.errors import InputError
from ..files.entries import REFUSE, Faults
from ..formats import columns
from ..formats import parg as format_parg
from ..formats.registry import READABLE, check_format, read_file
from ..formats.rows import RowReader
from ..sentences import Sentence, in_tagset, tagset_named
from . import splits
from .base_corpus import BaseCorpus
from .corpus_files import find_files, parg_twins
from .gmb_release import Part, release_parts
from .mixtures import refuse_mixture
from .redistribution import Redistribution
from .splits import WHOLE, Sections

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpus(BaseCorpus):
    """A file or folder of annotated sentences. Reading streams, and whatever is not stated is detected.

    Args:
        format: The file format.
        tagset: Which tags to take where there are several: "supertag", "pos" (or "xpos") or "upos". Penn trees give
            supertags by being converted to CCG derivations, as `derive` converts them.
        sections: How numbered sections divide into train/validation/test: a scheme's name, or as in "02-21/00/23".
        redistribute: Replace the splits by the redistributed ones, with the held-out part "whole" or "halved".
        skip_bad: Pass over malformed entries instead of refusing the corpus. Each is logged, and kept in `skipped`.
        token_column, tag_column: In a file of several columns, which to read: a number, from 1, or a heading.
    """

    path: Path | str
    format: str | None = None
    tagset: str | None = None
    sections: str | None = None
    redistribute: Redistribution | None = None
    skip_bad: bool = False
    token_column: str | int | None = None
    tag_column: str | int | None = None

    def __post_init__(self) -> None:
        if not Path(self.path).exists():
            raise InputError(f"{self.path}: no such file or folder")
        if self.format:
            check_format(self.format, READABLE)
        if not Path(self.path).is_dir() and not Path(self.path).is_file():
            raise InputError(
                f"{self.path} can be read only once, but a corpus is read in several passes; save it to a file"
            )
        tagset_named(self.tagset)
        if self.redistribute not in (None, *get_args(Redistribution)):
            raise InputError(f"redistribute must be whole or halved, not '{self.redistribute}'")

    @property
    def files(self) -> list[Path]:
        return self._found[1]

    @property
    def file_format(self) -> str:
        return self._found[0]

    def _read_own(self, split: str, parg: bool) -> Iterator[Sentence]:
        held, wanted = self._sections, splits.parse_sections(split)
        if split == WHOLE:
            return self._read(self._parts, parg)
        if files := splits.files_within(held, wanted) if wanted else self._split_files.get(split):
            return self._read(files, parg)
        raise self._no_such_split(split)

    def _read(self, files: list[Path], parg: bool) -> Iterator[Sentence]:
        twins = parg_twins(files) if parg and self.file_format == "auto" else {}
        for file in files:
            sentences = self._read_file(file, self._faults)
            if file in twins:
                sentences = format_parg.attach(sentences, twins[file], self._faults)
            sentence = None
            for sentence in in_tagset(sentences, tagset_named(self.tagset), self._faults):
                yield sentence
            if sentence is None and len(self.files) == 1:
                raise InputError(f"{file} holds no sentences; is it the right file?")
            if sentence is None:
                logger.warning("%s holds no sentences", file)

    def _read_file(self, file: Path, faults: Faults) -> Iterator[Sentence]:
        if part := self._release.get(file):
            return part.read(faults)
        stated = {"token_column": self.token_column, "tag_column": self.tag_column}
        chosen = {option: str(column) for option, column in stated.items() if column is not None}
        if self.file_format == "parquet":
            return RowReader(**chosen, tagset=tagset_named(self.tagset)).read_parquet(file, faults)
        if chosen and self.file_format != "columns":
            raise InputError(f"--{next(iter(chosen))} does not apply to {self.file_format} files; leave it out")
        return columns.read(file, faults, **chosen) if chosen else read_file(file, self.file_format, faults)

    def _own_splits(self) -> list[str]:
        return list(self._split_files)

    @property
    def _parts(self) -> list[Path]:
        return sorted(self._release) or self.files

    @cached_property
    def _sections(self) -> Sections:
        """Every reading asks for these first, so this is also where a folder of several corpora is refused."""
        root, sections = Path(self.path), splits.sections_of(self._parts, expected=bool(self.sections))
        if root.is_dir() and not self._release:
            refuse_mixture(self.files, root, sections, lambda file: self._read_file(file, REFUSE))
        return sections

    @cached_property
    def _release(self) -> dict[Path, Part]:
        """A whole GMB release, regrouped into the files and sections of a CCGbank."""
        root = Path(self.path)
        return release_parts(root, self.files, self._faults) if self.format == "gmb-ccgbank" and root.is_dir() else {}

    @cached_property
    def _found(self) -> tuple[str, list[Path]]:
        return find_files(Path(self.path), self.format)

    @cached_property
    def _split_files(self) -> dict[str, list[Path]]:
        root, files = Path(self.path), self._parts
        if self.sections and len(set(self._sections.values())) < 2:
            raise InputError(f"{root} has no numbered sections to divide; leave out --sections")
        scheme = self.sections or ("wsj" if self.file_format == "penn" else "ccgbank")
        groups = splits.divide(files, root, self._sections, scheme, by_name=not self.sections) if root.is_dir() else {}
        return groups or {WHOLE: files}


def within_length(sentences: Iterable[Sentence], max_words: int | None, what: str) -> Iterator[Sentence]:
    """Leave out sentences of more than `max_words`, and say how many they were."""
    total = dropped = 0
    for sentence in sentences:
        total += 1
        if max_words is not None and len(sentence.tokens) > max_words:
            dropped += 1
        else:
            yield sentence
    report_dropped(what, dropped, total, max_words)


def report_dropped(what: str, dropped: int, total: int, max_words: int | None) -> None:
    if max_words is not None:
        logger.warning("%s: dropped %d of %d sentences for having more than %d words", what, dropped, total, max_words)
