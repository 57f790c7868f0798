"""A corpus on disk: its files, format and splits."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

from ccgformer.data_loading import formats, splits
from ccgformer.data_loading.format_gmb import ccgbank_files
from ccgformer.data_loading.parg_gold import with_parg
from ccgformer.data_loading.redistribution import Redistribution, redistributed
from ccgformer.data_loading.sentences import Sentence, tagset_named
from ccgformer.data_loading.splits import WHOLE
from ccgformer.modeling.errors import InputError

logger = logging.getLogger(__name__)

_NOT_DATA = ("readme", "license", "licence", "copying", "contributing", "changelog", "thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Corpus:
    """A file or folder of annotated sentences. Reading streams, and whatever is not stated is detected.

    Args:
        format: The file format.
        tagset: Which tags to take where there are several: "supertag", "pos" (or "xpos") or "upos".
        sections: How numbered sections divide into train/validation/test: a scheme's name, or as in "02-21/00/23".
        redistribute: Replace the splits by the redistributed ones, with the held-out part "whole" or "halved".
    """

    path: Path | str
    format: str | None = None
    tagset: str | None = None
    sections: str | None = None
    redistribute: Redistribution | None = None

    def __post_init__(self) -> None:
        if not Path(self.path).exists():
            raise InputError(f"{self.path}: no such file or folder")
        if self.format:
            formats.check_format(self.format, formats.READABLE)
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

    @property
    def splits(self) -> list[str]:
        """The names of the splits; just "all" if the corpus is not divided."""
        if not self.redistribute:
            return list(self._split_files)
        has_validation = self.redistribute == "halved" or "validation" in self._split_files
        return [split for split in splits.SPLITS if split != "validation" or has_validation]

    def default_split(self, preferred: str) -> str:
        """`preferred` if the corpus is divided, and otherwise all there is."""
        return preferred if len(self.splits) > 1 else self.splits[0]

    def read(self, split: str = WHOLE, *, parg: bool = False) -> Iterator[Sentence]:
        """The sentences of a split, of "all" files, or of sections such as "23" or "02-21".

        Args:
            parg: Give AUTO sentences the dependencies of their PARG files, where those exist.
        """
        split = splits.split_name(split)
        moved = ("train", "test", "validation") if self.redistribute == "halved" else ("train", "test")
        if self.redistribute and split in moved:
            source = "train" if "train" in self._split_files else WHOLE
            return redistributed(lambda: self._read(self._files_of(source), parg), split, self.redistribute)
        return self._read(self._files_of(split), parg)

    def _files_of(self, split: str) -> list[Path]:
        if split == WHOLE:
            return self._parts
        sections = splits.parse_sections(split) or set()
        if files := self._split_files.get(split) or [f for f in self._parts if splits.section_of(f) in sections]:
            return files
        raise InputError(f"{self.path} has no split '{split}'; it has {', '.join(self.splits)}")

    def _read(self, files: Iterable[Path], parg: bool) -> Iterator[Sentence]:
        for file in files:
            sentences = self._rebuilt.get(file) or formats.read_file(file, self.file_format)
            sentence = None
            for sentence in with_parg(sentences, file) if parg and self.file_format == "auto" else sentences:
                yield sentence.with_tagset(tagset_named(self.tagset))
            if sentence is None and len(self.files) == 1:
                raise InputError(f"{file} holds no sentences; is it the right file?")
            if sentence is None:
                logger.warning("%s holds no sentences", file)

    @property
    def _parts(self) -> list[Path]:
        return sorted(self._rebuilt) or self.files

    @cached_property
    def _rebuilt(self) -> dict[Path, list[Sentence]]:
        """A whole GMB release, regrouped into the files and sections of a CCGbank."""
        root = Path(self.path)
        if self.format != "gmb-ccgbank" or not root.is_dir():
            return {}
        return {root / path: sentences for path, sentences in ccgbank_files(root)}

    @cached_property
    def _found(self) -> tuple[str, list[Path]]:
        root = Path(self.path)
        if not root.is_dir():
            return self.format or formats.detect_format(root), [root]
        candidates = _visible_files(root)
        for detect in (formats.format_by_suffix, _format_or_none):
            detected = {file: detect(file) for file in candidates}
            for name in [self.format] if self.format else formats.READABLE:
                if files := [file for file in candidates if detected[file] == name.removesuffix("-ccgbank")]:
                    return name, _wall_street_journal(files)
        if self.format and candidates:
            return self.format, candidates
        raise InputError(f"{root}: found no corpus files; the formats are {', '.join(formats.READABLE)}")

    @cached_property
    def _split_files(self) -> dict[str, list[Path]]:
        root, files = Path(self.path), self._parts
        numbered = len({splits.section_of(file) for file in files} - {None}) > 1
        if self.sections and not numbered:
            raise InputError(f"{root} has no numbered sections to divide; leave out --sections")
        groups = splits.split_by_name(files, root) if root.is_dir() and not self.sections else {}
        if groups:
            if left_out := sorted(set(files).difference(*groups.values())):
                logger.warning("%d file(s) are in no split, such as %s", len(left_out), left_out[0])
        elif numbered:
            groups = splits.split_by_section(
                files, self.sections or ("wsj" if self.file_format == "penn" else "ccgbank")
            )
        return groups or {WHOLE: files}


def _visible_files(root: Path) -> list[Path]:
    def is_visible(file: Path) -> bool:
        hidden = any(part.startswith((".", "__MACOSX", "~$")) for part in file.relative_to(root).parts)
        return not hidden and not file.name.lower().startswith(_NOT_DATA) and not file.name.endswith("~")

    return sorted(file for file in root.rglob("*") if file.is_file() and is_visible(file))


def _format_or_none(file: Path) -> str | None:
    try:
        return formats.format_by_content(file)
    except InputError:  # A stray binary file.
        return None


def _wall_street_journal(files: list[Path]) -> list[Path]:
    """The Penn Treebank's release holds other corpora beside the WSJ, which no published split includes."""
    journal = [file for file in files if file.name.lower().startswith("wsj_")]
    if journal and len(journal) < len(files):
        logger.warning("reading the %d wsj_ files and leaving out %d others", len(journal), len(files) - len(journal))
    return journal or files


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
