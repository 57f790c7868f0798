"""Reading text as people save it.

It may be gzipped, and in UTF-8, UTF-16 with a byte-order mark or, with a warning, Windows-1252. Any line ending will
do. A file's encoding is that of its first line that is not ASCII. A pipe's is settled by its first read, so pass
Windows-1252 as a file. In a corpus, comments start with `#`; in `columns` with `# `, and in Prolog with `%`.
"""

import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import filterfalse, islice
from pathlib import Path

from ...modeling.errors import InputError

logger = logging.getLogger(__name__)

MAX_CHARACTERS = 100_000_000  # In a line or an entry: five times the words of the largest sentence.

NumberedLine = tuple[int, str]
Bytes = io.BufferedReader | gzip.GzipFile

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
_BLOCK = 2**16  # In bytes.
_UNDECODED = re.compile("[\udc80-\udcff]")
_SAMPLED_LINE, _SAMPLE = 20_000, 200_000  # In characters.


def read_lines(path: Path, *, quiet: bool = False, lenient: bool = False) -> Iterator[NumberedLine]:
    """Stream a file's lines, numbered from 1 and without their endings. Gzip is recognised by content."""
    try:
        with path.open("rb") as file:
            yield from decode_lines(file, str(path), quiet=quiet, lenient=lenient)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def decode_lines(stream: Bytes, name: str, *, quiet: bool = False, lenient: bool = False) -> Iterator[NumberedLine]:
    """Lines of UTF-8, Windows-1252, or UTF-16 with a byte-order mark.

    Args:
        lenient: Give bytes that do not fit the encoding as lone surrogates, instead of refusing the file.
    """
    can_rewind = stream.seekable()
    if stream.peek(2).startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=stream)
    encoding = _encoding_of(_first_block_beyond_ascii(stream) if can_rewind else stream.peek(_BLOCK))
    if (is_western := encoding == "Windows-1252") and not quiet:
        logger.warning("%s: not UTF-8, so the file is read as Windows-1252", name)
    text = io.TextIOWrapper(stream, encoding, "surrogateescape")
    with_nul = 0
    try:
        for number, line in enumerate(iter(partial(text.readline, MAX_CHARACTERS + 1), ""), 1):
            with_nul += "\0" in line
            if with_nul > (1 + number // 100 if lenient and number > 1 else 0):  # A stray one spoils only its line.
                raise InputError(f"{name}:{number}: this is not text (it has a NUL byte); save the file as UTF-8")
            if len(line) > MAX_CHARACTERS:
                raise InputError(f"{name}:{number}: the line has over {MAX_CHARACTERS:,} characters; break it up")
            meant = _as_utf_8(line) if is_western else line
            if not (lenient or line.isascii()) and (meant != line or _UNDECODED.search(line)):
                raise InputError(
                    f"{name}:{number}: the file is neither all UTF-8 nor all Windows-1252; save it as UTF-8"
                )
            yield number, meant.removeprefix("\ufeff").removesuffix("\n")  # Joined files have several marks.
    except UnicodeError:
        raise InputError(f"{name}: the UTF-16 text is damaged; save the file as UTF-8") from None


def _first_block_beyond_ascii(stream: Bytes) -> bytes:
    start = stream.tell()
    block = next(filterfalse(bytes.isascii, iter(partial(stream.read, _BLOCK), b"")), b"") + stream.readline(_BLOCK)
    stream.seek(start)
    return block


def _encoding_of(block: bytes) -> str:
    """That of the first line that is not ASCII, so that a stray byte further on is the fault of its own line."""
    if not (sample := next(filterfalse(bytes.isascii, block.splitlines(keepends=True)), None)):
        return "utf-8"
    import chardet  # Slow to import.

    return chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8")["encoding"] or "utf-8"


def _as_utf_8(line: str) -> str:
    """Windows-1252 decodes a line of UTF-8 without complaint, into other letters. Any other line stays as it is."""
    other = line.encode("cp1252", "surrogateescape").decode("utf-8", "surrogateescape")
    return line if _UNDECODED.search(other) else other


def first_lines(path: Path, count: int, *, strict: bool = False) -> list[str]:
    """A bounded sample, in which long lines are cut. Unless `strict`, a fault is left for the reader to report."""
    lines: list[str] = []
    size = 0
    try:
        for _, line in islice(read_lines(path, quiet=True), count):
            if len(line) > _SAMPLED_LINE:
                half = _SAMPLED_LINE // 2
                line = line[:_SAMPLED_LINE].rpartition(" ")[0] or line[:half] + line[-half:]
            lines.append(line)
            if (size := size + len(line)) > _SAMPLE:
                break
    except InputError:
        if strict and not any(lines):
            raise
    return lines


@contextmanager
def prefixed(place: str) -> Iterator[None]:
    """Put the place in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def located(path: Path | str, line: int) -> AbstractContextManager[None]:
    return prefixed(f"{path}:{line}")


def file_suffix(path: Path) -> str:
    """The extension in lower case, looking through `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def file_stem(path: Path) -> str:
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem
