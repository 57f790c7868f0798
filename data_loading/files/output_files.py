"""Writing so that a failure leaves no half of a file, and says what went wrong."""

import errno
import gzip
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from ...modeling.errors import InputError

_NO_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]
_TORCH_WRITE_FAILURES = ("iostream error", "file write failed", "unexpected pos")


class DiskFullError(OSError):
    """There was no room to write. The message names the place."""


@contextmanager
def writing(place: str | Path) -> Iterator[None]:
    """Report a full disk in one way. Libraries raise their own errors for it, and keep only the system's words."""
    try:
        yield
    except Exception as error:
        for cause in error_chain(error):
            if isinstance(cause, DiskFullError):
                raise cause from None
            if reason := _lack_of_room(str(cause)):
                raise DiskFullError(f"cannot write to {place}: {reason}; make room and repeat the command") from None
        raise


def error_chain(error: BaseException | None) -> list[BaseException]:
    """The error and those that led to it. Raising a wrapper's cause again makes this a circle."""
    errors: list[BaseException] = []
    while error and error not in errors:
        errors.append(error)
        error = error.__cause__ or error.__context__
    return errors


def _lack_of_room(message: str) -> str | None:
    if any(failure in message for failure in _TORCH_WRITE_FAILURES):
        return "the disk seems to be full"
    return next((reason for reason in _NO_ROOM if reason in message), None)


@contextmanager
def open_output(path: Path | None, *, overwrite: bool = False) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is whole. A name ending in .gz is compressed."""
    with writing(path or "standard output"):
        if path is None:
            yield sys.stdout
            sys.stdout.flush()
        elif path.is_dir():
            raise InputError(f"{path} is a folder; give the name of a file to write")
        elif path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            with path.open("w", encoding="utf-8") as device:
                yield device
        else:
            with _draft_of(path, overwrite) as draft:
                binary = gzip.GzipFile(path.name, "wb", fileobj=draft) if path.suffix.lower() == ".gz" else draft
                with io.TextIOWrapper(binary, "utf-8", newline="\n") as file:
                    yield file


@contextmanager
def _draft_of(path: Path, overwrite: bool) -> Iterator[io.BufferedWriter]:
    def refuse_to_overwrite() -> None:
        if path.exists() and not overwrite:
            raise InputError(f"{path} exists already; choose another name or pass --overwrite")

    refuse_to_overwrite()
    target = path.resolve()  # A link stays a link.
    draft = target.with_name(f".{uuid4().hex}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("wb")
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror} ({target.parent}); choose another folder") from None
    try:
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        refuse_to_overwrite()  # Another command may have written it meanwhile.
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
