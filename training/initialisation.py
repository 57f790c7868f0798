"""The model that a run starts from."""

import copy
import logging
from pathlib import Path
from typing import Any

import datasets
from transformers import AutoTokenizer

from ccgformer.modeling.errors import InputError
from ccgformer.modeling.families import FAMILIES, load_checkpoint
from ccgformer.training.objectives import objective_for
from ccgformer.training.recipes import Recipe

logger = logging.getLogger(__name__)


def initial_model(recipe: Recipe, train: datasets.Dataset, init: str | Path | None) -> tuple[Any, Any]:
    """A model and its tokenizer, from the recipe's backbone or from the trained model `init`."""
    stated = recipe.model_config()
    inventory = objective_for(stated).inventory(train, stated)
    if init is not None:
        return _from_model(recipe, inventory, init)
    config = recipe.model_config(**inventory)
    try:
        tokenizer = AutoTokenizer.from_pretrained(config.backbone, trust_remote_code=False)
        return FAMILIES[recipe.family].from_backbone(config), tokenizer
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load the backbone {config.backbone}: {' '.join(str(error).split())}") from None


def _from_model(recipe: Recipe, inventory: dict[str, Any], init: str | Path) -> tuple[Any, Any]:
    """Take the backbone of `init`. If it is of this family and knows every training tag, take all that fits."""
    source, tokenizer = load_checkpoint(init)
    covers = source.config.model_type == recipe.family and set(inventory["tags"]) <= set(source.config.tags)
    inherited = ["backbone", "encoder_config", "causal", "window", *(inventory if covers else [])]
    fields = inventory | {name: copy.deepcopy(getattr(source.config, name)) for name in inherited}
    model = FAMILIES[recipe.family](recipe.model_config(**fields))
    own = model.state_dict()
    weights = {
        name: tensor
        for name, tensor in source.state_dict().items()
        if (covers or name.startswith("encoder.")) and name in own and own[name].shape == tensor.shape
    }
    model.load_state_dict(weights, strict=False)
    if fresh := sorted({name.split(".")[0] for name in own.keys() - weights.keys()}):
        logger.warning("%s has no weights that fit these parts, which start afresh: %s", init, ", ".join(fresh))
    return model, tokenizer
