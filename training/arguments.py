"""The Trainer's arguments."""

import logging
from dataclasses import dataclass

import torch
from transformers import TrainingArguments

from ..inference.precision import is_quicker
from ..modeling.errors import InputError

logger = logging.getLogger(__name__)

_LEAST = {
    "learning_rate": 0,
    "head_learning_rate": 0,
    "new_learning_rate": 0,
    "weight_decay": 0,
    "num_train_epochs": 0,
    "per_device_train_batch_size": 1,
    "per_device_eval_batch_size": 1,
    "gradient_accumulation_steps": 1,
    "seed": 0,
}


@dataclass
class CcgformerArguments(TrainingArguments):
    """`TrainingArguments`, with a few more.

    Args:
        head_learning_rate: The rate for everything but the backbone, which gets `learning_rate`. By default the same.
        new_learning_rate: The rate for the layers, tags and rules that the model given as `init` lacks. By default
            the head's.
        one_cycle: Use the 1cycle schedule, with those rates as its peaks, in place of `lr_scheduler_type`.
        lora_rank: Change each linear layer of the backbone by a matrix of this rank, and nothing else in it.
        backbone_dropout: The rate of the backbone's dropout layers in this run. By default its own.
        group_by_subwords: Batch sentences by their number of subwords, not of words, which saves padding.
        license, language, dataset_id: For the model card, as the Hub spells them: `mit`, `de`, `owner/corpus`.
    """

    head_learning_rate: float | None = None
    new_learning_rate: float | None = None
    one_cycle: bool = False
    lora_rank: int | None = None
    backbone_dropout: float | None = None
    group_by_subwords: bool = False
    license: str | None = None
    language: str | None = None
    dataset_id: str | None = None

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            if (value := getattr(self, name)) is not None and not value >= least:
                raise InputError(f"{name} must be at least {least}, not {value}")
        if not 0 <= (self.backbone_dropout or 0) < 1:
            raise InputError(f"backbone_dropout must be at least 0 and below 1, not {self.backbone_dropout}")
        # Without use_cpu, processes on a machine with no accelerator would train as unconnected copies.
        self.use_cpu = self.use_cpu or not torch.accelerator.is_available()
        self.dataloader_pin_memory = self.dataloader_pin_memory and not self.use_cpu
        if self.bf16 and self.use_cpu and not is_quicker("bfloat16", torch.device("cpu")):
            logger.warning("bf16 is no quicker on this cpu, so training is in float32")
            self.bf16 = False
        super().__post_init__()

    @property
    def n_gpu(self) -> int:
        """One device a process. DataParallel cannot split these batches, so several devices need accelerate."""
        return min(super().n_gpu, 1)


def head_rate(args: TrainingArguments) -> float:
    """The learning rate outside the backbone. Plain `TrainingArguments` have only the one rate."""
    stated = getattr(args, "head_learning_rate", None)
    return args.learning_rate if stated is None else stated
