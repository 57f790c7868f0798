"""Keeping two runs out of one folder or file. The system holds a lock for its process, so a killed run leaves none."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from ...modeling.errors import InputError


def is_first_process() -> bool:
    """Of those that a launcher has started for one run."""
    return int(os.environ.get("RANK", "0")) == 0


@contextmanager
def locked(folder: Path | str, parts: Iterable[str] = ()) -> Iterator[None]:
    """Keep other runs out of the folder. Of one run's several processes, the first takes the lock.

    Args:
        parts: For runs that share a folder by design. Only those that name the same part exclude each other.
    """
    folder = Path(folder)
    with ExitStack() as locks:
        if is_first_process() and (folder.is_dir() or not folder.exists()):
            for part in sorted(set(parts)) or ["ccgformer"]:
                locks.enter_context(holding(folder / f".{quote(part, safe='')}.lock", folder))
        yield


@contextmanager
def holding(lock_file: Path, output: Path) -> Iterator[None]:
    """Hold the lock that guards `output`. Folders that were made only for the lock are removed again."""
    from filelock import FileLock, Timeout  # It brings asyncio, which would slow every command's start.

    made = [path for path in lock_file.parents if not path.exists()]
    lock = FileLock(lock_file, timeout=0)
    try:
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"another run is writing to {output}; wait for it, or choose another name") from None
    except OSError as error:
        raise InputError(f"cannot write to {output}: {error.strerror}; choose another folder") from None
    try:
        yield
    finally:
        with suppress(OSError):
            lock_file.unlink()
        lock.release()
        with suppress(OSError):
            for path in made:
                path.rmdir()
