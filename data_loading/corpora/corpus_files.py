"""Which files of a folder are the corpus, among whatever else lies there.

- Hidden files, READMEs, licences, `Thumbs.db` and editors' backups (`~`, `.bak`, `.orig`) are passed over.
- A file in another format is left out, with a warning if its name holds a split that the corpus lacks.
- Where there are `wsj_` files among others, as in the Penn Treebank's release, only those are read.
- Linked folders are read, each once. A broken link to a section, a split or a corpus file is refused.
- A copy such as `train - Copy.auto` is read once if it equals its original, and refused if it differs.

A corpus is read in several passes, so it cannot be a pipe. XML readers open no DTD, fetch nothing, and refuse entities
other than XML's own five. No reader unpickles anything.
"""

import filecmp
import logging
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import zip_longest
from pathlib import Path

from ...modeling.errors import InputError
from ..files.text_files import file_stem, file_suffix, read_lines
from ..formats import detection
from ..formats.registry import READABLE, SUFFIXES
from .splits import is_bank_document, sections_of, split_named_in

logger = logging.getLogger(__name__)

_HIDDEN = (".", "__MACOSX", "~$")
_NOT_DATA = re.compile(
    r"(?:readme|licen[cs]es?|copying|contributing|changelog)(?![a-z]).*|thumbs\.db|desktop\.ini"
    r"|.*(?:~|\.bak|\.backup|\.old|\.orig|\.save|\.swp|\.tmp)|#.*#",  # What editors leave behind.
    re.IGNORECASE,
)
_COPY = re.compile(r"(?: (?:- )?copy(?: \(?\d+\)?)?| \((?:\d+|copy)\))(?=\.|$)|\.gz$", re.IGNORECASE)


def find_files(root: Path, format: str | None) -> tuple[str, list[Path]]:
    """The format and the files of a corpus."""
    if not root.is_dir():
        return format or detection.detect_format(root), [root]
    candidates = _each_once([file for file in _walk(root, root, set()) if _may_be_data(file)], root)
    for detect in (detection.format_by_suffix, _format_by_content):
        detected = {file: detect(file) for file in candidates}
        for name in [format] if format else READABLE:
            if files := [file for file in candidates if detected[file] == name.removesuffix("-ccgbank")]:
                _warn_of_missed_splits(files, candidates, root, name)
                return name, _without_copies(_wall_street_journal(files))
    if format and candidates:
        return format, candidates
    raise InputError(f"{root}: found no corpus files; the formats are {', '.join(READABLE)}")


def _without_copies(files: list[Path]) -> list[Path]:
    """A file that is named as another's copy would count each sentence twice."""
    present = set(files)
    for file in files:
        if (original := file.with_name(_COPY.sub("", file.name, 1) or file.name)) != file and original in present:
            lines = zip_longest(read_lines(file, quiet=True), read_lines(original, quiet=True))
            if not filecmp.cmp(file, original, shallow=False) and any(first != second for first, second in lines):
                raise InputError(f"{file} is named as a copy of {original.name} but differs; move or rename one")
            present.remove(file)
    return sorted(present)


def _walk(folder: Path, root: Path, followed: set[Path]) -> Iterator[Path]:
    """The files that are not hidden. A link to a folder is followed once, and never to where it would loop."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(_HIDDEN):
            continue
        if not os.access(path, os.R_OK):
            if (not path.suffix and _is_placed(path / "file", root)) or file_suffix(path) in SUFFIXES:
                raise InputError(f"{path} cannot be opened; mend the link or its permissions, or move it away")
        elif path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _walk(path, root, followed)
        elif path.is_dir() and (link := folder.resolve() / path.name) not in followed:
            followed.add(link)
            above = (parent for parent in path.parents if parent.is_relative_to(root))
            if not any(parent.resolve().is_relative_to(path.resolve()) for parent in above):
                yield from _walk(path, root, followed)


def _each_once(files: list[Path], root: Path) -> list[Path]:
    """Linked folders can give a file two names. One that states a split or section counts, and then the file's own."""
    real, top = cache(Path.resolve), root.resolve()
    names: dict[Path, list[Path]] = {}
    for file in files:
        names.setdefault(real(file.parent) / file.name, []).append(file)
    for own, aliases in names.items():
        if aliases[1:]:
            aliases.sort(key=lambda file: (not _is_placed(file, root), top / file.relative_to(root) != own))
    for first, second in sorted({(one[0].parent, one[1].parent) for one in names.values() if one[1:]}):
        logger.warning("%s is the same folder as %s, so it is read only as that", second, first)
    return sorted(aliases[0] for aliases in names.values())


def _is_placed(file: Path, root: Path) -> bool:
    return bool(split_named_in(file, root) or sections_of([file]))


def _may_be_data(file: Path) -> bool:
    return (is_bank_document(file) and file_suffix(file) in (".auto", ".parg")) or not _NOT_DATA.fullmatch(file.name)


def _format_by_content(file: Path) -> str | None:
    try:
        return detection.format_by_content(file)
    except InputError:  # A stray binary file.
        return None


def _warn_of_missed_splits(files: list[Path], candidates: list[Path], root: Path, format: str) -> None:
    named = {None, *(split_named_in(file, root) for file in files)}
    for file in candidates:
        if not is_bank_document(file) and (split := split_named_in(file, root)) not in named:
            logger.warning("%s is left out, since the corpus is taken to be the %s files", file, format)
            named.add(split)


def _wall_street_journal(files: list[Path]) -> list[Path]:
    """The Penn Treebank's release holds other corpora beside the WSJ, which no published split includes."""
    has_documents = any(re.match(r"wsj_\d{4}", file.name, re.IGNORECASE) for file in files)
    journal = [file for file in files if has_documents and file.name.lower().startswith("wsj")]
    if journal and len(journal) < len(files):
        logger.warning("reading the %d wsj_ files and leaving out %d others", len(journal), len(files) - len(journal))
    return journal or files


def parg_twins(auto_files: Iterable[Path]) -> dict[Path, Path]:
    """For each AUTO file, any PARG file of the same name: beside it, or under PARG in place of AUTO."""
    in_folder = cache(_parg_files)
    twins = {file: in_folder(file.parent).get(file_stem(file).lower()) for file in auto_files}
    return {file: twin for file, twin in twins.items() if twin}


def _parg_files(auto_folder: Path) -> dict[str, Path]:
    parts = auto_folder.absolute().parts
    folders = [auto_folder] + [
        Path(*parts[:index], twin, *parts[index + 1 :])
        for index, part in enumerate(parts)
        if part.lower() == "auto"
        for twin in ("PARG", "parg")
    ]
    files = [file for folder in filter(Path.is_dir, folders) for file in sorted(folder.iterdir())]
    return {file_stem(file).lower(): file for file in reversed(files) if file_suffix(file) == ".parg"}
