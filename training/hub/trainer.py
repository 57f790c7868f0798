"""The part of the Trainer that writes cards and pushes to the Hub."""

import copy
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from transformers import PreTrainedTokenizerBase, Trainer, TrainerCallback, TrainingArguments
from transformers.trainer_utils import HubStrategy

from ...data_loading.files.output_files import DiskFullError
from ...evaluation.reports import Scores
from ...modeling.errors import InputError
from ...modeling.modeling_base import CcgformerModel
from ..rows import column
from .model_card import CardFacts, language_of, write_model_card
from .publishing import Repository

if TYPE_CHECKING:
    from peft import LoraModel

logger = logging.getLogger(__name__)


class HubTrainer(Trainer):
    """Unlike the stock Trainer, it uploads nothing else from the output folder, which may hold licensed text."""

    network: CcgformerModel
    processing_class: PreTrainedTokenizerBase
    train_dataset: Any
    last_scores: Scores
    _adapters: "LoraModel | None"

    def __init__(self, model: CcgformerModel, args: TrainingArguments, *others: Any, **options: Any) -> None:
        self._hub_strategy = args.hub_strategy
        if args.push_to_hub:  # The base class is to upload nothing while it trains.
            args = copy.copy(args)
            args.hub_strategy = HubStrategy.END
        super().__init__(model, args, *others, **options)
        if args.push_to_hub and self._hub_strategy != HubStrategy.END:
            self.add_callback(_OnSave(self._push_checkpoint))

    def card_facts(self, **stated: Any) -> CardFacts:
        """`stated` are the keywords of the stock `create_model_card`, which take precedence over the arguments."""
        given = {name: getattr(self.args, name, None) for name in ("license", "language", "dataset_id")}
        given |= {name: value for name, value in stated.items() if value}
        rows = self.train_dataset
        sentences = column(rows, "tokens") if rows and "tokens" in rows[0] else []
        return CardFacts(
            license=given["license"],
            language=given["language"] or language_of(sentences),
            datasets=_listed(given.get("dataset_tags") or given.get("dataset") or given["dataset_id"]),
            tags=_listed(given.get("tags")),
            scores=self.last_scores,
        )

    def create_model_card(
        self,
        language: str | None = None,
        license: str | None = None,
        tags: str | list[str] | None = None,
        *_: object,
        **stated: Any,
    ) -> None:
        if self.is_world_process_zero():
            facts = self.card_facts(language=language, license=license, tags=tags, **stated)
            write_model_card(Path(str(self.args.output_dir)), self.network.config, facts)

    def init_hf_repo(self, token: str | None = None, private: bool | None = None) -> None:
        """The base class calls this before training, so a repository that cannot be had costs no run."""
        if self.is_world_process_zero():
            self.hub_model_id: Any = self._repository(token=token, private=private).open()

    def push_to_hub(self, commit_message: str | None = "End of training", *_: object, **options: Any) -> Any:
        """Upload the model as it is now. The options are the stock method's."""
        if not self.is_world_process_zero():
            return None
        folder, facts = str(options.get("folder", self.args.output_dir)), self.card_facts(**options)
        repository = self._repository(**options)
        return repository.publish(self.network, self.processing_class, folder, message=commit_message, facts=facts)

    def _repository(
        self, token: str | None = None, private: bool | None = None, revision: str | None = None, **_: object
    ) -> Repository:
        args = self.args
        name = getattr(self, "hub_model_id", None) or args.hub_model_id or Path(str(args.output_dir)).absolute().name
        private = args.hub_private_repo if private is None else private
        return Repository(name, private, revision or args.hub_revision, token or args.hub_token)

    def _push_checkpoint(self) -> None:
        if not self.is_world_process_zero():
            return
        strategy = self._hub_strategy
        checkpoint = Path(str(self.args.output_dir), f"checkpoint-{self.state.global_step}")
        message = f"Training in progress, step {self.state.global_step}"
        try:
            if not self._adapters:  # Unmerged adapters would not load.
                self.push_to_hub(message, folder=checkpoint)
            if strategy in (HubStrategy.CHECKPOINT, HubStrategy.ALL_CHECKPOINTS):
                name = "last-checkpoint" if strategy == HubStrategy.CHECKPOINT else checkpoint.name
                self._repository().publish_checkpoint(checkpoint, name, message=f"{message}, checkpoint")
        except (InputError, DiskFullError) as error:
            logger.warning("%s. Training goes on", error)


class _OnSave(TrainerCallback):
    def __init__(self, action: Callable[[], None]) -> None:
        self.action = action

    def on_save(self, *_: object, **__: object) -> None:
        self.action()


def _listed(names: str | list[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())
