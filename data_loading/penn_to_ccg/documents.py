"""The documents of the treebanks that go into a bank, and the section that each goes to."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from ...modeling.errors import InputError
from ..corpora.corpus_files import find_files
from ..corpora.splits import split_named_in
from ..files.entries import Faults
from ..files.text_files import file_stem
from ..formats import penn
from ..sentences import Sentence

SECTIONS = {"train": "02", "validation": "00", "test": "23"}  # As CCGbank's are used.
HELD_OUT_SHARE = 0.06  # Of a genre's trees, for validation and again for test.

_JOURNAL = re.compile(r"wsj_(\d\d)\d\d", re.IGNORECASE)


@dataclass(frozen=True)
class Document:
    """A file of Penn trees, or the stretch of it from tree `start` to `end`."""

    file: Path
    name: str
    section: str = ""
    start: int = 0
    end: int | None = None

    def read(self, faults: Faults) -> Iterator[Sentence]:
        for sentence in islice(penn.read(self.file, faults, traces=True), self.start, self.end):
            yield replace(sentence, id=f"{self.name}.{sentence.id.rpartition('.')[2]}")


def penn_documents(treebanks: Sequence[Path], faults: Faults, *, alone: bool) -> list[Document]:
    """A document's name starts with its genre, which is its folder's name.

    The Wall Street Journal's keep their own if it is `alone` in the bank, so that sentences have CCGbank's ids.
    """
    found = {root: find_files(root, "penn")[1] for root in treebanks}
    alone = alone and all(_JOURNAL.match(file.name) for files in found.values() for file in files)
    documents: list[Document] = []
    genres: dict[Path, list[Document]] = defaultdict(list)
    for root, files in found.items():
        splits = [split_named_in(file, root if root.is_dir() else root.parent) for file in files]
        for file, split in zip(files, splits, strict=True):
            folder = next(parent for parent in file.absolute().parents if not parent.name.isdigit())
            name = safe_name(file_stem(file) if alone else f"{folder.name}_{file_stem(file)}")
            if split and all(splits) and (root.is_dir() or file_stem(file).isalpha()):
                documents.append(Document(file, name, SECTIONS[split]))
            elif journal := _JOURNAL.match(file.name):
                documents.append(Document(file, name, journal[1]))
            else:
                genres[folder].append(Document(file, name))
    for genre in genres.values():
        documents += _divide({document: sum(1 for _ in document.read(faults)) for document in genre})
    _refuse_namesakes(documents)
    return documents


def is_training(section: str) -> bool:
    return 2 <= int(section) <= 21


def safe_name(text: str) -> str:
    """Fit for a file's name and a sentence's id."""
    return re.sub(r"[^\w-]+", "-", text)


def _divide(sizes: dict[Document, int]) -> Iterator[Document]:
    """Hold out whole documents of one genre. A hash of their names decides, so the result is the same everywhere."""
    left = sorted(sizes, key=lambda document: hashlib.sha256(file_stem(document.file).encode()).digest())
    wanted = HELD_OUT_SHARE * sum(sizes.values())
    if len(left) < len(SECTIONS):
        yield from _cut(max(left, key=sizes.__getitem__), sizes, round(wanted))
        return
    for spare, split in ((2, "test"), (1, "validation")):
        chosen: list[Document] = []
        for document in left:
            total = sum(sizes[other] for other in chosen)
            if total < wanted and total + sizes[document] <= 1.5 * wanted and len(left) - len(chosen) > spare:
                chosen.append(document)
        for document in chosen or [min(left, key=sizes.__getitem__)]:
            left.remove(document)
            yield replace(document, section=SECTIONS[split])
    yield from (replace(document, section=SECTIONS["train"]) for document in left)


def _cut(longest: Document, sizes: dict[Document, int], held_out: int) -> Iterator[Document]:
    """A genre with too few documents for every split gives up the end of its longest."""
    size = sizes[longest]
    held_out = min(max(held_out, 1), size // 3)
    ends = [0, size - 2 * held_out, size - held_out, size]
    for section, start, end in zip(SECTIONS.values(), ends, ends[1:], strict=False):
        yield replace(longest, section=section, start=start, end=end)
    yield from (replace(document, section=SECTIONS["train"]) for document in sizes if document is not longest)


def _refuse_namesakes(documents: Iterable[Document]) -> None:
    first: dict[tuple[str, int], Document] = {}
    for document in documents:
        other = first.setdefault((document.name.lower(), document.start), document)
        if other is not document and document.start != document.end and other.start != other.end:
            raise InputError(
                f"{other.file} and {document.file} would both be {document.name}; rename one or its folder"
            )
