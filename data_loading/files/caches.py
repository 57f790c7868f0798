"""Writing into a cache, which on a cluster or in a container is often read-only."""

import errno
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from ...modeling.errors import InputError
from .output_files import error_chain, writing

_REFUSALS = (errno.EROFS, errno.EACCES, errno.EPERM)


class ReadOnlyCacheError(InputError):
    """A cache cannot be written. The message says how to move it."""


@contextmanager
def filling(cache: str | Path, variable: str) -> Iterator[None]:
    """Name the cache, and the environment `variable` that moves it, if it is full or refuses to be written."""
    try:
        with writing(cache):
            yield
    except Exception as error:
        for cause in error_chain(error):
            if isinstance(cause, ReadOnlyCacheError):
                raise cause from None
            if isinstance(cause, OSError) and cause.errno in _REFUSALS and _concerns(cause, Path(cache).resolve()):
                raise ReadOnlyCacheError(
                    f"cannot write to the cache {cache}: {cause.strerror}; "
                    f"set {variable} to a folder that you can write to"
                ) from None
        raise


def datasets_cache(folder: str | Path | None = None) -> AbstractContextManager[None]:
    from datasets import config  # Slow to import.

    return filling(folder or config.HF_DATASETS_CACHE, "HF_DATASETS_CACHE")


def _concerns(error: OSError, cache: Path) -> bool:
    """The path may also be a parent that could not be made."""
    path = Path(str(error.filename or cache)).resolve()
    return path.is_relative_to(cache) or cache.is_relative_to(path)
