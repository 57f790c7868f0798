"""Writing so that a failure leaves no half of a file."""

import gzip
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO

from ccgformer.modeling.errors import InputError


@contextmanager
def open_output(path: Path | None, *, overwrite: bool = False) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is whole. A name ending in .gz is compressed."""
    if path is None:
        yield sys.stdout
        return
    if path.is_dir():
        raise InputError(f"{path} is a folder; give the name of a file to write")
    if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
        with path.open("w", encoding="utf-8") as device:
            yield device
        return
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists already; choose another name or pass --overwrite")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        binary: IO[bytes] | gzip.GzipFile = gzip.open(draft, "wb") if path.suffix.lower() == ".gz" else draft.open("wb")  # noqa: SIM115
        with io.TextIOWrapper(binary, "utf-8", newline="\n") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
