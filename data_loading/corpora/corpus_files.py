"""Which files of a folder are the corpus, among whatever else lies there."""

import logging
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ...modeling.errors import InputError
from ..files.text_files import file_stem, file_suffix
from ..formats import detection
from ..formats.registry import READABLE
from .splits import is_bank_document, split_named_in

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
    candidates = sorted(file for file in root.rglob("*") if file.is_file() and _may_be_data(file, root))
    for detect in (detection.format_by_suffix, _format_by_content):
        detected = {file: detect(file) for file in candidates}
        for name in [format] if format else READABLE:
            if files := [file for file in candidates if detected[file] == name.removesuffix("-ccgbank")]:
                _warn_of_doubts(files, candidates, root, name)
                return name, _wall_street_journal(files)
    if format and candidates:
        return format, candidates
    raise InputError(f"{root}: found no corpus files; the formats are {', '.join(READABLE)}")


def original_of(file: Path) -> Path | None:
    """What the file would be a copy of, if its name is that of a copy."""
    name = _COPY.sub("", file.name, 1)
    return file.parent / name if name != file.name else None


def _may_be_data(file: Path, root: Path) -> bool:
    is_document = is_bank_document(file) and file_suffix(file) in (".auto", ".parg")
    is_hidden = any(part.startswith(_HIDDEN) for part in file.relative_to(root).parts)
    return not is_hidden and (is_document or not _NOT_DATA.fullmatch(file.name))


def _format_by_content(file: Path) -> str | None:
    try:
        return detection.format_by_content(file)
    except InputError:  # A stray binary file.
        return None


def _warn_of_doubts(files: list[Path], candidates: list[Path], root: Path, format: str) -> None:
    chosen, named = set(files), {None, *(split_named_in(file, root) for file in files)}
    for file in candidates:
        if file in chosen:
            if (original := original_of(file)) and original in chosen:
                logger.warning("%s looks like a copy of %s, and both are read", file, original.name)
        elif not is_bank_document(file) and (split := split_named_in(file, root)) not in named:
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
