"""Uploading a model to the Hub."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from huggingface_hub import HfApi

from ccgformer.modeling.errors import InputError
from ccgformer.training.model_card import CARD, RECIPE, RESULTS, write_model_card


def publish(
    model: Any,
    tokenizer: Any,
    repository: str,
    folder: Path,
    *,
    message: str | None = None,
    private: bool | None = None,
    token: str | None = None,
    revision: str | None = None,
) -> str:
    """Upload the model, with the card, recipe and results that `folder` has, and return the commit's address.

    The upload is saved afresh, so it is loadable, and nothing else that lies in the folder can leave with it.
    """
    with TemporaryDirectory() as staging:
        model.save_pretrained(staging)
        tokenizer.save_pretrained(staging)
        for name in (CARD, RECIPE, RESULTS):
            if (folder / name).is_file():
                shutil.copy(folder / name, staging)
        if not Path(staging, CARD).exists():
            write_model_card(Path(staging), model.config)
        try:
            hub = HfApi(token=token)
            repository = hub.create_repo(repository, private=private, exist_ok=True).repo_id
            if private and not hub.model_info(repository).private:
                raise InputError("it exists and is public, but a private repository was asked for")
            return hub.upload_folder(
                repo_id=repository, folder_path=staging, commit_message=message, revision=revision
            ).commit_url
        except Exception as error:  # The Hub's client raises its HTTP library's errors as well as its own.
            cause = " ".join(str(error).split())
            raise InputError(
                f"cannot push to {repository}: {cause}; check the name, the network and `hf auth login`. "
                f"The model in {folder} is unchanged"
            ) from None
