"""One training run, from a recipe and a corpus to a finished model folder."""

import json
import logging
import sys
import time
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from transformers import TrainerCallback, set_seed

from ccgformer.modeling.errors import InputError
from ccgformer.training.initialisation import initial_model
from ccgformer.training.model_card import RECIPE, RESULTS
from ccgformer.training.objectives import objective_for
from ccgformer.training.output_folder import OutputFolder
from ccgformer.training.recipes import Recipe
from ccgformer.training.trainer import CcgformerTrainer
from ccgformer.training.training_data import TrainingData

logger = logging.getLogger(__name__)

RESULTS_VERSION = 1
_MAY_CHANGE_ON_RESUMING = ("push_to_hub", "hub_", "logging_", "report_to", "disable_tqdm", "run_name")


def train(
    recipe: str | Path,
    data: Any,
    output: str | Path,
    *,
    init: str | Path | None = None,
    overwrite: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Train a model into the folder `output`, and return what its results.json holds.

    The same call resumes an unfinished run.

    Args:
        recipe: A recipe's name, or a YAML file.
        data: A corpus file or folder, or a `datasets` dataset.
        init: A trained model to start from.
        settings: Any of the recipe's settings.
    """
    plan = Recipe.load(recipe, settings)
    objective = objective_for(plan.model_config())
    main_metric = objective.metrics[0]
    folder = OutputFolder(Path(output), overwrite=overwrite)
    corpus = TrainingData.load(data, plan)
    unscored = {"eval_strategy": "no", "load_best_model_at_end": False}
    args = plan.arguments(folder.path, **({"metric_for_best_model": main_metric} if corpus.validation else unscored))
    if corpus.validation and args.metric_for_best_model not in objective.metrics:
        raise InputError(f"metric_for_best_model must be one of {', '.join(objective.metrics)}")
    lasting = {name: value for name, value in plan.settings.items() if not name.startswith(_MAY_CHANGE_ON_RESUMING)}
    run = {**lasting, "family": plan.family, "data": corpus.digest(), "init": init and str(init)}
    folder.check(run)

    set_seed(args.seed)
    model, tokenizer = initial_model(plan, corpus.train, init)
    plan = replace(plan, settings=plan.settings | {"backbone": model.config.backbone})
    clock = _EpochClock()
    trainer = CcgformerTrainer(
        model,
        args,
        processing_class=tokenizer,
        train_dataset=corpus.train,
        eval_dataset=corpus.validation,
        callbacks=[clock],
    )
    trainer.accelerator.wait_for_everyone()
    if args.should_save:
        folder.begin(run)
    trainer.accelerator.wait_for_everyone()
    if checkpoint := folder.last_checkpoint():
        logger.warning("resuming from %s", checkpoint)
    with redirect_stdout(sys.stderr):  # The Trainer prints its progress.
        trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
        history = [entry for entry in trainer.state.log_history if f"eval_{main_metric}" in entry]
        scored_last = trainer.last_scores and trainer.state.best_global_step == trainer.state.global_step
        if corpus.validation and not scored_last:
            trainer.evaluate()
    results = {
        "format_version": RESULTS_VERSION,
        "recipe": plan.name,
        "init": init and Path(init).name,
        "seed": args.seed,
        "data": corpus.summary,
        "steps": trainer.state.global_step,
        "best_step": trainer.state.best_global_step,
        "validation": trainer.last_scores,
        "history": [{"step": e["step"], "epoch": e["epoch"], main_metric: e[f"eval_{main_metric}"]} for e in history],
        "cost": {"device": args.device.type, "threads": torch.get_num_threads(), **clock.times, **_peak_memory()},
    }
    _finish(trainer, folder, plan, results)
    return results


def _finish(trainer: CcgformerTrainer, folder: OutputFolder, plan: Recipe, results: dict[str, Any]) -> None:
    trainer.save_model(_internal_call=True)
    trainer.accelerator.wait_for_everyone()
    if trainer.args.should_save:
        (folder.path / RECIPE).write_text(plan.to_yaml(), "utf-8")
        (folder.path / RESULTS).write_text(json.dumps(results, indent=2) + "\n", "utf-8")
        trainer.create_model_card()
        folder.finish()
    if trainer.args.push_to_hub:
        trainer.push_to_hub()


class _EpochClock(TrainerCallback):
    """Times each epoch up to its validation. CPU time is the fairer figure on a busy machine."""

    def __init__(self) -> None:
        self.times: dict[str, list[float]] = {"epoch_seconds": [], "epoch_cpu_seconds": []}

    def on_epoch_begin(self, *_: Any, **__: Any) -> None:
        self.started = time.perf_counter(), time.process_time()

    def on_epoch_end(self, *_: Any, **__: Any) -> None:
        self.times["epoch_seconds"].append(round(time.perf_counter() - self.started[0], 1))
        self.times["epoch_cpu_seconds"].append(round(time.process_time() - self.started[1], 1))


def _peak_memory() -> dict[str, float]:
    if sys.platform == "win32":
        return {}
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return {"peak_memory_gb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9, 2)}
