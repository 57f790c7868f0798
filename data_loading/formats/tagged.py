"""Tagged lines as most POS taggers write them: one sentence a line, each word as `word/TAG` or `word_TAG`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...modeling.errors import InputError
from ..files.entries import REFUSE, Faults
from ..sentences import Sentence
from .reader_parts.column_roles import kind_of
from .reader_parts.tagged_lines import read_tagged_lines, sample_items

_SLASHED_CATEGORY = re.compile(r"/\(*+(?:S|NP|N|PP)(?:\[\w++\])?[/\\]")


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    items = [item for line in sample_items(path, "/_") for item in line]
    separator = max("/_", key=lambda sign: _fit(items, sign))
    if separator == "/" and (doubtful := next(filter(_SLASHED_CATEGORY.search, items), None)):
        raise InputError(
            f"{path}: in '{doubtful[:60]}', the slash after the word cannot be told from those of the category; "
            "write word|category"
        )
    return read_tagged_lines(path, faults, separator)


def _fit(items: Sequence[str], separator: str) -> tuple[int, bool]:
    tags = [item.rpartition(separator)[2] for item in items if separator in item[1:-1]]
    return len(tags), kind_of(tags) is not None
