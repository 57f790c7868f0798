"""Telling a corpus from plain text, where a user may give either."""

import logging
from itertools import islice
from pathlib import Path

from ...modeling.errors import InputError
from ..formats.detection import format_by_content, format_by_suffix
from ..formats.reader_parts.column_roles import kind_of
from ..formats.registry import read_file
from .corpus import Corpus

logger = logging.getLogger(__name__)

LIKE_PROSE = ("columns", "stagged", "tagged")  # A heading, or any line of two words, has their shape.


def corpus_format(path: Path) -> str | None:
    """The format of the corpus that lies here, or None for what should be read as text."""
    if path.is_dir() or (path.is_file() and format_by_suffix(path) == "parquet"):
        return Corpus(path).file_format
    format = format_by_content(path) if path.is_file() else None
    if format and format != format_by_suffix(path) and not _reads_as(path, format):
        return None
    return format


def _reads_as(path: Path, format: str) -> bool:
    try:
        tags = [tag for sentence in islice(read_file(path, format), 20) for tag in sentence.tags]
    except InputError as error:
        if format not in LIKE_PROSE:
            logger.warning("%s is read as plain text; it starts like %s, but is not that (%s)", path, format, error)
        return False
    return bool(tags) and (format not in LIKE_PROSE or kind_of(tags) is not None)
