"""One training run, from a recipe and a corpus to a finished model folder."""

import json
import logging
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from transformers import TrainerCallback, TrainingArguments, set_seed

from ..data_loading.files.locks import locked
from ..data_loading.files.output_files import writing
from ..data_loading.sources import Source
from ..evaluation.reports import Settings, TrainingResults
from ..evaluation.run_records import REPORTING_SETTINGS
from ..inference.calibration import calibrate
from ..modeling.configuration_base import CcgformerConfig
from ..modeling.errors import InputError
from ..modeling.modeling_base import CcgformerModel
from .adapting.growth import NewWeightsRate
from .arguments import CcgformerArguments, head_rate
from .hub.model_card import RECIPE, RESULTS, write_model_card
from .initialisation import initial_model
from .objectives import objective_for
from .output_folder import OutputFolder
from .recipes import Recipe
from .trainer import CcgformerTrainer
from .training_data import TrainingData

logger = logging.getLogger(__name__)

RESULTS_VERSION = 1


def train(
    recipe: str | Path,
    data: Source,
    output: str | Path,
    *,
    init: str | Path | None = None,
    overwrite: bool = False,
    **settings: object,
) -> TrainingResults:
    """Train a model into the folder `output`, and return what its results.json holds.

    The same call resumes an unfinished run.

    Args:
        recipe: A recipe's name, or a YAML file.
        data: A corpus file or folder, or a `datasets` dataset.
        init: A trained model to start from.
        settings: Any of the recipe's settings.
    """
    plan = Recipe.load(recipe, settings)
    with locked(output):
        return run_recipe(plan, TrainingData.load(data, plan), OutputFolder(Path(output), overwrite=overwrite), init)


def run_recipe(
    plan: Recipe,
    corpus: TrainingData,
    folder: OutputFolder,
    init: str | Path | None,
    conclude: Callable[[CcgformerModel], TrainingResults] = lambda model: {},
) -> TrainingResults:
    """`conclude` gets the trained model before it is saved, and gives further results."""
    objective = objective_for(plan.model_config())
    main_metric = objective.metrics[0]
    unscored = {"eval_strategy": "no", "load_best_model_at_end": False}
    args = plan.arguments(folder.path, **({"metric_for_best_model": main_metric} if corpus.validation else unscored))
    if corpus.validation and args.metric_for_best_model not in objective.metrics:
        raise InputError(f"metric_for_best_model must be one of {', '.join(objective.metrics)}")
    lasting = {name: value for name, value in plan.settings.items() if not name.startswith(REPORTING_SETTINGS)}
    run = {**lasting, "family": plan.family, "data": corpus.digest(), "init": init and str(init)}
    folder.check(run)
    if folder.has_new_model:  # An earlier run was killed while it moved its model into place.
        _once(args, folder.finish)
        if folder.resumes:
            logger.warning("training had ended, and its model is now in place%s", ", not pushed" * args.push_to_hub)
            return json.loads((folder.path / RESULTS).read_bytes())

    set_seed(args.seed)
    checkpoint = folder.last_checkpoint() if folder.resumes else None
    model, tokenizer, source = initial_model(plan, corpus.train, init, checkpoint)
    plan = replace(plan, settings=plan.settings | _sources(plan, model.config))
    clock = _EpochClock()
    trainer = CcgformerTrainer(
        model,
        args,
        processing_class=tokenizer,
        train_dataset=corpus.train,
        eval_dataset=corpus.validation,
        callbacks=[clock],
    )
    if source and args.new_learning_rate is not None:
        if not head_rate(args):
            raise InputError("new_learning_rate needs a head_learning_rate above 0, however small")
        trainer.add_callback(NewWeightsRate(source, model, args.new_learning_rate / head_rate(args)))
    del source
    _once(args, lambda: folder.begin(run))
    _fit(trainer, folder)
    is_sharded = trainer.is_fsdp_enabled or trainer.is_deepspeed_enabled  # Then no one process can run the model.
    calibrate(model, tokenizer, None if is_sharded else corpus.validation)
    logged = [entry for entry in trainer.state.log_history if f"eval_{main_metric}" in entry]
    # A second score at the last step is that of the best weights, which may be an earlier step's.
    history = [next(entries) for _, entries in groupby(logged, key=lambda entry: entry["step"])]
    results: TrainingResults = {
        "format_version": RESULTS_VERSION,
        "recipe": plan.name,
        "init": Path(init).name if init else None,
        "seed": args.seed,
        "data": corpus.summary,
        "steps": trainer.state.global_step,
        "best_step": trainer.state.best_global_step,
        "validation": trainer.last_scores,
        "history": [{"step": e["step"], "epoch": e["epoch"], main_metric: e[f"eval_{main_metric}"]} for e in history],
        "cost": {"device": args.device.type, "threads": torch.get_num_threads(), **clock.times, **_peak_memory()},
        **conclude(model),
    }
    with writing(folder.path):  # Every process takes part, in case the weights are spread over them.
        trainer.save_model(str(folder.draft), _internal_call=True)
    _once(args, lambda: _finish(folder, trainer, plan, results))
    if args.push_to_hub:
        trainer.push_to_hub()
    return results


def _sources(plan: Recipe, config: CcgformerConfig) -> Settings:
    """The settings that name a folder or a Hub model, in a form that means the same anywhere on this machine."""
    pinned = "@" in plan.settings.get("backbone", "") and config.backbone_revision
    sources: Settings = {"backbone": f"{config.backbone}@{pinned}" if pinned else config.backbone}
    if extras := plan.settings.get("extra_data"):
        sources["extra_data"] = [str(Path(name).resolve()) if Path(name).exists() else name for name in extras]
    return sources


def _once(args: CcgformerArguments, change: Callable[[], None]) -> None:
    """Change the output folder in one process, while the others wait."""
    processes = args.distributed_state
    assert processes
    processes.wait_for_everyone()
    if args.should_save:
        with writing(str(args.output_dir)):
            change()
    processes.wait_for_everyone()


def _fit(trainer: CcgformerTrainer, folder: OutputFolder) -> None:
    """Train from the last whole checkpoint, and leave the kept weights' scores in `trainer.last_scores`."""
    if checkpoint := folder.last_checkpoint():
        logger.warning("resuming from %s", checkpoint)
    try:
        with redirect_stdout(sys.stderr):  # The Trainer prints its progress.
            trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
            scored_last = trainer.last_scores and trainer.state.best_global_step == trainer.state.global_step
            if trainer.eval_dataset and not scored_last:
                trainer.evaluate()
    except KeyboardInterrupt:
        if checkpoint := folder.last_checkpoint():
            logger.warning("interrupted; repeat the command to resume from %s", checkpoint)
        raise


def _finish(folder: OutputFolder, trainer: CcgformerTrainer, plan: Recipe, results: TrainingResults) -> None:
    (folder.draft / RECIPE).write_text(plan.to_yaml(), "utf-8")
    (folder.draft / RESULTS).write_text(json.dumps(results, indent=2) + "\n", "utf-8")
    write_model_card(folder.draft, trainer.network.config, trainer.card_facts())
    folder.accept_draft()
    folder.finish()


class _EpochClock(TrainerCallback):
    """Times each epoch up to its validation. CPU time is the fairer figure on a busy machine."""

    def on_train_begin(self, args: TrainingArguments, state: Any, *_: object, **__: object) -> None:
        # Checkpoints keep the state, so a resumed run has the earlier epochs' times too.
        self.times = state.stateful_callbacks.setdefault("times", {"epoch_seconds": [], "epoch_cpu_seconds": []})

    def on_epoch_begin(self, *_: object, **__: object) -> None:
        self.started = time.perf_counter(), time.process_time()

    def on_epoch_end(self, *_: object, **__: object) -> None:
        self.times["epoch_seconds"].append(round(time.perf_counter() - self.started[0], 1))
        self.times["epoch_cpu_seconds"].append(round(time.process_time() - self.started[1], 1))


def _peak_memory() -> dict[str, float]:
    if sys.platform == "win32":
        return {}
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return {"peak_memory_gb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9, 2)}
