"""A corpus file as a series of entries, one a sentence: how large one may be, and what becomes of a bad one.

A bad entry is refused with its file, line and cause. With `--skip_bad` it is listed on standard error instead:

- `inspect` and `score` count it as `skipped`. It is in no score, and a prediction for it is set aside.
- The other sentences keep their ids. When parses are scored, a sentence with a bad PARG entry is skipped too.
- After a Penn tree with a missing `)`, reading resumes at the next line that opens a bracket at the margin.
- A fault in predictions is still refused, and so is one of a whole file, such as broken XML or gzip.
"""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ...modeling.errors import InputError
from .text_files import MAX_CHARACTERS, NumberedLine

logger = logging.getLogger(__name__)

MAX_PARTS = 1_000_000  # An entry's lines, fields or elements. Far beyond any sentence, but quickly reached.

Block = list[NumberedLine]

_PIECE = 2**20  # In characters.
_SPACES = re.compile(r"[ \t]+")


class Faults:
    """Refuses a malformed entry or, with `skip`, notes it. However often it is read, it is listed once."""

    def __init__(self, *, skip: bool = False) -> None:
        self.skip = skip
        self.skipped: dict[str, None] = {}

    def add(self, message: str) -> None:
        if not self.skip:
            raise InputError(message) from None
        if message not in self.skipped:
            self.skipped[message] = None
            logger.warning("skipped %s", message)

    @contextmanager
    def entry(self) -> Iterator[None]:
        """An InputError raised inside is the fault of one entry, and must say where that is."""
        try:
            yield
        except InputError as error:
            self.add(str(error))


REFUSE = Faults()


def blocks(
    lines: Iterable[NumberedLine], path: Path | str, divides: Callable[[NumberedLine, NumberedLine], bool]
) -> Iterator[Block]:
    """The lines of each entry. `divides` says whether a new one starts between two lines."""
    block: Block = []
    size = 0
    for line in lines:
        if block and divides(block[-1], line):
            yield block
            block, size = [], 0
        block.append(line)
        size += len(line[1])
        if len(block) > MAX_PARTS or size > MAX_CHARACTERS:
            raise InputError(
                f"{path}:{block[0][0]}: the entry that starts here has not ended by line {line[0]}; "
                "is whatever separates the sentences missing?"
            )
    if block:
        yield block


def content_lines(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """Those that are neither blank nor comments, without the spaces and tabs around them."""
    return ((number, line.strip(" \t")) for number, line in lines if line.lstrip()[:1] not in ("", "#"))


def paragraphs(lines: Iterable[NumberedLine], path: Path) -> Iterator[Block]:
    """The runs of lines between blank ones."""
    return blocks((line for line in lines if line[1].strip()), path, lambda last, this: this[0] > last[0] + 1)


def split_fields(line: str) -> list[str]:
    """What spaces and tabs separate. Any other white space is part of a word."""
    line = line.strip(" \t")
    fields = _SPACES.split(line, MAX_PARTS) if line else []
    check_parts(len(fields))
    return fields


def check_parts(count: int, *place: object) -> None:
    """`place` is any file and line to name."""
    if count > MAX_PARTS:
        cause = f"the entry has more than {MAX_PARTS:,} parts; is whatever separates the sentences missing?"
        raise InputError(f"{':'.join(map(str, place))}: {cause}" if place else cause)


def in_pieces(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """The text for a streaming parser, with its line ends. A whole file may stand on one line, so that is cut up."""
    for number, line in lines:
        line += "\n"
        for start in range(0, len(line), _PIECE):
            yield number, line[start : start + _PIECE]
