"""Writing so that a failure leaves no half of a file, and says what went wrong."""

import errno
import gzip
import io
import os
import shutil
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ...modeling.errors import InputError
from .locks import holding

_LONGEST_NAME = 128  # In bytes. With its affixes, a workspace's name must fit any file system.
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
    """Standard output, or a file that appears only once it is whole and that no other run may write meanwhile.

    A name ending in .gz is compressed.
    """
    with writing(path or "standard output"):
        if path is None:
            yield sys.stdout
            sys.stdout.flush()
        elif path.is_dir():
            raise InputError(f"{path} is a folder; give the name of a file to write")
        elif path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            with path.open("w", encoding="utf-8", newline="\n") as device:
                yield device
        else:
            with _draft_of(path, overwrite) as draft:
                is_packed = path.suffix.lower() == ".gz"
                binary = gzip.GzipFile(path.name, "wb", fileobj=draft, mtime=0) if is_packed else draft
                with io.TextIOWrapper(binary, "utf-8", newline="\n") as file:
                    yield file


def refuse_to_replace(path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists already; choose another name or pass --overwrite")


def refuse_contents(folder: Path, overwrite: bool, ignoring: Iterable[Path] = ()) -> None:
    """For an output that is a folder. Hidden files do not count."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; --output needs a folder")
    if not overwrite and set(folder.glob("[!.]*")) - set(ignoring):
        contents = "holds a model already" if (folder / "config.json").exists() else "is not empty"
        raise InputError(f"{folder} {contents}; choose another folder or pass --overwrite")


def workspace_of(path: Path) -> Path:
    """The hidden folder in which a file is prepared. It goes, with all that it holds, once the file is in place."""
    target = path.resolve()
    name = os.fsencode(target.name)
    return target.with_name(f".{target.name if len(name) <= _LONGEST_NAME else zlib.crc32(name)}.unfinished")


@contextmanager
def _draft_of(path: Path, overwrite: bool) -> Iterator[io.BufferedWriter]:
    refuse_to_replace(path, overwrite)
    target, workspace = path.resolve(), workspace_of(path)  # A link stays a link.
    draft, lock = workspace / "draft.part", workspace / "lock"
    with holding(lock, path):
        try:
            with suppress(OSError):  # The output may be private. Some file systems have no modes.
                workspace.chmod(0o700 | workspace.stat().st_mode & stat.S_ISGID)
            with draft.open("wb") as file:
                yield file
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            refuse_to_replace(path, overwrite)  # Another program may have written it meanwhile.
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
            for leftover in set(workspace.iterdir()) - {lock}:
                leftover.unlink()
        finally:
            draft.unlink(missing_ok=True)
    with suppress(OSError):  # A killed run made it, so the lock left it.
        workspace.rmdir()
