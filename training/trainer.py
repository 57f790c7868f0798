"""The Trainer for every model."""

import logging
import pickle
from pathlib import Path
from typing import Any

import datasets
import torch
from accelerate.utils import gather_object
from torch import nn
from torch.utils.data import Sampler
from transformers import Trainer
from transformers.trainer_utils import EvalLoopOutput, HubStrategy

from ccgformer.data_loading.output_files import DiskFullError, writing
from ccgformer.inference.precision import FastMatmul
from ccgformer.modeling.errors import InputError
from ccgformer.training.adapters import add_adapters
from ccgformer.training.arguments import CcgformerArguments
from ccgformer.training.batching import VECTORS, Collator, LengthSampler, with_word_vectors
from ccgformer.training.checkpoints import CheckpointGuard, refuse_diverged
from ccgformer.training.cpu_attention import use_full_precision_attention
from ccgformer.training.model_card import write_model_card
from ccgformer.training.objectives import objective_for
from ccgformer.training.publishing import open_repository, publish

logger = logging.getLogger(__name__)


class CcgformerTrainer(Trainer):
    """Trains on datasets with `tokens` and `tags` columns, and `tree` for a parser. Evaluation decodes.

    Args:
        processing_class: The backbone's tokenizer.
    """

    def __init__(
        self,
        model: Any,
        args: CcgformerArguments,
        *,
        processing_class: Any,
        train_dataset: datasets.Dataset | None = None,
        eval_dataset: datasets.Dataset | None = None,
        **kwargs: Any,
    ) -> None:
        args.remove_unused_columns = False
        model.apply_freezing()
        model.adopt(processing_class)
        if not isinstance(model.encoder.products, FastMatmul):  # Validation and caching only predict.
            model.encoder.products = FastMatmul()
        if args.bf16 and args.use_cpu:
            use_full_precision_attention(model.encoder.backbone)
        rank = getattr(args, "lora_rank", None)
        self._adapters = None if rank is None else add_adapters(model, rank)
        pieces = model.word_pieces(processing_class)
        super().__init__(
            model, args, Collator(pieces), processing_class=processing_class, eval_dataset=eval_dataset, **kwargs
        )
        self.add_callback(CheckpointGuard)
        self.loss_is_scaled_for_ga = False  # The loss is a mean, so the base class must divide it when accumulating.
        self.network = model  # Never wrapped for several devices.
        self.training_objective = objective_for(model.config)(model, self.accelerator.autocast)
        if eval_dataset:
            self.training_objective.check_validation(eval_dataset)
        self.last_scores: dict[str, Any] = {}  # Of the latest evaluation, with the breakdowns that the log leaves out.
        with args.main_process_first(), writing(datasets.config.HF_DATASETS_CACHE):
            if model.config.freeze_backbone:
                train_dataset = train_dataset and with_word_vectors(train_dataset, model, pieces)
                self.eval_dataset = eval_dataset and with_word_vectors(eval_dataset, model, pieces)
            self.train_dataset = train_dataset and self.training_objective.prepare(train_dataset)

    def train(self, *args: Any, **kwargs: Any) -> Any:
        try:
            with writing(str(self.args.output_dir)):
                output = super().train(*args, **kwargs)
        except pickle.UnpicklingError:  # The base class reads the optimiser's state with `weights_only`.
            raise InputError(
                f"the last checkpoint in {self.args.output_dir} holds more than tensors and numbers, so it is not "
                "loaded; delete it and repeat the command"
            ) from None
        if self._adapters:
            self._adapters.merge_and_unload()
            self._adapters = None
        return output

    def compute_loss(
        self, model: nn.Module, inputs: dict[str, Any], return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        try:
            loss = self.training_objective.loss(model, inputs["batch"])
        except (ValueError, LookupError):  # A search on scores that are not finite fails before there is a loss.
            refuse_diverged(self.network, self.state.global_step)
            raise
        if not torch.isfinite(loss):
            raise InputError(
                f"the loss became {loss.item()} at step {self.state.global_step + 1}; lower the learning rates"
            )
        return (loss, {"loss": loss}) if return_outputs else loss

    def evaluation_loop(
        self, dataloader: Any, description: str, *_: Any, metric_key_prefix: str = "eval", **__: Any
    ) -> Any:
        model = self.network.eval()
        decoded = []
        for inputs in dataloader:
            batch = inputs["batch"]
            sentences = [row["tokens"] for row in batch.rows]
            with torch.no_grad(), self.accelerator.autocast():
                results = model.decode(batch.on(model.device), sentences, [None] * len(sentences))
            rows = [{name: value for name, value in row.items() if name != VECTORS} for row in batch.rows]
            decoded += gather_object(list(zip(results, rows, strict=True)))
            self.control = self.callback_handler.on_prediction_step(self.args, self.state, self.control)
        # To even out the processes, accelerate repeats some rows at the end.
        results, rows = map(list, zip(*decoded[: self.num_examples(dataloader)], strict=True))
        self.last_scores = self.training_objective.scores(results, rows)
        metrics = {f"{metric_key_prefix}_{k}": v for k, v in self.last_scores.items() if isinstance(v, float)}
        return EvalLoopOutput(predictions=results, label_ids=None, metrics=metrics, num_samples=len(rows))  # type: ignore[arg-type]

    def create_optimizer(self, model: Any = None) -> Any:
        """Give the pretrained backbone and the fresh layers their own rates."""
        if self.optimizer is None:
            network = self.network
            decayed = set(self.get_decay_parameter_names(network))
            head_rate = getattr(self.args, "head_learning_rate", None) or self.args.learning_rate
            groups: dict[tuple[float, float], list[nn.Parameter]] = {}
            for name, parameter in network.named_parameters():
                if parameter.requires_grad:
                    rate = self.args.learning_rate if name.startswith("encoder.backbone.") else head_rate
                    groups.setdefault((rate, self.args.weight_decay * (name in decayed)), []).append(parameter)
            optimizer, options = self.optimizer_cls_and_kwargs or self.get_optimizer_cls_and_kwargs(self.args, network)
            self.optimizer = optimizer(
                [{"params": members, "lr": rate, "weight_decay": decay} for (rate, decay), members in groups.items()],
                **options,
            )
        return self.optimizer

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        if self.lr_scheduler is None and getattr(self.args, "one_cycle", False):
            optimizer = optimizer or self.optimizer
            peaks = [group["lr"] for group in optimizer.param_groups]
            self.lr_scheduler: Any = torch.optim.lr_scheduler.OneCycleLR(
                optimizer, peaks, total_steps=num_training_steps + 1
            )
            self._created_lr_scheduler = True
        return super().create_scheduler(num_training_steps, optimizer)

    def create_model_card(self, *_: Any, **__: Any) -> None:
        if self.is_world_process_zero():
            write_model_card(Path(str(self.args.output_dir)), self.network.config)

    def init_hf_repo(self, token: str | None = None, private: bool | None = None) -> None:
        """The base class calls this before training, so a repository that cannot be had costs no run."""
        if self.is_world_process_zero():
            private = self.args.hub_private_repo if private is None else private
            token = token or self.args.hub_token
            self.hub_model_id: Any = open_repository(self._repository(), private=private, token=token)

    def push_to_hub(self, commit_message: str | None = "End of training", *_: Any, **options: Any) -> Any:
        """Upload the model as it is now. Unlike the base class, this uploads nothing else from the output folder."""
        if not self.is_world_process_zero():
            return None
        return publish(
            self.network,
            self.processing_class,
            self._repository(),
            str(options.get("folder", self.args.output_dir)),
            message=commit_message,
            private=options.get("private", self.args.hub_private_repo),
            token=options.get("token") or self.args.hub_token,
            revision=options.get("revision") or self.args.hub_revision,
        )

    def _repository(self) -> str:
        named = getattr(self, "hub_model_id", None) or self.args.hub_model_id
        return named or Path(str(self.args.output_dir)).absolute().name

    def _push_from_checkpoint(self, checkpoint_folder: str) -> None:
        if self.args.hub_strategy != HubStrategy.END and not self._adapters:  # Unmerged adapters would not load.
            try:
                self.push_to_hub(f"Training in progress, step {self.state.global_step}", folder=checkpoint_folder)
            except (InputError, DiskFullError) as error:
                logger.warning("%s. Training goes on", error)

    def _run_epoch(self, *args: Any, **kwargs: Any) -> None:
        """Resumed from a last checkpoint in mid-epoch, the base class would take one step too many."""
        if self.state.global_step < self.state.max_steps:
            super()._run_epoch(*args, **kwargs)

    def _evaluate(self, *args: Any, **kwargs: Any) -> Any:
        """Validation draws a random number. If it follows an epoch's last save, a resumed run would skip that."""
        with torch.random.fork_rng([], (self.args.save_strategy, self.args.eval_strategy) == ("steps", "epoch")):
            return super()._evaluate(*args, **kwargs)

    def _save_rng_state(self, output_dir: str) -> None:
        """Each process saves its own, and the checkpoint must not pass for whole until all have."""
        super()._save_rng_state(output_dir)
        self.accelerator.wait_for_everyone()

    def _save(self, output_dir: str | None = None, state_dict: dict | None = None) -> None:
        """Save no pickle of the arguments, so that a model folder holds only safetensors, JSON and code."""
        super()._save(output_dir, state_dict)
        Path(output_dir or str(self.args.output_dir), "training_args.bin").unlink(missing_ok=True)

    def _get_train_sampler(self, train_dataset: Any = None) -> Sampler:
        dataset: Any = train_dataset or self.train_dataset
        lengths = [len(words) for words in dataset["tokens"]]
        seed = self.args.seed if self.args.data_seed is None else self.args.data_seed
        return LengthSampler(lengths, self._train_batch_size, seed, lambda: int(self.state.epoch or 0))
