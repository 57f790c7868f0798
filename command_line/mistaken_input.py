"""Noticing that what `tag` or `parse` was given as text is a corpus, or the name of a file."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..data_loading.corpora.recognition import LIKE_PROSE, corpus_format
from ..data_loading.files.text_files import NumberedLine
from ..data_loading.formats.detection import format_of_lines
from ..data_loading.formats.reader_parts.column_roles import kind_of
from ..data_loading.formats.registry import FORMATS
from ..modeling.errors import InputError

logger = logging.getLogger(__name__)

AS_TEXT = "text"  # The value of --input_format that turns the guess off.

_SUFFIXES = [".txt", ".text", ".md", ".csv", ".json", ".xml", ".conll"]
_SUFFIXES += [suffix for format in FORMATS.values() for suffix in format.suffixes]
_FILE_NAME = re.compile(rf"(?!\w+://)\S+(?:{'|'.join(map(re.escape, _SUFFIXES))})(?:\.gz)?", re.IGNORECASE)


def refuse_file_name(text: str) -> None:
    """A word such as "test" may be a file's name by chance, and draws only a warning."""
    exists = os.path.exists(text)  # noqa: PTH110 - Unlike Path.exists, it takes text of any length.
    if exists and text.strip("./") and (Path(text).suffix or os.sep in text):
        raise InputError(f"{text} is the name of a file, not a sentence; to analyse what it holds, use --input {text}")
    if not exists and _FILE_NAME.fullmatch(text):
        raise InputError(f"{text} looks like the name of a file, but there is none; a file is given with --input")
    if exists and text.strip("./"):
        logger.warning("analysing the text '%s'; for the file of that name, use --input %s", text, text)


def noted_corpus_format(path: Path) -> str | None:
    if format := corpus_format(path):
        logger.warning(
            "%s is a corpus in the format %s, so its words are analysed; --input_format %s reads it as plain text",
            *(path, format, AS_TEXT),
        )
    return format


def watched(lines: Iterable[NumberedLine], name: str) -> Iterator[NumberedLine]:
    """The lines of a pipe, which cannot be read twice, with a warning if the first with content is a corpus's."""
    stream = iter(lines)
    for number, line in stream:
        if has_content := bool(line.strip()) and not line.startswith(("#", "<?xml")):
            format = format_of_lines([start := line[:2_000]])
            if format and (format not in LIKE_PROSE or _has_tags(start, format)):
                logger.warning("%s looks like %s, but is read as text; give a corpus as --input FILE", name, format)
        yield number, line
        if has_content:
            break
    yield from stream


def _has_tags(line: str, format: str) -> bool:
    if format == "columns":
        return any(kind_of([cell]) for cell in line.split()[1:])
    return any(kind_of(item.split(sign)[1] for item in line.split() if sign in item) for sign in "|/_")
