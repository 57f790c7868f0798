"""Uploading a model, or a checkpoint to resume from, to the Hub."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from huggingface_hub import HfApi
from transformers import PreTrainedTokenizerBase

from ...data_loading.files.output_files import writing
from ...modeling.errors import InputError, one_line
from ...modeling.families import stored_file
from ...modeling.modeling_base import CcgformerModel
from .model_card import (
    CARD,
    RECIPE,
    RESULTS,
    CardFacts,
    recipe_without_paths,
    without_path,
    write_model_card,
)

_CONFIG, _STATE = "config.json", "trainer_state.json"


@dataclass(frozen=True)
class Repository:
    """A place on the Hub. It and its branch are created if need be."""

    name: str
    private: bool | None = None
    revision: str | None = None
    token: str | None = field(default=None, repr=False)

    def open(self) -> str:
        """Its full name."""
        with self._pushing():
            return self._create(HfApi(token=self.token))

    def publish(
        self,
        model: CcgformerModel,
        tokenizer: PreTrainedTokenizerBase,
        source: str,
        *,
        message: str | None,
        facts: CardFacts | None = None,
        card: str | None = None,
    ) -> str:
        """Upload the model, with the card, recipe and results that `source` has, and return the commit's address.

        The upload is saved afresh, so it is loadable, and nothing else that lies in the folder can leave with it.
        """
        with writing(gettempdir()), TemporaryDirectory() as name:
            staging = Path(name)
            model.save_pretrained(staging)
            tokenizer.save_pretrained(staging)
            for file in (CARD, RECIPE, RESULTS):
                if document := stored_file(source, file):
                    shutil.copyfile(document, staging / file)
            if card:
                (staging / CARD).write_text(card, "utf-8")
            if not (staging / CARD).exists():
                write_model_card(staging, model.config, facts)
            _remove_paths(staging)
            comfort = f". The model in {source} is unchanged, and `ccgformer push` uploads it"
            return self._upload(staging, message, comfort)

    def publish_checkpoint(self, checkpoint: Path, name: str, *, message: str) -> None:
        """Upload what a run needs in order to resume, as the folder `name`."""
        with writing(gettempdir()), TemporaryDirectory() as staging:
            shutil.copytree(checkpoint, staging, dirs_exist_ok=True)
            _remove_paths(Path(staging))
            self._upload(Path(staging), message, path_in_repo=name)

    def _upload(self, folder: Path, message: str | None, comfort: str = "", path_in_repo: str | None = None) -> str:
        with self._pushing(comfort):
            hub = HfApi(token=self.token)
            return hub.upload_folder(
                repo_id=self._create(hub),
                folder_path=folder,
                path_in_repo=path_in_repo,
                commit_message=message,
                revision=self.revision,
            ).commit_url

    def _create(self, hub: HfApi) -> str:
        name = hub.create_repo(self.name, private=self.private, exist_ok=True).repo_id
        if self.private and not hub.model_info(name).private:
            raise InputError("it exists and is public, but a private repository was asked for")
        if self.revision and self.revision != "main" and not self.revision.startswith("refs/pr/"):
            hub.create_branch(name, branch=self.revision, exist_ok=True)
        return name

    @contextmanager
    def _pushing(self, comfort: str = "") -> Iterator[None]:
        try:
            yield
        except Exception as error:  # The Hub's client raises its HTTP library's errors as well as its own.
            raise InputError(
                f"cannot push to {self.name}: {one_line(error)}; "
                f"check the name, the network and `hf auth login`{comfort}"
            ) from None


def _remove_paths(folder: Path) -> None:
    """A path of this machine means nothing to others, and may name its user."""
    config = json.loads((folder / _CONFIG).read_bytes())
    backbone = config["backbone"]
    config["backbone"] = without_path(backbone)
    config["encoder_config"].pop("_name_or_path", None)
    (folder / _CONFIG).write_text(json.dumps(config, indent=2) + "\n", "utf-8")
    if (folder / RECIPE).exists():
        recipe = (folder / RECIPE).read_text("utf-8")
        (folder / RECIPE).write_text(recipe_without_paths(recipe), "utf-8")
    if (folder / CARD).exists() and Path(backbone).is_absolute():  # Older cards, and edited ones, may name it.
        card = (folder / CARD).read_bytes()
        (folder / CARD).write_bytes(card.replace(os.fsencode(backbone), os.fsencode(config["backbone"])))
    if (folder / _STATE).exists():  # A resumed run finds its best checkpoint by the step.
        state = json.loads((folder / _STATE).read_bytes()) | {"best_model_checkpoint": None}
        (folder / _STATE).write_text(json.dumps(state, indent=2) + "\n", "utf-8")
