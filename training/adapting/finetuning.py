"""Adapting a trained model to a small corpus. It is a training run with gentle settings, scored before and after."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import cast

import datasets
import torch
from transformers import PreTrainedTokenizerBase

from ...data_loading.files.locks import locked
from ...data_loading.sources import Source
from ...evaluation.reports import Scores, Settings, TrainingResults
from ...inference.predictor import Predictor
from ...inference.starters import open_model
from ...modeling.configuration_base import CcgformerConfig
from ...modeling.errors import InputError
from ...modeling.modeling_base import CcgformerModel
from ...modeling.parser.modeling_parser import IncrementalCCGParserModel
from ..initialisation import shares_tags
from ..objectives import Objective, objective_for
from ..output_folder import OutputFolder
from ..own_backbones import OWN_BACKBONES
from ..recipes import Recipe
from ..rows import Row
from ..run import run_recipe
from ..training_data import TrainingData
from .growth import joined_inventory
from .rehearsal import read_rehearsal, rehearsal_rows

# Against forgetting, what the model knows moves slowly, and the backbone only by a low-rank change.
_GENTLE: Settings = {
    "learning_rate": 2e-4,
    "head_learning_rate": 5e-5,
    "new_learning_rate": 1e-2,
    "per_device_train_batch_size": 8,
    "warmup_steps": 0.1,
}
_UNSCORED = {"save_steps": 200, "eval_strategy": "no", "load_best_model_at_end": False}
_LORA_RANK = 8
_FREE = {"dropout", "freeze_backbone"}  # The only settings of the model itself that may change.
_LOCAL = {"objective": "local", "rescaled": False}
_PASSES, _LEAST_STEPS = 3, 120  # Passes over the user's sentences.
_MOST_READ = 500  # So many training sentences are compared with the old model's analyses.


def finetune(
    model: str | Path,
    data: Source,
    output: str | Path,
    *,
    rehearsal: str | Path | None = None,
    overwrite: bool = False,
    **settings: object,
) -> TrainingResults:
    """Save in the folder `output` a copy of a trained model that has also learnt from `data`.

    The same call resumes an unfinished run.

    Args:
        model: A starter's name, a model's folder, or a Hub id.
        data: A corpus file or folder, or a `datasets` dataset.
        rehearsal: Text that the model labels itself and trains on too, so that it does not forget: a file with one
            tokenised sentence a line. By default it is varied English, with every rare construction.
        settings: A recipe's settings for the data and the Trainer, and `dropout` or `freeze_backbone`.

    Returns:
        What results.json holds. Beyond a training run's keys, it has the scores `before` and `after`, the split that
        they were `scored_on`, and the `new_tags`.
    """
    source, tokenizer = open_model(model)
    if Path(output).resolve() == Path(source.config.name_or_path or "").resolve():
        raise InputError(f"{output} is the model itself; give another folder, so that the original is kept")
    plan = _recipe(source.config, settings)
    args = plan.arguments(Path(output))
    if args.fsdp or args.deepspeed:
        raise InputError("finetune cannot score a model that is spread over devices; use `ccgformer train --init`")
    rehearsed = read_rehearsal(rehearsal)
    with locked(output):
        corpus = TrainingData.load(data, plan)
        if not shares_tags(source.config, corpus.train):
            raise InputError(
                f"{model} gives tags of the kind '{source.config.tagset}', and most of the corpus's are not among "
                "them; check --tagset, or learn another kind of tag with `ccgformer train --init`"
            )
        own, counts = list(islice(corpus.train, _MOST_READ)), _tag_counts(source.config, corpus.train)
        rows = list(corpus.validation or own)
        known = rehearsal_rows(Predictor(source, tokenizer), rehearsed, own)
        copies = max(1, round(len(known) / len(corpus.train)))  # A small corpus is still about half of the training.
        corpus = corpus.with_rows("rehearsal", known, copies) if known else corpus
        if not plan.settings.keys() & {"max_steps", "num_train_epochs"}:
            batch = args.per_device_train_batch_size * args.gradient_accumulation_steps * args.world_size
            epochs = max(math.ceil(_PASSES / copies), math.ceil(_LEAST_STEPS * batch / len(corpus.train)))
            plan = replace(plan, settings=plan.settings | {"num_train_epochs": epochs})

        def compare(tuned: CcgformerModel) -> TrainingResults:
            _restore(tuned, source.to(tuned.device))
            tuned.config.tag_counts = [counts.get(tag, 0) for tag in tuned.config.tags]
            before, after = (_scores(one, tokenizer, rows) for one in (source, tuned))
            return {
                "validation": after if corpus.validation else {},
                "scored_on": "validation" if corpus.validation else "train",
                "before": before,
                "after": after,
                "new_tags": tuned.config.tags[len(source.config.tags) :],
            }

        return run_recipe(plan, corpus, OutputFolder(Path(output), overwrite=overwrite), model, compare)


def _recipe(config: CcgformerConfig, overrides: Mapping[str, object]) -> Recipe:
    own = Recipe.of_model("finetune", config, {}).settings
    if fixed := sorted(overrides.keys() & own.keys() - _FREE):
        raise InputError(f"finetune keeps the model's {fixed[0]}; to change it, use `ccgformer train --init`")
    settings = _GENTLE | {"freeze_backbone": False}
    if not overrides.keys() & {"eval_steps", "eval_strategy"}:  # With these, validation picks the checkpoint.
        settings |= _UNSCORED
    if own.get("rescaled") or own.get("objective") == "reinforce":  # Neither could learn a new supertag.
        settings |= _LOCAL
    if "open_grammar" in own:
        settings["open_grammar"] = bool(config.grammar.get("open"))
    plan = Recipe.of_model("finetune", config, settings | dict(overrides))
    if plan.settings["freeze_backbone"] or config.backbone in OWN_BACKBONES:
        return plan
    return replace(plan, settings={"lora_rank": _LORA_RANK} | plan.settings)


def _tag_counts(config: CcgformerConfig, train: datasets.Dataset) -> dict[str, int]:
    """Rehearsal and repetition add nothing to how often a tag has been seen."""
    joined = joined_inventory(config, Objective.inventory(train, config))
    return dict(zip(joined["tags"], joined["tag_counts"], strict=True))


def _restore(tuned: CcgformerModel, source: CcgformerModel) -> None:
    """Give back what a few sentences cannot fit. The model has moved little, so these still serve."""
    tuned.config.calibration = tuned.config.calibration or source.config.calibration
    if isinstance(source, IncrementalCCGParserModel) and isinstance(tuned, type(source)) and source.config.rescaled:
        tuned.network.type_weights = source.network.type_weights
        tuned.config.update({name: getattr(source.config, name) for name in (*_LOCAL, "freeze_backbone")})


@torch.inference_mode()
def _scores(model: CcgformerModel, tokenizer: PreTrainedTokenizerBase, rows: Sequence[Row]) -> Scores:
    objective = objective_for(model.config)(model.eval())
    scores = objective.scores(model.predict(tokenizer, [row["tokens"] for row in rows]), list(rows))
    return cast(Scores, {name: scores.get(name) for name in objective.metrics})
