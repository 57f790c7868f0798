"""The model that a run starts from."""

import copy
import logging
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

import datasets
from huggingface_hub.constants import HF_HUB_CACHE

from ccgformer.data_loading.caches import filling
from ccgformer.data_loading.output_files import writing
from ccgformer.inference.starters import open_model, starter_names
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.families import FAMILIES, check_backbone, load_tokenizer, loading, stored_config
from ccgformer.modeling.hub_access import locate
from ccgformer.training.objectives import objective_for
from ccgformer.training.recipes import Recipe
from ccgformer.training.scratch_backbone import SCRATCH, save_scratch_backbone

logger = logging.getLogger(__name__)

_OF_THE_OBJECTIVE = ("network.type_weights.", "rewards.")  # These are meant to start afresh.
# A trained head would be read wrongly if these changed, though all the weights that it needs would fit.
_MUST_AGREE = ("pooling", "backbone_layers", "normalise_over", "word_fit", "generative")


def initial_model(
    recipe: Recipe, train: datasets.Dataset, init: str | Path | None, checkpoint: Path | None = None
) -> tuple[Any, Any]:
    """A model and its tokenizer, from the recipe's backbone or from the trained model `init`.

    Args:
        checkpoint: The one that the run will resume from. Its grammar is kept, since the release that began the run
            may have learnt another from the same trees.
    """
    stated = recipe.model_config()
    inventory = objective_for(stated).inventory(train, stated)
    if checkpoint and "grammar" in inventory:
        inventory["grammar"] = stored_config(str(checkpoint))["grammar"]
    if init is not None:
        return _from_model(recipe, inventory, init)
    if objective_for(stated).needs_trained_model:
        local = ("parser-gen" if stated.generative else "parser-disc") + "-published" * ("published" in recipe.name)
        raise InputError(f"{recipe.name} starts from a trained parser; train {local} first, and give it as --init")
    if stated.backbone != SCRATCH:
        return _from_backbone(recipe, inventory)
    with writing(gettempdir()), TemporaryDirectory() as folder:
        save_scratch_backbone(train["tokens"], Path(folder))
        model, tokenizer = _from_backbone(recipe, inventory | {"backbone": folder})
    model.config.backbone, model.config.encoder_config.name_or_path = SCRATCH, SCRATCH
    return model, tokenizer


def _from_backbone(recipe: Recipe, fields: dict[str, Any]) -> tuple[Any, Any]:
    config = recipe.model_config(**fields)
    with filling(HF_HUB_CACHE, "HF_HUB_CACHE"), loading(f"the backbone {config.backbone}"):
        if config.backbone in starter_names() and not Path(config.backbone).is_dir():
            raise InputError("it is a starter; to start from it, give it as --init")
        config.backbone, hub_options = locate(config.backbone)
        check_backbone(config.backbone, **hub_options)
        tokenizer = load_tokenizer(config.backbone, of_backbone=True, **hub_options)
        return FAMILIES[recipe.family].from_backbone(config, **hub_options), tokenizer


def _from_model(recipe: Recipe, inventory: dict[str, Any], init: str | Path) -> tuple[Any, Any]:
    """Take the backbone of `init`. If it is of this family and knows every training tag, take all that fits."""
    source, tokenizer = open_model(init)
    refines = objective_for(recipe.model_config()).needs_trained_model
    if refines and source.config.model_type != recipe.family:
        raise _unfit(recipe, init, "is a tagger")
    covers = source.config.model_type == recipe.family and set(inventory["tags"]) <= set(source.config.tags)
    inherited = ["backbone", "backbone_revision", "encoder_config", "causal", "window", *(inventory if covers else [])]
    fields = inventory | {name: copy.deepcopy(value) for name in inherited if (value := getattr(source.config, name))}
    if covers:  # The model has now seen both corpora.
        counts = Counter(dict(zip(source.config.tags, source.config.tag_counts, strict=False)))
        counts.update(dict(zip(inventory["tags"], inventory["tag_counts"], strict=True)))
        fields["tag_counts"] = [counts[tag] for tag in source.config.tags]
    if source.config.backbone not in (stated := recipe.model_config().backbone, str(Path(stated).resolve())):
        logger.warning(
            "the backbone and its window are those of %s (%s), not the recipe's", init, source.config.backbone
        )
    model = FAMILIES[recipe.family](recipe.model_config(**fields))
    own = model.state_dict()
    weights = {
        name: tensor
        for name, tensor in source.state_dict().items()
        if (covers or name.startswith("encoder.")) and name in own and own[name].shape == tensor.shape
    }
    model.load_state_dict(weights, strict=False)
    missing = {name for name in own.keys() - weights.keys() if not name.startswith(_OF_THE_OBJECTIVE)}
    if refines and (misfit := _misfit(source.config, model.config, missing)):
        raise _unfit(recipe, init, misfit)
    if fresh := sorted({name.split(".")[0] for name in missing}):
        logger.warning("%s has no weights that fit these parts, which start afresh: %s", init, ", ".join(fresh))
    return model, tokenizer


def _misfit(theirs: Any, ours: Any, missing: set[str]) -> str | None:
    for name in _MUST_AGREE:
        if getattr(theirs, name) != getattr(ours, name):
            return f"has --{name} {getattr(theirs, name)}"
    return f"has no weights that fit {min(missing)}" if missing else None


def _unfit(recipe: Recipe, init: str | Path, reason: str) -> InputError:
    wanted = "a parser of its own kind and sizes, which knows every training supertag"
    return InputError(f"{recipe.name} needs {wanted}, but {init} {reason}")
