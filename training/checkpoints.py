"""The Trainer's checkpoints: which of them are whole, and what a run needs in order to go on from one."""

import json
import logging
import shutil
import zipfile
from pathlib import Path

from safetensors import SafetensorError, safe_open
from torch import nn
from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from ..modeling.errors import InputError

logger = logging.getLogger(__name__)

_STATE = "trainer_state.json"  # The Trainer writes it last.


def checkpoints_in(folder: Path) -> list[Path]:
    """The newest first."""
    steps = {path: path.name.removeprefix("checkpoint-") for path in folder.glob("checkpoint-*") if path.is_dir()}
    return sorted((path for path in steps if steps[path].isdecimal()), key=lambda path: -int(steps[path]))


def is_whole(checkpoint: Path) -> bool:
    """Both kinds of tensor file state their own length, so one that was cut short later is noticed too."""
    weights = list(checkpoint.glob("*.safetensors"))
    try:
        json.loads((checkpoint / _STATE).read_bytes())
        for file in weights:
            safe_open(file, "pt")
    except (OSError, ValueError, SafetensorError):
        return False
    return bool(weights) and all(map(zipfile.is_zipfile, checkpoint.glob("*.pt*")))


def remove_checkpoint(checkpoint: Path) -> None:
    (checkpoint / _STATE).unlink(missing_ok=True)  # What a kill leaves of it must not pass for whole.
    shutil.rmtree(checkpoint)


class CheckpointGuard(TrainerCallback):
    """Finds the best checkpoint again on resuming, and lets no diverged weights be saved."""

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, *_: object, **__: object) -> None:
        if not state.best_global_step:
            return
        # The state holds a path, which is wrong if the folder has moved or is reached from elsewhere.
        best = Path(str(args.output_dir), f"checkpoint-{state.best_global_step}")
        if is_whole(best):
            state.best_model_checkpoint = str(best)
        elif state.best_model_checkpoint is None and args.load_best_model_at_end:
            logger.warning("%s was the best and is lost, so the best of the remaining steps will be kept", best)
            state.best_metric = state.best_global_step = None

    def on_step_end(self, args: object, state: TrainerState, control: TrainerControl, **given: nn.Module) -> None:
        if control.should_save or control.should_evaluate:
            refuse_diverged(given["model"], state.global_step)

    def on_epoch_end(self, args: object, state: TrainerState, control: TrainerControl, **given: nn.Module) -> None:
        refuse_diverged(given["model"], state.global_step)


def refuse_diverged(model: nn.Module, step: int) -> None:
    """The norm also overflows for weights that are finite but too large to multiply."""
    if not all(weights.float().norm().isfinite() for weights in model.parameters() if weights.requires_grad):
        raise InputError(f"the weights have diverged by step {step}; lower the learning rates")
