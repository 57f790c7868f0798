"""Reading text as people save it."""

import codecs
import gzip
import io
import logging
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from ccgformer.modeling.errors import InputError

logger = logging.getLogger(__name__)

MAX_CHARACTERS = 100_000_000  # In a line or an entry: five times the words of the largest sentence.

NumberedLine = tuple[int, str]


def read_lines(path: Path) -> Iterator[NumberedLine]:
    """Stream a file's lines, numbered from 1 and without their endings. Gzip is recognised by content."""
    try:
        with path.open("rb") as file:
            yield from decode_lines(file, str(path))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def decode_lines(stream: io.BufferedReader | gzip.GzipFile, name: str) -> Iterator[NumberedLine]:
    """Lines of UTF-8, of UTF-16 with a byte-order mark, or failing those of Windows-1252."""
    start = stream.peek(2)[:2]
    if start == b"\x1f\x8b":
        yield from decode_lines(gzip.GzipFile(fileobj=stream), name)
        return
    encoding = "utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8"
    kinds: set[str] = set()  # The encodings of the lines so far that were not plain ASCII.
    text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    try:
        for number, line in enumerate(iter(partial(text.readline, MAX_CHARACTERS + 1), ""), 1):
            if "\0" in line:
                raise InputError(f"{name}:{number}: this is not text (it has a NUL byte); save the file as UTF-8")
            if len(line) > MAX_CHARACTERS:
                raise InputError(f"{name}:{number}: the line has over {MAX_CHARACTERS:,} characters; break it up")
            if not line.isascii():
                # Joined files have a byte-order mark in the middle.
                line = _repair_encoding(line.removeprefix("\ufeff"), kinds, f"{name}:{number}")
            yield number, line.removesuffix("\n")
    except UnicodeError:
        raise InputError(f"{name}: the UTF-16 text is damaged; save the file as UTF-8") from None


def _repair_encoding(line: str, kinds: set[str], place: str) -> str:
    raw = line.encode("utf-8", "surrogateescape")
    for encoding in ("utf-8", "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if kinds - {encoding}:
            break
        if encoding == "cp1252" and not kinds:
            logger.warning("%s: not UTF-8, so the file is read as Windows-1252", place)
        kinds.add(encoding)
        return text
    raise InputError(f"{place}: the file is neither all UTF-8 nor all Windows-1252; save it as UTF-8")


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
