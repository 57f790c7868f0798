"""The Trainer for every model."""

import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import gather_object
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LRScheduler, OneCycleLR
from torch.utils.data import DataLoader
from transformers import EvalPrediction, PreTrainedTokenizerBase, TrainingArguments
from transformers.trainer_utils import EvalLoopOutput, PredictionOutput, TrainOutput, denumpify_detensorize

from ..data_loading.files.caches import datasets_cache
from ..data_loading.files.output_files import writing
from ..evaluation.reports import Scores, rates
from ..inference.precision import AUTO, FastKernels, fuse_gelu
from ..modeling.encoder.size_batches import in_halves, is_out_of_memory
from ..modeling.errors import InputError
from ..modeling.modeling_base import CcgformerModel
from ..modeling.plain_results import Result
from .adapters import add_adapters
from .arguments import head_rate
from .batching import VECTORS, Collator, LengthSampler, with_word_vectors
from .checkpoints import CheckpointGuard, refuse_diverged
from .cpu_bf16 import use_full_precision_attention, use_rounded_weights
from .hub.trainer import HubTrainer
from .objectives import objective_for
from .rows import Row, Rows, column, is_dataset, with_tag_names

# Each is a `dataloader_` argument of the Trainer's, and a keyword of DataLoader.
_LOADER_OPTIONS = (
    "drop_last", "num_workers", "pin_memory", "persistent_workers", "prefetch_factor", "multiprocessing_context",
    "in_order",
)  # fmt: skip


class CcgformerTrainer(HubTrainer):
    """Trains on datasets, or lists of rows, with `tokens` and `tags`, and `tree` for a parser. Evaluation decodes.

    A tagger also takes datasets with `input_ids` and `labels`, which it treats as the stock Trainer does.

    Args:
        processing_class: The backbone's tokenizer.
        data_collator: For rows of words, a function from a batch's rows to the rows to use in their place.
        kwargs: The stock Trainer's. For rows of words, `compute_metrics` gets each sentence's result as
            `predictions`, and its gold tags or tree as `label_ids`. Its scores join the usual ones.
    """

    def __init__(
        self,
        model: CcgformerModel,
        args: TrainingArguments,
        *,
        processing_class: PreTrainedTokenizerBase,
        train_dataset: Rows | None = None,
        eval_dataset: Rows | dict[str, Rows] | None = None,
        data_collator: Callable[[list[Row]], object] | None = None,
        **kwargs: Any,
    ) -> None:
        args.remove_unused_columns = False
        if args.ddp_find_unused_parameters is None:  # With gradient checkpointing, the base class would not look.
            args.ddp_find_unused_parameters = True  # A batch need not use every one of a parser's heads.
        model.apply_freezing()
        model.adopt(processing_class)
        if model.encoder.kernels.asked in (AUTO, "float32"):  # Validation and caching only predict.
            model.encoder.kernels = FastKernels()
        rank = getattr(args, "lora_rank", None)
        self._adapters = None if rank is None else add_adapters(model, rank)
        if args.bf16 and args.use_cpu:
            use_full_precision_attention(model.encoder.backbone)
            fuse_gelu(model.encoder.backbone)
            use_rounded_weights(model.encoder.backbone)
        if (dropout := getattr(args, "backbone_dropout", None)) is not None:
            for layer in model.encoder.backbone.modules():
                if isinstance(layer, nn.Dropout):
                    layer.p = dropout
        self.network = model  # Never wrapped for several devices.
        self._collator = Collator(model.word_pieces(processing_class), data_collator)
        super().__init__(
            model, args, self._collator, processing_class=processing_class, eval_dataset=eval_dataset, **kwargs
        )
        self.add_callback(CheckpointGuard)
        # The loss is a mean, so the base class must divide it when accumulating.
        self.loss_is_scaled_for_ga = self.model_accepts_loss_kwargs = False
        self.training_objective = objective_for(model.config)(model, self.accelerator.autocast)
        self.last_scores: Scores = {}  # Of the latest evaluation, with the breakdowns that the log leaves out.
        with args.main_process_first():
            if isinstance(eval_dataset, dict):
                self.eval_dataset = {name: self._prepared(rows, training=False) for name, rows in eval_dataset.items()}
            else:
                self.eval_dataset = self._prepared(eval_dataset, training=False)
            self.train_dataset = self._prepared(train_dataset, training=True)
        if args.metric_for_best_model == "loss" and eval_dataset:
            name, rows = next(iter(eval_dataset.items())) if isinstance(eval_dataset, dict) else (None, eval_dataset)
            if not self._collator.is_tokenized(rows[0]):  # It is transformers' default, but decoding gives no loss.
                self.args.metric_for_best_model = "_".join(filter(None, [name, self.training_objective.metrics[0]]))
                self.args.greater_is_better = True

    def _prepared(self, dataset: Rows | None, *, training: bool) -> Rows | None:
        if not dataset or self._collator.is_tokenized(dataset[0]):
            return dataset
        if training and "tags" not in dataset[0]:
            raise InputError(f"training needs the columns tokens and tags, but the rows have {', '.join(dataset[0])}")
        dataset = with_tag_names(dataset)
        if not training:
            self.training_objective.check_validation(dataset)
        is_partly_read = training and self._is_partly_read(dataset)
        is_constant = self.network.config.freeze_backbone and not self._collator.changes_rows
        if is_dataset(dataset) and is_constant and not is_partly_read:
            with datasets_cache():
                dataset = with_word_vectors(dataset, self.network, self._collator.pieces, self.args.bf16)
        return self.training_objective.prepare(dataset) if training else dataset

    def _is_partly_read(self, dataset: Rows) -> bool:
        """Whether the run ends within its first epoch, so that caching every vector would be the longer way."""
        args = self.args
        rows = args.max_steps * args.train_batch_size * args.gradient_accumulation_steps * args.world_size
        return rows < len(dataset) if args.max_steps > 0 else args.num_train_epochs < 1

    def train(self, *args: Any, **kwargs: Any) -> TrainOutput:
        try:
            with writing(str(self.args.output_dir)), self._naming_the_batch_size():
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

    @contextmanager
    def _naming_the_batch_size(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
            size = self.args.per_device_train_batch_size
            remedy = (
                f"lower per_device_train_batch_size from {size}, and raise gradient_accumulation_steps to match"
                if size > 1
                else "set gradient_checkpointing, or leave out long sentences with max_words"
            )
            raise InputError(f"{self.args.device} ran out of memory in training; {remedy}") from None

    def get_train_dataloader(self) -> DataLoader:
        """Batches hold sentences of like length, in an order that a resumed run repeats."""
        args, rows = self.args, self.train_dataset
        if not rows:
            raise InputError("training needs a train_dataset with at least one row")
        if self._collator.is_tokenized(rows[0]):
            lengths = [*map(len, column(rows, "input_ids"))]
        else:
            length = self._collator.pieces.count if getattr(args, "group_by_subwords", False) else len
            lengths = [*map(length, column(rows, "tokens"))]
        seed = args.seed if args.data_seed is None else args.data_seed
        sampler = LengthSampler(lengths, self._train_batch_size, seed, lambda: int(self.state.epoch or 0))
        options = {name: vars(args)[key] for name in _LOADER_OPTIONS if (key := f"dataloader_{name}") in vars(args)}
        loader = DataLoader(rows, self._train_batch_size, sampler=sampler, collate_fn=self.data_collator, **options)
        return self.accelerator.prepare(loader)

    def compute_loss(
        self, model: nn.Module, inputs: dict[str, Any], return_outputs: bool = False, num_items_in_batch: object = None
    ) -> Tensor | tuple[Tensor, Mapping[str, Tensor]]:
        if "batch" not in inputs:
            return super().compute_loss(model, inputs, return_outputs)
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

    def evaluate(self, eval_dataset: Any = None, *args: Any, **kwargs: Any) -> dict[str, float]:
        """Validation draws a random number. If it follows an epoch's last save, a resumed run would skip that."""
        with torch.random.fork_rng([], (self.args.save_strategy, self.args.eval_strategy) == ("steps", "epoch")):
            return super().evaluate(with_tag_names(eval_dataset), *args, **kwargs)

    def predict(self, test_dataset: Any, *args: Any, **kwargs: Any) -> PredictionOutput:
        return super().predict(with_tag_names(test_dataset), *args, **kwargs)

    def evaluation_loop(
        self, dataloader: Any, description: str, *args: Any, metric_key_prefix: str = "eval", **kwargs: Any
    ) -> EvalLoopOutput:
        if not len(dataloader.dataset):
            raise InputError(f"there is no sentence for {description.lower()}")
        if self._collator.is_tokenized(dataloader.dataset[0]):
            kwargs["metric_key_prefix"] = metric_key_prefix
            return super().evaluation_loop(dataloader, description, *args, **kwargs)
        model = self.network.eval()
        decoded = []
        for inputs in dataloader:
            batch = inputs["batch"]
            results = in_halves(self._decode, batch.rows, lambda row, reason: model.failure(row["tokens"], reason))
            rows = [{name: value for name, value in row.items() if name != VECTORS} for row in batch.rows]
            decoded += gather_object(list(zip(results, rows, strict=True)))
            self.control = self.callback_handler.on_prediction_step(self.args, self.state, self.control)
        # To even out the processes, accelerate repeats some rows at the end.
        results, rows = map(list, zip(*decoded[: self.num_examples(dataloader)], strict=True))
        references = [self.training_objective.reference(row) for row in rows]
        scored = [number for number, reference in enumerate(references) if reference]
        self.last_scores, scores = {}, {}
        if scored:
            self.last_scores = self.training_objective.scores([results[n] for n in scored], [rows[n] for n in scored])
            scores = rates(self.last_scores)
            if self.compute_metrics:
                scores |= denumpify_detensorize(self.compute_metrics(EvalPrediction(results, references)))  # type: ignore[arg-type]
        prefix = f"{metric_key_prefix}_"
        metrics = {prefix + name.removeprefix(prefix): value for name, value in scores.items()}
        return EvalLoopOutput(results, references if scored else None, metrics, len(rows))  # type: ignore[arg-type]

    @torch.no_grad()
    def _decode(self, rows: list[Row]) -> list[Result]:
        inputs = self._collator.batch(rows).on(self.network.device)
        with self.accelerator.autocast():
            return self.network.decode(inputs, [row["tokens"] for row in rows], [None] * len(rows))

    def create_optimizer(self, model: nn.Module | None = None) -> Optimizer:
        """Give the pretrained backbone and the fresh layers their own rates."""
        if self.optimizer is None:
            network = self.network
            decayed = set(self.get_decay_parameter_names(network))
            groups: dict[tuple[float, float], list[nn.Parameter]] = {}
            for name, parameter in network.named_parameters():
                if parameter.requires_grad:
                    rate = self.args.learning_rate if name.startswith("encoder.backbone.") else head_rate(self.args)
                    groups.setdefault((rate, self.args.weight_decay * (name in decayed)), []).append(parameter)
            optimizer, options = self.optimizer_cls_and_kwargs or self.get_optimizer_cls_and_kwargs(self.args, network)
            self.optimizer = optimizer(
                [{"params": members, "lr": rate, "weight_decay": decay} for (rate, decay), members in groups.items()],
                **options,
            )
        return self.optimizer

    def create_scheduler(self, num_training_steps: int, optimizer: Optimizer | None = None) -> LRScheduler:
        if self.lr_scheduler is None and getattr(self.args, "one_cycle", False):
            optimizer = optimizer or self.create_optimizer()
            peaks = [group["lr"] for group in optimizer.param_groups]
            self.lr_scheduler: Any = OneCycleLR(optimizer, peaks, total_steps=num_training_steps + 1)
            self._created_lr_scheduler = True
        return super().create_scheduler(num_training_steps, optimizer)

    def save_model(self, output_dir: str | None = None, _internal_call: bool = False) -> None:
        """Keep no pickle of the arguments, so that a model folder holds only safetensors, JSON and code."""
        super().save_model(output_dir, _internal_call)
        if self.args.should_save:
            Path(output_dir or str(self.args.output_dir), "training_args.bin").unlink(missing_ok=True)

    # These two have no public hook. A test fails if the library changes them.

    def _run_epoch(self, *args: Any, **kwargs: Any) -> None:
        """Resumed from a last checkpoint in mid-epoch, the base class would take one step too many."""
        if self.state.global_step < self.state.max_steps:
            super()._run_epoch(*args, **kwargs)

    def _save_rng_state(self, output_dir: str) -> None:
        """Each process saves its own, and the checkpoint must not pass for whole until all have."""
        super()._save_rng_state(output_dir)
        self.accelerator.wait_for_everyone()
