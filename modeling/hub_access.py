"""Reaching a model by name: a folder, or a Hub id with an optional `@revision`."""

import os
import time
from functools import lru_cache
from pathlib import Path
from typing import TypedDict, Unpack

from huggingface_hub import constants, get_session, is_offline_mode
from transformers.utils import cached_file, has_file

from .errors import InputError

_PATIENCE_SECONDS = 4  # Unless the user has set HF_HUB_ETAG_TIMEOUT.
_REMEMBERED_SECONDS = 20
_WEIGHTS = ("model.safetensors", "model.safetensors.index.json")
_PICKLES = ("pytorch_model.bin", "pytorch_model.bin.index.json")


class HubAccess(TypedDict, total=False):
    """The keywords of `from_pretrained` that hold for every repository."""

    token: str | bool | None
    cache_dir: str | Path | None


class HubOptions(HubAccess, total=False):
    """With those that say where in one repository to look."""

    revision: str
    subfolder: str
    local_files_only: bool


def is_hub_id(name: str) -> bool:
    """Whether the name has the form owner/name, and is no path."""
    return name.partition("@")[0].count("/") == 1 and not name.startswith((".", "/")) and not Path(name).exists()


def locate(name: str, revision: str | None = None, **access: Unpack[HubAccess]) -> tuple[str, HubOptions]:
    """The name and keywords to give `from_pretrained`. With no network, they ask for the cache alone."""
    if Path(name).exists() or name.startswith((".", "/")):
        return name, {}
    name, _, stated = name.partition("@")
    reachable = not is_offline_mode() and _answers(constants.ENDPOINT, time.monotonic() // _REMEMBERED_SECONDS)
    return name, {"revision": stated or revision or "main", "local_files_only": not reachable, **access}


def require_safetensors(name: str, **hub_options: Unpack[HubOptions]) -> None:
    """For a Hub model that has none, transformers would ask an outside service to convert it."""
    if any(cached_file(name, file, _raise_exceptions_for_missing_entries=False, **hub_options) for file in _WEIGHTS):
        return
    subfolder = hub_options.pop("subfolder", "")
    if any(has_file(name, Path(subfolder, file).as_posix(), **hub_options) for file in _PICKLES):
        on_hub = "" if Path(name).is_dir() else f", or name a pull request that converts it, as in {name}@refs/pr/1"
        raise InputError(
            "its weights are a pickle, which is never read; if you trust it, load it with transformers and call "
            f"save_pretrained, which writes model.safetensors{on_hub}"
        )
    raise FileNotFoundError("it has no model.safetensors, and no other weights are read; copy or download it again")


def commit_of(name: str, hub_options: HubOptions) -> str | None:
    """The commit that a model was just loaded from. A folder has none."""
    if Path(name).is_dir():
        return None
    return Path(str(cached_file(name, "config.json", **hub_options | {"local_files_only": True}))).parent.name


@lru_cache(maxsize=1)
def _answers(endpoint: str, period: float) -> bool:
    """One try. The Hub's client would retry each of a model's files for half a minute."""
    patience = constants.HF_HUB_ETAG_TIMEOUT if "HF_HUB_ETAG_TIMEOUT" in os.environ else _PATIENCE_SECONDS
    try:
        get_session().head(endpoint, timeout=patience, follow_redirects=False)
    except Exception:  # They are the errors of whichever HTTP library the client uses.
        return False
    return True
