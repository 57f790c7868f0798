"""The model that a run starts from."""

import copy
import logging
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import datasets
from transformers import AutoTokenizer

from ccgformer.data_loading.starters import model_location
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.families import FAMILIES, load_checkpoint
from ccgformer.training.objectives import objective_for
from ccgformer.training.recipes import Recipe
from ccgformer.training.scratch_backbone import SCRATCH, save_scratch_backbone

logger = logging.getLogger(__name__)

_OF_THE_OBJECTIVE = ("network.type_weights.", "rewards.")  # These are meant to start afresh.
# A trained head would be read wrongly if these changed, though all the weights that it needs would fit.
_MUST_AGREE = ("pooling", "backbone_layers", "normalise_over", "word_fit", "generative")


def initial_model(recipe: Recipe, train: datasets.Dataset, init: str | Path | None) -> tuple[Any, Any]:
    """A model and its tokenizer, from the recipe's backbone or from the trained model `init`."""
    stated = recipe.model_config()
    inventory = objective_for(stated).inventory(train, stated)
    if init is not None:
        return _from_model(recipe, inventory, init)
    if objective_for(stated).needs_trained_model:
        local = ("parser-gen" if stated.generative else "parser-disc") + "-published" * ("published" in recipe.name)
        raise InputError(f"{recipe.name} starts from a trained parser; train {local} first, and give it as --init")
    if stated.backbone != SCRATCH:
        return _from_backbone(recipe, inventory)
    with TemporaryDirectory() as folder:
        save_scratch_backbone(train["tokens"], Path(folder))
        model, tokenizer = _from_backbone(recipe, inventory | {"backbone": folder})
    model.config.backbone, model.config.encoder_config.name_or_path = SCRATCH, SCRATCH
    return model, tokenizer


def _from_backbone(recipe: Recipe, fields: dict[str, Any]) -> tuple[Any, Any]:
    config = recipe.model_config(**fields)
    try:
        tokenizer = AutoTokenizer.from_pretrained(config.backbone, trust_remote_code=False)
        return FAMILIES[recipe.family].from_backbone(config), tokenizer
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load the backbone {config.backbone}: {' '.join(str(error).split())}") from None


def _from_model(recipe: Recipe, inventory: dict[str, Any], init: str | Path) -> tuple[Any, Any]:
    """Take the backbone of `init`. If it is of this family and knows every training tag, take all that fits."""
    source, tokenizer = load_checkpoint(model_location(init))
    covers = source.config.model_type == recipe.family and set(inventory["tags"]) <= set(source.config.tags)
    inherited = ["backbone", "encoder_config", "causal", "window", *(inventory if covers else [])]
    fields = inventory | {name: copy.deepcopy(value) for name in inherited if (value := getattr(source.config, name))}
    if covers:  # The model has now seen both corpora.
        counts = Counter(dict(zip(source.config.tags, source.config.tag_counts, strict=False)))
        counts.update(dict(zip(inventory["tags"], inventory["tag_counts"], strict=True)))
        fields["tag_counts"] = [counts[tag] for tag in source.config.tags]
    if recipe.model_config().backbone != source.config.backbone:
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
    if objective_for(model.config).needs_trained_model and source.config.model_type == recipe.family:
        for name in _MUST_AGREE:
            if (theirs := getattr(source.config, name)) != getattr(model.config, name):
                raise InputError(f"{recipe.name} needs a parser of its own kind, but {init} has --{name} {theirs}")
    missing = {name for name in own.keys() - weights.keys() if not name.startswith(_OF_THE_OBJECTIVE)}
    if missing and objective_for(model.config).needs_trained_model:
        raise InputError(
            f"{init} has no weights that fit {min(missing)}; {recipe.name} needs a parser of its own kind and sizes, "
            "which knows every training supertag"
        )
    if fresh := sorted({name.split(".")[0] for name in missing}):
        logger.warning("%s has no weights that fit these parts, which start afresh: %s", init, ", ".join(fresh))
    return model, tokenizer
