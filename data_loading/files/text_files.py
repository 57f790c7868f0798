"""Reading text as people save it."""

import gzip
import io
import logging
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from ...modeling.errors import InputError

logger = logging.getLogger(__name__)

MAX_CHARACTERS = 100_000_000  # In a line or an entry: five times the words of the largest sentence.

NumberedLine = tuple[int, str]

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Where several fit, the first counts.
_SAMPLED_LINE, _SAMPLE = 20_000, 200_000  # In characters.


def read_lines(path: Path, *, quiet: bool = False) -> Iterator[NumberedLine]:
    """Stream a file's lines, numbered from 1 and without their endings. Gzip is recognised by content."""
    try:
        with path.open("rb") as file:
            yield from decode_lines(file, str(path), quiet=quiet)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def decode_lines(
    stream: io.BufferedReader | gzip.GzipFile, name: str, *, quiet: bool = False
) -> Iterator[NumberedLine]:
    """Lines of UTF-8, Windows-1252, or UTF-16 with a byte-order mark.

    A pipe cannot be read ahead, so the encoding is settled by the first line that is not plain ASCII.
    """
    start = stream.peek(2)[:2]
    if start == b"\x1f\x8b":
        yield from decode_lines(gzip.GzipFile(fileobj=stream), name, quiet=quiet)
        return
    encoding = "utf_16" if not start.isascii() and _encoding_of(start) == "utf_16" else None
    text = io.TextIOWrapper(stream, encoding or "latin_1")  # In Latin-1, a line still has its bytes.
    number = 0
    try:
        for number, line in enumerate(iter(partial(text.readline, MAX_CHARACTERS + 1), ""), 1):
            if "\0" in line:
                raise InputError(f"{name}:{number}: this is not text (it has a NUL byte); save the file as UTF-8")
            if len(line) > MAX_CHARACTERS:
                raise InputError(f"{name}:{number}: the line has over {MAX_CHARACTERS:,} characters; break it up")
            if encoding != "utf_16" and not line.isascii():
                raw = line.encode("latin_1")
                found = encoding if encoding == "utf_8" else _encoding_of(raw)  # Windows-1252 would misread UTF-8.
                if found in (None, "utf_16") or encoding not in (None, found):
                    raise UnicodeError
                if found == "cp1252" and not encoding and not quiet:
                    logger.warning("%s:%d: not UTF-8, so the file is read as Windows-1252", name, number)
                line = raw.decode(encoding := str(found))
            yield number, line.removeprefix("\ufeff").removesuffix("\n")  # Joined files have several marks.
    except UnicodeError:
        if encoding == "utf_16":
            raise InputError(f"{name}: the UTF-16 text is damaged; save the file as UTF-8") from None
        raise InputError(
            f"{name}:{number}: the file is neither all UTF-8 nor all Windows-1252; save it as UTF-8"
        ) from None


def _encoding_of(raw: bytes) -> str | None:
    """No text is too odd to be a corpus, so the library's measure of disorder is not to rule an encoding out."""
    from charset_normalizer import from_bytes

    matches = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False, steps=1)
    return min((match.encoding for match in matches), key=_ENCODINGS.index, default=None)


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
