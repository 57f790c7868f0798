"""Uploading a model to the Hub."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

from huggingface_hub import HfApi

from ccgformer.data_loading.output_files import writing
from ccgformer.modeling.errors import InputError, one_line
from ccgformer.modeling.families import stored_file
from ccgformer.training.model_card import CARD, RECIPE, RESULTS, write_model_card


def publish(
    model: Any,
    tokenizer: Any,
    repository: str,
    source: str,
    *,
    message: str | None = None,
    private: bool | None = None,
    token: str | None = None,
    revision: str | None = None,
) -> str:
    """Upload the model, with the card, recipe and results that `source` has, and return the commit's address.

    The upload is saved afresh, so it is loadable, and nothing else that lies in the folder can leave with it.
    """
    with writing(gettempdir()), TemporaryDirectory() as staging:
        model.save_pretrained(staging)
        tokenizer.save_pretrained(staging)
        for name in (CARD, RECIPE, RESULTS):
            if document := stored_file(source, name):
                shutil.copyfile(document, Path(staging, name))
        if not Path(staging, CARD).exists():
            write_model_card(Path(staging), model.config)
        with _pushing(repository, f". The model in {source} is unchanged, and `ccgformer push` uploads it"):
            created = _create(hub := HfApi(token=token), repository, private)
            commit = hub.upload_folder(repo_id=created, folder_path=staging, commit_message=message, revision=revision)
            return commit.commit_url


def open_repository(repository: str, *, private: bool | None, token: str | None) -> str:
    """Create the repository if need be, and return its full name."""
    with _pushing(repository):
        return _create(HfApi(token=token), repository, private)


def _create(hub: HfApi, repository: str, private: bool | None) -> str:
    repository = hub.create_repo(repository, private=private, exist_ok=True).repo_id
    if private and not hub.model_info(repository).private:
        raise InputError("it exists and is public, but a private repository was asked for")
    return repository


@contextmanager
def _pushing(repository: str, comfort: str = "") -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The Hub's client raises its HTTP library's errors as well as its own.
        raise InputError(
            f"cannot push to {repository}: {one_line(error)}; check the name, the network and `hf auth login`{comfort}"
        ) from None
