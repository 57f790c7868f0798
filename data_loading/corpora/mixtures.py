"""Refusing a folder that holds the same text twice, as when CCGbank and Rebank lie side by side.

Two corpora are told by their names, by a document or section that is there twice, or by two files that start with the
same words under different tags.
"""

import logging
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ...modeling.errors import InputError
from ..files.text_files import file_stem
from ..same_words import comparable
from ..sentences import Sentence, Tags
from .splits import Sections, is_bank_document, is_whole_sections, split_named_in

logger = logging.getLogger(__name__)

Read = Callable[[Path], Iterator[Sentence]]

_BANK = re.compile(r"rebank|ccgbank(?![-_]?rebank)", re.IGNORECASE)
_MOST_OPENED = 60  # Beyond this many, files are documents, and their openings may well agree by chance.
_OPENING_SENTENCES, _OPENING_WORDS = 5, 20


def refuse_mixture(files: Sequence[Path], root: Path, sections: Sections, read: Read) -> None:
    clash = _two_banks(files, root) or _shared_section(sections, root) or _same_opening(files, root, sections, read)
    if clash:
        first, second, reason = clash
        raise InputError(
            f"{root} holds more than one corpus: {first.relative_to(root)} and {second.relative_to(root)} {reason}; "
            "give the folder or file of just one"
        )


Clash = tuple[Path, Path, str]


def _two_banks(files: Sequence[Path], root: Path) -> Clash | None:
    places = {file: (file.parent if is_bank_document(file) else file).relative_to(root) for file in files}
    banks = {names[-1].lower(): file for file, place in places.items() if (names := _BANK.findall(str(place)))}
    return (banks["ccgbank"], banks["rebank"], "are of CCGbank and of Rebank") if len(banks) > 1 else None


def _shared_section(sections: Sections, root: Path) -> Clash | None:
    """A document twice, or a file of whole sections beside another file of one of them."""
    parts = (((split_named_in(file, root), held, file_stem(file).lower()), file) for file, held in sections.items())
    if pair := _repeated(parts):
        return *pair, "are the same part of a treebank"
    for file in filter(is_whole_sections, sections):
        for other, held in sections.items():
            is_sibling = is_whole_sections(other) and held == sections[file]  # As wsj00.part1 and wsj00.part2 are.
            if not is_sibling and (shared := set(held).intersection(sections[file])):
                return file, other, f"both hold section {min(shared):02}"
    return None


def _same_opening(files: Sequence[Path], root: Path, sections: Sections, read: Read) -> Clash | None:
    """Two files of one split that start with the same words under other tags. Mere repeats may be meant."""
    parts: dict[Hashable, list[Path]] = {}
    for file in files if len(files) <= _MOST_OPENED else ():
        if not is_bank_document(file):
            parts.setdefault((split_named_in(file, root), sections.get(file)), []).append(file)
    for members in parts.values():
        openings = {file: _opening(file, read) for file in members if len(members) > 1}
        if pair := _repeated((words, file) for file, (words, _) in openings.items() if len(words) >= _OPENING_WORDS):
            if openings[pair[0]] != openings[pair[1]]:
                return *pair, "start with the same sentences, annotated differently"
            logger.warning("%s and %s start with the same sentences, and both are read", *pair)
    return None


def _opening(file: Path, read: Read) -> tuple[tuple[str, ...], list[Tags]]:
    """The first sentences' words and tags. Rebank has punctuation that CCGbank lacks, so that is no word here."""
    words, tags = list[str](), list[Tags]()
    with suppress(InputError):  # It is reported when the file is read.
        for sentence in islice(read(file), _OPENING_SENTENCES):
            words += (word for word in comparable(sentence.tokens) if any(map(str.isalnum, word)))
            tags.append(sentence.tags)
    return tuple(words), tags


def _repeated(keyed: Iterable[tuple[Hashable, Path]]) -> tuple[Path, Path] | None:
    first: dict[Hashable, Path] = {}
    return next(((first[key], file) for key, file in keyed if first.setdefault(key, file) != file), None)
